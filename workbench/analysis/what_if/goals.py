"""What a what-if question is about: the chance of some outcomes, or the mean of a number."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from workbench.engine import Odds, Sheet
from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.solving.intervals import Estimate, wilson_interval
from workbench.engine.solving.ordering import rank
from workbench.engine.wording import Chance, chance_in_words, describe, fraction, number, percent
from workbench.engine.writing.kinds import Amount, Choice, Switch, plain

_MEAN = re.compile(r"mean(?: of (.+))?", re.IGNORECASE)
_BOUND = re.compile(r"at (least|most) (.+)", re.IGNORECASE)
MOST_BOUNDS_SUGGESTED = 12


@dataclass(frozen=True)
class Goal:
    """`wanted` is an outcome, "at least 2", a dict of those by field, a test, "mean" or "mean of FIELD"."""

    wanted: Any

    @property
    def is_mean(self) -> bool:
        return isinstance(self.wanted, str) and bool(_MEAN.fullmatch(self.wanted))

    def __str__(self) -> str:
        if isinstance(self.wanted, Mapping):
            words = " and ".join(
                str(field) if each is True else f"{field} {describe(each)}"
                for field, each in self.wanted.items()
            )
        elif callable(self.wanted):
            words = getattr(self.wanted, "__name__", "<lambda>").replace("<lambda>", "passing the test")
        else:
            words = (
                "success"
                if self.wanted is True
                else "failure"
                if self.wanted is False
                else describe(self.wanted)
            )
        return (words if self.is_mean else f"chance of {words}").replace("_", " ")

    def brief(self, value: Chance) -> str:
        return number(float(value)) if self.is_mean else percent(value)

    def in_full(self, value: Chance) -> str:
        if isinstance(value, Estimate):
            return f"about {self.brief(value)} ({' to '.join(map(self.brief, value.interval))})"
        if not self.is_mean:
            return chance_in_words(value)
        return f"{self.brief(value)} ({value})" if "/" in fraction(value) else self.brief(value)

    def value_in(self, odds: Odds[Any]) -> Chance:
        value = self._value_in(odds)
        if not odds.trials:
            return value
        if self.is_mean:
            return Estimate.within(float(value), self.numbers_in(odds).mean_interval())
        return Estimate.within(float(value), wilson_interval(float(value), odds.trials, 0.95))

    def _value_in(self, odds: Odds[Any]) -> Chance:
        if self.is_mean:
            return self.numbers_in(odds).mean()
        if callable(self.wanted) or isinstance(self.wanted, Mapping):
            return odds.chance(self.test_for(odds))
        compare, bar = _comparison(self.wanted, odds)
        if compare is operator.eq:
            return odds.chance(bar)
        if None in odds:
            return odds.chance(self.test_for(odds))
        return odds.at_least(bar) if compare is operator.ge else odds.at_most(bar)

    def numbers_in(self, odds: Odds[Any]) -> Odds[Any]:
        """The odds of the number whose mean is wanted."""
        found = _MEAN.fullmatch(self.wanted)
        if found and found[1]:
            return odds.marginal(found[1])
        if odds.fields:
            raise InputError(f"Say which field to average, as in 'mean of FIELD': {', '.join(odds.fields)}.")
        return odds

    def test_for(self, odds: Odds[Any]) -> Callable[[Any], object]:
        """Whether one of these outcomes meets the goal."""
        if callable(self.wanted):
            test: Callable[[Any], object] = self.wanted
            return test
        if not isinstance(self.wanted, Mapping):
            return _test(self.wanted, odds)
        if not self.wanted:
            raise InputError("A goal's dict must name at least one field.")
        if all(each is None for each in odds):
            return lambda outcome: False
        tests = {}
        for field, wanted in self.wanted.items():
            view = odds.marginal(field)
            is_attribute = any(hasattr(each, str(field)) for each in odds)
            tests[field if is_attribute else match("field", field, odds.fields)] = _test(wanted, view)
        return lambda outcome: all(test(getattr(outcome, name, None)) for name, test in tests.items())


def _test(wanted: Any, odds: Odds[Any]) -> Callable[[Any], object]:
    compare, bar = _comparison(wanted, odds)
    if compare is operator.eq:
        return lambda outcome: outcome == bar
    return lambda outcome: outcome is not None and compare(rank(outcome), rank(bar))


def _comparison(wanted: Any, odds: Odds[Any]) -> tuple[Callable[[Any, Any], Any], Any]:
    if bound := isinstance(wanted, str) and _BOUND.fullmatch(wanted):
        return operator.ge if bound[1].lower() == "least" else operator.le, as_outcome(bound[2], odds)
    return operator.eq, as_outcome(wanted, odds)


def as_outcome(given: Any, odds: Odds[Any], name: str = "the goal") -> Any:
    """What was typed, in the outcomes' own type. One that no roll could ever give is refused."""
    samples = [each for each in odds if each is not None]
    if given is None or not samples or any(type(each) is str for each in samples):
        return given
    sample = samples[0]
    if isinstance(sample, Enum):
        return Choice(tuple(type(sample))).read(given, name)
    if isinstance(sample, bool):
        return Switch().read(given, name)
    if isinstance(sample, int | float | Fraction):
        return given if isinstance(given, float) else Amount(Fraction).read(given, name)
    if odds.fields and not isinstance(given, type(sample)):
        raise InputError(
            f"These outcomes are records, so {given!r} is not one. Name a field, as in "
            f"{{{odds.fields[0]!r}: ...}} or 'mean of FIELD': {', '.join(odds.fields)}."
        )
    return given


def suggested_goals(odds: Odds[Any]) -> list[Goal]:
    """Goals that make sense for these outcomes, with the most natural first."""
    if not odds.fields:
        return [Goal(each) for each in _suggestions(odds)]
    return [
        Goal(f"mean of {field}" if each == "mean" else {field: each})
        for field in odds.fields
        for each in _suggestions(odds.marginal(field))
    ]


def _suggestions(odds: Odds[Any]) -> Iterator[Any]:
    samples = [each for each in odds if each is not None and not isinstance(each, Sheet)]
    if not samples:
        return
    if isinstance(samples[0], bool):
        yield from (True, False)
    elif all(isinstance(each, Enum) for each in samples):
        members = [plain(each) for each in type(samples[0])]
        yield from reversed(members)
        yield from (f"at least {each}" for each in members[1:-1])
    elif all(isinstance(each, int | float | Fraction) for each in samples):
        yield from ["mean"] if odds.is_numeric else []
        bounds = [plain(each) for each in samples if abs(each) < float("inf")][:MOST_BOUNDS_SUGGESTED]
        yield from (f"at {side} {each}" for side in ("least", "most") for each in bounds)
    else:
        yield from (each for each in samples[:MOST_BOUNDS_SUGGESTED] if isinstance(each, str))
