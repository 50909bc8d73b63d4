"""Whether to split a squad's fire, and who wins a firefight."""

import math
from typing import Annotated, Literal, NamedTuple, cast

from workbench.board import Severity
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
from workbench.engine import BASE_GAME, Input, Play, RankedSheet, Row, rule
from workbench.engine.wording import Chance, number, percent
from workbench.games.stargrunt.casualties import Armour, Cover, Figures, InCover
from workbench.games.stargrunt.dice import DieType, Grade, Inches, Leadership, Quality
from workbench.games.stargrunt.fire import (
    RangeDie,
    Result,
    SmallArm,
    SupportWeapon,
    range_die,
    small_arms_fire,
    squad_fire,
)
from workbench.games.stargrunt.morale import MOST_MARKERS
from workbench.games.stargrunt.reaction import Confidence
from workbench.games.stargrunt.shots import weapons_manned
from workbench.games.stargrunt.traits import ACTIONS
from workbench.games.stargrunt.turns import Survivors, nerve_after_attack, shed_suppression

Support = Annotated[tuple[SupportWeapon, ...], Input("Support weapons", 0, 4, group="More...")]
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


class _Squad(NamedTuple):
    troopers: int
    markers: int = 0
    confidence: Confidence = "confident"
    under_fire: bool = False


class _Posting(NamedTuple):
    quality: Quality
    leadership: int
    weapon: Row
    troopers: int
    armour: Row
    cover: Cover
    support: tuple[Row, ...]


@rule(source="Small arms fire", provenance=BASE_GAME)
def _volley(
    play: Play,
    quality: Quality,
    weapon: SmallArm,
    troopers: Figures,
    distance: Inches,
    armour: Armour,
    cover: InCover,
    figures: Figures,
    support: Support = (),
) -> tuple[int, bool]:
    """A shot's casualties and whether it suppresses, which is all that a firefight turns on."""
    manned = play.run(weapons_manned, troopers, len(support))
    effect = play.run(
        squad_fire,
        quality=quality,
        weapon=weapon,
        troopers=troopers - manned,
        support=support[:manned],
        distance=distance,
        armour=armour,
        cover=cover,
        figures=figures,
    )
    return effect.casualties, effect.suppressed


def _fighter(play: Play, us: _Posting, them: _Posting, distance: Inches, tests: bool) -> Fighter[_Squad]:
    in_range = play.run(range_die, us.quality, distance, them.cover, close_range=us.weapon.close_range)

    def tested(foe: _Squad, lost: int) -> _Squad | None:
        state = foe.troopers, lost, foe.markers, foe.confidence, foe.under_fire
        effect = play.run(nerve_after_attack, Survivors(*state, them.quality, them.leadership))
        changes = dict(effect.sets)
        if effect.severity is Severity.LOST:
            return None
        return foe._replace(
            confidence=cast(Confidence, changes["confidence"]), under_fire=bool(changes["under_fire"])
        )

    def turn(own: _Squad, foe: _Squad) -> tuple[_Squad, _Squad | None]:
        markers, actions = (
            play.run(shed_suppression, us.quality, us.leadership, own.markers)
            if own.markers
            else (0, ACTIONS)
        )
        own = own._replace(markers=markers)
        if not actions:
            return own, foe
        lost, suppressed = play.run(
            _volley,
            us.quality,
            us.weapon,
            own.troopers,
            distance,
            them.armour,
            them.cover,
            foe.troopers,
            us.support,
        )
        if lost == foe.troopers:
            return own, None
        foe = foe._replace(troopers=foe.troopers - lost, markers=min(foe.markers + suppressed, MOST_MARKERS))
        return own, tested(foe, lost) if tests and suppressed else foe

    return Fighter(_Squad(us.troopers), turn, lambda own, foe: in_range)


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
    notes=["Neither squad moves, its leader and gunners fall last, and the wounded are out."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    distance: Inches = 8,
    blue_quality: Annotated[Quality, BLUE_SIDE] = Grade.REGULAR,
    blue_weapon: Annotated[SmallArm, BLUE_SIDE],
    blue_troopers: Annotated[Troopers, BLUE_SIDE] = 6,
    blue_armour: Annotated[Armour, BLUE_SIDE],
    red_quality: Annotated[Quality, RED_SIDE] = Grade.REGULAR,
    red_weapon: Annotated[SmallArm, RED_SIDE],
    red_troopers: Annotated[Troopers, RED_SIDE] = 6,
    red_armour: Annotated[Armour, RED_SIDE],
    blue_cover: Annotated[InCover, Input("Blue's cover", group="More...")] = Cover.OPEN,
    red_cover: Annotated[InCover, Input("Red's cover", group="More...")] = Cover.OPEN,
    blue_leadership: Annotated[Leadership, Input("Blue's leadership", group="More...")] = 2,
    red_leadership: Annotated[Leadership, Input("Red's leadership", group="More...")] = 2,
    blue_support: Annotated[Support, Input("Blue's support weapons")] = (),
    red_support: Annotated[Support, Input("Red's support weapons")] = (),
    confidence_tests: Annotated[
        bool, Input("Squads test their confidence, and may rout", group="More...")
    ] = False,
) -> Victor:
    """Two squads activate in turn and fire their small arms, until one has nobody left.

    A suppressed squad spends its actions on removing markers, and fires if it has an action to spare.
    """
    blue = _Posting(
        blue_quality, blue_leadership, blue_weapon, blue_troopers, blue_armour, blue_cover, blue_support
    )
    red = _Posting(red_quality, red_leadership, red_weapon, red_troopers, red_armour, red_cover, red_support)
    return fight(
        play,
        _fighter(play, blue, red, distance, confidence_tests),
        _fighter(play, red, blue, distance, confidence_tests),
        first,
    )
