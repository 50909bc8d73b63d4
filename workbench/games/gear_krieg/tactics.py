"""Who wins when two units shoot it out."""

from functools import cache
from typing import Annotated, NamedTuple

from workbench.board import Effect, Severity
from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, Input, Play, Row, rule
from workbench.engine.errors import IllegalError
from workbench.games.gear_krieg.activation import Waiting, start_of_activation
from workbench.games.gear_krieg.artillery.batteries import ARTILLERY_BATTERIES
from workbench.games.gear_krieg.attacks import AttackModifier, DefenseModifier, attack_vehicle
from workbench.games.gear_krieg.damage import Armor, Damage, DamageMultiplier, armor_stripped
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.shooting import Range, unit_attack
from workbench.games.gear_krieg.systems import systems_damage
from workbench.games.gear_krieg.targets import Target
from workbench.games.gear_krieg.traits import UNIT_TABLES, has_legs
from workbench.games.gear_krieg.volleys import Firer, unit_weapons

CrewSkill = Annotated[Skill, Input("Gunnery and Piloting")]
Named = Annotated[
    Row | None,
    Input("Unit", table=(*UNIT_TABLES, ARTILLERY_BATTERIES), help="Name both, and the ratings are not used."),
]
NamedQuality = Annotated[Quality | None, Input("Quality of the unit", help="Its usual one, if left out.")]
_MORE = Input(group="More...")


class _Ratings(NamedTuple):
    skill: int
    attack: int
    defense: int
    multiplier: int
    armor: int


class _State(NamedTuple):
    """The traits that a duel keeps track of."""

    troopers: int
    wounds: int = 0
    armor_lost: int = 0
    pinned: int = 0


@rule(source="Systems Damage", provenance=BASE_GAME)
def _armor_after(play: Play, damage: Damage, armor: Armor) -> int | None:
    """The Armor left after a hit, or none if the vehicle is destroyed."""
    if damage == Damage.NONE:
        return armor
    if damage == Damage.OVERKILL or play.run(systems_damage, damage).destroyed:
        return None
    return armor - armor_stripped(play, damage, armor)


def _by_ratings(play: Play, us: _Ratings, them: _Ratings) -> Fighter[int]:
    shot = us.skill, us.attack, them.skill, them.defense, us.multiplier

    def turn(own: int, armor: int) -> tuple[int, int | None]:
        return own, play.run(_armor_after, play.run(attack_vehicle, *shot, armor).damage, armor)

    @cache
    def can_harm(armor: int) -> bool:
        return any(hit.damage != Damage.NONE for hit in play.odds(attack_vehicle, *shot, armor))

    return Fighter(us.armor, turn, lambda own, armor: can_harm(armor))


def _after(state: _State, effect: Effect) -> _State | None:
    if effect.severity == Severity.LOST:
        return None
    sets, adds = dict(effect.sets), dict(effect.adds)
    before: dict[str, int] = state._asdict()
    return _State(**{name: int(sets.get(name, now)) + adds.get(name, 0) for name, now in before.items()})


@rule(source="Attacks", provenance=BASE_GAME)
def _struck(
    play: Play, firer: Firer, target: Target, distance: int, weapon: str, state: _State
) -> _State | None:
    """A target's state after one shot, or none if it is beaten."""
    target = target._replace(troopers=state.troopers, wounds=state.wounds, armor_lost=state.armor_lost)
    return _after(state, play.run(unit_attack, firer, target, distance, weapon))


@rule(source="Attacks", provenance=BASE_GAME)
def _volley(
    play: Play, firer: Firer, weapons: tuple[str, ...], target: Target, distance: int, state: _State
) -> _State | None:
    """A target's state after a shot from each weapon."""
    start: _State | None = state
    return play.fold(
        lambda now, weapon: now and play.run(_struck, firer, target, distance, weapon, now), weapons, start
    )


def _standing(play: Play, kind: Row, quality: Row | None) -> Target:
    play.require(
        kind not in play.table(ARTILLERY_BATTERIES).rows,
        f"the {kind} fires from off the table and cannot be shot back at. Work out a fire mission instead.",
    )
    quality = quality or play.table(QUALITY_LEVELS).row(kind.cells.get("quality", "qualified"))
    return Target(kind, quality, walking=has_legs(kind), troopers=kind.cells.get("troopers", 1))


