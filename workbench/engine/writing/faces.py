"""Reading the faces of a die, or the cards of a pack, as a user gives them."""

import math
import numbers
import operator
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Any

from workbench.engine.errors import RuleError
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.weights import Weights, weights_of
from workbench.engine.wording import fields_of, without_numpy

MOST_SIDES = 10_000


def counts_in(faces: Any) -> dict[Any, int]:
    """How many there are of each face or card. Empty if `faces` is no list or dict of them."""
    try:
        given = dict(faces.items()) if hasattr(faces, "items") else Counter(faces)
        scale = math.lcm(*(count.denominator for count in given.values() if isinstance(count, Fraction)))
        counts = {
            without_numpy(face): int(count * scale) if isinstance(count, Fraction) else operator.index(count)
            for face, count in given.items()
            if count
        }
    except TypeError:
        return {}
    return {} if isinstance(faces, str) or min(counts.values(), default=0) < 0 else counts


def weights_from(faces: Any) -> Weights:
    if isinstance(faces, Odds):
        if faces.exactness != "exact" or faces.leftover:
            raise RuleError(f"Only exact odds with nothing left over make a die, unlike {faces.title}.")
        rising = sorted(faces._weights.pairs(), key=lambda pair: rank(pair[0]))
        return weights_of(dict(rising))._replace(reads=faces.reads)
    if not (counts := counts_in(faces)):
        raise RuleError(
            f"A die needs its number of sides, a list of faces, or a dict of faces and counts, not {faces!r}."
        )
    return weights_of(counts)


def types_in(face: object) -> object:
    if type(face) is int:
        return int
    parts = face if isinstance(face, tuple) else fields_of(face).values()
    return type(face), *map(types_in, parts)


def as_count(value: Any) -> int | None:
    """A whole number that is not negative, of any numeric type; None for anything else."""
    if type(value) is not int:
        if not isinstance(value, numbers.Real) or not float(value).is_integer():
            return None
        value = int(float(value))
    return value if value >= 0 else None


@lru_cache(maxsize=256)
def numbered(sides: int) -> Weights:
    if not 1 <= sides <= MOST_SIDES:
        raise RuleError(f"A die has from 1 to {MOST_SIDES} sides, not {sides}.")
    return weights_of(dict.fromkeys(range(1, sides + 1), 1))
