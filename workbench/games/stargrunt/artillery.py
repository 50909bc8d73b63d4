"""Artillery: where a round lands, and what its burst does."""

import math
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, rule, table
from workbench.games.stargrunt.casualties import (
    COVER,
    Armour,
    Casualties,
    Cover,
    Figures,
    InCover,
    InPosition,
    casualties_among,
    impact_vs_armour,
    open_shift,
)
from workbench.games.stargrunt.dice import Leadership, Quality, quality_die, shifted
from workbench.games.stargrunt.vehicles import ArmourClass, Damage, armour_roll, damage_from

_ARTILLERY = "Artillery"
HOURS = 12


class Size(StrEnum):
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    VERY_LARGE = auto()


class Warhead(StrEnum):
    GENERAL_PURPOSE = auto()
    ANTI_PERSONNEL = auto()
    ANTI_ARMOUR = auto()


Delivery = Annotated[Size, Input("Delivery system")]
Specialist = Annotated[bool, Input("A specialist sees the spot")]
OpenSights = Annotated[bool, Input("Over open sights")]

BURST_RADIUS = table(
    "burst_radius",
    "The radius of a burst, by the size of the delivery system.",
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
)
WARHEADS = table(
    "warheads",
    "Each warhead's impact against infantry, and against vehicles and buildings.",
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
)


class Burst(NamedTuple):
    """A burst of `radius` inches, `deviation` inches from its mark towards the hour `clock` (0 if on it)."""

    deviation: int
    clock: int
    radius: int

    @property
    def offset(self) -> tuple[float, float]:
        """Inches from the mark, to the right and down the map. Twelve o'clock is the top."""
        angle = math.tau * self.clock / HOURS
        return round(self.deviation * math.sin(angle), 9), round(-self.deviation * math.cos(angle), 9)

    def __str__(self) -> str:
        return f"{self.deviation}\" off, at {self.clock} o'clock" if self.deviation else "on target"


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"quality": "regular", "leadership": 2},
)
def artillery_deviation(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    specialist: Specialist = False,
    open_sights: OpenSights = False,
) -> int:
    """Inches by which the first round misses: none if the caller's quality die beats twice its Leadership.

    A specialist need only beat Leadership. A miss is a D8 times the failed roll; over open sights, a D8.
    """
    roll = play.d(quality_die(play, quality), "Accuracy")
    if roll > (leadership if specialist else 2 * leadership):
        return 0
    return play.d(8, "Deviation") * (1 if open_sights else roll)


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"quality": "regular", "leadership": 2},
)
def artillery_strike(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    delivery: Delivery = Size.MEDIUM,
    specialist: Specialist = False,
    open_sights: OpenSights = False,
) -> Burst:
    """Where the first round bursts, and how widely. A miss goes towards the hour shown on a D12."""
    deviation = play.run(artillery_deviation, quality, leadership, specialist, open_sights)
    clock = play.d(HOURS, "Direction") if deviation else 0
    return Burst(deviation, clock, play.cell(BURST_RADIUS, delivery, "inches"))


@rule(source=_ARTILLERY, provenance=BASE_GAME, topic="templates")
def further_round(play: Play, delivery: Delivery = Size.MEDIUM) -> Burst:
    """Each further tube's round lands a D6 of inches from the first, towards the hour shown on a D12."""
    radius = play.cell(BURST_RADIUS, delivery, "inches")
    return Burst(play.d(6, "Distance"), play.d(HOURS, "Direction"), radius)


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"figures": 4, "armour": "partial_light"},
    notes=["A unit that the burst touches is suppressed, whatever its losses."],
)
def artillery_vs_infantry(
    play: Play,
    figures: Annotated[Figures, Input("Figures in the burst")],
    armour: Armour,
    warhead: Warhead = Warhead.GENERAL_PURPOSE,
    cover: InCover = Cover.OPEN,
    in_position: InPosition = False,
) -> Casualties:
    """Each figure in a burst rolls armour against the warhead. Cover and being in position raise its die.

    If being in position would take armour past D12, it lowers the impact die instead.
    """
    covered = shifted(armour.die, play.cell(COVER, cover, "armour_shift"))
    impact, protection = open_shift(play.cell(WARHEADS, warhead, "infantry_die"), covered, int(in_position))
    return casualties_among(play, range(figures), lambda _: play.run(impact_vs_armour, impact, protection))


@rule(source=_ARTILLERY, provenance=BASE_GAME, topic="templates", example={"armour_class": 1})
def artillery_vs_point_target(
    play: Play,
    armour_class: Annotated[ArmourClass, Input("Top armour class")],
    warhead: Warhead = Warhead.GENERAL_PURPOSE,
    open_topped: bool = False,
) -> Damage:
    """A vehicle or building in a burst takes a minor hit on its top. An open top counts as class 0."""
    shell = play.row(WARHEADS, warhead)
    impact = play.d(shell.point_die, "Impact") * shell.point_multiplier
    return damage_from(impact, play.run(armour_roll, 0 if open_topped else armour_class))
