"""The mines role: where mines, wire and other obstacles may lie, their cost, and getting through them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Protocol

from workbench.board.effects import UNHARMED, Effect, TraitValue
from workbench.board.facts import Facts, MarkerFacts, PlaceFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.board.roles.sight import LookFacts
from workbench.board.traits import NoTraits, declared_traits
from workbench.engine import Length, Row, Rule, Verdict
from workbench.engine.ruleset.tables import TableSpec
from workbench.engine.wording import counted, describe
from workbench.engine.writing.kinds import plain

if TYPE_CHECKING:
    from workbench.battlefield import Minefield, Point
    from workbench.board.mine_sites import Site
    from workbench.board.scene import Scene


class SiteFinder(Protocol):
    def __call__(self, scene: "Scene", /) -> Iterable["Site"]: ...


Options = tuple[tuple[str, TraitValue], ...]


class MineFacts(Facts):
    """One kind of mine or obstacle, whose options are facts too. `friendly` is to the unit in question."""

    kind: str
    hidden: bool
    friendly: bool
    _mines: "Minefield"
    _options: type

    def trait(self, name: str) -> TraitValue:
        parameter = declared_traits(self._options)[name].parameter
        given = dict(self._mines.options).get(name, parameter.default)
        where = f"The option {name!r} of the {describe(self.kind)}"
        value: TraitValue = plain(parameter.kind.read(given, where, self._scene.rules))
        return value


class SiteFacts(PlaceFacts):
    """A mined place that a route enters, or in which it `starts`. Entered again, it has the same `number`.

    `wrecks` are the units that are part of the obstacle.
    """

    number: int
    starts: bool
    mines: tuple[MineFacts, ...]
    wrecks: tuple[UnitFacts, ...]
    _step: tuple["Point", "Point"]

    @property
    def along(self) -> tuple[str, ...]:
        """The kinds of line, such as a road, by which it is entered."""
        return self._lines[0]

    @property
    def across(self) -> tuple[str, ...]:
        """The kinds of line that are cut on the way in."""
        return self._lines[1]

    @cached_property
    def _lines(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        from workbench.board.steps import sorts_along  # It loads numpy, which rules must not.

        (sort,) = sorts_along(self._scene, list(self._step))
        return sort.along, sort.across


class RouteFacts(Facts):
    """A unit, and the mined `sites` on its route, in order. `way` names the breach that is tried."""

    unit: UnitFacts
    sites: tuple[SiteFacts, ...]
    way: str

    @property
    def entries(self) -> int:
        """How many times it enters a mined place."""
        return sum(not site.starts for site in self.sites)

    @property
    def friends(self) -> tuple[UnitFacts, ...]:
        """All the units of its side, itself included."""
        return tuple(unit for unit in self._scene.units if unit.side == self.unit.side)


class LayingFacts(Facts):
    """A piece that is about to be laid on some `cells`. `overlaps` is true if another lies in any."""

    piece: MineFacts
    cells: tuple[PlaceFacts, ...]
    overlaps: bool


class BillFacts(Facts):
    """All of a side's pieces that are alike: how many, and the cells that they cover."""

    piece: MineFacts
    pieces: int
    area: int

    @property
    def cell_size(self) -> float:
        return self._scene.field.grid.spacing


class ObstacleFacts(Facts):
    """One of a side's markers that is an obstacle, and the cells that it covers."""

    marker: MarkerFacts
    area: int


class SpottingFacts(PlaceFacts):
    """Another side's piece, and the line to it from each unit of the side that is looking."""

    piece: MineFacts
    _units: tuple[UnitFacts, ...]

    @cached_property
    def spotters(self) -> tuple[LookFacts, ...]:
        scene = self._scene
        ends = [(unit, scene.unit(replace(unit._unit, at=self._at, level=0))) for unit in self._units]
        return tuple(scene.line(LookFacts, unit, end, observer=unit, target=end) for unit, end in ends)


class WorkFacts(Facts):
    """A unit at work on a `site` for its `turn`th turn. A search covers `searched` cells."""

    unit: UnitFacts
    site: SiteFacts
    turn: int
    searched: int


class EnteredFacts(Facts):
    """A unit that has just entered a site, and whether that harmed or stopped it."""

    unit: UnitFacts
    site: SiteFacts
    harmed: bool


@dataclass(frozen=True)
class Piece:
    """What is laid. With a `size`, across and down, it covers that many whole cells and not just one."""

    kind: str
    hidden: bool = True
    options: Options = ()
    size: tuple[Length, Length] | None = None

    def __str__(self) -> str:
        options = [name if value is True else describe(value) for name, value in self.options if value]
        return ", ".join([self.kind, *options, *["hidden"][: self.hidden]]).replace("_", " ")


@dataclass(frozen=True)
class Purchase:
    """One line of a bill. A figure is None where the game has none; `laying` is the time, in words."""

    name: str
    cost: int | Fraction | None = None
    turns: int | Fraction | None = None
    laying: str = ""

    def __str__(self) -> str:
        cost = "" if self.cost is None else f"costs {describe(self.cost)}"
        return "; ".join(filter(None, [self.name, cost, self.laying]))


