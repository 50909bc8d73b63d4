"""The chances of a rule's outcomes."""

import math
import operator
from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from workbench.engine import display
from workbench.engine.errors import InputError, TooLargeError
from workbench.engine.names import match, unknown
from workbench.engine.solving.cache import pure
from workbench.engine.solving.intervals import normal_interval, wilson_interval
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.provenance import (
    ENDLESS,
    FLOATING,
    Read,
    stand_in_names,
    stand_ins_among,
    watching,
)
from workbench.engine.solving.tails import Undecided, Unlisted
from workbench.engine.solving.weights import LONGEST_RUN, Weights, is_a_run, mapped
from workbench.engine.wording import Chance, describe, fields_of, percent, without_numpy
from workbench.engine.writing.kinds import Choice, as_fraction
from workbench.engine.writing.lengths import exactly

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
U = TypeVar("U")

ROUNDING_NOISE = 1e-12
# An answer that turns on an unlisted chance is given as a float up to this chance, and refused above it.
NEGLIGIBLE = 1e-6
# A record's field or an input with one of these names gets a prefix in a data frame.
OWN_COLUMNS = ("chance", "exact", "illegal", "leftover", "stand_ins")
_WHOLE = {int}
_new: Callable[[type], Any] = object.__new__


def _fractions(weights: tuple[int, ...], total: int) -> list[Fraction]:
    """Made without `Fraction`'s checks of type, which take most of the time of small odds."""
    chances = []
    for weight in weights:
        common, chance = math.gcd(weight, total), _new(Fraction)
        chance._numerator, chance._denominator = weight // common, total // common
        chances.append(chance)
    return chances


# A modifier moves a roll's outcomes, and leaves its chances as they were.
_few_fractions = pure(_fractions)


