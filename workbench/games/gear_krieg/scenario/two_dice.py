"""The roll of "two dice" that aircraft and campaigns use."""

from workbench.engine import Play, rule, setting
from workbench.games.gear_krieg.dice import (
    Modifier,
    Result,
    SkillRoll,
    ThresholdTest,
    skill_roll,
)

TWO_DICE_MEANING = setting(
    "two_dice_meaning",
    ["skill_roll", "sum"],
    "How the two dice of aircraft and campaign rolls are read: as a Skill 2 roll, or added together.",
    source="Air Strikes; Campaign Rules",
)


@rule(
    source="Air Strikes; Campaign Rules",
    example={"modifier": 0},
    notes=["The book never says to add them, and speaks of margins and Fumbles, as it does of Skill rolls."],
)
def two_dice_roll(play: Play, modifier: Modifier = 0) -> SkillRoll:
    """The two dice of aircraft and campaigns are {two_dice_meaning: a Skill roll, of which the higher is kept
    | added together}. A pair of ones is a Fumble.
    """
    if play.setting(TWO_DICE_MEANING) == "skill_roll":
        return play.run(skill_roll, 2, modifier)
    dice = play.total(2, 6, "Two dice")
    return SkillRoll(max(0, play.add("Roll", {"Dice": dice, "Modifier": modifier})), fumble=dice == 2)


def two_dice_test(play: Play, threshold: int, modifier: int = 0, *, tie_passes: bool) -> ThresholdTest:
    roll = play.run(two_dice_roll, modifier)
    margin = roll.total - threshold
    passed = margin > 0 or (margin == 0 and tie_passes)
    test = ThresholdTest(
        Result.FUMBLE if roll.fumble else Result.SUCCESS if passed else Result.FAILURE, margin
    )
    play.note(f"Against Threshold {threshold}: {test}")
    return test


def dice_are_summed(play: Play) -> bool:
    return bool(play.setting(TWO_DICE_MEANING) == "sum")
