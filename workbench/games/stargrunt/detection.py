"""Spotting hidden units, by looking or by fire."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, rule, setting, table
from workbench.games.stargrunt.casualties import COVER, Cover, InCover, InPosition
from workbench.games.stargrunt.dice import (
    DIE_SIZES,
    DieType,
    Inches,
    Quality,
    quality_die,
    shifted,
    steps_past_d12,
)
from workbench.games.stargrunt.fire import FirerDice, RangeDie, Result, small_arms_fire

_SPOTTING = "Spotting hidden units"


TROOPS = ("unit", "sniper")
Counter = Annotated[Literal["unit", "sniper", "dummy", "mines"], Input("The counter is really")]


class Sensors(StrEnum):
    EYES = auto()
    BASIC = auto()
    ENHANCED = auto()
    SUPERIOR = auto()


class Success(StrEnum):
    FAILURE = auto()
    MINOR = auto()
    MAJOR = auto()


class Revealed(StrEnum):
    NOTHING = auto()
    TURNED_OVER = auto()
    PLACED = auto()
    REMOVED = auto()


SENSORS = table(
    "sensors",
    "The die of each grade of sensors.",
    source=_SPOTTING,
    allows={"die": DIE_SIZES},
    provenance=BASE_GAME,
)
SPOTTING_BAND = setting(
    "spotting_band",
    12,
    "Each full stretch of this many inches raises a hidden unit's die.",
    source=_SPOTTING,
    provenance=BASE_GAME,
    low=1,
    high=120,
)
MINE_SPOTTING_RANGE = setting(
    "mine_spotting_range",
    6,
    "Mines and traps can be spotted only within this many inches.",
    source=_SPOTTING,
    provenance=BASE_GAME,
    high=120,
)
SPOTTING_PAST_D12 = setting(
    "spotting_past_d12",
    ["stays_d12", "impossible"],
    "What happens when a hidden unit's die would pass D12.",
    source=_SPOTTING,
    provenance=STAND_IN,
)


@rule(source=_SPOTTING, provenance=BASE_GAME, example={"distance": 18, "cover": "soft"})
def concealment_die(
    play: Play, distance: Inches, cover: InCover = Cover.OPEN, in_position: InPosition = False
) -> DieType | None:
    """A hidden unit rolls a D4, raised one type for each full {spotting_band} inches,
    {cover[soft][spotting_shift]} for soft cover, {cover[hard][spotting_shift]} for hard, and one for being in
    position. Past D12, {spotting_past_d12: it stays a D12 | it cannot be spotted}.
    """
    steps = play.add(
        "Types above D4",
        {
            "Range": int(distance // play.setting(SPOTTING_BAND)),
            "Cover": play.cell(COVER, cover, "spotting_shift"),
            "In position": int(in_position),
        },
    )
    if steps_past_d12(4, steps) and play.setting(SPOTTING_PAST_D12) == "impossible":
        return None
    return shifted(4, steps)


@rule(
    source=_SPOTTING,
    provenance=BASE_GAME,
    example={"quality": "regular", "distance": 18, "cover": "soft"},
    notes=["A counter in the open and in sight is shown without a roll; this rule is for all the others."],
)
def spotting(
    play: Play,
    quality: Quality,
    distance: Inches,
    sensors: Sensors = Sensors.EYES,
    cover: InCover = Cover.OPEN,
    in_position: InPosition = False,
) -> Success:
    """Quality and sensor dice face the hidden unit's roll. One die higher is a minor success; both, a major.
    Eyes are a D{sensors[eyes][die]}, basic sensors a D{sensors[basic][die]}, enhanced a
    D{sensors[enhanced][die]} and superior a D{sensors[superior][die]}.
    """
    die = play.run(concealment_die, distance, cover, in_position)
    if die is None:
        return Success.FAILURE
    ours = quality_die(play, quality), play.cell(SENSORS, sensors, "die")
    play.note(f"D{ours[0]} and D{ours[1]} against D{die}.")
    needed = play.d(die, "Hidden unit") + 1
    by_quality = play.passes(ours[0], needed, "Quality")
    by_sensors = play.passes(ours[1], needed, "Sensors")
    return list(Success)[by_quality + by_sensors]


@rule(
    source=_SPOTTING,
    provenance=BASE_GAME,
    example={"counter": "unit", "quality": "regular", "distance": 18, "cover": "soft"},
)
def spot_counter(
    play: Play,
    counter: Counter,
    quality: Quality,
    distance: Inches,
    sensors: Sensors = Sensors.EYES,
    cover: InCover = Cover.OPEN,
    in_position: InPosition = False,
) -> Revealed:
    """A minor success turns over a unit's counter and no other. A major success places figures, removes a
    dummy, and shows mines within {mine_spotting_range: inch | inches}. A unit in the open needs no roll.
    """
    if counter == "unit" and cover is Cover.OPEN:
        return Revealed.PLACED
    success = play.run(spotting, quality, distance, sensors, cover, in_position)
    if success != Success.MAJOR:
        return Revealed.TURNED_OVER if success == Success.MINOR and counter == "unit" else Revealed.NOTHING
    if counter == "mines":
        return Revealed.TURNED_OVER if distance <= play.setting(MINE_SPOTTING_RANGE) else Revealed.NOTHING
    return Revealed.REMOVED if counter == "dummy" else Revealed.PLACED


@rule(source="Spotting by fire", provenance=BASE_GAME, example={"firer_dice": [8, 10], "range_die": 8})
def spotting_by_fire(play: Play, firer_dice: FirerDice, range_die: RangeDie) -> bool:
    """Blind fire turns over and suppresses a counter if more than one die beats the range roll. Nobody is
    hurt.
    """
    return play.run(small_arms_fire, firer_dice, range_die).result == Result.EFFECTIVE
