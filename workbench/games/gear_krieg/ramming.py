"""Size, and the speed of a collision."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, rule, table
from workbench.engine.wording import signed


class Collision(StrEnum):
    HEAD_ON = auto()
    SIDE = auto()
    REAR = auto()


IMPACT_MODIFIERS = table(
    "impact_modifiers",
    "A collision's damage modifier, by its least impact speed.",
    source="Ramming",
    topic="core",
    notes=("The last row is split over two lines in our copy.",),
)
SIZE_MASSES = table(
    "size_masses",
    "The greatest mass of each Size, in tonnes.",
    source="Size to Mass Chart",
    topic="core",
    holds=Fraction,
)

Pace = Annotated[int, Input(low=0, high=200, usual=(0, 15), unit="MU")]


@dataclass(frozen=True)
class Impact:
    speed: int
    modifier: int

    def __str__(self) -> str:
        return f"impact speed {self.speed}, damage {signed(self.modifier)}"


@rule(
    source="Ramming",
    topic="core",
    example={"attacker_speed": 5, "defender_speed": 2, "collision": "side"},
    notes=["The rolls to hit and for damage are in the Rulebook alone."],
)
def ramming_speed(
    play: Play,
    attacker_speed: Annotated[Pace, Input("Attacker's speed")],
    defender_speed: Annotated[Pace, Input("Defender's speed")] = 0,
    collision: Annotated[Collision, Input("Direction")] = Collision.HEAD_ON,
) -> Impact:
    """Speeds add head on, are averaged from the side, and subtract from behind. That impact speed modifies
    damage by {impact_modifiers[1][modifier]:+} (1-2), {impact_modifiers[3][modifier]:+} (3-4),
    {impact_modifiers[5][modifier]:+} (5-6), {impact_modifiers[7][modifier]:+} (7-9),
    {impact_modifiers[10][modifier]:+} (10-19) or {impact_modifiers[20][modifier]:+} (more).
    """
    speed = {
        Collision.HEAD_ON: attacker_speed + defender_speed,
        Collision.SIDE: ceil((attacker_speed + defender_speed) / 2),
        Collision.REAR: attacker_speed - defender_speed,
    }[collision]
    play.require(speed > 0, "the vehicles are not closing, so there is no collision.")
    return Impact(speed, play.row_from(IMPACT_MODIFIERS, speed).modifier)


@rule(
    source="Size to Mass Chart",
    topic="core",
    example={"tonnes": 26},
    notes=["A mass between two of the chart's brackets takes the larger Size."],
)
def size_from_mass(
    play: Play, tonnes: Annotated[int | Fraction, Input("Mass", 0, usual=(0, 30), step=0.1, unit="t")]
) -> int:
    """A vehicle's Size from its mass. The chart stops at {size_masses[10][tonnes]} tonnes, though larger
    Sizes are in use.
    """
    heaviest = max(size.tonnes for size in play.table(SIZE_MASSES))
    play.require(tonnes <= heaviest, f"the chart stops at {heaviest} tonnes.")
    return int(play.row_up_to(SIZE_MASSES, tonnes, "tonnes").name)
