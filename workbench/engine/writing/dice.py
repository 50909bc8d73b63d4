"""Dice, and the ways of reading several as one."""

import numbers
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from workbench.engine.errors import RuleError
from workbench.engine.solving.clock import Clock
from workbench.engine.solving.weights import Weights, weights_of
from workbench.engine.wording import describe, fields_of, without_numpy

MOST_SIDES = 10_000
MOST_POOLS_KEPT = 4096


class Die:
    """A custom die: `Die([0, 0, 1, 2, 3, 4])`, or faces with their counts: `Die({"hit": 2, "miss": 4})`."""

    def __init__(self, faces: Iterable[Any] | Mapping[Any, int], name: str = "") -> None:
        try:
            counts = {
                without_numpy(face): operator.index(count) for face, count in Counter(faces).items() if count
            }
        except TypeError:
            counts = {}
        if not counts or min(counts.values()) < 0 or isinstance(faces, str):
            raise RuleError(f"A die needs a list of faces, or a dict of faces and counts, not {faces!r}.")
        self.weights = weights_of(counts)
        self.name = name or f"die ({', '.join(map(describe, self.weights.outcomes))})"
        # Faces can be equal yet unlike: 1 and True, or the members of an enum and of its redefinition.
        self._identity = self.weights, tuple(map(_types_in, counts))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Die) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.weights)

    def __repr__(self) -> str:
        return f"<{self.name}>"


AnyDie = int | Die | Iterable[Any]


def _types_in(face: object) -> object:
    parts = face if isinstance(face, tuple) else fields_of(face).values()
    return type(face), *map(_types_in, parts)


def as_die(die: AnyDie) -> Die:
    if type(die) is int:
        return _numbered(die)
    if isinstance(die, Die):
        return die
    if isinstance(die, Iterable) and not isinstance(die, str):
        return Die(die)
    if (sides := as_count(die)) is None:
        raise RuleError(
            f"A die is its number of sides, as in play.d(6), a list of faces or a Die, not {die!r}."
        )
    return _numbered(sides)


def as_count(value: Any) -> int | None:
    """A whole number that is not negative, of any numeric type; None for anything else."""
    if type(value) is not int:
        if not isinstance(value, numbers.Real) or not float(value).is_integer():
            return None
        value = int(float(value))
    return value if value >= 0 else None


@lru_cache(maxsize=256)
def _numbered(sides: int) -> Die:
    if not 1 <= sides <= MOST_SIDES:
        raise RuleError(f"A die has from 1 to {MOST_SIDES} sides, not {sides}.")
    return Die(range(1, sides + 1), f"D{sides}")


class Reading(NamedTuple):
    """How a pool is read: what one face is worth, how worths combine, and what no dice give."""

    name: str
    worth: Callable[[Any], Any]
    combine: Callable[[Any, Any], Any]
    of_no_dice: Any = 0


def _itself(face: Any) -> Any:
    return face


HIGHEST = Reading("highest", _itself, max)
LOWEST = Reading("lowest", _itself, min)
TOTAL = Reading("total", _itself, operator.add)
SORTED = Reading("", lambda face: (face,), lambda faces, more: tuple(sorted(faces + more, reverse=True)), ())


@lru_cache(maxsize=256)
def hits_on(target: int) -> Reading:
    return Reading(f"dice showing {target} or more:", lambda face: int(face >= target), operator.add)


_pools: dict[tuple[int, Die, Reading], Weights] = {}


def pooled(count: int, die: Die, reading: Reading, clock: Clock) -> Weights:
    """The distribution of a pool, merged after each die so that it never grows to faces ** count."""
    if known := _pools.get((count, die, reading)):
        return known
    one: Counter[Any] = Counter()
    for face, weight in zip(die.weights.outcomes, die.weights.weights, strict=True):
        one[reading.worth(face)] += weight
    so_far = one if count else Counter([reading.of_no_dice])
    for _ in range(count - 1):
        before, so_far = so_far, Counter()
        for value, ways in before.items():
            clock.check()
            for worth, weight in one.items():
                so_far[reading.combine(value, worth)] += ways * weight
    if len(_pools) >= MOST_POOLS_KEPT:
        _pools.clear()
    return _pools.setdefault((count, die, reading), weights_of(so_far))


def forget_pools() -> None:
    _pools.clear()