@dataclass(frozen=True)
class Crossing:
    """How a route ends. A unit is `stopped` among the mines, or `barred` and left short of an obstacle.

    `lost` counts what it lost on the way, such as treads, and `of` names one of those.
    A unit that `halts` has got through, but that ends its move.
    """

    effect: Effect = UNHARMED
    stopped: bool = False
    barred: bool = False
    lost: int = 0
    of: str = ""
    halts: bool = False

    def __str__(self) -> str:
        return f"{self.effect} ({counted(self.lost, self.of)})" if self.lost else str(self.effect)


@dataclass(frozen=True)
class Remains:
    """What becomes of one kind of mine in a site: it is `gone` or `found`, or it changes."""

    gone: bool = False
    found: bool = False
    options: Options = ()
    kind: str = ""

    def __str__(self) -> str:
        changes = [self.kind.replace("_", " ")] if self.kind else []
        changes += [f"{name.replace('_', ' ')} {describe(value)}" for name, value in self.options]
        return "gone" if self.gone else ", ".join(["found"][: self.found] + changes) or "unchanged"


@dataclass(frozen=True)
class Clearance:
    """A turn of clearing: its effect on the worker, and the `remains` of each of the site's mines in order.

    It is `done` when no more work is needed, and `wrecks_gone` of the site's wrecks have been removed.
    `obstacle` is what remains of the first marker there that is one.
    That opens one cell, or the `whole` site.
    """

    done: bool = False
    remains: tuple[Remains, ...] = ()
    effect: Effect = UNHARMED
    wrecks_gone: int = 0
    obstacle: Remains | None = None
    whole: bool = False

    def __str__(self) -> str:
        return f"{'cleared' if self.done else 'not yet cleared'}; {self.effect}"


@dataclass(frozen=True)
class Breach(Role):
    """Ways of dealing with the mines on a route. A name is an order that can follow "to": "clear a lane".

    The ways are `names`, or those that the rule `named_by` gives. `crossing` refuses a way that is closed,
    and the mean of what `time` gives is the clearing time, `counted_in` turns.
    """

    names: tuple[str, ...]
    crossing: Annotated[AnyRule, RouteFacts]
    time: Annotated[AnyRule | None, RouteFacts] = None
    counted_in: str = "turn"
    named_by: Annotated[Rule[..., tuple[str, ...]] | None, RouteFacts] = None


@dataclass(frozen=True, kw_only=True)
class Mines(Role):
    """`crossing` takes a unit along a route. It gives a `Crossing`, an `Effect` or a simple game's outcome.

    The map may hold `kinds`, named or the rows of a table, with `options` like a unit's traits. Each mined
    cell is a site, or a counter with a `reach`; or else pieces are laid, met and lifted whole; or `sites`
    measures them. `piece` says what a tap lays, `cost` prices it in `currency`, and `seen` is what another
    side makes of it, if anything, from its units that are no further off than `seen_within`.
    `opening` is a map file with the units, mines and inputs to start from.
    A control may be `only_for_units` or `only_for_kinds` of piece. `obstacles` are the kinds of marker that
    the move role crosses, and that are priced and cleared along with mines that go by the cell.

    In a playtest, `entered` follows each entry, and `lay`, `search` and `clear` are each a turn's work.
    """

    piece: Annotated[Rule[..., Piece] | None, Facts] = None
    crossing: Annotated[AnyRule, RouteFacts]
    breaches: tuple[Breach, ...] = ()
    may_lay: Annotated[Rule[..., Verdict] | None, LayingFacts] = None
    cost: Annotated[AnyRule | None, BillFacts] = None
    obstacle_cost: Annotated[Rule[..., Purchase] | None, ObstacleFacts] = None
    seen_within: Annotated[Rule[..., Length] | None, SpottingFacts] = None
    seen: Annotated[Rule[..., Piece | None] | None, SpottingFacts] = None

    kinds: tuple[str | TableSpec, ...] = ("mine",)
    other_kind_names: Mapping[str, str] = field(default_factory=dict)
    options: type = NoTraits
    obstacles: tuple[str, ...] = ()
    reach: Annotated[Rule[..., Length] | None, Facts] = None
    in_pieces: bool = False
    sites: SiteFinder | None = None
    currency: tuple[str, str] = ("mine", "mines")
    opening: str = ""
    only_for_units: Mapping[str, Callable[[Row], object]] = field(default_factory=dict)
    only_for_kinds: Mapping[str, Callable[[str], object]] = field(default_factory=dict)

    entered: Annotated[Rule[..., tuple[Remains, ...]] | None, EnteredFacts] = None
    lay: Annotated[Rule[..., Piece | None] | None, WorkFacts] = None
    search: Annotated[Rule[..., bool] | None, WorkFacts] = None
    clear: Annotated[Rule[..., Clearance] | None, WorkFacts] = None
