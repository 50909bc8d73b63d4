"""A house rule's outcome in the types of the rule that it replaces, which a notebook need not import."""

import contextlib
import dataclasses
import inspect
import reprlib
import typing
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal

from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import unknown
from workbench.engine.solving.tails import Unlisted
from workbench.engine.wording import fields_of, without_numpy
from workbench.engine.writing.kinds import Amount, Choice, as_fraction
from workbench.engine.writing.lengths import Length
from workbench.engine.writing.verdicts import Verdict

_IN_WORDS = {bool: "True or False", str: "text", NoneType: "None", Length: "a wb.Length"}


def conformed(value: Any, hint: Any, name: str) -> Any:
    """`value` as the type `hint`. `name` is how an error refers to it."""
    if type(value) is Unlisted:
        return value
    value, origin, arguments = without_numpy(value), typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, UnionType):
        return _one_of(value, arguments, name)
    if origin is Literal:
        return Choice(arguments).convert(value, name, None)
    if isinstance(origin, type) and issubclass(origin, tuple | frozenset) and not hasattr(origin, "_fields"):
        if not isinstance(value, tuple | list | set | frozenset):
            raise _refusal(value, "a tuple", name)
        is_fixed = origin is tuple and ... not in arguments
        if is_fixed and len(value) != len(arguments):
            raise _refusal(value, f"a tuple of {len(arguments)} values", name)
        hints = arguments if is_fixed else arguments[:1] * len(value)
        return origin(conformed(*pair, f"each of {name}") for pair in zip(value, hints, strict=True))
    holds = origin or hint
    return _as_class(value, holds, name) if isinstance(holds, type) and holds is not Any else value


def _as_class(value: Any, holds: type, name: str) -> Any:
    if issubclass(holds, Enum):
        if isinstance(value, Enum) and not isinstance(value, holds):
            value = value.value if isinstance(value.value, str) else value.name
        return Choice(tuple(holds)).convert(value, name, None)
    if holds in (int, float, Fraction):
        if isinstance(value, str) or not (isinstance(value, bool | float) or as_fraction(value) is not None):
            raise _refusal(value, Amount(holds).allowed, name)
        if holds is float or (holds is Fraction and type(value) is int):
            return value
        return Amount(holds).convert(int(value) if isinstance(value, bool) else value, name, None)
    if holds is Verdict and isinstance(value, bool):
        return Verdict(value, "a house rule says so.")
    if holds is not Length and (dataclasses.is_dataclass(holds) or hasattr(holds, "_fields")):
        return _as_record(value, holds, name)
    if not isinstance(value, holds):
        raise _refusal(value, _IN_WORDS.get(holds, f"a {holds.__name__}"), name)
    return value


def _one_of(value: Any, hints: tuple[Any, ...], name: str) -> Any:
    def is_its_type(hint: Any) -> bool:
        return type(value) is hint

    # Plain text comes last, since it would take an enum's spelling too.
    ordered = sorted(hints, key=lambda hint: (hint is str, hint is NoneType, not is_its_type(hint)))
    for hint in ordered:
        with contextlib.suppress(WorkbenchError):
            return conformed(value, hint, name)
    return conformed(value, ordered[0], name)


@cache
def _fields(record: type) -> tuple[dict[str, Any], list[str]]:
    """The type of each field, and the fields that have no default."""
    hints, listed = typing.get_type_hints(record), inspect.signature(record).parameters
    required = [name for name, each in listed.items() if each.default is each.empty]
    return {name: hints.get(name, Any) for name in listed}, required


def _as_record(value: Any, record: type, name: str) -> Any:
    hints, required = _fields(record)
    given = value if isinstance(value, Mapping) else fields_of(value)
    if not given and not isinstance(value, Mapping):
        raise _refusal(value, f"a dict with the keys {', '.join(hints)}", name)
    for field in given.keys() - hints.keys():
        raise unknown(f"field of {name}:", field, hints)
    if missing := [field for field in required if field not in given]:
        raise InputError(f"{name} lacks {', '.join(missing)}.")
    return record(**{field: conformed(each, hints[field], field) for field, each in given.items()})


def _refusal(value: object, wanted: str, name: str) -> InputError:
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")
