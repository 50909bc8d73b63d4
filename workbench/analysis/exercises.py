"""Checking a reader's answer to an exercise."""

from dataclasses import dataclass
from fractions import Fraction

from workbench.engine.names import folded
from workbench.engine.wording import chance_in_words, describe
from workbench.engine.writing.kinds import as_fraction

# A chance may be off by half a percentage point, and any other fraction by a hundredth of itself.
CHANCE_SLACK = Fraction(1, 200)
RELATIVE_SLACK = Fraction(1, 100)


@dataclass(frozen=True, repr=False)
class Mark:
    """True in an `if` only for a right answer."""

    right: bool
    remark: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.remark


def check(answer: object, expected: object) -> Mark:
    """Say whether an answer is right, without giving away one that is not. A chance may be "1/3" or "33%"."""
    if answer is None:
        return Mark(False, "Not answered yet: replace None with your answer, and run the cell again.")
    wanted, given = as_fraction(expected), _as_number(answer)
    if wanted is None or given is None:
        said = {"true": "yes", "false": "no"}.get(folded(describe(answer)), folded(describe(answer)))
        right = said == folded(describe(expected))
        return Mark(right, f"Right: {describe(expected)}." if right else "Not quite. Try again.")
    is_a_chance = 0 < wanted < 1
    slack = min(CHANCE_SLACK, wanted / 10) if is_a_chance else abs(wanted) * RELATIVE_SLACK
    if abs(given - wanted) <= (slack if wanted.denominator > 1 else 0):
        shown = expected if isinstance(expected, float) else wanted
        return Mark(True, f"Right: {chance_in_words(shown) if is_a_chance else describe(shown)}.")
    return Mark(False, f"Not quite: the answer is {'higher' if wanted > given else 'lower'}.")


def _as_number(answer: object) -> Fraction | None:
    if isinstance(answer, str) and answer.strip().endswith("%"):
        hundredths = as_fraction(answer.strip().removesuffix("%"))
        return None if hundredths is None else hundredths / 100
    return as_fraction(answer)
