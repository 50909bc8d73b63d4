"""A number from the endless tail of a count, such as "more than 114 turns"."""

import math
from fractions import Fraction
from typing import Any, NoReturn

Number = int | float | Fraction


class Undecided(BaseException):
    """An answer turns on which number of a tail this is. No rule's `except Exception` may swallow it."""


# So that `isinstance(turns, int)` does not send a rule down another path.
class PosesAsInt:
    __slots__ = ()
    vars()["__class__"] = property(lambda self: int)


class Unlisted(PosesAsInt):
    """Stands for all the numbers from `low` to `high`, and knows their mean.

    Sums and multiples keep the mean exact, and a comparison holds where all the numbers agree. Anything
    else raises `Undecided`. So does hashing, which is how the engine finds one deep inside an outcome.
    """

    __slots__ = ("high", "is_exact", "low", "mean")

    def __init__(self, mean: Number, low: Number, high: Number = math.inf, is_exact: bool = True) -> None:
        self.mean, self.low, self.high, self.is_exact = mean, low, high, is_exact

    def __add__(self, other: Any) -> "Unlisted":
        mean, low, high, is_exact = _parts(other)
        return Unlisted(self.mean + mean, self.low + low, self.high + high, self.is_exact and is_exact)

    def __mul__(self, factor: Any) -> Any:
        if type(factor) is Unlisted:
            raise Undecided
        if not _parts(factor)[0]:
            return factor
        low, high = sorted([self.low * factor, self.high * factor])
        return Unlisted(self.mean * factor, low, high, self.is_exact)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return -(-self + other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, divisor: Any) -> Any:
        if type(divisor) is Unlisted:
            raise Undecided
        return self * (Fraction(1) / divisor)

    def __lt__(self, other: Any) -> bool:
        _, low, high, _ = _parts(other)
        return _decided(self.high < low, self.low >= high)

    def __gt__(self, other: Any) -> bool:
        _, low, high, _ = _parts(other)
        return _decided(self.low > high, self.high <= low)

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | float | Fraction):
            return False
        _, low, high, _ = _parts(other)
        return _decided(False, self.low > high or self.high < low)

    def __bool__(self) -> bool:
        return self != 0

    def _undecided(self, *_: object) -> NoReturn:
        raise Undecided

    __hash__ = __index__ = __int__ = __float__ = __abs__ = __round__ = __ceil__ = __floor__ = _undecided
    __floordiv__ = __rfloordiv__ = __rtruediv__ = __mod__ = __rmod__ = __pow__ = __rpow__ = _undecided
    __divmod__ = __rdivmod__ = __and__ = __rand__ = __trunc__ = _undecided

    numerator = denominator = property(_undecided)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return Unlisted, _parts(self)

    def __format__(self, spec: str) -> str:
        return "many"

    def __repr__(self) -> str:
        return "many"


def _parts(value: Any) -> tuple[Any, Any, Any, bool]:
    if type(value) is Unlisted:
        return value.mean, value.low, value.high, value.is_exact
    if not isinstance(value, int | float | Fraction):
        raise Undecided
    return value, value, value, True


def _decided(yes: bool, no: bool) -> bool:
    if not (yes or no):
        raise Undecided
    return yes


def as_one(tails: list[tuple[Unlisted, int]]) -> tuple[Unlisted, int]:
    """Several weighted tails as a single one."""
    total = sum(weight for _, weight in tails)
    mean = sum(Fraction(tail.mean) * weight for tail, weight in tails) / Fraction(total)
    low, high = min(tail.low for tail, _ in tails), max(tail.high for tail, _ in tails)
    return Unlisted(mean, low, high, all(tail.is_exact for tail, _ in tails)), total
