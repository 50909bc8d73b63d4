"""Revetments, which shelter armor and infantry alike."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, rule, setting, table
from workbench.games.ogre.combat import Defense
from workbench.games.ogre.units import CounterSquads

REVETMENT_SIZES = table("revetment_sizes", "The size of unit that each revetment can hold.", source="14.03.7")
REVETMENT_PROTECTION = setting(
    "revetment_protection", 1, "The defense that a revetment adds.", source="14.03.7", low=0, high=10
)
REVETMENT_BONUS = setting(
    "revetment_bonus",
    ["per_counter", "per_squad"],
    "Whether squads that defend together gain a revetment's bonus once, or once each.",
    source="14.03.7",
)
ENTRENCH_IN_REVETMENT = setting(
    "entrench_in_revetment",
    True,
    "Whether entrenchments can lie inside a revetment. The draft allows it; the published rules do not.",
    source="14.03.7",
)


@rule(source="14.03.7", example={"defense": 6}, notes=['We read "+1D" as a point of defense, not a die.'])
def revetment_defense(
    play: Play, defense: Annotated[Defense, Input("Defense after terrain")], squads: CounterSquads = 1
) -> int | Fraction:
    """A revetment adds 1 to its occupant's defense, once terrain and entrenchments have multiplied it."""
    times = squads if squads > 1 and play.setting(REVETMENT_BONUS) == "per_squad" else 1
    return play.add("Defense", {"So far": defense, "Revetment": times * play.setting(REVETMENT_PROTECTION)})
