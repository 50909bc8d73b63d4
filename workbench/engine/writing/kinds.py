"""The kinds of single value that an input, a setting or a cell can hold."""

import contextlib
import math
import numbers
import re
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError, UnknownNameError
from workbench.engine.names import match
from workbench.engine.wording import fields_of, number, without_numpy
from workbench.engine.writing.lengths import Length, exactly

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

MOST_SAMPLES = 25
_NUMERAL = re.compile(r"\s*[-+]?(\d{1,18}/[1-9]\d{0,17}|\d{1,18}\.?\d{0,18}|\.\d{1,18})\s*")
_SWITCH_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def as_fraction(value: object) -> Fraction | None:
    """A number or a numeral such as "3/2", exactly; None for anything else."""
    if isinstance(value, bool):
        return None
    if isinstance(value, (int, numbers.Integral)):
        return Fraction(int(value))
    if isinstance(value, Fraction):
        return value
    if isinstance(value, numbers.Real):
        return exactly(float(value)) if math.isfinite(value) else None
    numeral = value.replace("−", "-") if isinstance(value, str) else ""
    return Fraction(numeral) if _NUMERAL.fullmatch(numeral) else None


def plain(value: Any) -> Any:
    """A value as a literal that its kind reads back: for JSON, TOML and Python source."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return int(value)
        return float(value) if exactly(float(value)) == value else str(value)
    if isinstance(value, Length):
        return f"{plain(value.to(value.unit))} {value.unit}"
    if value is None or isinstance(value, bool | int | float | str):
        return value
    fields = value if isinstance(value, Mapping) else fields_of(value)
    if fields or isinstance(value, Mapping):
        return {str(name): plain(each) for name, each in fields.items()}
    return [plain(each) for each in value] if isinstance(value, tuple | list | frozenset) else str(value)


def _as_typed(amount: Any) -> Any:
    return exactly(amount) if isinstance(amount, float) and math.isfinite(amount) else amount


class Kind(ABC):
    """What one sort of value accepts. `name` is how an error refers to the value."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What is accepted, to follow "must be"."""

    @abstractmethod
    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        """The value in its proper, immutable type."""

    @abstractmethod
    def samples(self, rules: "Ruleset") -> list[Any]:
        """Values that span the usual range, for sweeps and comparisons."""

    def check_range(self, value: Any, name: str) -> None:
        """Refuse a converted value that lies outside the limits. Most kinds have none."""
        return

    def read(self, value: Any, name: str, rules: "Ruleset | None" = None) -> Any:
        converted = self.convert(value, name, rules)
        self.check_range(converted, name)
        return converted

    def is_several(self, value: Any) -> bool:
        """Whether a sweep should take this as several values to try."""
        return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)

    def refusal(self, value: object, name: str) -> InputError:
        shown = plain(value) if isinstance(value, Fraction | Length) else without_numpy(value)
        return InputError(f"{name} must be {self.allowed}, not {reprlib.repr(shown)}.")


@dataclass(frozen=True)
class Amount(Kind):
    """A number or a length: `holds` is int, float, Fraction or Length. Limits are in `unit`."""

    holds: type = int
    low: float | None = None
    high: float | None = None
    usual: tuple[float, float] | None = None
    step: float | None = None
    unit: str = ""

    @property
    def allowed(self) -> str:
        what = {int: "a whole number", Length: "a length"}.get(self.holds, "a number")
        unit = f" {self.unit}" if self.unit else ""
        if self.low is not None and self.high is not None:
            return f"{what} from {number(self.low)} to {number(self.high)}{unit}"
        if self.low is not None:
            return f"{what} of at least {number(self.low)}{unit}"
        return what if self.high is None else f"{what} of at most {number(self.high)}{unit}"

    @property
    def span(self) -> tuple[float, float]:
        """The range that a slider offers."""
        if self.usual:
            return self.usual
        low = self.low if self.low is not None else 0 if self.high is None else min(0, self.high - 12)
        return low, self.high if self.high is not None else low + 12

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        if type(value) is self.holds and (not isinstance(value, float) or 0 < abs(value) < math.inf):
            return value
        if self.holds is Length and isinstance(value, str):
            with contextlib.suppress(InputError, UnknownNameError):
                return Length.parse(value, self.unit)
        amount = as_fraction(value)
        if amount is None or (self.holds is int and amount.denominator != 1):
            raise self.refusal(value, name)
        return Length.of(amount, self.unit) if self.holds is Length else self.holds(amount)

    def check_range(self, value: Any, name: str) -> None:
        if type(value) is int or (type(value) is float and value.is_integer()):
            if (self.low is not None and value < self.low) or (self.high is not None and value > self.high):
                raise self.refusal(value, name)
            return
        amount = value.to(self.unit) if isinstance(value, Length) else _as_typed(value)
        if (self.low is not None and amount < _as_typed(self.low)) or (
            self.high is not None and amount > _as_typed(self.high)
        ):
            raise self.refusal(value, name)

    def samples(self, rules: "Ruleset") -> list[Any]:
        low, high = map(exactly, self.span)
        step = exactly(self.step or 1)
        steps = int((high - low) / step)
        picks = dict.fromkeys(round(steps * index / (MOST_SAMPLES - 1)) for index in range(MOST_SAMPLES))
        return [self.convert(low + pick * step, "A sample", rules) for pick in picks]


@dataclass(frozen=True)
class Switch(Kind):
    @property
    def allowed(self) -> str:
        return "true or false"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> bool:
        # By way of its text, so that numpy's booleans and the command line's words both pass.
        answer = value if isinstance(value, bool) else _SWITCH_WORDS.get(str(value).strip().lower())
        if answer is None:
            raise self.refusal(value, name)
        return answer

    def samples(self, rules: "Ruleset") -> list[Any]:
        return [False, True]


@dataclass(frozen=True)
class Choice(Kind):
    """One of an enum's members or a Literal's values."""

    options: tuple[Any, ...]

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(str(plain(option)) for option in self.options)

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        if isinstance(value, (str, int, Enum, numbers.Number)) and not isinstance(value, bool):
            for option in self.options:
                if option == value:
                    return option
        if not isinstance(value, str):
            raise self.refusal(value, name)
        spellings = {str(plain(option)): option for option in self.options}
        return spellings[match(f"choice for {name}:", str(value), spellings)]

    def samples(self, rules: "Ruleset") -> list[Any]:
        return list(self.options)


@dataclass(frozen=True)
class Text(Kind):
    @property
    def allowed(self) -> str:
        return "text"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> str:
        if not isinstance(value, str):
            raise self.refusal(value, name)
        return value

    def samples(self, rules: "Ruleset") -> list[Any]:
        return [""]
