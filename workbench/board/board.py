"""A game's declaration of what is on its maps, and of the rule that decides each role."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from workbench.board.facts import UnitFacts
from workbench.board.roles.blast import Blast
from workbench.board.roles.fire import Fire
from workbench.board.roles.mines import Mines
from workbench.board.roles.move import Move
from workbench.board.roles.role import Declaration, Role
from workbench.board.roles.sight import Sight
from workbench.board.roles.tactics import Tactics
from workbench.board.roles.turn import Turn
from workbench.board.traits import NoTraits
from workbench.engine import Length, Row, Rule, Ruleset, Verdict, millimetres
from workbench.engine.ruleset.tables import TableSpec

if TYPE_CHECKING:
    from workbench.battlefield import Symbol


class Counter(NamedTuple):
    """How a kind of unit is drawn, and its base: round, or a rectangle if it has a depth."""

    symbol: "Symbol" = "tank"
    width: Length = millimetres(20)
    depth: Length | None = None


def counter_from_columns(rules: Ruleset, kind: Row) -> Counter:
    """From the columns `symbol`, `base_width` and `base_depth` (in millimetres), where a table has them."""
    symbol, width, depth = (kind.cells.get(column) for column in ("symbol", "base_width", "base_depth"))
    return Counter(symbol or "tank", millimetres(width or 20), millimetres(depth) if depth else None)


@dataclass(frozen=True)
class MarkerKind(Declaration):
    """A piece that a user may put on the map. `radius` is its usual one, in the map's unit.

    `options` is a frozen record like a unit's traits.
    """

    name: str
    look: Literal["smoke", "light", "fire", "fieldwork", "wreck", "obstacle", "gas"]
    radius: float = 0.5
    options: type = NoTraits


@dataclass(frozen=True, kw_only=True, eq=False)
class Board(Role):
    """Stands as `BOARD` in a game's `board.py`.

    `map` is a map file beside the game's tables. A unit's kind is a row of `units`, and an area's a row of
    `terrain`, or one of `other_terrain_names`. `lines` are the kinds of road, stream and wall.
    `heights` are the usual ones of kinds that the map lacks. `traits` is a frozen record of what a unit may
    have or be, and `may_stand` refuses a unit that the game cannot have. Each of `measures` is a fact of the
    game's own: a function that is named for the fact, and whose annotation names the facts that it extends.
    """

    map: str
    units: TableSpec | tuple[TableSpec, ...]
    terrain: TableSpec
    traits: type = NoTraits
    counter: Callable[[Ruleset, Row], Counter] = counter_from_columns
    kind_of_symbol: Mapping[str, str] = field(default_factory=dict)
    other_terrain_names: Mapping[str, str] = field(default_factory=dict)
    is_area: Callable[[Row], bool] = lambda terrain: True
    heights: Mapping[str, float] = field(default_factory=dict)
    lines: tuple[str, ...] = ()
    hexside_lines: tuple[str, ...] = ()
    markers: tuple[MarkerKind, ...] = ()
    measures: tuple[Callable[[Any], Hashable], ...] = ()
    may_stand: Annotated[Rule[..., Verdict] | None, UnitFacts] = None

    move: Move | None = None
    sight: Sight | None = None
    fire: Fire | None = None
    blast: Blast | None = None
    mines: Mines | None = None
    turn: Turn = field(default_factory=Turn)
    tactics: Tactics | None = None

    def unit_tables(self) -> Iterator[TableSpec]:
        yield from self.units if isinstance(self.units, tuple) else (self.units,)
