"""Reading a rule's inputs, with their ranges and choices, from its annotations."""

import dataclasses
import inspect
import numbers
import typing
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from fractions import Fraction
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal

from workbench.engine.errors import InputError, RuleError
from workbench.engine.names import in_words
from workbench.engine.ruleset.tables import Row, TableSpec
from workbench.engine.writing.compound_kinds import REQUIRED, Many, Maybe, Parameter, Record, RowOf
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch, Text
from workbench.engine.writing.lengths import Length

RESERVED_NAMES = ("seed", "dice", "executor")


@dataclass(frozen=True)
class Input:
    """Describes an input, as in `Annotated[int, Input("Engineer squads", 0, 15)]`.

    Values outside `low` and `high` are refused; on a tuple they limit its length. `usual` is the narrower
    range that sliders and comparisons cover. A `Row` names its `table` (or several), and a `Length` its
    `unit`. A panel puts inputs of one `group` under that heading.
    """

    label: str | None = None
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    usual: tuple[float, float] | None = None
    step: float | None = None
    unit: str | None = None
    table: TableSpec | str | tuple[TableSpec | str, ...] | None = None
    help: str | None = None
    group: str | None = None

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.low, self.high) if limit is not None]
        are_numbers = all(isinstance(limit, numbers.Real) for limit in limits)
        if not isinstance(self.label, str | None) or not are_numbers or limits != sorted(limits):
            raise RuleError(
                "Input takes a label, the lowest value and the highest, as in Input('Guns', 1, 12), "
                f"not {self.label!r}, {self.low!r}, {self.high!r}."
            )


def inputs_of(function: Callable[..., Any], owner: str) -> dict[str, Parameter]:
    """The parameters that follow `play`."""
    signature = list(inspect.signature(function).parameters.values())
    if not signature or signature[0].name != "play":
        raise RuleError(f"The first parameter of {owner} must be `play`, as in def {owner}(play, ...).")
    for parameter in signature[1:]:
        if parameter.name in RESERVED_NAMES:
            raise RuleError(f"{owner} cannot have an input called {parameter.name!r}: the name is reserved.")
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise RuleError(f"{owner} must name each of its inputs; for a list of values, use a tuple.")
    return _parameters(function, signature[1:])


def fields_of_record(record: type) -> dict[str, Parameter]:
    """The fields of a frozen dataclass or a named tuple, as inputs."""
    return _parameters(record, list(inspect.signature(record).parameters.values()))


def _parameters(owner: Any, signature: list[inspect.Parameter]) -> dict[str, Parameter]:
    hints = _hints(owner, [each.name for each in signature])
    parameters = {}
    for each in signature:
        default = REQUIRED if each.default is each.empty else each.default
        hint, described = _unwrapped(hints.get(each.name) or _hint_from(default), Input())
        kind = _kind(hint, described, f"The input {each.name!r} of {owner.__name__}")
        if each.name not in hints and isinstance(kind, Amount) and kind.holds is int:
            kind = _Assumed()
        if default is None and not isinstance(kind, Maybe):
            kind = Maybe(kind)
        label = described.label or in_words(each.name)
        parameters[each.name] = Parameter(
            each.name, kind, label, described.help or "", default, described.group or ""
        )
    return parameters


class _Assumed(Amount):
    """A whole number for want of an annotation, which its error points out."""

    def refusal(self, value: object, name: str) -> InputError:
        return InputError(
            f"{super().refusal(value, name)} For another type, annotate it in the rule, "
            f"as in {name}: {type(value).__name__ if isinstance(value, bool | str) else 'float'}."
        )


def _hints(owner: Any, names: list[str]) -> dict[str, Any]:
    """The annotations of these inputs. Those of `play` and of the outcome need not resolve."""
    try:
        if isinstance(owner, type):
            return typing.get_type_hints(owner, include_extras=True)
        function = inspect.unwrap(owner)
        written = {name: hint for name, hint in function.__annotations__.items() if name in names}
        holder = SimpleNamespace(__annotations__=written)
        return typing.get_type_hints(holder, function.__globals__, include_extras=True)
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        raise RuleError(
            f"Cannot read the annotations of {owner.__name__}: {error}. "
            "Each must be a type that is defined or imported above it, outside any function."
        ) from None


def _hint_from(default: object) -> Any:
    """An input without an annotation is like its default, or else a whole number."""
    if default is REQUIRED:
        return int
    if default is None:
        return int | None
    if isinstance(default, tuple) and not hasattr(default, "_fields"):
        return tuple.__class_getitem__((_hint_from(default[0] if default else REQUIRED), ...))
    if isinstance(default, Length):
        return Annotated[Length, Input(unit=default.unit)]
    if isinstance(default, numbers.Real) and not isinstance(default, bool | Enum | Fraction):
        return int if isinstance(default, numbers.Integral) else float
    return type(default)


def _unwrapped(hint: Any, outer: Input) -> tuple[Any, Input]:
    """The bare type, and its descriptions merged: an outer one overrides an inner one."""
    marks = [outer]
    if typing.get_origin(hint) is Annotated:
        hint, *extras = typing.get_args(hint)
        marks = [*(extra for extra in extras if isinstance(extra, Input)), outer]
    if typing.get_origin(hint) in (typing.Union, UnionType):
        marks = [*(_unwrapped(member, Input())[1] for member in typing.get_args(hint)), *marks]
    stated = {name: value for mark in marks for name, value in vars(mark).items() if value is not None}
    return hint, Input(**stated)


def _kind(hint: Any, outer: Input, where: str) -> Kind:
    hint, about = _unwrapped(hint, outer)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        if len(members) > 1 and not set(members) <= {int, float, Fraction}:
            raise RuleError(f"{where} may have only one type, or that type or None.")
        kind = _kind(members[0] if len(members) == 1 else Fraction, about, where)
        return Maybe(kind) if NoneType in arguments else kind
    if origin is Literal:
        return Choice(arguments)
    if origin is tuple and arguments[1:] == (...,):
        most = None if about.high is None else int(about.high)
        return Many(_kind(arguments[0], Input(), where), int(about.low or 0), most)
    if origin is tuple and len(set(arguments)) == 1:
        return Many(_kind(arguments[0], Input(), where), len(arguments), len(arguments))
    if origin is None and isinstance(hint, type) and (of_class := _kind_of_class(hint, about, where)):
        return of_class
    raise RuleError(
        f"{where} must be a number, length, bool, enum, row, tuple[X, ...] or frozen record, "
        f"so that the rule cannot change it; {getattr(hint, '__name__', hint)} is none of these."
    )


def _kind_of_class(hint: type, about: Input, where: str) -> Kind | None:
    if hint is bool:
        return Switch()
    if hint is str:
        return Text()
    if hint is Length and not about.unit:
        raise RuleError(f"{where} needs a unit, as in Annotated[Length, Input(unit='in')].")
    if hint in (int, float, Fraction, Length):
        return Amount(hint, about.low, about.high, about.usual, about.step, about.unit or "")
    if issubclass(hint, Enum):
        return Choice(tuple(hint))
    if hint is Row:
        if about.table is None:
            raise RuleError(f"{where} needs a table, as in Annotated[Row, Input(table='unit_stats')].")
        tables = about.table if isinstance(about.table, tuple) else (about.table,)
        return RowOf(tuple(each if isinstance(each, str) else each.name for each in tables))
    frozen = dataclasses.is_dataclass(hint) and vars(hint)["__dataclass_params__"].frozen
    if frozen or hasattr(hint, "_fields"):
        return Record(hint, fields_of_record(hint))
    return None
