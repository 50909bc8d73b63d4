"""How a game offers sight, spotting and searching to a panel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from workbench.adapters.base import Adapter
from workbench.battlefield import Battlefield, Cell, SightLine, Stretch, Unit
from workbench.battlefield.checked import Floats
from workbench.engine.traces import Roll
from workbench.engine.wording import Chance

Options = TypeVar("Options")

TURNS_SHOWN = 6


@dataclass(frozen=True)
class Sum:
    """Named terms and their total."""

    label: str
    terms: tuple[tuple[str, Any], ...]
    total: Any


def sums_in(roll: Roll[Any]) -> tuple[Sum, ...]:
    """The sums in a rule's own working, so that a panel shows those of a house rule too."""
    return tuple(Sum(step.label, step.terms, step.value) for step in roll.steps if step.kind == "sum")


@dataclass(frozen=True)
class Check:
    """One means of finding something, such as eyes or sensors. `reason` is the deciding comparison."""

    means: str
    chance: Chance
    reason: str
    sums: tuple[Sum, ...] = ()


@dataclass(frozen=True)
class Look:
    """One unit's attempt to find another, or to search some cells.

    `chance` is for this turn, by any of the checks. Where dice decide, `by_turn` holds the chance of success
    by the end of each turn. `cover` and `blocker` are the parts of `line` that hindered or stopped it.
    """

    observer: str
    target: str
    chance: Chance
    reason: str
    checks: tuple[Check, ...] = ()
    by_turn: tuple[Chance, ...] = ()
    distance: float | None = None
    line: SightLine | None = None
    cover: tuple[Stretch, ...] = ()
    blocker: Stretch | None = None


def tried_each_turn(chance: Chance) -> tuple[Chance, ...]:
    """`by_turn` for an attempt that is made afresh each turn."""
    return tuple(1 - (1 - chance) ** turn for turn in range(1, TURNS_SHOWN + 1))


@dataclass(frozen=True)
class Opening:
    """A worked situation: who looks, and at which unit or cells."""

    battlefield: Battlefield
    observer: str
    target: str = ""
    cells: tuple[Cell, ...] = ()


class DetectionAdapter(Adapter, ABC, Generic[Options]):
    """A game is either a `SightAdapter`, where units look for units, or a `SearchAdapter`.

    `options` is a frozen dataclass whose fields are the panel's controls for the whole battlefield, such as
    night. `unit_options` is another, whose fields are what a player may set on the units concerned: a trait,
    such as how far one moved, or its `facing` or `level`. An attempt that the rules forbid raises an error.
    """

    role = "detection"
    options: type[Options]
    unit_options: ClassVar[type]

    @abstractmethod
    def opening(self) -> Opening: ...

    @abstractmethod
    def traits(self, unit: Unit) -> Mapping[str, Any]:
        """The value of each of the `unit_options` that applies to this unit."""

    def observers(self, field: Battlefield) -> Iterable[Unit]:
        """The units that may look."""
        return field.units


class SightAdapter(DetectionAdapter[Options]):
    @abstractmethod
    def look(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Look:
        """One way only; the panel asks both."""

    @abstractmethod
    def seen_from(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Floats:
        """For each cell, the chance of finding the target if the observer stood there, turned towards it."""

    @abstractmethod
    def seen_in(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Floats:
        """For each cell, the observer's chance of finding the target if that stood there."""


class SearchAdapter(DetectionAdapter[Options]):
    """`sought` and `cell_words` complete "finds ... in 3 ...", the latter in the singular and the plural."""

    sought: ClassVar[str]
    cell_words: ClassVar[tuple[str, str]] = ("hex", "hexes")

    @abstractmethod
    def searchable(self, field: Battlefield, observer: Unit) -> tuple[Cell, ...]:
        """The cells that this unit may search."""

    @abstractmethod
    def search(self, field: Battlefield, observer: Unit, cells: tuple[Cell, ...], options: Options) -> Look:
        """A search of one or more of those cells for what is `sought`."""
