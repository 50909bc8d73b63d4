"""Field types that are checked alike whether a value comes from Python or from a file."""

import dataclasses
import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    ValidationError,
)

from workbench.engine.errors import InputError, UnknownNameError
from workbench.engine.prose import fault_in_words
from workbench.engine.writing.lengths import Length

MOST_CELLS = 160_000
MOST_UNITS = 5_000
MOST_PIECES = 5_000
MOST_POINTS = 200_000
# Distances closer than this, in map units, are equal.
TOLERANCE = 1e-7

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def label(column: int, row: int) -> str:
    """A cell's name: column 3, row 5 is "0305", and column 3, row 105 is "003105"."""
    digits = 2 if column < 100 and row < 100 else 3
    return f"{column:0{digits}}{row:0{digits}}"


def column_and_row(cell: str) -> tuple[int, int]:
    if not isinstance(cell, str) or not re.fullmatch(r"[0-9]{4}|[0-9]{6}", cell):
        raise InputError(f"{cell!r} is not a cell. Write its column and row, such as '0305'.")
    return int(cell[: len(cell) // 2]), int(cell[len(cell) // 2 :])


def _size(value: object) -> Length:
    try:
        length = value if isinstance(value, Length) else Length.parse(str(value)[:80])
    except UnknownNameError as error:
        # Pydantic adds the place only to a ValueError.
        raise InputError(str(error)) from None
    if not 1e-3 <= length.millimetres <= 1e9:
        raise InputError("A size must be from 0.001 mm to 1000 km.")
    return length


def _written(length: Length) -> str:
    text = str(length)
    return text if Length.parse(text) == length else f"{length.to(length.unit)} {length.unit}"


Number = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]
Level = Annotated[float, Field(ge=0, le=1e4, allow_inf_nan=False)]
# Twice, since the remainder of a tiny negative angle rounds up to 360.
Facing = Annotated[Number, AfterValidator(lambda degrees: degrees % 360 % 360)]
Text = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Size = Annotated[Length, PlainValidator(_size), PlainSerializer(_written)]
Point = tuple[Number, Number]
Cell = str
Cells = Annotated[
    frozenset[Cell],
    BeforeValidator(lambda cells: cells.split() if isinstance(cells, str) else cells),
    PlainSerializer(lambda cells: " ".join(sorted(cells))),
]
Trait = bool | int | Number | Text
Traits = Annotated[
    tuple[tuple[Name, Trait], ...],
    BeforeValidator(lambda traits: tuple(traits.items()) if isinstance(traits, Mapping) else traits),
    AfterValidator(lambda traits: tuple(sorted(dict(traits).items()))),
    PlainSerializer(lambda traits: dict(traits)),
]


def explained(error: ValidationError, *within: str) -> str:
    """The first fault, after its place in a file: "units[3].facing: It must be a finite number."."""
    fault = error.errors(include_url=False, include_input=False)[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in (*within, *fault["loc"]))
    place = "".join(steps).lstrip(".")
    return " ".join(f"{place}{': ' if place else ''}{fault_in_words(fault['msg'])}.".split())


@cache
def _adapters(owner: Any) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(owner, include_extras=True)
    return {field.name: TypeAdapter(hints[field.name]) for field in dataclasses.fields(owner)}


class Checked:
    """Base of frozen dataclasses that check their fields, and freeze any lists they were given."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")

    def __post_init__(self) -> None:
        owner: type = type(self)
        for name, adapter in _adapters(owner).items():
            try:
                object.__setattr__(self, name, adapter.validate_python(getattr(self, name)))
            except ValidationError as error:
                what = f"The {owner.__name__.lower()}'s {name}"
                reason, count = re.subn("^It ", f"{what} ", fault_in_words(error.errors()[0]["msg"]))
                raise InputError(f"{reason}." if count else f"{what}: {reason}.") from None
