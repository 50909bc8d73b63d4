"""The chances of a rule's outcomes."""

import math
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from workbench.engine import upward
from workbench.engine.errors import InputError
from workbench.engine.kinds import Choice, as_fraction
from workbench.engine.lengths import Length, exactly
from workbench.engine.names import match, unknown
from workbench.engine.provenance import ENDLESS, FLOATING, Read, stand_in_names, stand_ins_among
from workbench.engine.weights import Tally, Weights, add_to, merged
from workbench.engine.wording import Chance, describe, fields_of

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
U = TypeVar("U")

ROUNDING_NOISE = 1e-12


def rank(outcome: object) -> tuple[Any, ...]:
    """A sort key: numbers by size, enums in the order of their definition, records field by field."""
    if isinstance(outcome, Enum):
        return 1, type(outcome).__name__, list(type(outcome)).index(outcome)
    if isinstance(outcome, int | float | Fraction):
        return 0, outcome
    if isinstance(outcome, Length):
        return 0, outcome.millimetres
    if parts := outcome if isinstance(outcome, tuple) else fields_of(outcome).values():
        return 3, *map(rank, parts)
    return 2, describe(outcome)


class Odds(Mapping[T, Chance], Generic[T]):
    """Each possible outcome with its chance, in order. The chances and `leftover` sum to 1."""

    def __init__(self, weights: Weights, title: str = "", source: str = "", trials: int = 0) -> None:
        self._weights = weights
        self.title, self.source, self.trials = title, source, trials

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
        exact = Fraction(weight) / self._weights.total
        return exact if self.exactness == "exact" else float(exact)

    def _pairs(self) -> Iterator[tuple[T, int]]:
        return zip(self._weights.outcomes, self._weights.weights, strict=True)

    @cached_property
    def _chances(self) -> dict[T, Chance]:
        listed = list(self._pairs())[: self._weights.listed]
        return {each: self._share(weight) for each, weight in sorted(listed, key=lambda pair: rank(pair[0]))}

    def __getitem__(self, outcome: Any) -> Chance:
        """An outcome that cannot happen has chance 0; a misspelt one is an error."""
        return self._chances.get(self._spelt(outcome), self._share(0))

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def get(self, outcome: Any, /, default: Any = None) -> Any:
        return self._chances.get(outcome, default)

    def __iter__(self) -> Iterator[T]:
        return iter(self._chances)

    def __len__(self) -> int:
        return self._weights.listed

    def _spelt(self, outcome: Any) -> Any:
        """The outcome that a string names."""
        if type(outcome) is not str or not self:
            return outcome
        sample = self._weights.outcomes[0]
        if isinstance(sample, Enum):
            return Choice(tuple(type(sample))).read(outcome, "the outcome")
        if not any(isinstance(each, str) for each in self._weights.outcomes):
            raise unknown(
                "field (use .marginal) or outcome", outcome, fields_of(sample) or map(describe, self)
            )
        return outcome

    def chance(self, wanted: Callable[[T], object] | Any) -> Chance:
        """The chance of one outcome, or of all those that pass a test."""
        if not callable(wanted):
            outcome = self._spelt(wanted)
            return self.chance(lambda each: each == outcome)
        return self._share(sum(weight for each, weight in self._pairs() if wanted(each)))

    def at_least(self, outcome: Any) -> Chance:
        bar = self._rank_of(outcome)
        return self.chance(lambda each: rank(each) >= bar)

    def at_most(self, outcome: Any) -> Chance:
        bar = self._rank_of(outcome)
        return self.chance(lambda each: rank(each) <= bar)

    def _rank_of(self, outcome: Any) -> tuple[Any, ...]:
        bar = rank(self._spelt(outcome))
        if self and not any(rank(each)[0] == bar[0] for each in self):
            raise self._not_comparable(f"compared with {outcome!r}")
        return bar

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
        tallies: tuple[Tally, Tally] = ({}, {})
        for place, (outcome, weight) in enumerate(self._pairs()):
            add_to(tallies[place >= self._weights.listed], change(outcome), weight, self._weights.total)
        return Odds(merged(*tallies)._replace(reads=self.reads), self.title, self.source, self.trials)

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
        odds.title = f"{self.title}: {name.replace('_', ' ')}"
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
        pairs: Iterator[tuple[Any, int]] = self._pairs()
        mean = self._share(sum(exactly(each) * weight for each, weight in pairs))
        return float(mean) if self._unaccounted else mean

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
        if wanted == 1 or wanted > 1 - self.never_ends:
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
        z = _z_score(confidence)
        centre, spread = (
            chance + z * z / (2 * trials),
            z * math.hypot(math.sqrt(chance * (1 - chance) / trials), z / (2 * trials)),
        )
        scale = 1 + z * z / trials
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def mean_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The normal interval for a sampled mean."""
        mean = float(self.mean())
        if not self.trials:
            return mean, mean
        numbers: Odds[Any] = self
        variance = sum((float(each) - mean) ** 2 * chance for each, chance in numbers.items())
        spread = _z_score(confidence) * math.sqrt(variance / max(1, self.trials - 1))
        return mean - spread, mean + spread

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each outcome, or its fields, with `chance` as a float and `exact` as a Fraction."""
        extra = {"stand_ins": names} if (names := stand_in_names(self.reads)) else {}
        rows = []
        for outcome, chance in self.items():
            fields = fields_of(outcome) or {"outcome": outcome}
            row = {
                f"outcome_{name}" if name in ("chance", "exact") else name: fields[name] for name in fields
            }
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
        return upward.as_text(self)

    def _repr_html_(self) -> str:
        return upward.as_html(self)


def _z_score(confidence: float) -> float:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise InputError(f"confidence must be a number between 0 and 1, not {confidence!r}.")
    return NormalDist().inv_cdf((1 + confidence) / 2)
