"""How a game offers sight, spotting and searching to a panel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from workbench.adapters.base import Adapter
from workbench.adapters.sweeps import Answers, Sweep
from workbench.battlefield import Battlefield, Cell, Graze, Point, SightLine, Stretch, Unit
from workbench.battlefield.types import Floats
from workbench.engine import Input, Ruleset
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import Chance
from workbench.engine.writing.inputs import fields_of_record

Options = TypeVar("Options")

TURNS_SHOWN = 6
_FIELDS_OF_A_UNIT = ("facing", "level", "hidden")


@dataclass(frozen=True)
class SightOptions:
    """The control that every game of sight has. A game's own options extend it."""

    graze: Annotated[
        Graze,
        Input("Along an edge", group="More", help="The side that counts along a hexside or at a corner."),
    ] = Graze.CLEARER_SIDE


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
class Ladder:
    """A scale that modifiers move along, and the places on it where they start and end."""

    label: str
    rungs: tuple[str, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Check:
    """One means of finding something, such as eyes or sensors. `reason` is the deciding comparison."""

    means: str
    chance: Chance
    reason: str
    sums: tuple[Sum, ...] = ()
    ladder: Ladder | None = None


@dataclass(frozen=True)
class Look:
    """One unit's attempt to find another, or to search some cells.

    `chance` is for this turn, by any of the checks. Where dice decide, `by_turn` holds the chance of success
    by the end of each turn. `cover` and `blocker` are the parts of `line` that hindered or stopped it.
    `remark` is a few words for the answer's sentence, such as the target's cover.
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
    remark: str = ""


def tried_each_turn(chance: Chance) -> tuple[Chance, ...]:
    """`by_turn` for an attempt that is made afresh each turn."""
    return tuple(1 - (1 - chance) ** turn for turn in range(1, TURNS_SHOWN + 1))


@dataclass(frozen=True)
class Stop:
    """A place on a route. It has an `alarm` if something may be found from there, at `towards`."""

    at: Point
    label: str
    alarm: bool = False
    towards: Point | None = None


@dataclass(frozen=True)
class Advance:
    """What a move along a route finds. `rows` is a table of it, in which a Fraction is a chance."""

    sentence: str
    path: tuple[Point, ...]
    stops: tuple[Stop, ...]
    rows: tuple[Mapping[str, Any], ...]
    note: str = ""


@dataclass(frozen=True)
class Opening:
    """A worked situation: who looks, at which unit or cells, and the waypoints of any route."""

    battlefield: Battlefield
    observer: str
    target: str = ""
    cells: tuple[Cell, ...] = ()
    route: tuple[Cell, ...] = ()


class DetectionAdapter(Adapter, ABC, Generic[Options]):
    """A game is either a `SightAdapter`, where units look for units, or a `SearchAdapter`.

    `options` is a frozen dataclass whose fields are the panel's controls for the whole battlefield, such as
    night. `unit_options` is another, whose fields are what a player may set on the units concerned: a trait,
    such as how far one moved, or its `facing` or `level`. An attempt that the rules forbid raises an error.
    """

    role = "detection"
    options: type[Options]
    unit_options: ClassVar[type]

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.answers = Answers()
        self.unit_parameters = fields_of_record(self.unit_options)

    @abstractmethod
    def opening(self) -> Opening: ...

    @abstractmethod
    def traits(self, unit: Unit) -> Mapping[str, Any]:
        """The value of each of the `unit_options` that applies to this unit."""

    def given(self, unit: Unit, name: str, default: object = None) -> Any:
        """A unit's trait, checked against the one of the `unit_options` that has its name."""
        option = self.unit_parameters[name]
        value: object = unit.trait(name)
        if value is None:
            value = option.default if default is None else default
        return option.kind.read(value, f"The trait {name!r} of {unit.name}", self.rules)

    def with_trait(self, field: Battlefield, unit: Unit, name: str, value: Any) -> Battlefield:
        """The battlefield with one of the `unit_options` set on a unit."""
        if name in _FIELDS_OF_A_UNIT:
            return field.change_unit(unit.name, **{name: value})
        return field.change_unit(unit.name, traits=tuple((dict(unit.traits) | {name: value}).items()))

    def observers(self, field: Battlefield) -> Iterable[Unit]:
        """The units that may look."""
        return field.units


class SightAdapter(DetectionAdapter[Options]):
    @abstractmethod
    def look(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Look:
        """One way only; the panel asks both."""

    @abstractmethod
    def chances(self, sweep: Sweep, options: Options) -> Floats:
        """The observer's chance along each line. One tried in every cell is turned towards the target."""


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


class RouteAdapter(DetectionAdapter[Options]):
    """Mixed in by a game that also has a rule for what is found on the move.

    `questions` names the game's usual question and then this one; `alarm` is the legend for such a `Stop`.
    """

    questions: ClassVar[tuple[str, str]]
    alarm: ClassVar[str]

    def leader(self, field: Battlefield, observer: Unit) -> Unit:
        """The unit that should take the route when the user turns to this question."""
        return observer

    @abstractmethod
    def advance(
        self, field: Battlefield, leader: Unit, target: Unit | None, route: tuple[Cell, ...], options: Options
    ) -> Advance:
        """A move from where the leader stands, through one or more waypoints."""
