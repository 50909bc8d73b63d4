"""What may be put on a game's map: its kinds of unit, their traits, and its terrain."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from workbench.adapters.base import Adapter
from workbench.battlefield import Area, Battlefield, Feature, Point, Unit
from workbench.engine.names import folded
from workbench.engine.writing.kinds import Kind


class UnitTrait(NamedTuple):
    """What a trait may be, and what it is for one unit."""

    kind: Kind
    value: Any


class PiecesAdapter(Adapter, ABC):
    role = "pieces"

    # Lines that follow the sides of hexes, where others run from centre to centre.
    hexside_kinds: ClassVar[tuple[str, ...]] = ()
    # The usual heights of kinds that the game's own map lacks.
    other_heights: ClassVar[Mapping[str, float]] = {}

    @abstractmethod
    def battlefield(self) -> Battlefield:
        """The game's own map. A new map takes its scale and its usual heights from this one."""

    @abstractmethod
    def unit_kinds(self) -> tuple[str, ...]: ...

    @abstractmethod
    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        """A unit with the symbol and the base that suit it."""

    @abstractmethod
    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        """The traits that apply to this unit. It refuses a unit that the game cannot have."""

    @abstractmethod
    def terrain_kinds(self) -> tuple[str, ...]: ...

    @abstractmethod
    def terrain_named(self, kind: str) -> str:
        """The game's name for a kind, such as "woods" for "forest". It refuses one that it lacks."""

    @abstractmethod
    def line_kinds(self) -> tuple[str, ...]:
        """The kinds of road, stream and wall."""

    def usual_height(self, kind: str) -> float:
        field = self.battlefield()
        pieces: list[Area | Feature] = [*field.areas, *field.features]
        heights = (piece.height for piece in pieces if folded(piece.kind) == folded(kind))
        return min(heights, default=self.other_heights.get(folded(kind), 0.0))
