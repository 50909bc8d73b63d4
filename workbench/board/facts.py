"""What the map can say of a place, a unit, a line and a step. It measures, and decides nothing.

A rule names the facts that it wants as its inputs. Every public attribute and property here is one.
"""

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from workbench.board.effects import TraitValue
from workbench.engine import Length

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

    from workbench.battlefield import Marker, Point, SightLine, Unit
    from workbench.battlefield.types import Floats
    from workbench.board.scene import Scene
    from workbench.board.sweeps import Sweep

Figures = TypeVar("Figures", float, "Floats")


def tenths(lengths: Figures) -> Figures:
    """To a tenth, which is as fine as a tape reads."""
    return (lengths * 10 + 0.500001) // 1 / 10


def banded(distances: Figures) -> Figures:
    """With any part of a unit taken as a half, which no band of whole units can tell from the true figure."""
    return ((distances + 1e-6) // 1 - (1e-6 - distances) // 1) / 2


class Facts:
    """A subclass's annotated attributes are given by keyword. Its properties are measured when first read."""

    def __init__(self, scene: "Scene", /, **given: object) -> None:
        self.__dict__.update(given)
        self._scene = scene
        # What each of the rules' inputs has been given from these facts.
        self._read: dict[Callable[[Facts], Hashable], Hashable] = {}

    @property
    def ground_scale(self) -> Length | None:
        """The real ground that one unit of the map stands for."""
        return self._scene.field.scale.ground


class MarkerFacts(Facts):
    """Smoke, light, a fire, a wreck or a fieldwork. Its options are facts too."""

    kind: str
    side: str
    _marker: "Marker"

    def trait(self, name: str) -> TraitValue:
        return self._scene.pieces.marker_option(self._marker, name)


class PlaceFacts(Facts):
    _at: "Point"

    @cached_property
    def ground(self) -> str:
        """The row of the game's terrain."""
        return self._scene.pieces.terrain_named(self._scene.terrain_at(self._at).kind)

    @cached_property
    def elevation(self) -> float:
        """The level of the ground."""
        return self._scene.terrain_at(self._at).elevation

    @cached_property
    def height(self) -> float:
        """The height, in levels, of the woods or building here."""
        return self._scene.terrain_at(self._at).height

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """The kinds of road, bridge or stream that run through the cell."""
        return self._scene.lines_at(self._at)

    @cached_property
    def markers(self) -> tuple[MarkerFacts, ...]:
        """The markers that cover the place."""
        return self._scene.markers_at(self._at)


class UnitFacts(PlaceFacts):
    """A unit where it stands. Its traits are facts too."""

    name: str
    side: str
    kind: str
    facing: float
    level: float
    hidden: bool
    _unit: "Unit"
    _traits: dict[str, TraitValue]

    def trait(self, name: str) -> TraitValue:
        # Read one at a time, so that an answer rests only on the stand-ins that it uses.
        if name not in self._traits:
            self._traits[name] = self._scene.pieces.trait(self._unit, name)
        return self._traits[name]

    @cached_property
    def stack(self) -> tuple["UnitFacts", ...]:
        """It and its friends in the same cell."""
        return self._scene.stack_of(self)


class StretchFacts(Facts):
    """All of one kind of terrain on a line."""

    kind: str
    depth: float


class ScreenFacts(MarkerFacts):
    """A marker on a line, and how far the line runs through it."""

    depth: float
    covers_an_end: bool


class LineFacts(Facts):
    """The line from one unit to another. Distances are in the map's unit."""

    _start: UnitFacts
    _end: UnitFacts

    @cached_property
    def distance(self) -> float:
        return self._scene.distance(self._start._at, self._end._at)

    @cached_property
    def banded_distance(self) -> float:
        """The distance, with any part of a unit taken as a half. It shades a map faster."""
        return banded(self.distance)

    @cached_property
    def off_front(self) -> float:
        """The bearing, to either side."""
        return abs(self.bearing)

    @cached_property
    def bearing(self) -> float:
        """Degrees from the first unit's facing to the second; to its right is positive."""
        return self._scene.bearing(self._start, self._end)

    @cached_property
    def aspect(self) -> float:
        """Degrees from the second unit's facing to the first."""
        return self._scene.bearing(self._end, self._start)

    @cached_property
    def aspect_step(self) -> float:
        """The aspect to either side, taken up to the next 15 degrees, so that like shots are one question."""
        return -(round(-abs(self.aspect), 6) // 15) * 15 + 0.0

    @cached_property
    def rise(self) -> float:
        """How many levels higher the second unit is."""
        return self._end.elevation + self._end.level - self._start.elevation - self._start.level

    @cached_property
    def _line(self) -> "SightLine":
        return self._scene.sight_line(self._start, self._end)

    @cached_property
    def blocked(self) -> bool:
        """Whether higher ground, or something solid, is in the way."""
        return self._line.blocked

    @cached_property
    def crossed(self) -> tuple[StretchFacts, ...]:
        """Each kind of terrain that the line passes through, to a tenth of the map's unit."""
        return self._scene.stretches(self._line)

    @cached_property
    def walls(self) -> tuple[str, ...]:
        """The kind of each wall or hedge that the line meets."""
        return tuple(sorted(stretch.kind for stretch in self._line.stretches if not stretch.length))

    @cached_property
    def lining(self) -> tuple[str, ...]:
        """The kind of each wall or hedge that crosses the line just before the second unit."""
        counts = sorted(self._sweep.lining.items())
        return tuple(kind for kind, count in counts for _ in range(int(count[0])))

    @cached_property
    def _sweep(self) -> "Sweep":
        return self._scene.sweep(self._start, self._end)

    @cached_property
    def screens(self) -> tuple[ScreenFacts, ...]:
        """The markers that the line passes through."""
        return self._scene.screens(self._start._at, self._end._at)


class ActingFacts(Facts):
    """One unit, in one phase of the turn. Outside a playtest the phase is empty."""

    unit: UnitFacts
    phase: str
