"""Blast and fire templates, and which bases they cover."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.checked import TOLERANCE, Cell, Checked, Facing, Floats, Mask, Point
from workbench.battlefield.grids import Grid, Scale, turned
from workbench.battlefield.ground import edges_of, polygons_of
from workbench.battlefield.model import Battlefield
from workbench.battlefield.pieces import Unit, simple_polygon
from workbench.engine.errors import InputError
from workbench.engine.names import match

_ORIGIN = (0.0, 0.0)


class Coverage(StrEnum):
    """How much of a base must be under a template. The template's edge counts as under it."""

    TOUCH = "touch"
    CENTRE = "centre"
    HALF = "half"
    WHOLE = "whole"


@dataclass(frozen=True)
class _Pose(Checked):
    at: Point
    facing: Facing


@dataclass(frozen=True)
class Template:
    """A shape in map units, put down `at` a point and turned about it. Make one with a class method.

    `pattern` is drawn as (to the right, ahead). Circles and rings also keep their radii, and are
    measured by those and not by the polygon.
    """

    pattern: BaseGeometry
    at: Point = _ORIGIN
    facing: float = 0.0
    radii: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "at", _Pose(self.at, self.facing).at)

    @classmethod
    def circle(cls, radius: float, at: Point = _ORIGIN) -> "Template":
        return cls.ring(0, radius, at)

    @classmethod
    def ring(cls, inner: float, outer: float, at: Point = _ORIGIN) -> "Template":
        if not 0 <= inner < outer <= 1e6:
            raise InputError(f"A template's radius must be above {max(inner, 0):g}, not {outer:g}.")
        hole, disc = shapely.buffer(shapely.Point(_ORIGIN), [inner, outer], quad_segs=64)
        return cls(disc - hole, at, radii=(inner, outer))

    @classmethod
    def polygon(cls, points: Iterable[Point], at: Point = _ORIGIN, facing: float = 0.0) -> "Template":
        return cls(simple_polygon(tuple(points)), at, facing)

    @classmethod
    def trapezoid(
        cls, near_width: float, far_width: float, length: float, at: Point = _ORIGIN, facing: float = 0.0
    ) -> "Template":
        """A template that reaches ahead from the middle of its near side."""
        near, far = near_width / 2, far_width / 2
        return cls.polygon([(-near, 0), (near, 0), (far, length), (-far, length)], at, facing)

    @classmethod
    def of_cells(cls, grid: Grid, cells: Iterable[Cell], at: Point) -> "Template":
        """Whole cells, such as `grid.within(at, 1)` for a hex and its neighbours."""
        return cls(_pattern_of(grid.region(cells), at, 0), at)

    def moved(self, to: Point) -> "Template":
        return replace(self, at=to)

    def turned(self, facing: float) -> "Template":
        return replace(self, facing=facing)

    @cached_property
    def shape(self) -> BaseGeometry:
        """Where it lies on the map."""
        return shapely.transform(self.pattern, lambda points: turned(points, self.facing) + self.at)

    def cells(self, grid: Grid) -> tuple[Cell, ...]:
        """The cells whose centres it covers."""
        under = self._reaches(np.asarray(shapely.points(grid.centres)), 0)
        return tuple(grid.cells[index] for index in np.flatnonzero(under))

    def covered(self, field: Battlefield, by: Coverage | str = Coverage.TOUCH) -> tuple[Unit, ...]:
        under = self.coverage(field, [self.at], by)[0]
        return tuple(field.units[index] for index in np.flatnonzero(under))

    def coverage(
        self, field: Battlefield, positions: Floats | Sequence[Point], by: Coverage | str = Coverage.TOUCH
    ) -> Mask:
        """Who would be covered with the template at each position: a row a position, a column a unit."""
        by = match("coverage", by, Coverage)
        shifts = self.at - np.asarray(positions, dtype=float).reshape(-1, 2)
        under = np.zeros((len(shifts), len(field.units)), dtype=bool)
        if self.shape.is_empty:
            return under
        reach = np.hypot(*shapely.get_coordinates(self.pattern).T).max() + TOLERANCE
        for column, unit in enumerate(field.units):
            extent = field.scale.to_units(max(unit.base.width, unit.base.depth or unit.base.width))
            near = np.flatnonzero(np.hypot(*(shifts + unit.at - self.at).T) <= reach + extent)
            if len(near):
                under[near, column] = self._covers(unit, field.scale, shifts[near], by)
        return under

    def _covers(self, unit: Unit, scale: Scale, shifts: Floats, by: Coverage) -> Mask:
        """Shifts the base rather than the template, whose shape then stays prepared."""
        core, radius = (shapely.Point(unit.at), 0.0) if by is Coverage.CENTRE else unit.core(scale)
        cores = _copies(core, shifts)
        touched = self._reaches(cores, radius)
        if by in (Coverage.TOUCH, Coverage.CENTRE):
            return touched
        whole = self._holds(cores, radius)
        if by is Coverage.HALF:
            partly = np.flatnonzero(touched & ~whole)
            whole[partly] = self._shares(unit, scale, shifts[partly]) >= 0.5 - TOLERANCE
        return whole

    def _span(self, cores: np.ndarray, radius: float) -> tuple[Floats, Floats]:
        """How near to the template's centre each base comes, and how far from it."""
        centre = shapely.Point(self.at)
        return shapely.distance(cores, centre) - radius, shapely.hausdorff_distance(cores, centre) + radius

    def _reaches(self, cores: np.ndarray, radius: float) -> Mask:
        if self.radii:
            near, far = self._span(cores, radius)
            return (near <= self.radii[1] + TOLERANCE) & (far >= self.radii[0] - TOLERANCE)
        shapely.prepare(self.shape)
        return shapely.dwithin(self.shape, cores, radius + TOLERANCE)

    def _holds(self, cores: np.ndarray, radius: float) -> Mask:
        if self.radii:
            near, far = self._span(cores, radius)
            return (far <= self.radii[1] + TOLERANCE) & (np.maximum(near, 0) >= self.radii[0] - TOLERANCE)
        roomy = shapely.buffer(self.shape, TOLERANCE, join_style="mitre")
        shapely.prepare(roomy)
        return shapely.covers(roomy, cores) & (shapely.distance(shapely.boundary(roomy), cores) >= radius)

    def _shares(self, unit: Unit, scale: Scale, shifts: Floats) -> Floats:
        _, radius = unit.core(scale)
        if self.radii and radius:
            apart = np.hypot(*(shifts + unit.at - self.at).T)
            inner, outer = (_lens(apart, radius, each) for each in self.radii)
            return (outer - inner) / (np.pi * radius**2)
        base = unit.footprint(scale)
        areas: Floats = shapely.area(shapely.intersection(_copies(base, shifts), self.shape))
        return areas / base.area

    def cut(self, field: Battlefield, by: Collection[str], source: Point | None = None) -> "Template":
        """What is left once these kinds of terrain and feature have stopped a blast from `source`.

        The source is the template's own point unless given. Terrain around the source stops nothing.
        Move and turn a template before cutting it.
        """
        kinds = {by} if isinstance(by, str) else by
        source = source or self.at
        spot = shapely.Point(source)
        dense = shapely.union_all(
            [shape for patch, shape in field.ground.patches.items() if patch.kind in kinds]
        )
        blockers: list[BaseGeometry] = [part for part in polygons_of(dense) if not part.contains(spot)]
        blockers += [
            line for f, line in zip(field.features, field.ground.lines, strict=True) if f.kind in kinds
        ]
        in_reach = shapely.convex_hull(shapely.union(self.shape, spot))
        edges = edges_of([blocker for blocker in blockers if blocker.intersects(in_reach)])
        reach = shapely.hausdorff_distance(self.shape, spot)
        shadows = [
            _shadow(start, end, source, reach) for start, end in zip(edges.starts, edges.ends, strict=True)
        ]
        shade = shapely.union_all([shadow for shadow in shadows if shadow.area > 0])
        if not shade.intersects(self.shape):
            return self
        # Widened by a hair, or the seams between shadows would leave slivers that touch bases.
        left = shapely.difference(self.shape, shapely.buffer(shade, TOLERANCE / 10, join_style="mitre"))
        return Template(_pattern_of(left, self.at, self.facing), self.at, self.facing)


