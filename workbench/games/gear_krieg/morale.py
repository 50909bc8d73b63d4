"""The Morale test."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule
from workbench.games.gear_krieg.dice import Modifier, Result, Skill, ThresholdTest, threshold_test
from workbench.games.gear_krieg.quality import HEROIC_ABILITIES, Quality

LowPriority = Annotated[bool, Input("The Low Priority Subplot is against it")]
Inspired = Annotated[bool, Input("Near an Inspirational Hero")]
Fanatical = Annotated[bool, Input("Fanatical", help="Zombies, an overdose, or a Fanatical or Untiring Hero.")]


def leadership_modifier(play: Play, low_priority: bool) -> int:
    """What the Low Priority Subplot takes off every Leadership roll."""
    return int(play.cell("subplot_effects", "low_priority", "modifier")) if low_priority else 0


@rule(
    source="Morale",
    provenance=BASE_GAME,
    topic="core",
    example={"quality": "qualified"},
    notes=["When to test, and what a failure does, are in the Rulebook unless a Companion rule says."],
)
def morale_test(
    play: Play,
    quality: Annotated[Quality, Input("Morale", help="The unit's Quality, unless it bought another Morale.")],
    modifier: Annotated[Modifier, Input("Modifier to the roll")] = 0,
    threshold_change: Annotated[Modifier, Input("Change to the Threshold", help="Higher is harder.")] = 0,
    skill: Annotated[Skill | None, Input(help="Leave out if Skill and Morale are of one level.")] = None,
    tie_passes: Annotated[
        bool | None, Input("A tie passes", help="Leave out to use the setting for ties.")
    ] = None,
    fanatical: Fanatical = False,
    inspired: Inspired = False,
) -> ThresholdTest:
    """A unit rolls its Skill dice against its Morale Threshold: {quality_levels[rookie][morale_threshold]}
    for Rookies, {quality_levels[qualified][morale_threshold]} if Qualified,
    {quality_levels[veteran][morale_threshold]} for Veterans, {quality_levels[elite][morale_threshold]} if
    Elite and {quality_levels[legendary][morale_threshold]} if Legendary. An Inspirational Hero gives
    {heroic_abilities[Inspirational][morale]:+}, and a Fanatical unit always passes.
    """
    if fanatical:
        play.note("A Fanatical unit passes without a roll.")
        return ThresholdTest(Result.SUCCESS, 0)
    if inspired:
        modifier += play.cell(HEROIC_ABILITIES, "Inspirational", "morale")
    threshold = play.add(
        "Morale Threshold", {"Quality": quality.morale_threshold, "Change": threshold_change}
    )
    dice = quality.skill if skill is None else skill
    return play.run(threshold_test, dice, max(0, threshold), modifier, tie_passes)
