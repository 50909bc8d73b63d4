"""Die types and their shifts, troop quality, and the reaction test."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, cast

from workbench.engine import BASE_GAME, Input, Play, rule, table

DieType = Literal[4, 6, 8, 10, 12]
DIE_TYPES: tuple[DieType, ...] = (4, 6, 8, 10, 12)


class Grade(StrEnum):
    UNTRAINED = auto()
    GREEN = auto()
    REGULAR = auto()
    VETERAN = auto()
    ELITE = auto()


Quality = Annotated[Grade, Input("Quality")]
Leadership = Annotated[int, Input("Leadership", 1, 3, help="1 is the best.")]
Inches = Annotated[int | Fraction, Input("Range, inches", 0, 1000, usual=(0, 60))]

TROOP_QUALITY = table(
    "troop_quality",
    "The sides of each quality's die, and the length of its range band in inches.",
    source="Unit quality",
    provenance=BASE_GAME,
    topic="morale",
)


def quality_die(play: Play, quality: Grade) -> DieType:
    return cast(DieType, play.cell(TROOP_QUALITY, quality, "die"))


def die_covering(number: int | Fraction) -> DieType:
    """The smallest die with that many sides, or failing that the largest."""
    return next((die for die in DIE_TYPES if die >= number), DIE_TYPES[-1])


def shifted(die: int, steps: int) -> DieType:
    """A closed shift, which stops at D4 and at D12."""
    return die_covering(die + 2 * steps)


def steps_past_d12(die: int, steps: int) -> int:
    return max(0, steps - (DIE_TYPES[-1] - die) // 2)


@rule(
    source="Reaction tests",
    provenance=BASE_GAME,
    topic="morale",
    example={"quality": "regular", "leadership": 2},
)
def reaction_test(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    threat: Annotated[int, Input("Threat Level", -3, 12, usual=(-1, 5))] = 0,
) -> bool:
    """A unit passes if its quality die beats its Leadership plus the Threat Level. A tie fails."""
    to_beat = play.add("To beat", {"Leadership": leadership, "Threat Level": threat})
    return play.passes(quality_die(play, quality), to_beat + 1, "Quality")
