"""Whether to pool barrage points, and who wins when two units shoot it out."""

import math
from functools import cache
from typing import Annotated, NamedTuple

from workbench.board import Effect, Severity
from workbench.board.duels import (
    BLUE_SIDE,
    RED_SIDE,
    Fighter,
    FiresFirst,
    Opener,
    Victor,
    fight,
    groupings,
)
from workbench.engine import BASE_GAME, Input, Length, Play, RankedSheet, Row, centimetres, rule
from workbench.engine.errors import IllegalError
from workbench.engine.wording import Chance, counted, percent
from workbench.games.epic_ogre.barrages import barrage
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.gunnery import open_fire, ready_weapons
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.traits import Placed, State
from workbench.games.epic_ogre.turns import end_phase
from workbench.games.epic_ogre.units import WEAPON_STATS, Range, Target, UnitType, Weapon, has_hit_template

CLOSE_RANGE = centimetres(25)


class Plan(NamedTuple):
    way: str
    destroyed_chance: Chance
    harmed_chance: Chance

    def __str__(self) -> str:
        return f"{self.way}: destroyed {percent(self.destroyed_chance)}"


@rule(
    source="Barrages",
    provenance=BASE_GAME,
    topic="templates",
    example={"weapon": "Whirlwind Launcher", "target": "Rhino", "guns": 4},
    notes=["Each group fires as a battery of its own, with the target wholly under its template."],
)
def attack_plans(
    play: Play,
    weapon: Weapon,
    target: Target,
    guns: Annotated[int, Input("Guns", 1, 20, usual=(1, 8))],
    terrain: Ground = Terrain.OPEN,
) -> RankedSheet[Plan]:
    """Every way to pool some guns' barrage points on one target, the likeliest to destroy it first.

    Only barrages combine. Any other attack die hits by itself.
    """

    def plan(batteries: tuple[tuple[Row, ...], ...]) -> Plan:
        odds = [play.odds(barrage, weapon, target, len(battery), terrain) for battery in batteries]
        return Plan(
            ", then ".join(counted(len(battery), "gun") for battery in batteries),
            1 - math.prod(1 - fates[Fate.DESTROYED] for fates in odds),
            1 - math.prod(fates[Fate.UNHARMED] for fates in odds),
        )

    plans = map(plan, groupings([weapon] * guns))
    return RankedSheet(sorted(plans, key=lambda way: (-way.destroyed_chance, -way.harmed_chance)))


class _Condition(NamedTuple):
    state: State = State.ACTIVE
    end_phases: int = 0

    def __str__(self) -> str:
        return self.state.value

    def after(self, effect: Effect) -> "_Condition":
        changes = dict(effect.sets)
        return _Condition(
            State(str(changes.get("state", self.state))), int(changes.get("end_phases", self.end_phases))
        )


def _fighter(play: Play, unit: Placed, enemy: Placed, distance: Length, leads: bool) -> Fighter[_Condition]:
    """The end phase comes after the second unit's fire, and so before the first one's next."""
    play.require(
        not has_hit_template(unit.kind), f"damage to the {unit} is settled on a hit template, which we lack."
    )
    away = math.ceil(distance.to("cm"))

    def can_harm(weapon: Row) -> bool:
        try:
            return any(effect.severity for effect in play.odds(open_fire, unit, weapon, enemy, away))
        except IllegalError:
            return False

    @cache
    def weapons(state: State) -> list[Row]:
        names = play.odds(ready_weapons, unit._replace(state=state)).likeliest
        return list(filter(can_harm, (play.table(WEAPON_STATS)[name] for name in names)))

    def take_shot(foe: _Condition | None, weapon: Row) -> _Condition | None:
        if foe is None:
            return None
        effect = play.run(open_fire, unit, weapon, enemy._replace(state=foe.state), away)
        return None if effect.severity is Severity.LOST else foe.after(effect)

    def turn(own: _Condition, foe: _Condition | None) -> tuple[_Condition, _Condition | None]:
        if leads:
            own = own.after(play.run(end_phase, *own))
        foe = play.fold(take_shot, weapons(own.state), foe)
        return (own if leads or foe is None else own.after(play.run(end_phase, *own))), foe

    return Fighter(_Condition(), turn, lambda own, foe: weapons(State.ACTIVE))


@rule(
    source="Shooting",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue": "Land Raider", "red": "Leman Russ"},
    notes=[
        "Neither unit moves, both fire in the same phase, and hits strike the front.",
        "A vehicle disabled before it has fired loses that shot, and then one for each roll to recover.",
        "It stays disabled until that roll, so disabling it again meanwhile does nothing.",
    ],
)
def duel(
    play: Play,
    blue: Annotated[UnitType, BLUE_SIDE],
    red: Annotated[UnitType, RED_SIDE],
    first: FiresFirst = Opener.BLUE,
    distance: Range = CLOSE_RANGE,
    blue_terrain: Annotated[Ground, BLUE_SIDE] = Terrain.OPEN,
    red_terrain: Annotated[Ground, RED_SIDE] = Terrain.OPEN,
) -> Victor:
    """Two units take turns to fire every weapon that is in range, until one is destroyed."""
    if first == Opener.COIN_TOSS:
        first = Opener.BLUE if play.passes(2, 2, "Blue fires first") else Opener.RED
    ours, theirs = Placed(blue, blue_terrain), Placed(red, red_terrain)
    return fight(
        play,
        _fighter(play, ours, theirs, distance, first == Opener.BLUE),
        _fighter(play, theirs, ours, distance, first == Opener.RED),
        first,
    )
