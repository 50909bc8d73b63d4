"""The Silhouette dice: a Skill roll, and a test against a Threshold."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, setting

Skill = Annotated[int, Input("Skill", 0, 10, usual=(0, 5))]
Modifier = Annotated[int, Input("Modifier", -30, 30, usual=(-6, 6))]
RollModifier = Annotated[Modifier, Input("Modifier", help="Such as Encumbrance.")]
Threshold = Annotated[int, Input("Threshold", 0, 30, usual=(1, 10))]

THRESHOLD_TIE = setting(
    "threshold_tie",
    ["passes", "fails"],
    "What a roll equal to its Threshold does, in each test whose own text does not say.",
    source="Artillery Attacks",
)


@dataclass(frozen=True)
class SkillRoll:
    total: int
    fumble: bool

    def __str__(self) -> str:
        return f"Fumble (total {self.total})" if self.fumble else f"total {self.total}"


class Result(StrEnum):
    FUMBLE = auto()
    FAILURE = auto()
    SUCCESS = auto()


@dataclass(frozen=True)
class ThresholdTest:
    """`margin` is the total less the Threshold: the Margin of Success, or below zero of Failure."""

    result: Result
    margin: int

    @property
    def passed(self) -> bool:
        return self.result is Result.SUCCESS

    @property
    def fumble(self) -> bool:
        return self.result is Result.FUMBLE

    def __str__(self) -> str:
        return "Fumble" if self.fumble else f"{self.result} by {abs(self.margin)}"


@rule(
    source="Skill rolls",
    provenance=BASE_GAME,
    topic="core",
    example={"skill": 2},
    notes=["The Companion prints only the roll for Skill 0 (Clearing Minefields), and assumes the rest."],
)
def skill_roll(play: Play, skill: Skill, modifier: Modifier = 0) -> SkillRoll:
    """Roll a die for each Skill level and keep the highest; each 6 after the first adds 1. Skill 0 rolls two
    dice and keeps the lower. A kept 1 is a Fumble. The total never drops below 0.
    """
    if skill <= 0:
        kept, extra_sixes = play.lowest(2, 6, "Unskilled"), 0
    else:
        faces = play.pool(skill, 6, f"Skill {skill}")
        kept, extra_sixes = faces[0], faces[1:].count(6)
    total = play.add("Roll", {"Kept die": kept, "Extra sixes": extra_sixes, "Modifier": modifier})
    return SkillRoll(max(0, total), fumble=kept == 1)


@rule(
    source="Threshold tests",
    provenance=BASE_GAME,
    topic="core",
    example={"skill": 2, "threshold": 5},
)
def threshold_test(
    play: Play,
    skill: Skill,
    threshold: Threshold,
    modifier: Modifier = 0,
    tie_passes: Annotated[
        bool | None,
        Input("A tie passes", help="For a test whose text settles ties; else the setting for ties does."),
    ] = None,
) -> ThresholdTest:
    """Roll Skill dice against a fixed number. A tie {threshold_tie: passes | fails}, unless the test's own
    rule says otherwise, and a Fumble always fails.
    """
    roll = play.run(skill_roll, skill, modifier)
    margin = roll.total - threshold
    if roll.fumble:
        return ThresholdTest(Result.FUMBLE, margin)
    if margin == 0 and tie_passes is None:
        tie_passes = play.setting(THRESHOLD_TIE) == "passes"
    passed = margin > 0 or (margin == 0 and tie_passes)
    return ThresholdTest(Result.SUCCESS if passed else Result.FAILURE, margin)
