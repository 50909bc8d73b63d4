"""Die types and their shifts, troop quality, and the reaction test."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, cast

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table

DieType = Literal[4, 6, 8, 10, 12]
DIE_TYPES: tuple[DieType, ...] = (4, 6, 8, 10, 12)
DIE_SIZES = frozenset(DIE_TYPES)


class Grade(StrEnum):
    UNTRAINED = auto()
    GREEN = auto()
    REGULAR = auto()
    VETERAN = auto()
    ELITE = auto()


class Motivation(StrEnum):
    HIGH = auto()
    MEDIUM = auto()
    LOW = auto()


Abandoned = Annotated[Motivation | None, Input("Has abandoned its wounded, with this motivation")]
Quality = Annotated[Grade, Input("Quality")]
Leadership = Annotated[int, Input("Leadership", 1, 3, help="1 is the best.")]
Inches = Annotated[int | Fraction, Input("Range, inches", 0, 1000, usual=(0, 60))]

TROOP_QUALITY = table(
    "troop_quality",
    "The sides of each quality's die, and the length of its range band in inches.",
    source="Unit quality",
    allows={"die": DIE_SIZES, "range_band": (1, None)},
    provenance=BASE_GAME,
    topic="morale",
)
CONFIDENCE_THREATS = table(
    "confidence_threats",
    "The Threat Level of each cause of a confidence test, by motivation. A blank needs no test.",
    source="Confidence tests",
    topic="morale",
    provenance=BASE_GAME,
    notes=("Only the highest cause counts, but those that add are all added to it.",),
)
ABANDONED_MODIFIER = setting(
    "abandoned_modifier",
    ["both", "reaction_tests", "confidence_tests"],
    "The tests that abandoning the wounded makes harder. The text names one, and the base game the other.",
    source="Resolving Opportunity Fire",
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
    abandoned: Abandoned = None,
) -> bool:
    """A unit passes if its quality die beats its Leadership plus the Threat Level. A tie fails. Untrained
    troops roll a D{troop_quality[untrained][die]}, Green a D{troop_quality[green][die]}, Regular a
    D{troop_quality[regular][die]}, Veteran a D{troop_quality[veteran][die]} and Elite a
    D{troop_quality[elite][die]}.

    Abandoning the wounded adds {confidence_threats[wounded_abandoned][high]} for high motivation,
    {confidence_threats[wounded_abandoned][medium]} for medium and
    {confidence_threats[wounded_abandoned][low]} for low, to {abandoned_modifier: this test and confidence
    tests | this test | confidence tests, but not to this one}.
    """
    terms = {"Leadership": leadership, "Threat Level": threat}
    if abandoned and play.setting(ABANDONED_MODIFIER) != "confidence_tests":
        terms["Wounded abandoned"] = play.cell(CONFIDENCE_THREATS, "wounded_abandoned", abandoned) or 0
    to_beat = play.add("To beat", terms)
    return play.passes(quality_die(play, quality), to_beat + 1, "Quality")