class Odds(Mapping[T, Chance], Generic[T]):
    """Each possible outcome with its chance, in order. The chances and `leftover` sum to 1."""

    _worked_out: dict[T, Chance] | None = None

    def __init__(
        self, weights: Weights, title: str | Callable[[], str] = "", source: str = "", trials: int = 0
    ) -> None:
        self._types = set(map(type, weights.outcomes))
        if self._types != _WHOLE and any(each.__module__ == "numpy" for each in self._types):
            weights = Weights(tuple(map(without_numpy, weights.outcomes)), *weights[1:])
        self._weights = weights
        self._title, self.source, self.trials = title, source, trials

    @cached_property
    def title(self) -> str:
        """Worded only when asked for, since most odds are never shown."""
        return self._title if isinstance(self._title, str) else self._title()

    @property
    def exactness(self) -> Literal["exact", "floating", "sampled"]:
        """Chances are Fractions if exact, and floats otherwise."""
        return "sampled" if self.trials else "floating" if FLOATING in self.reads else "exact"

    @property
    def reads(self) -> frozenset[Read]:
        """The rules, tables and settings that this result depended on."""
        return self._weights.reads

    @property
    def stand_ins(self) -> tuple[Read, ...]:
        return stand_ins_among(self.reads)

    @property
    def leftover(self) -> Chance:
        """The chance of what is not listed: a cut endless tail, or a process that never ends."""
        _, weights, total, listed, _ = self._weights
        return self._unless_noise(self._share(total - sum(weights[:listed])))

    @property
    def never_ends(self) -> Chance:
        """The part of `leftover` in which a process goes on for ever."""
        return self._unaccounted if ENDLESS in self.reads else self._share(0)

    @property
    def _unaccounted(self) -> Chance:
        return self._unless_noise(self._share(self._weights.total - sum(self._weights.weights)))

    def _unless_noise(self, chance: Chance) -> Chance:
        return 0.0 if self.exactness == "floating" and chance < ROUNDING_NOISE else chance

    def _share(self, weight: Any) -> Chance:
        exact = Fraction(weight, self._weights.total)
        return exact if self.exactness == "exact" else float(exact)

    def _pairs(self) -> Iterator[tuple[T, int]]:
        return zip(self._weights.outcomes, self._weights.weights, strict=True)

    @property
    def _chances(self) -> dict[T, Chance]:
        # Not a cached_property, whose lock costs as much as the work on small odds.
        if self._worked_out is None:
            outcomes, weights, total, listed, reads = self._weights
            if self.trials or FLOATING in reads:
                shares: Iterable[Chance] = [weight / total for weight in weights]
            else:
                shares = (_few_fractions if len(weights) <= LONGEST_RUN else _fractions)(weights, total)
            outcomes = outcomes[:listed]
            chances = dict(zip(outcomes, shares, strict=False))
            if listed > 1 and not is_a_run(outcomes):
                order = sorted(outcomes, key=None if self._types == _WHOLE else rank)
                chances = chances if order == [*outcomes] else {each: chances[each] for each in order}
            self._worked_out = chances
        return self._worked_out

    @cached_property
    def _cut(self) -> Chance:
        """The chance of outcomes that do happen, but of which nothing is known."""
        return self._unaccounted - self.never_ends

    def __getitem__(self, outcome: Any) -> Chance:
        """An outcome that cannot happen has chance 0; a misspelt one is an error."""
        outcome = outcome if outcome in self else self._spelt(outcome)
        chance = self._chances.get(outcome) or self._share(0)
        _, doubtful = self._in_tail(lambda other: other == outcome)
        if doubtful or self._cut > NEGLIGIBLE:
            return self._roughly(chance, doubtful + self._cut, f"The chance of {describe(outcome)}")
        return chance

    def _in_tail(self, test: Callable[[Any], object]) -> tuple[int, Chance]:
        """The weight of the tail that is sure to pass a test, and the chance of the part that may."""
        outcomes, weights, _, listed, _ = self._weights
        passed = doubtful = 0
        for outcome, weight in zip(outcomes[listed:], weights[listed:], strict=True):
            try:
                passed += weight if test(outcome) else 0
            except Undecided:
                doubtful += weight
        return passed, doubtful and self._share(doubtful)

    def __contains__(self, outcome: object) -> bool:
        return type(outcome).__hash__ is not None and outcome in self._chances

    def get(self, outcome: Any, /, default: Any = None) -> Any:
        return self._chances.get(outcome, default)

    def items(self) -> ItemsView[T, Chance]:
        return self._chances.items()

    def __iter__(self) -> Iterator[T]:
        return iter(self._chances)

    def __len__(self) -> int:
        return self._weights.listed

    def _spelt(self, outcome: Any) -> Any:
        """The outcome that a string names."""
        outcomes = self._weights.outcomes[: len(self)]
        if not isinstance(outcome, Hashable):
            raise InputError(f"An outcome is a frozen value, such as a number or a tuple, not {outcome!r}.")
        if isinstance(outcome, int | float | Fraction) and self and all(map(fields_of, outcomes)):
            raise self._not_comparable(f"equal to {outcome!r}")
        if type(outcome) is not str or not self:
            return without_numpy(outcome)
        if outcome in outcomes:
            return outcomes[outcomes.index(outcome)]
        if any(type(each) is str for each in outcomes):
            return outcome
        if enums := [each for each in outcomes if isinstance(each, Enum)]:
            return Choice(tuple(type(enums[0]))).read(outcome, "the outcome")
        known = fields_of(outcomes[0]) or map(describe, self)
        raise unknown("field (use .marginal) or outcome", outcome, known)

    def chance(self, wanted: Callable[[T], object] | Any) -> Chance:
        """The chance of one outcome, or of all those that pass a test."""
        if not callable(wanted):
            return self[wanted]
        passed, doubtful = self._in_tail(wanted)
        passed += sum(weight for outcome, weight in islice(self._pairs(), len(self)) if wanted(outcome))
        unknown_chance = doubtful + self._cut
        chance = self._share(passed)
        return self._roughly(chance, unknown_chance, "That chance") if unknown_chance else chance

    def at_least(self, outcome: Any) -> Chance:
        return self._one_side_of(outcome, operator.ge)

    def at_most(self, outcome: Any) -> Chance:
        return self._one_side_of(outcome, operator.le)

    def _one_side_of(self, outcome: Any, compare: Callable[[Any, Any], bool]) -> Chance:
        bar = rank(self._spelt(outcome))
        if self and not any(rank(each)[0] == bar[0] for each in self._weights.outcomes):
            raise self._not_comparable(f"compared with {outcome!r}")
        return self.chance(lambda each: compare(rank(each), bar))

    def _roughly(self, answer: Chance, unlisted: Chance, what: str) -> float:
        if unlisted > NEGLIGIBLE:
            raise TooLargeError(
                f"{what} depends on a tail of {percent(unlisted)} that is too long to list. "
                "Give the process a limit, or estimate it with .simulate(10_000, seed=1, ...)."
            )
        return float(answer)

    def _not_comparable(self, how: str) -> InputError:
        sample = self._weights.outcomes[0]
        hint = (
            f" Pick a field first, with .marginal({next(iter(fields))!r})."
            if (fields := fields_of(sample))
            else ""
        )
        return InputError(f"Outcomes such as {describe(sample)!r} cannot be {how}.{hint}")

    def map(self, change: Callable[[T], U]) -> "Odds[U]":
        """The odds of a function of the outcome."""
        with watching() as reads:
            weights = mapped(self._weights, change)
        return Odds(weights._replace(reads=self.reads | reads), self._title, self.source, self.trials)

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of the outcomes' fields, if they are records."""
        return tuple(
            dict.fromkeys(name for outcome in self._weights.outcomes[:8] for name in fields_of(outcome))
        )

    def marginal(self, field: str) -> "Odds[Any]":
        """The odds of one field of a record."""
        if self and not self.fields:
            raise InputError(f"These outcomes are plain values, so they have no field {field!r}.")
        is_attribute = all(hasattr(outcome, str(field)) for outcome in self._weights.outcomes[:1])
        name = field if is_attribute else match("field", field, self.fields)
        odds = self.map(lambda outcome: getattr(outcome, name, None))
        odds._title = f"{self.title}: {name.replace('_', ' ')}"
        return odds

    @property
    def is_numeric(self) -> bool:
        return all(isinstance(each, int | float | Fraction) for each in self._weights.outcomes)

    def mean(self) -> Chance:
        """Exact even where an endless tail was cut. Infinite if the process may never end."""
        if not self.is_numeric:
            raise self._not_comparable("averaged")
        if self.never_ends:
            return math.inf
        if endless := [each for each in self if isinstance(each, float) and not math.isfinite(each)]:
            return sum(endless)
        total, is_rough = Fraction(0), bool(self._unaccounted)
        pairs: Iterator[tuple[Any, int]] = self._pairs()
        for outcome, weight in pairs:
            if type(outcome) is Unlisted:
                is_rough |= not outcome.is_exact
                outcome = outcome.mean
            total += outcome * weight if type(outcome) is int else exactly(outcome) * weight
        return (
            self._roughly(self._share(total), self.leftover, "The mean") if is_rough else self._share(total)
        )

    def quantile(self, share: float | Fraction) -> Any:
        """The least outcome that is reached with at least this chance: 0.5 gives the median."""
        wanted = as_fraction(share)
        if wanted is None or not 0 <= wanted <= 1:
            raise InputError(f"A quantile must be a number from 0 to 1, not {share!r}.")
        weights = dict(list(self._pairs())[: self._weights.listed])
        slack = Fraction(ROUNDING_NOISE) if self.exactness == "floating" else 0
        so_far = 0
        for outcome in self:
            so_far += weights[outcome]
            if so_far >= (wanted - slack) * self._weights.total:
                return outcome
        if wanted == 1 or wanted >= 1 - self.never_ends:
            return math.inf
        raise InputError(
            f"The quantile {share} lies in the tail that was cut, after {describe(max(self, key=rank))}."
        )

    @property
    def likeliest(self) -> T:
        if not self:
            raise InputError("There is no outcome: the process never ends.")
        return max(self, key=self._chances.__getitem__)

    def interval(self, wanted: Callable[[T], object] | Any, confidence: float = 0.95) -> tuple[float, float]:
        """Wilson's interval for a sampled chance. An exact chance is its own interval."""
        chance, trials = float(self.chance(wanted)), self.trials
        if not trials:
            return chance, chance
        return wilson_interval(chance, trials, confidence)

    def mean_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The normal interval for a sampled mean."""
        mean = float(self.mean())
        if not self.trials:
            return mean, mean
        numbers: Odds[Any] = self
        variance = sum((float(each) - mean) ** 2 * chance for each, chance in numbers.items())
        return normal_interval(mean, variance, self.trials, confidence)

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each outcome, or its fields, with `chance` as a float and `exact` as a Fraction."""
        extra = {"stand_ins": names} if (names := stand_in_names(self.reads)) else {}
        taken = (*OWN_COLUMNS, "low", "high") if self.trials else OWN_COLUMNS
        rows = []
        for outcome, chance in self.items():
            fields = fields_of(outcome) or {"outcome": outcome}
            row = {f"outcome_{name}" if name in taken else name: fields[name] for name in fields}
            row.update(chance=float(chance), exact=chance if isinstance(chance, Fraction) else None)
            if self.trials:
                row["low"], row["high"] = self.interval(outcome)
            rows.append(row | extra)
        return rows

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(self.rows(), columns=None if self else ["outcome", "chance", "exact"])
        frame.attrs.update(exactness=self.exactness, leftover=self.leftover)
        return frame

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)
