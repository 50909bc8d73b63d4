"""The things that lie on a battlefield. Their kinds are plain strings, which the games interpret."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.grids import Scale, turned
from workbench.battlefield.types import (
    Cells,
    Checked,
    Facing,
    Floats,
    Level,
    Name,
    Point,
    Size,
    Text,
    Trait,
    Traits,
)
from workbench.engine.errors import InputError
from workbench.engine.writing.lengths import millimetres

Symbol = Literal[
    "infantry",
    "engineer",
    "tank",
    "walker",
    "gun",
    "hover",
    "ogre",
    "truck",
    "aircraft",
    "building",
    "marker",
]


@dataclass(frozen=True)
class Area(Checked):
    """Terrain over a polygon, painted cells, or both. Later areas lie on top of earlier ones.

    `elevation` sets the level of the ground, and None leaves it as it is. `height` is that of what
    stands on the ground, in levels. An area with an empty kind changes only the elevation.
    """

    kind: Text
    polygon: tuple[Point, ...] = ()
    cells: Cells = frozenset()
    elevation: Level | None = None
    height: Level = 0.0
    name: Text = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.polygon and not self.cells:
            raise InputError(f"The area {self.name or self.kind!r} needs a polygon or cells.")
        if self.polygon:
            simple_polygon(self.polygon)


def simple_polygon(points: tuple[Point, ...]) -> shapely.Polygon:
    if len(points) < 3 or not (polygon := shapely.Polygon(points)).is_valid:
        raise InputError("A polygon needs three or more corners, and sides that do not cross.")
    return polygon


@dataclass(frozen=True)
class Feature(Checked):
    """A road, railway, stream, wall or ridge. One with a height stands in the way of sight."""

    kind: Name
    points: Annotated[tuple[Point, ...], Field(min_length=2)]
    height: Level = 0.0
    name: Text = ""


@dataclass(frozen=True)
class Base(Checked):
    """A model's base: round with this width, or a rectangle if it has a depth, front to back."""

    width: Size
    depth: Size | None = None


_USUAL_BASE = Base(millimetres(20))


@dataclass(frozen=True)
class Unit(Checked):
    """A counter or model. `kind` names its row in the game's tables; `level` is its height off the ground."""

    name: Name
    side: Name
    at: Point
    kind: Text = ""
    symbol: Symbol = "infantry"
    base: Base = _USUAL_BASE
    facing: Facing = 0.0
    level: Level = 0.0
    hidden: bool = False
    traits: Traits = ()

    def trait(self, name: str, default: Trait | None = None) -> Trait | None:
        return dict(self.traits).get(name, default)

    def core(self, scale: Scale) -> tuple[BaseGeometry, float]:
        """The base as all within a radius of a shape, which keeps a round one exact."""
        half_width = scale.to_units(self.base.width) / 2
        if self.base.depth is None:
            return shapely.Point(self.at), half_width
        half_sides = half_width, scale.to_units(self.base.depth) / 2
        corners = np.array([[-1.0, 1], [1, 1], [1, -1], [-1, -1]]) * half_sides
        return shapely.Polygon(turned(corners, self.facing) + self.at), 0.0

    def footprint(self, scale: Scale) -> BaseGeometry:
        """The base as a polygon."""
        core, radius = self.core(scale)
        return shapely.buffer(core, radius, quad_segs=16) if radius else core


@dataclass(frozen=True)
class Minefield(Checked):
    """Mined cells of one type. Fields of different types may share a cell."""

    kind: Name
    cells: Cells
    side: Text = ""
    options: Traits = ()
    hidden: bool = False

    def option(self, name: str, default: Trait | None = None) -> Trait | None:
        return dict(self.options).get(name, default)


@dataclass(frozen=True)
class Marker(Checked):
    """Smoke, light, a fire, a wreck or a fieldwork, over all within `radius` of a point."""

    kind: Name
    at: Point
    radius: Level
    side: Text = ""
    options: Traits = ()
    hidden: bool = False

    def covers(self, point: Point) -> bool:
        return math.dist(self.at, point) <= self.radius

    def chords(self, starts: Floats, ends: Floats) -> Floats:
        """How much of each line lies under it."""
        lines, to_centre = ends - starts, self.at - starts
        lengths = np.hypot(*lines.T)
        along = (to_centre * lines).sum(axis=1) / np.maximum(lengths, 1e-9)
        half = np.sqrt(np.maximum(self.radius**2 - (to_centre**2).sum(axis=1) + along**2, 0))
        chords: Floats = np.maximum(np.minimum(along + half, lengths) - np.maximum(along - half, 0), 0)
        return chords
