"""Who wins when two units shoot it out, by the rules that play them on the map."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

from workbench.board import Effect, Severity
from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, Input, Play, Row, rule
from workbench.engine.errors import IllegalError
from workbench.games.ogre.defense import check_occupiable
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.gunnery import Shot, open_fire, ready_weapons, spend_shot, target_parts
from workbench.games.ogre.positions import Occupant, Placed
from workbench.games.ogre.record_sheets import Arsenal, ogre_destruction
from workbench.games.ogre.revetments import Revetment, revetment_capacity
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.traits import Traits
from workbench.games.ogre.turns import Condition, start_turn
from workbench.games.ogre.units import OGRE_WEAPONS, CounterSquads, UnitOrOgre, is_infantry, is_ogre


@dataclass(frozen=True, kw_only=True)
class _Duelist(Traits):
    kind: Row
    ground: Row
    entrenched: int
    revetment: Row | None

    def __str__(self) -> str:
        return f"{'disabled ' if self.disabled else ''}{self.arsenal}"

    @property
    def arsenal(self) -> Arsenal:
        return Arsenal(*(getattr(self, name) for name in Arsenal._fields))

    @property
    def placed(self) -> Placed:
        return Placed(
            self.kind,
            self.squads,
            self.ground,
            disabled=self.disabled,
            entrenched=self.entrenched,
            revetment=self.revetment,
        )

    def after(self, effect: Effect) -> "_Duelist":
        changes: dict[str, Any] = dict(effect.sets)
        changes |= {name: getattr(self, name) + count for name, count in effect.adds}
        return replace(self, **changes) if changes else self


_Pair = tuple[_Duelist, _Duelist | None]


class _Gunnery:
    """How a duelist picks its attacks, at one distance."""

    def __init__(self, play: Play, distance: int) -> None:
        self.play, self.distance = play, distance
        self.harms, self.parts, self.shots = cache(self._harms), cache(self._parts), cache(self._shots)

    def _harms(self, shots: tuple[Shot, ...], foe: Placed, part: str) -> bool | None:
        """None if the attack is not allowed."""
        try:
            return any(effect.severity for effect in self.play.odds(open_fire, shots, foe, part))
        except IllegalError:
            return None

    def _parts(self, foe: _Duelist) -> tuple[str, ...]:
        return self.play.odds(target_parts, foe.arsenal, foe.treads_lost).likeliest or ("",)

    def _shots(self, own: _Duelist) -> list[Shot]:
        guns = {str(gun): gun for gun in self.play.table(OGRE_WEAPONS)}
        names = self.play.odds(ready_weapons, own.arsenal, own.ground, (), own.disabled).likeliest
        return [Shot(own.placed, guns.get(name, own.kind), self.distance) for name in names]

    def aim(self, shots: tuple[Shot, ...], foe: _Duelist) -> str | None:
        """The first part of the foe that these shots can harm."""
        return next((part for part in self.parts(foe) if self.harms(shots, foe.placed, part)), None)

    def attacks(self, own: _Duelist, foe: _Duelist) -> list[tuple[Shot, ...]]:
        if is_ogre(foe.kind):
            attacks: list[tuple[Shot, ...]] = [(shot,) for shot in self.shots(own)]
        else:
            legal = (shot for shot in self.shots(own) if self.harms((shot,), foe.placed, "") is not None)
            attacks = [tuple(legal)]
        return [shots for shots in attacks if shots and self.aim(shots, foe) is not None]

    def is_a_threat(self, own: _Duelist, foe: _Duelist) -> bool:
        return bool(self.attacks(replace(own, disabled=False), foe))

    def is_doomed(self, ogre: _Duelist, foe: _Duelist) -> bool:
        """Whether an Ogre cannot answer guns that never run out, and that can harm every part of it."""
        if not is_ogre(ogre.kind) or self.is_a_threat(ogre, foe):
            return False
        guns = [
            (shot,)
            for shot in set(self.shots(foe))
            if not self.play.odds(spend_shot, shot.weapon).likeliest.adds
        ]
        return all(any(self.harms(gun, ogre.placed, part) for gun in guns) for part in self.parts(ogre))

    def shoot(self, pair: _Pair, shots: tuple[Shot, ...]) -> _Pair:
        own, foe = pair
        if foe is None or (part := self.aim(shots, foe)) is None:
            return pair
        effect = self.play.run(open_fire, shots, foe.placed, part)
        if Severity.UNHARMED < effect.severity < Severity.LOST:
            foe = foe.after(effect)
            effect = self.play.run(ogre_destruction, foe.arsenal, foe.treads_lost)
        for shot in shots:
            own = own.after(self.play.run(spend_shot, shot.weapon))
        if effect.severity is Severity.LOST:
            return own, None
        if self.is_doomed(foe, own):
            self.play.note(f"The {foe.kind} can do no more harm, and is shot to pieces.")
            return own, None
        return own, foe

    def turn(self, own: _Duelist, foe: _Duelist) -> _Pair:
        own = own.after(self.play.run(start_turn, Condition(own.disabled, own.recovery)))
        before: _Pair = own, foe
        return self.play.fold(self.shoot, self.attacks(own, foe), before)


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue": "Heavy Tank", "red": "Missile Tank"},
    notes=[
        "Neither unit moves or rams. All of a unit's squads or weapons combine their fire.",
        "Against an Ogre each fires alone: at its strongest weapons, then its treads, and last its AP guns.",
    ],
)
def duel(
    play: Play,
    blue: Annotated[UnitOrOgre, BLUE_SIDE],
    red: Annotated[UnitOrOgre, RED_SIDE],
    first: FiresFirst = Opener.BLUE,
    distance: Annotated[int, Input("Hexes apart", 1, usual=(1, 8))] = 1,
    blue_terrain: Annotated[Terrain, BLUE_SIDE] = CLEAR,
    red_terrain: Annotated[Terrain, RED_SIDE] = CLEAR,
    blue_squads: Annotated[CounterSquads, BLUE_SIDE] = 1,
    red_squads: Annotated[CounterSquads, RED_SIDE] = 1,
    blue_entrenched: Annotated[Entrenched, BLUE_SIDE] = 0,
    red_entrenched: Annotated[Entrenched, RED_SIDE] = 0,
    blue_revetment: Annotated[Revetment | None, Input("Revetment"), BLUE_SIDE] = None,
    red_revetment: Annotated[Revetment | None, Input("Revetment"), RED_SIDE] = None,
) -> Victor:
    """Two units or Ogres fire at each other in turn, until one is destroyed.

    A disabled unit misses its next turn, so its enemy has one more shot while a second D would destroy it.
    """
    gunnery = _Gunnery(play, distance)

    def fighter(
        kind: Row, ground: Row, squads: int, entrenched: int, revetment: Row | None
    ) -> Fighter[_Duelist]:
        check_occupiable(play, ground)
        play.require(kind.name != "Missile Crawler", "We have no rules for a crawler's cruise missile.")
        if revetment:
            play.require(play.run(revetment_capacity, revetment, Occupant(kind, squads).members))
        start = _Duelist(
            kind=kind,
            ground=ground,
            squads=squads if is_infantry(kind) else 1,
            entrenched=entrenched,
            revetment=revetment,
        )
        return Fighter(start, gunnery.turn, gunnery.is_a_threat)

    blues = fighter(blue, blue_terrain, blue_squads, blue_entrenched, blue_revetment)
    reds = fighter(red, red_terrain, red_squads, red_entrenched, red_revetment)
    return fight(play, blues, reds, first)
