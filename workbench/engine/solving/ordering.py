"""The order in which outcomes are listed and compared."""

from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any

from workbench.engine.solving.tails import Unlisted
from workbench.engine.wording import describe, fields_of
from workbench.engine.writing.lengths import Length


def rank(outcome: object) -> tuple[Any, ...]:
    """A sort key: numbers by size, enums in the order of their definition, records field by field."""
    if type(outcome) in (int, bool, Fraction, Unlisted):
        return 0, outcome
    if isinstance(outcome, Enum):
        return _rank_of_member(outcome)
    if isinstance(outcome, Length):
        return 0, outcome.millimetres
    if parts := outcome if isinstance(outcome, tuple) else fields_of(outcome).values():
        return 3, *map(rank, parts)
    if type(outcome) is not str and isinstance(outcome, int | float | Fraction):
        return 0, outcome
    return 2, describe(outcome)


@lru_cache(maxsize=4096, typed=True)
def _rank_of_member(member: Enum) -> tuple[int, str, int]:
    return 1, type(member).__name__, list(type(member)).index(member)
