"""Small arms fire, from the range die to the wounded and the dead."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.stargrunt.casualties import (
    COVER,
    Armour,
    Casualties,
    Cover,
    Figures,
    ImpactDie,
    InCover,
    InPosition,
    hits_on_squad,
    open_shift,
)
from workbench.games.stargrunt.dice import (
    DIE_SIZES,
    TROOP_QUALITY,
    DieType,
    Grade,
    Inches,
    Leadership,
    Motivation,
    Quality,
    die_covering,
    quality_die,
    shifted,
    steps_past_d12,
)
from workbench.games.stargrunt.reaction import HasAbandoned, opportunity_fire_shift, opportunity_fire_test

WEAPONS = table(
    "weapons",
    "Small arms: firepower for each trooper, the impact die, and whether they reach one band only.",
    source="Weapons",
    allows={"impact": DIE_SIZES},
    provenance=BASE_GAME,
    holds={"firepower": Fraction},
)
SUPPORT_WEAPONS = table(
    "support_weapons",
    "The die that each support weapon adds to its squad's fire. Hits still use the rifles' impact die.",
    source="Weapons",
    allows={"firepower_die": DIE_SIZES},
    provenance=BASE_GAME,
    notes=("For the IAVR the rulebook's table and its text disagree. We follow the table.",),
)
COVER_PAST_D12 = setting(
    "cover_past_d12",
    ["closed", "open"],
    "Where cover would raise armour past D12: the rest is lost, or lowers the impact die.",
    source="Cover",
    provenance=STAND_IN,
)

SmallArm = Annotated[Row, Input("Small arm", table=WEAPONS)]
SupportWeapon = Annotated[Row, Input("Support weapon", table=SUPPORT_WEAPONS)]
FirerDice = Annotated[tuple[Annotated[DieType, Input("Die")], ...], Input("Firer's dice", 1, 8)]
RangeDie = Annotated[DieType, Input("Range die")]
InColumn = Annotated[bool, Input("In travel column")]


class Result(StrEnum):
    OUT_OF_RANGE = auto()
    HESITATED = auto()
    MISS = auto()
    SUPPRESSED = auto()
    EFFECTIVE = auto()


class Mode(StrEnum):
    NORMAL = auto()
    OPPORTUNITY = auto()
    OVERWATCH = auto()


class Shot(NamedTuple):
    result: Result
    hits: int = 0

    def __str__(self) -> str:
        hits = f", {counted(self.hits, 'potential hit')}" if self.result is Result.EFFECTIVE else ""
        return describe(self.result) + hits


class FireEffect(NamedTuple):
    """Effective fire also suppresses. `casualties` is the wounded and the killed together."""

    result: Result
    casualties: int = 0
    wounded: int = 0
    killed: int = 0

    @property
    def suppressed(self) -> bool:
        return self.result in (Result.SUPPRESSED, Result.EFFECTIVE)

    def __str__(self) -> str:
        losses = f", {Casualties(self.wounded, self.killed)}" if self.result is Result.EFFECTIVE else ""
        return describe(self.result) + losses


@rule(source="Range bands", provenance=BASE_GAME, example={"quality": "regular", "distance": 14})
def range_die(
    play: Play,
    quality: Annotated[Quality, Input("Firer's quality")],
    distance: Inches,
    cover: InCover = Cover.OPEN,
    in_position: InPosition = False,
    in_column: InColumn = False,
    close_range: Annotated[bool, Input("Close-range weapons")] = False,
    band: Annotated[int | None, Input("A heavy weapon's range band, inches", 1, 600, usual=(12, 60))] = None,
) -> DieType | None:
    """The target rolls a D4 in the first range band, and one type more for each further band. Soft cover adds
    {cover[soft][range_shift]: type | types}, hard cover {cover[hard][range_shift]}, and being in position
    one; a travel column loses one. Past D12 there is no shot.

    A band is {troop_quality[untrained][range_band]} inches for Untrained firers,
    {troop_quality[green][range_band]} for Green, {troop_quality[regular][range_band]} for Regular,
    {troop_quality[veteran][range_band]} for Veteran and {troop_quality[elite][range_band]} for Elite.
    Close-range weapons reach one band only.
    """
    band = band or play.cell(TROOP_QUALITY, quality, "range_band")
    further_bands = max(0, math.ceil(Fraction(distance) / band) - 1)
    if close_range and further_bands:
        play.note("Close-range weapons reach one band only.")
        return None
    steps = play.add(
        "Types above D4",
        {
            "Further bands": further_bands,
            "Cover": play.cell(COVER, cover, "range_shift"),
            "In position": int(in_position),
            "Travel column": -int(in_column),
        },
    )
    return None if steps_past_d12(4, steps) else shifted(4, steps)


@rule(
    source="Small arms fire",
    provenance=BASE_GAME,
    example={"quality": "regular", "weapon": "Advanced assault rifle", "troopers": 5},
)
def firer_dice(
    play: Play,
    quality: Quality,
    weapon: SmallArm,
    troopers: Annotated[Figures, Input("Troopers firing it")],
    support: Annotated[tuple[SupportWeapon, ...], Input("Support weapons", 0, 4)] = (),
) -> tuple[DieType, ...]:
    """A squad rolls its quality die, a die for each support weapon, and a firepower die. That is the small
    arm's firepower times the troopers firing it, rounded up to a die from D4 to D12.
    """
    firepower = die_covering(weapon.firepower * troopers)
    play.note(f"Firepower {describe(weapon.firepower)} for {counted(troopers, 'trooper')}: D{firepower}.")
    return quality_die(play, quality), firepower, *(each.firepower_die for each in support)


@rule(source="Small arms fire", provenance=BASE_GAME, example={"firer_dice": [8, 12, 10], "range_die": 8})
def small_arms_fire(play: Play, firer_dice: FirerDice, range_die: RangeDie) -> Shot:
    """All the firer's dice face one range roll. One die higher suppresses; more than one also scores
    potential hits. For those, divide the total of all the dice by the range die's sides. The remainder is one
    more hit if a fresh roll of the range die does not exceed it.
    """

    def opposed_roll() -> tuple[int, int]:
        to_beat = play.d(range_die, "Range")

        def add_die(so_far: tuple[int, int], die: int) -> tuple[int, int]:
            face = play.d(die, "Firer")
            return min(2, so_far[0] + (face > to_beat)), so_far[1] + face

        return play.fold(add_die, firer_dice, (0, 0))

    higher, total = play.merge(opposed_roll)
    if higher < 2:
        return Shot(Result.SUPPRESSED if higher else Result.MISS)
    hits, remainder = divmod(total, range_die)
    play.note(f"A total of {total} against a D{range_die} is {counted(hits, 'hit')}, with {remainder} over.")
    extra = remainder > 0 and play.d(range_die, "Remainder") <= remainder
    return Shot(Result.EFFECTIVE, hits + extra)


@rule(
    source="Small arms fire",
    provenance=BASE_GAME,
    example={"firer_dice": [8, 10], "range_die": 6, "impact": 10, "armour": "partial_light"},
)
def fire_on_squad(
    play: Play,
    firer_dice: FirerDice,
    range_die: RangeDie,
    impact: ImpactDie,
    armour: Armour,
    cover: InCover = Cover.OPEN,
    figures: Figures = 8,
    in_column: InColumn = False,
) -> FireEffect:
    """Make the fire roll, and roll each potential hit's impact against armour. Soft cover raises the armour
    die {cover[soft][armour_shift]: type | types}, and hard cover {cover[hard][armour_shift]}. What would pass
    D12 {cover_past_d12: is lost | lowers the impact die instead}.
    """
    shot = play.run(small_arms_fire, firer_dice, range_die)
    if shot.result != Result.EFFECTIVE:
        return FireEffect(Result.SUPPRESSED if in_column else Result(shot.result))
    lessened, protection = open_shift(impact, armour.die, play.cell(COVER, cover, "armour_shift"))
    if lessened != impact and play.setting(COVER_PAST_D12) == "open":
        impact = lessened
    wounded, killed = play.run(hits_on_squad, shot.hits, impact, protection, figures)
    return FireEffect(Result.EFFECTIVE, wounded + killed, wounded, killed)


@rule(
    source="Small arms fire",
    provenance=BASE_GAME,
    example={
        "quality": "regular",
        "weapon": "Advanced assault rifle",
        "troopers": 5,
        "support": ["Conventional SAW"],
        "distance": 14,
        "armour": "partial_light",
    },
    notes=["Leadership and motivation matter only to opportunity fire, which must first pass its test."],
)
def squad_fire(
    play: Play,
    *,
    quality: Annotated[Quality, Input(group="Firing squad")] = Grade.REGULAR,
    weapon: Annotated[SmallArm, Input(group="Firing squad")],
    troopers: Annotated[Figures, Input("Troopers", group="Firing squad")],
    support: Annotated[tuple[SupportWeapon, ...], Input("Support weapons", 0, 4, group="Firing squad")] = (),
    mode: Annotated[Mode, Input("Kind of fire", group="Firing squad")] = Mode.NORMAL,
    distance: Annotated[Inches, Input(group="Target")],
    armour: Annotated[Armour, Input(group="Target")],
    cover: Annotated[InCover, Input(group="Target")] = Cover.OPEN,
    figures: Annotated[Figures, Input(group="Target")] = 8,
    in_position: Annotated[InPosition, Input(group="More...")] = False,
    in_column: Annotated[InColumn, Input(group="More...")] = False,
    leadership: Annotated[Leadership, Input(group="More...")] = 2,
    motivation: Annotated[Motivation, Input("Motivation", group="More...")] = Motivation.MEDIUM,
    abandoned: Annotated[HasAbandoned, Input(group="More...")] = False,
) -> FireEffect:
    """A squad's whole shot: find the range die, roll the squad's dice against it, and roll each hit against
    armour. Opportunity fire and overwatch face a range die one type higher. A travel column is always
    suppressed.
    """
    die = play.run(range_die, quality, distance, cover, in_position, in_column, weapon.close_range)
    if die and mode is not Mode.NORMAL:
        die = play.run(opportunity_fire_shift, die)
    if not die:
        return FireEffect(Result.OUT_OF_RANGE)
    if mode is Mode.OPPORTUNITY and not play.run(
        opportunity_fire_test, quality, leadership, motivation, abandoned
    ):
        return FireEffect(Result.HESITATED)
    dice = play.run(firer_dice, quality, weapon, troopers, support)
    return play.run(fire_on_squad, dice, die, weapon.impact, armour, cover, figures, in_column)
