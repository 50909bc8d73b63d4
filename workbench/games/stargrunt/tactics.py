"""Whether to split a squad's fire, and who wins a firefight."""

import math
from functools import cache
from typing import Annotated, Literal, NamedTuple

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
from workbench.board.effects import TraitValue
from workbench.engine import BASE_GAME, Input, Play, RankedSheet, Row, named_row, rule
from workbench.engine.errors import IllegalError
from workbench.engine.wording import Chance, number, percent
from workbench.games.stargrunt.casualties import TERRAIN, Armour, Cover, Figures, InCover
from workbench.games.stargrunt.dice import DieType, Grade, Inches, Leadership, Quality
from workbench.games.stargrunt.fire import (
    RangeDie,
    Result,
    SmallArm,
    SupportWeapon,
    small_arms_fire,
)
from workbench.games.stargrunt.reaction import Confidence
from workbench.games.stargrunt.shots import Firer, Target, fire_at_unit
from workbench.games.stargrunt.traits import ACTIONS, SQUAD_TYPES, is_squad
from workbench.games.stargrunt.turns import (
    Activating,
    Survivors,
    activation,
    nerve_after_attack,
)
from workbench.games.stargrunt.vehicles import POINT_TARGETS

Support = Annotated[SupportWeapon | None, Input(group="More...")]
Named = Annotated[
    Row | None,
    Input("A vehicle or building instead", table=POINT_TARGETS, help="Its troopers are those inside."),
]
_RIFLE, _PARTIAL = named_row("Advanced assault rifle"), named_row("partial_light")
Troopers = Annotated[Figures, Input("Troopers")]


class Plan(NamedTuple):
    way: str
    suppressed_chance: Chance
    mean_hits: Chance

    def __str__(self) -> str:
        hits = number(float(self.mean_hits))
        return f"{self.way}: suppressed {percent(self.suppressed_chance)}, {hits} potential hits on average"


@rule(
    source="Small arms fire",
    provenance=BASE_GAME,
    topic="fire",
    example={"quality_die": 8, "weapon_dice": [12, 10], "range_die": 8},
    notes=["Each shot takes one of the squad's two actions, and each weapon fires once."],
)
def attack_plans(
    play: Play,
    quality_die: Annotated[DieType, Input("Quality die")],
    weapon_dice: Annotated[tuple[DieType, ...], Input("Firepower and support dice", 1, 5)],
    range_die: RangeDie,
    rank_by: Annotated[Literal["suppression", "hits"], Input("Rank by")] = "suppression",
) -> RankedSheet[Plan]:
    """Every way to fire a squad's weapons in one shot or two, the best first.

    Each shot rolls the quality die again, and faces a range roll of its own.
    """

    def plan(groups: tuple[tuple[DieType, ...], ...]) -> Plan:
        shots = [(quality_die, *group) for group in groups]
        odds = [play.odds(small_arms_fire, dice, range_die) for dice in shots]
        return Plan(
            ", then ".join("+".join(f"D{die}" for die in dice) for dice in shots),
            1 - math.prod(each.chance(lambda shot: shot.result == Result.MISS) for each in odds),
            sum(each.marginal("hits").mean() for each in odds),
        )

    plans = [plan(groups) for groups in groupings(weapon_dice) if len(groups) <= ACTIONS]
    by_hits = rank_by == "hits"
    return RankedSheet(
        sorted(plans, key=lambda each: -(each.mean_hits if by_hits else each.suppressed_chance))
    )


class _State(NamedTuple):
    """The traits that a firefight changes."""

    figures: int
    suppression: int = 0
    systems_hit: bool = False
    immobilised: bool = False
    confidence: Confidence = "confident"
    under_fire: bool = False


class _Side(NamedTuple):
    firer: Firer
    target: Target
    leadership: int


class _Harm(NamedTuple):
    """As much of an effect as a firefight turns on. Like results are one, which keeps it quick to solve."""

    severity: Severity
    lost: int = 0
    sets: tuple[tuple[str, TraitValue], ...] = ()


def _tracked(effect: Effect) -> tuple[tuple[str, TraitValue], ...]:
    return tuple((name, value) for name, value in effect.sets if name in _State._fields)


def _changed(state: _State, sets: tuple[tuple[str, TraitValue], ...]) -> _State:
    return _State._make((state._asdict() | dict(sets)).values())


@rule(source="Small arms fire", provenance=BASE_GAME)
def _volley(play: Play, firer: Firer, target: Target, distance: Inches) -> _Harm:
    """One shot of a firefight."""
    effect = play.run(fire_at_unit, firer, target, float(distance))
    if effect.severity is Severity.LOST:
        return _Harm(Severity.LOST)
    return _Harm(effect.severity, -dict(effect.adds).get("figures", 0), _tracked(effect))


def _ground_with(play: Play, cover: Cover) -> Row:
    ground = next((row for row in play.table(TERRAIN) if row.cells["cover"] == cover), None)
    if ground is None:
        raise play.illegal(f"no terrain gives {cover} cover.")
    return ground


