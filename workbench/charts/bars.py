"""Odds as a short list of labelled bars, for every way of showing them."""

import contextlib
from typing import Any, NamedTuple

from workbench.engine.errors import TooLargeError
from workbench.engine.names import in_words
from workbench.engine.solving.odds import Odds
from workbench.engine.wording import Chance, describe, number, percent
from workbench.engine.writing.rankings import Sheet

MOST_BARS = 20
MOST_JOINT_OUTCOMES = 8


class Bar(NamedTuple):
    label: str
    chance: Chance
    outcomes: tuple[Any, ...]


def sheet_in(odds: Odds[Any]) -> Sheet[Any] | None:
    """The one certain outcome, if it is a list of records, which reads better as a table than as a bar."""
    return odds.likeliest if len(odds) == 1 and isinstance(odds.likeliest, Sheet) else None


def views_of(odds: Odds[Any]) -> dict[str, Odds[Any]]:
    """The odds whole, or field by field where a record has too many outcomes to read as one list."""
    if len(odds) <= MOST_JOINT_OUTCOMES or not odds.fields:
        return {"": odds}
    return {in_words(field): odds.marginal(field) for field in odds.fields}


def bars_of(odds: Odds[Any], most: int = MOST_BARS) -> list[Bar]:
    """A bar for each outcome; where they are too many, neighbours or the least likely share one."""
    outcomes = list(odds)
    if len(outcomes) <= most:
        return [Bar(describe(each), odds.get(each), (each,)) for each in outcomes]
    if odds.is_numeric:
        return _in_ranges(odds, outcomes, most)
    likeliest = set(sorted(outcomes, key=odds.get, reverse=True)[: most - 1])
    rest = [each for each in outcomes if each not in likeliest]
    kept = [Bar(describe(each), odds.get(each), (each,)) for each in outcomes if each in likeliest]
    return [*kept, _shared(f"{len(rest)} others", odds, rest)]


def _in_ranges(odds: Odds[Any], outcomes: list[Any], most: int) -> list[Bar]:
    """Equally many outcomes to a bar, over the middle 99%; each thin end has one bar."""
    listed = 1 - odds.leftover
    first, last = (outcomes.index(odds.quantile(listed * share / 200)) for share in (1, 199))
    body = outcomes[first : last + 1]
    width = -(-len(body) // (most - 2))
    groups = [outcomes[:first], *(body[at : at + width] for at in range(0, len(body), width))]
    groups.append(outcomes[last + 1 :])
    bars = []
    for group in filter(None, groups):
        low, high = number(group[0]), number(group[-1])
        bars.append(_shared(low if len(group) == 1 else f"{low} to {high}", odds, group))
    top = bars[-1]
    if odds.leftover > odds.never_ends:
        with contextlib.suppress(TooLargeError):
            bars[-1] = Bar(f"{number(top.outcomes[0])} or more", odds.at_least(top.outcomes[0]), top.outcomes)
    return bars


def _shared(label: str, odds: Odds[Any], outcomes: list[Any]) -> Bar:
    return Bar(label, sum(map(odds.get, outcomes)), tuple(outcomes))


def mean_in_words(odds: Odds[Any]) -> str:
    """Such as "Mean 3.5", or nothing where a mean would say nothing."""
    if len(odds) < 2 or not odds.is_numeric or all(isinstance(each, bool) for each in odds):
        return ""
    if odds.trials:
        low, high = odds.mean_interval()
        return f"Mean {number(odds.mean())} ({number(low)} to {number(high)})"
    try:
        return f"Mean {number(float(odds.mean()))}"
    except TooLargeError:
        return ""


def exactness_in_words(odds: Odds[Any]) -> str:
    said = {
        "exact": "Exact.",
        "floating": "Worked out in floating point.",
        "sampled": f"Sampled from {odds.trials:,} rolls, with 95% intervals.",
    }[odds.exactness]
    if odds.never_ends:
        return f"{said} With chance {percent(odds.never_ends)} it never ends."
    return f"{said} A tail with chance {float(odds.leftover):.2g} is not listed." if odds.leftover else said


def interval_in_words(odds: Odds[Any], bar: Bar) -> str:
    low, high = odds.interval(set(bar.outcomes).__contains__)
    return f"{percent(low)} to {percent(high)}"
