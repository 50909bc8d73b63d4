"""The five levels of Quality, for crews and squads."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Row, table

QUALITY_LEVELS = table(
    "quality_levels",
    "Skill dice, price multiplier, each trooper's damage points and the Morale Threshold, by Quality.",
    source="Figuring the Cost",
    topic="core",
    holds={"multiplier": Fraction},
    notes=(
        "The Companion only cites this table. Skills and multipliers are pieced together from its examples.",
        "Legendary is x16, as the sample Hero's total needs, though the other levels would suggest x6.25.",
        "Stamina and Morale Thresholds are in the Rulebook alone, so ours are stand-ins.",
    ),
)

Quality = Annotated[Row, Input("Quality", table=QUALITY_LEVELS)]