def _pattern_of(shape: BaseGeometry, at: Point, facing: float) -> BaseGeometry:
    # Turning is a reflection, and so its own inverse.
    return shapely.transform(shape, lambda points: turned(points - at, facing))


def _copies(shape: BaseGeometry, shifts: Floats) -> np.ndarray:
    points = shapely.get_coordinates(shape) + shifts[:, None]
    return np.asarray(shapely.points(points[:, 0]) if points.shape[1] == 1 else shapely.polygons(points))


def _lens(apart: Floats, one: float, other: float) -> Floats:
    """The area common to two circles."""
    area = np.zeros(len(apart))
    if other:
        apart = np.maximum(apart, 1e-12)
        for own, rival in ((one, other), (other, one)):
            angle = np.arccos(((apart**2 + (own**2 - rival**2)) / (2 * apart * own)).clip(-1, 1))
            area += own**2 * (angle - np.sin(2 * angle) / 2)
    return area


def _shadow(start: Floats, end: Floats, source: Point, reach: float) -> BaseGeometry:
    """All that an edge hides from the source, out to beyond `reach`."""
    if shapely.distance(shapely.LineString([start, end]), shapely.Point(source)) < TOLERANCE:
        return shapely.Polygon()
    offsets = np.array([start, end]) - source
    lengths = np.hypot(*offsets.T)
    one, other = offsets / lengths[:, None]
    far = np.array([one, (one + other) / np.hypot(*(one + other)), other]) * 2 * max(reach, *lengths)
    return shapely.convex_hull(shapely.MultiPoint(np.vstack([start, end, far + source])))
