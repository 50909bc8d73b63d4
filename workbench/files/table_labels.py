"""The labels round a combat results table: its die, the rolls down its side, and the columns' headings."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import Literal, NamedTuple

from workbench.engine.errors import InputError
from workbench.engine.solving.weights import Weights, weights_of
from workbench.engine.solving.work import Budget
from workbench.engine.wording import number, signed
from workbench.engine.writing.dice import Die
from workbench.engine.writing.pools import TOTAL, pooled

ColumnKind = Literal["odds", "differential", "strength", "names"]
MOST_DICE, MOST_SIDES = 10, 100

_DASHES = str.maketrans(
    dict.fromkeys("−–—\u2011\u2012~\uff5e\u301c", "-") | {"\u2236": ":", "≤": "<=", "≥": ">="}
)
_NUMBER = r"\d{1,6}(?:[.,]\d{1,3})?"
_WHOLE = r"[-+]?\d{1,6}(?:[.,]00?)?"
_OPEN_END = re.compile(
    r"(?:(<=|>=|<|>|up to) ?)?(.+?)(?: ?(\+|-|(?:or|and|&) (?:less|lower|below|under|worse|fewer"
    r"|(more|higher|above|over|up|better|greater))))?"
)
# German has W for d.
_DICE = re.compile(
    r"(?<![a-z\d])(\d{0,3})(?:d|(?<=\d)w|w(?=(?:4|6|8|10|12|20|100)\b))(\d{1,4}|%)"
    r"(?: ?([-+]) ?(\d{1,3}))?(?![a-z\d])"
)
_FIGURES = {"one": 1, "a": 1, "two": 2, "three": 3, "four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12}
_FIGURES |= {"twenty": 20}
_FIGURE = rf"\d{{1,3}}|{'|'.join(_FIGURES)}"
_SIDED = re.compile(rf"\b(?:({_FIGURE}) )?({_FIGURE})[- ]sided\b")
_PARTS = {"½": ".5", " 1/2": ".5", "¼": ".25", "¾": ".75"}
# After a label: a mark that points to a footnote, or the stop of a numbered list.
_MARKS = "*†‡§¹²³.:)"


class Doubt(InputError):
    """Two readings are possible, and an option of the reader says which is meant."""


class Dice(NamedTuple):
    """Dice that are added up. `plus` is -1 for a ten-sided die numbered from 0.

    With `digits`, two dice are read as tens and units instead.
    """

    number: int
    sides: int
    plus: int = 0
    digits: bool = False

    @property
    def rolls(self) -> Sequence[int]:
        if self.digits:
            return [10 * tens + units for tens, units in product(range(1, self.sides + 1), repeat=2)]
        return range(self.number + self.plus, self.number * self.sides + self.plus + 1)

    def modified(self, roll: int, modifier: int) -> int:
        """On a D66 a modifier counts along the rolls that there are, so that 16 + 1 is 21."""
        if not self.digits:
            return roll + modifier
        tens, units = divmod(roll // 10 * self.sides + roll % 10 - 1 + modifier, self.sides)
        return 10 * tens + units + 1

    @property
    def weights(self) -> Weights:
        if self.digits:
            return weights_of(dict.fromkeys(self.rolls, 1))
        totals = pooled(self.number, Die(self.sides).weights, TOTAL, Budget())
        return totals._replace(outcomes=tuple(total + self.plus for total in totals.outcomes))

    def __str__(self) -> str:
        return "d66" if self.digits else f"{self.number}d{self.sides}{signed(self.plus) if self.plus else ''}"


D66 = Dice(2, 6, digits=True)


class Span(NamedTuple):
    """The values that a label names. An open end takes in all that lies beyond it."""

    values: tuple[Fraction, ...]
    open_below: bool = False
    open_above: bool = False
    # True of "<1:2" and ">6:1", which stop short of the value that they name.
    exclusive: bool = False

    @property
    def low(self) -> Fraction | float:
        return -math.inf if self.open_below else min(self.values)

    @property
    def high(self) -> Fraction | float:
        return math.inf if self.open_above else max(self.values)

    def reached_by(self, value: Fraction | float) -> bool:
        return value > self.low if self.exclusive else value >= self.low


def _plainly(text: str) -> str:
    text = re.sub(r"(?<=\d)( 1/2| ?[½¼¾])|[½¼¾]", _as_decimal, text)
    return " ".join(unicodedata.normalize("NFKC", text.translate(_DASHES)).casefold().split())


def _as_decimal(part: re.Match[str]) -> str:
    return ("" if part[1] else "0") + (_PARTS.get(part[0]) or _PARTS[part[0].strip()])


def dice_in(text: str, results: Iterable[str] = ()) -> Dice | None:
    """The dice that a heading or a title mentions, such as "Roll (2d6)". A result such as D2 is not a die."""
    codes = {word for result in results for word in re.findall(r"\bd\d+\b", result.casefold())}
    text = re.sub(
        r"(?i)\bd\d+\b( ?=)?", lambda word: "" if word[1] or word[0].casefold() in codes else word[0], text
    )
    text = re.sub(r"\b(?:2|two) dice\b", "2d6", re.sub(r"\b(?:3|three) dice\b", "3d6", _plainly(text)))
    text = _SIDED.sub(lambda words: "d".join(str(_FIGURES.get(w, w)) for w in words.groups("1")), text)
    found = {
        Dice(int(count or 1), int(sides.replace("%", "100")), int(sign + plus or 0))
        for count, sides, sign, plus in _DICE.findall(text)
    }
    if len(found) > 1:
        raise Doubt(f"{text!r} names more than one kind of dice. Say which is rolled, with the die option.")
    for dice in found:
        if dice.sides == 66:
            if dice != Dice(1, 66):
                raise InputError(
                    f"A D66 is rolled alone, not as {dice}. Give a modifier when you ask for odds."
                )
            return D66
        if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            raise InputError(f"A roll is of 1 to {MOST_DICE} dice with 2 to {MOST_SIDES} sides, not {dice}.")
    return next(iter(found), None)


def dice_named(die: object) -> Dice:
    text = _plainly(str(die))
    text = f"d{text}" if text.isdecimal() else text
    if _DICE.fullmatch(text) and (dice := dice_in(text)):
        return dice
    raise InputError(f"The die must be like 6, 'd10', '2d6', 'd66', or 'd10-1' for 0 to 9, not {die!r}.")


def _amount(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _ratio(text: str) -> list[Fraction]:
    if share := re.fullmatch(rf"({_NUMBER})(?: ?%? ?(?:-|to) ?{_NUMBER})? ?%", text):
        return [_amount(share[1]) / 100]
    # A letter in front keeps a spreadsheet off. Without one it makes 3:1 a time, which loses nothing.
    parts = re.fullmatch(rf"[a-z_'`]? ?({_NUMBER}) ?(?:[-:/]|to) ?({_NUMBER})(?::00)?(?: am)?", text)
    return [_amount(parts[1]) / _amount(parts[2])] if parts and _amount(parts[2]) else []


def _whole_numbers(text: str) -> list[Fraction]:
    if not (ends := re.fullmatch(rf"({_WHOLE})(?: ?(?:-|to|\.\.\.?|…) ?({_WHOLE}))?", text)):
        return []
    low, high = (
        100 if end == "00" and ends[1] != "00" else _amount(end) for end in (ends[1], ends[2] or ends[1])
    )
    low, high = (high, low) if high < low < 0 else (low, high)
    return sorted({Fraction(low), Fraction(high)}) if low <= high else []


def span_of(label: str, odds: bool = False) -> Span | None:
    """Read a label as odds, or else as whole numbers; None if it is not of that kind."""
    if len(label) > 60 or not (parts := _OPEN_END.fullmatch(_plainly(label.rstrip(_MARKS)))):
        return None
    if not odds and has_thousands(label):
        return None
    before, text, after, upward = parts.groups()
    read = _ratio if odds else _whole_numbers
    listed = [read(text)]
    if not listed[0] or re.fullmatch(r"-1,0", text):
        listed = [read(each) for each in re.split(r" ?(?:[,;&]| or | and ) ?" + "| ?/ ?" * (not odds), text)]
    if not all(listed) or (before and after):
        return None
    if not odds and any(above[0] != below[-1] + 1 for below, above in pairwise(sorted(listed))):
        return None
    values = sorted({value for each in listed for value in each})
    above = before in (">", ">=") or after == "+" or bool(upward)
    below, exclusive = bool(before or after) and not above, before in ("<", ">")
    if odds:
        return Span(tuple(values), below, above, exclusive)
    step = exclusive * (1 if above else -1)
    return Span(tuple(sorted({values[0] + step, values[-1] + step})), below, above)


def has_thousands(label: str) -> bool:
    """1,000 is a thousand in one country, and one in the next."""
    return bool(re.search(r"\d[.,]000\b", label))


def kind_of(headings: Sequence[str]) -> ColumnKind:
    """The kind that most headings are of. 1-2 is odds, unless the headings run on as 1-2, 3-4, 5-6."""
    for heading in filter(has_thousands, headings):
        raise InputError(f"The heading {heading!r} could be in thousands. Write it with figures alone.")
    as_odds = [span for each in headings if (span := span_of(each, odds=True))]
    as_numbers = [span for each in headings if (span := span_of(each))]
    run_on = len(as_numbers) > 1 and all(a.high + 1 == b.low for a, b in pairwise(as_numbers))
    if not as_odds and not as_numbers:
        return "names"
    rising = all(a.high <= b.low and a.low < a.high for a, b in pairwise(as_numbers))
    if len(as_odds) == len(as_numbers) > 1 and rising and not run_on:
        raise Doubt(
            f"The headings {', '.join(headings)} could be bands of strength, or odds. "
            "Set the kind of columns to strength or to odds."
        )
    if len(as_odds) > len(as_numbers) or (len(as_odds) == len(as_numbers) and not run_on):
        return "odds"
    has_signs = any(re.match(r"[<>= ]*[-+]\d", _plainly(each)) for each in headings)
    return "differential" if has_signs else "strength"


def odds_in_figures(ratio: Fraction, between: str = ":") -> str:
    return f"{ratio.numerator}{between}{ratio.denominator}"


def spelt(span: Span, kind: ColumnKind = "strength") -> str:
    """One spelling for each label, which `span_of` reads back."""
    if kind == "odds":
        text = ", ".join(map(odds_in_figures, span.values))
    else:
        figures = [signed(each) if kind == "differential" and each else number(each) for each in span.values]
        text = (" to " if kind == "differential" or span.values[0] < 0 else "-").join(figures)
    if span.exclusive:
        return ("<" if span.open_below else ">") + text
    if span.open_above:
        return f"≥{text}" if kind == "differential" else f"{text}+"
    return f"≤{text}" if span.open_below else text