def _by_name(play: Play, us: Target, them: Target, distance: int) -> Fighter[_State]:
    @cache
    def shots(troopers: int) -> tuple[Firer, tuple[str, ...], list[str]]:
        """The weapons that it may fire, and the reasons against the rest."""
        firer, allowed, reasons = Firer(us.kind, us.quality, walking=us.walking, troopers=troopers), [], []
        for weapon in next(iter(play.odds(unit_weapons, firer))):
            try:
                play.odds(unit_attack, firer, them, distance, weapon)
            except IllegalError as error:
                reasons.append(str(error).partition(": ")[2])
            else:
                allowed.append(weapon)
        return firer, tuple(allowed), reasons

    def turn(own: _State, foe: _State) -> tuple[_State, _State | None]:
        if own.pinned:
            recovery = play.run(start_of_activation, Waiting(us.kind, us.quality, pinned=own.pinned))
            return own._replace(pinned=int(dict(recovery.sets)["pinned"])), foe
        return own, play.run(_volley, *shots(own.troopers)[:2], them, distance, foe)

    @cache
    def can_harm(troopers: int, foe: _State) -> bool:
        endings = play.odds(_volley, *shots(troopers)[:2], them, distance, foe)
        return any(state is None or state[:3] != foe[:3] for state in endings)

    _, allowed, reasons = shots(us.troopers)
    play.require(allowed, f"the {us.kind} cannot fire: {reasons[0] if reasons else 'it has no weapon.'}")
    return Fighter(_State(us.troopers), turn, lambda own, foe: can_harm(own.troopers, foe._replace(pinned=0)))


@rule(
    source="Attacks",
    provenance=BASE_GAME,
    topic="core",
    example={"blue_multiplier": 10, "blue_armor": 14, "red_multiplier": 11, "red_armor": 7},
    notes=[
        "Systems Damage counts only where it destroys the vehicle. A playtest counts all of it.",
        "Given by ratings, each fires once a turn. Named units stand face to face, each detected, and fire "
        "all that they may.",
    ],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    blue_skill: Annotated[CrewSkill, BLUE_SIDE] = 2,
    blue_multiplier: Annotated[DamageMultiplier | None, BLUE_SIDE] = None,
    blue_armor: Annotated[Armor | None, BLUE_SIDE] = None,
    red_skill: Annotated[CrewSkill, RED_SIDE] = 2,
    red_multiplier: Annotated[DamageMultiplier | None, RED_SIDE] = None,
    red_armor: Annotated[Armor | None, RED_SIDE] = None,
    blue_attack: Annotated[AttackModifier, Input("Blue's Attack modifier"), _MORE] = 0,
    blue_defense: Annotated[DefenseModifier, Input("Blue's Defense modifier"), _MORE] = 0,
    red_attack: Annotated[AttackModifier, Input("Red's Attack modifier"), _MORE] = 0,
    red_defense: Annotated[DefenseModifier, Input("Red's Defense modifier"), _MORE] = 0,
    blue: Annotated[Named, BLUE_SIDE] = None,
    red: Annotated[Named, RED_SIDE] = None,
    blue_quality: Annotated[NamedQuality, BLUE_SIDE] = None,
    red_quality: Annotated[NamedQuality, RED_SIDE] = None,
    distance: Annotated[Range, Input("Distance between named units"), _MORE] = 1,
) -> Victor:
    """Two units fire at each other in turn, until one is destroyed. Lost Armor and troopers stay lost.

    Name two vehicles, guns or squads, or give the ratings of two vehicles.
    """
    if blue is not None and red is not None:
        blues, reds = _standing(play, blue, blue_quality), _standing(play, red, red_quality)
        return fight(
            play, _by_name(play, blues, reds, distance), _by_name(play, reds, blues, distance), first
        )
    play.require(blue is None and red is None, "name both units, or neither.")
    if blue_multiplier is None or blue_armor is None or red_multiplier is None or red_armor is None:
        raise play.illegal("name both units, or give each side a Damage Multiplier and Armor.")
    ours = _Ratings(blue_skill, blue_attack, blue_defense, blue_multiplier, blue_armor)
    theirs = _Ratings(red_skill, red_attack, red_defense, red_multiplier, red_armor)
    return fight(play, _by_ratings(play, ours, theirs), _by_ratings(play, theirs, ours), first)
