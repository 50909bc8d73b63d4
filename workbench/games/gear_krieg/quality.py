"""The five levels of Quality, for crews and squads."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, table

QUALITY_LEVELS = table(
    "quality_levels",
    "Skill dice, price, damage points, Morale Threshold, load shrugged off and most Command Points a turn.",
    source="Figuring the Cost; Encumbrance; CP Spending Limits",
    topic="core",
    holds={"multiplier": Fraction},
    notes=(
        "The Companion only cites this table. Skills and multipliers are pieced together from its examples.",
        "Legendary is x16, as the sample Hero's total needs, though the other levels would suggest x6.25.",
        "Stamina and Morale Thresholds are in the Rulebook alone, so ours are stand-ins.",
    ),
)

Quality = Annotated[Row, Input("Quality", table=QUALITY_LEVELS)]
MoraleChange = Annotated[
    int, Input("Change to Morale Threshold", -3, 1, help="A lower Threshold is a steadier unit.")
]

MORALE_COST_TABLE = table(
    "morale_cost_table",
    "The price multiplier for each change to a Morale Threshold.",
    source="Morale Modification Table",
    topic="heroes",
    holds={"multiplier": Fraction},
    notes=("No Threshold may go below 1. That is checked once you have entered the Rulebook's Thresholds.",),
)
HEROIC_ABILITIES = table(
    "heroic_abilities",
    "Each ability's cost, and what it adds to a Hero's rolls, Command Points, Actions and damage points.",
    source="Heroic Abilities",
    topic="heroes",
)


def morale_multiplier(play: Play, quality: Row, change: int) -> Fraction:
    # A guessed Threshold is no ground for refusing a price.
    if "morale_threshold" not in quality.stand_ins:
        play.require(quality.morale_threshold + change >= 1, "a Morale Threshold cannot go below 1.")
    multiplier: Fraction = play.table(MORALE_COST_TABLE).cell(change, "multiplier")
    return multiplier
