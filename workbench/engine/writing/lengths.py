"""Real lengths, kept exactly, so that bases in millimetres and ranges in inches can be mixed."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from workbench.engine.errors import InputError
from workbench.engine.names import match

MILLIMETRES_IN = {
    "mm": Fraction(1),
    "cm": Fraction(10),
    "m": Fraction(1000),
    "km": Fraction(1_000_000),
    "in": Fraction(254, 10),
    "ft": Fraction(3048, 10),
    "yd": Fraction(9144, 10),
}
_SPELLINGS = {'"': "in", "inch": "in", "inches": "in", "foot": "ft", "feet": "ft", "yards": "yd"}
_WRITTEN = re.compile(r"\s*([-+]?(?:\d+/[1-9]\d*|\d+\.?\d*|\.\d+))\s*([a-zA-Z\"]*)\s*")


def exactly(number: float | Fraction) -> Fraction:
    """The number as it was typed: 0.1 is one tenth, not the nearest binary fraction."""
    if type(number) is Fraction:
        return number
    return _as_typed(float(number)) if isinstance(number, float) else Fraction(number)


@lru_cache(maxsize=4096)
def _as_typed(number: float) -> Fraction:
    return Fraction(repr(number))


@lru_cache(maxsize=4096, typed=True)
def _in_millimetres(amount: float | Fraction, unit: str) -> Fraction:
    return exactly(amount) * MILLIMETRES_IN[unit]


@dataclass(frozen=True, order=True)
class Length:
    """A distance. It remembers its unit for display, and compares by size alone."""

    millimetres: Fraction
    unit: str = field(default="mm", compare=False)

    @classmethod
    def of(cls, amount: float | Fraction, unit: str) -> "Length":
        unit = _known_unit(unit)
        try:
            return cls(_in_millimetres(amount, unit), unit)
        except (ValueError, TypeError):
            raise InputError(f"{amount!r} is not a number of {unit}.") from None

    @classmethod
    def parse(cls, text: str, unit: str | None = None) -> "Length":
        """Read "30 mm" or "2.5in". A bare number is in `unit`."""
        written = _WRITTEN.fullmatch(text)
        if not written or not (written[2] or unit):
            raise InputError(f"{text!r} is not a length. Write a number and a unit, such as '30 mm'.")
        return cls.of(Fraction(written[1]), written[2] or unit or "")

    def to(self, unit: str) -> Fraction:
        """How many of `unit` this is."""
        return (
            exactly(self.millimetres)
            if unit == "mm"
            else self.millimetres / MILLIMETRES_IN[_known_unit(unit)]
        )

    def __hash__(self) -> int:
        # A Fraction's own hash takes a modular inverse.
        return hash(self.millimetres.as_integer_ratio())

    def __add__(self, other: "Length") -> "Length":
        return Length(self.millimetres + other.millimetres, self.unit)

    def __sub__(self, other: "Length") -> "Length":
        return Length(self.millimetres - other.millimetres, self.unit)

    def __mul__(self, factor: float | Fraction) -> "Length":
        return Length(self.millimetres * exactly(factor), self.unit)

    __rmul__ = __mul__

    def __truediv__(self, other: "Length") -> Fraction:
        return self.millimetres / other.millimetres

    def __abs__(self) -> "Length":
        return Length(abs(self.millimetres), self.unit)

    def __bool__(self) -> bool:
        return bool(self.millimetres)

    def __str__(self) -> str:
        amount = f"{float(self.to(self.unit)):.6f}".rstrip("0").rstrip(".")
        return f"{amount} {self.unit}"

    def __repr__(self) -> str:
        return f"<{self}>"


def _known_unit(unit: str) -> str:
    if unit in MILLIMETRES_IN:
        return unit
    return match("unit of length", _SPELLINGS.get(unit.lower(), unit), MILLIMETRES_IN)


def inches(amount: float | Fraction) -> Length:
    return Length.of(amount, "in")


def centimetres(amount: float | Fraction) -> Length:
    return Length.of(amount, "cm")


def millimetres(amount: float | Fraction) -> Length:
    return Length.of(amount, "mm")


def metres(amount: float | Fraction) -> Length:
    return Length.of(amount, "m")
