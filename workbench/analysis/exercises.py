"""Checking a reader's answer to an exercise."""

import re
from dataclasses import dataclass
from fractions import Fraction

from workbench.engine import Length
from workbench.engine.names import folded
from workbench.engine.wording import chance_in_words, describe, without_numpy
from workbench.engine.writing.kinds import as_fraction

# A chance may be off by half a percentage point, and any other fraction by a hundredth of itself.
CHANCE_SLACK = Fraction(1, 200)
RELATIVE_SLACK = Fraction(1, 100)

NUMBERS = re.findall(r"\w+", "zero one two three four five six seven eight nine ten eleven twelve")
SHARES = {
    "half": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "ninth": 9,
    "tenth": 10,
}
FIGURE = re.compile(
    r"""(?:(?P<whole>\d{1,9})\ (?=\d+/))?
    (?P<top>-?(?:\d{1,12}(?:\.\d{1,20})?|\.\d{1,20}))
    (?:\ ?(?:/|(?:times?\ |chances?\ )?(?:in|out\ of)\ )\ ?(?P<bottom>[1-9]\d{0,11}))?
    (?P<percent>\ ?(?:%|per\ ?cent))?""",
    re.VERBOSE,
)
YES_OR_NO = {"true": "yes", "y": "yes", "false": "no", "n": "no"}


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
    """Say whether an answer is right, without giving away one that is not.

    A chance may be "1/3", "1 in 3" or "33%", and a number may have words around it, as in "36 TV" or "D12".
    """
    if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
        return Mark(
            False, "Not answered yet: replace None with your answer, in quotes, and run the cell again."
        )
    expected = without_numpy(expected)
    if (wanted := as_fraction(expected)) is None:
        return _check_words(answer, expected)
    is_a_chance = 0 < wanted < 1
    if not (readings := _readings(answer, is_a_chance)):
        form = 'a chance, such as "2/7", "2 in 7" or "29%"' if is_a_chance else "one number, such as 100"
        return Mark(False, f"That cannot be read as an answer. Give {form}.")
    slack = min(CHANCE_SLACK, wanted / 10) if is_a_chance else abs(wanted) * RELATIVE_SLACK
    given = readings[0]
    if any(abs(each - wanted) <= (slack if wanted.denominator > 1 else 0) for each in readings):
        shown = expected if isinstance(expected, float) else wanted
        return Mark(True, f"Right: {chance_in_words(shown) if is_a_chance else describe(shown)}.")
    return Mark(False, f"Not quite: the answer is {'higher' if wanted > given else 'lower'}.")


def _check_words(answer: object, expected: object) -> Mark:
    said, wanted = (folded(describe(each)).rstrip(".!") for each in (answer, expected))
    if wanted in (said, YES_OR_NO.get(said)):
        return Mark(True, f"Right: {describe(expected)}.")
    if isinstance(expected, bool) and YES_OR_NO.get(said, said) not in ("yes", "no"):
        return Mark(False, 'That cannot be read as an answer. Give "yes" or "no".')
    return Mark(False, "Not quite. Try again.")


def _readings(answer: object, is_a_chance: bool) -> list[Fraction]:
    """The figures that an answer may mean, the likeliest first. "50" for a chance means 50%."""
    if isinstance(answer, str | Length):
        figures = list(FIGURE.finditer(_in_digits(str(answer))))
        values = [_value(figure) for figure in figures]
        # Such as "33.3% (1/3)", which says one thing twice.
        if not values or max(values) - min(values) > CHANCE_SLACK:
            return []
        value, is_bare = values[0], not (figures[0]["percent"] or figures[0]["bottom"])
    elif (number := as_fraction(without_numpy(answer))) is not None:
        value, is_bare = number, True
    else:
        return []
    if is_a_chance and is_bare and 1 <= value <= 100:
        return [value / 100] if value > 1 else [value, value / 100]
    return [] if is_a_chance and not 0 <= value <= 1 else [value]


def _in_digits(text: str) -> str:
    text = re.sub(r"(?<=[a-z])-", " ", " ".join(text.casefold().replace("−", "-").split()))
    text = re.sub(rf"\b({'|'.join(NUMBERS)})\b", lambda word: str(NUMBERS.index(word[0])), text)
    share = rf"(?:(\d+) )?\b({'|'.join(SHARES)})s?\b"
    text = re.sub(share, lambda found: f"{found[1] or 1}/{SHARES[found[2]]}", text)
    text = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", re.sub(r"\b1d(?=\d)", "d", text))
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


def _value(figure: re.Match[str]) -> Fraction:
    value = int(figure["whole"] or 0) + Fraction(figure["top"]) / int(figure["bottom"] or 1)
    return value / 100 if figure["percent"] else value
