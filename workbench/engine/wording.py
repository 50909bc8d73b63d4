"""Outcomes and chances in words."""

import dataclasses
import math
import re
from collections.abc import Hashable
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

from workbench.engine.writing.lengths import Length

Chance = Fraction | float

# A longer fraction tells a reader nothing, and Python refuses to print the longest.
LARGEST_SHOWN_DENOMINATOR = 10**12
_JOINT = re.compile("(?<=[a-z])_(?=[a-z])")


def percent(chance: Chance) -> str:
    """A chance as a percentage. Only the impossible reads 0%, and only the certain 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def fraction(chance: Chance) -> str:
    """The exact fraction, or nothing if there is none short enough to read."""
    readable = isinstance(chance, Fraction) and chance.denominator <= LARGEST_SHOWN_DENOMINATOR
    return str(chance) if readable else ""


def chance_in_words(chance: Chance) -> str:
    """Such as "33.3% (1/3)"."""
    exact = fraction(chance)
    return f"{percent(chance)} ({exact})" if "/" in exact else percent(chance)


def number(value: float | Fraction) -> str:
    """Such as 3, 1.5 or 1/3."""
    if isinstance(value, float) and not math.isfinite(value):
        return "endless" if value > 0 else str(value)
    if value == int(value):
        return str(int(value))
    if isinstance(value, Fraction) and value.denominator < 100 and 1000 % value.denominator:
        return str(value)
    rounded = float(value)
    return f"{rounded:.3f}".rstrip("0").rstrip(".") if abs(rounded) >= 0.01 else f"{rounded:.2g}"


def signed(value: float | Fraction) -> str:
    return f"+{number(value)}" if value >= 0 else number(value)


def counted(count: float | Fraction, noun: str, plural: str = "") -> str:
    """Such as "1 squad" or "3 squads"."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def without_numpy(value: Any) -> Any:
    """One of numpy's numbers or bools as Python's own; anything else as it is."""
    return value.item() if type(value).__module__ == "numpy" and not value.shape else value


def fields_of(outcome: object) -> dict[str, Any]:
    """A record's fields by name; nothing for a plain value."""
    if isinstance(outcome, tuple):
        return dict(zip(getattr(outcome, "_fields", ()), outcome, strict=False))
    return {name: getattr(outcome, name) for name in _field_names(cast(Hashable, type(outcome)))}


@lru_cache(maxsize=1024)
def _field_names(holder: type) -> tuple[str, ...]:
    if not dataclasses.is_dataclass(holder) or issubclass(holder, Length):
        return ()
    return tuple(field.name for field in dataclasses.fields(holder))


def describe(value: object) -> str:
    """An outcome or an input as a player would say it. A record may word itself with `__str__`."""
    if type(value) is int:
        return str(value)
    if type(value) is str:
        return _without_underscores(value)
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return str(value.value).replace("_", " ")
    if isinstance(value, int | float | Fraction):
        return number(value)
    if in_brief := getattr(type(value), "in_brief", None):
        return _without_underscores(in_brief(value))
    if type(value).__str__ is not object.__str__:
        return _without_underscores(str(value))
    if fields := fields_of(value):
        said = ((name.replace("_", " "), describe(each)) for name, each in fields.items())
        return ", ".join(f"{name} {words}" for name, words in said if words)
    if isinstance(value, tuple | frozenset):
        items = value if isinstance(value, tuple) else sorted(value, key=describe)
        return f"[{', '.join(map(describe, items))}]" if value else "none"
    return str(value)


def _without_underscores(text: str) -> str:
    return _JOINT.sub(" ", text) if "_" in text else text