def _armed(play: Play, troops: Firer, kind: Row | None, support: Row | None) -> Firer:
    """The troops as a squad with any support weapon, or as the crew of a vehicle or building."""
    if kind is not None:
        return troops._replace(kind=kind, gun_size=kind.gun_size, gun=kind.gun or troops.gun)
    squad = troops._replace(kind=play.table(SQUAD_TYPES).rows[0])
    return squad if support is None else squad._replace(support_weapons=1, support=support)


def _side(firer: Firer, armour: Row, ground: Row, leadership: int) -> _Side:
    armour_class = 0 if is_squad(firer.kind) else firer.kind.armour_class
    target = Target(firer.kind, firer.figures, armour=armour, armour_class=armour_class, ground=ground)
    return _Side(firer._replace(under_fire=True), target, leadership)


def _fighter(play: Play, us: _Side, them: _Side, distance: Inches, tests: bool) -> Fighter[_State]:
    def shot(own: _State, foe: _State) -> tuple[Firer, Target, Inches]:
        firer = us.firer._replace(figures=own.figures)
        return firer, them.target._replace(figures=foe.figures, suppression=foe.suppression), distance

    @cache
    def can_fire(figures: int) -> bool:
        try:
            play.odds(_volley, *shot(_State(figures), _State(1)))
        except IllegalError:
            return False
        return True

    def tested(foe: _State, lost: int) -> _State | None:
        survivors = Survivors(
            figures=foe.figures,
            just_lost=lost,
            suppression=foe.suppression,
            confidence=foe.confidence,
            under_fire=foe.under_fire,
            quality=them.firer.quality,
            leadership=them.leadership,
            kind=them.firer.kind,
            immobilised=foe.immobilised,
        )
        effect = play.run(nerve_after_attack, survivors)
        return None if effect.severity is Severity.LOST else _changed(foe, _tracked(effect))

    def turn(own: _State, foe: _State) -> tuple[_State, _State | None]:
        if own.suppression or own.systems_hit:
            begun = play.run(
                activation, Activating(us.firer.quality, us.leadership, own.suppression, own.systems_hit)
            )
            own = _changed(own, _tracked(begun))
            if not dict(begun.sets)["actions"]:
                return own, foe
        if not can_fire(own.figures):
            return own, foe
        harm = play.run(_volley, *shot(own, foe))
        if harm.severity is Severity.LOST:
            return own, None
        foe = _changed(foe._replace(figures=foe.figures - harm.lost), harm.sets)
        return own, tested(foe, harm.lost) if tests and harm.severity else foe

    return Fighter(_State(us.firer.figures), turn, lambda own, foe: can_fire(own.figures))


@rule(
    source="Small arms fire; Suppression",
    provenance=BASE_GAME,
    topic="fire",
    example={
        "blue_weapon": "Advanced assault rifle",
        "blue_armour": "partial_light",
        "red_weapon": "Low-tech assault rifle",
        "red_armour": "battledress",
    },
    notes=["Neither moves, a squad's leader and gunner fall last, and the wounded are out."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    distance: Inches = 8,
    blue_quality: Annotated[Quality, BLUE_SIDE] = Grade.REGULAR,
    blue_weapon: Annotated[SmallArm, BLUE_SIDE] = _RIFLE,
    blue_troopers: Annotated[Troopers, BLUE_SIDE] = 6,
    blue_armour: Annotated[Armour, BLUE_SIDE] = _PARTIAL,
    red_quality: Annotated[Quality, RED_SIDE] = Grade.REGULAR,
    red_weapon: Annotated[SmallArm, RED_SIDE] = _RIFLE,
    red_troopers: Annotated[Troopers, RED_SIDE] = 6,
    red_armour: Annotated[Armour, RED_SIDE] = _PARTIAL,
    blue_cover: Annotated[InCover, Input("Blue's cover", group="More...")] = Cover.OPEN,
    red_cover: Annotated[InCover, Input("Red's cover", group="More...")] = Cover.OPEN,
    blue_leadership: Annotated[Leadership, Input("Blue's leadership", group="More...")] = 2,
    red_leadership: Annotated[Leadership, Input("Red's leadership", group="More...")] = 2,
    blue: Annotated[Named, BLUE_SIDE] = None,
    red: Annotated[Named, RED_SIDE] = None,
    blue_support: Annotated[Support, Input("Blue's support weapon")] = None,
    red_support: Annotated[Support, Input("Red's support weapon")] = None,
    confidence_tests: Annotated[
        bool, Input("Squads test their confidence, and may rout", group="More...")
    ] = False,
) -> Victor:
    """Squads or vehicles face each other, and activate in turn and fire, until one is out of the fight.

    A suppressed squad spends its actions on removing markers, and fires if it has an action to spare.
    """
    blues = _armed(
        play, Firer(quality=blue_quality, figures=blue_troopers, weapon=blue_weapon), blue, blue_support
    )
    reds = _armed(play, Firer(quality=red_quality, figures=red_troopers, weapon=red_weapon), red, red_support)
    ours = _side(blues, blue_armour, _ground_with(play, blue_cover), blue_leadership)
    theirs = _side(reds, red_armour, _ground_with(play, red_cover), red_leadership)
    return fight(
        play,
        _fighter(play, ours, theirs, distance, confidence_tests),
        _fighter(play, theirs, ours, distance, confidence_tests),
        first,
    )
