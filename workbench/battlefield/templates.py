"""Blast and fire templates, and which bases they cover."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.barriers import barriers
from workbench.battlefield.bases import Bases
from workbench.battlefield.grids import Grid, turned
from workbench.battlefield.ground import edges_of
from workbench.battlefield.model import Battlefield
from workbench.battlefield.pieces import Unit, simple_polygon
from workbench.battlefield.types import TOLERANCE, Cell, Checked, Facing, Floats, Indices, Mask, Point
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
        _, under = self.pairs(Bases.points(grid.centres), np.array([self.at]), Coverage.CENTRE)
        return tuple(grid.cells[index] for index in under)

    def covered(self, field: Battlefield, by: Coverage | str = Coverage.TOUCH) -> tuple[Unit, ...]:
        under = self.coverage(field, [self.at], by)[0]
        return tuple(field.units[index] for index in np.flatnonzero(under))

    def coverage(
        self, field: Battlefield, positions: Floats | Sequence[Point], by: Coverage | str = Coverage.TOUCH
    ) -> Mask:
        """Who would be covered with the template at each position: a row a position, a column a unit."""
        spots = np.asarray(positions, dtype=float).reshape(-1, 2)
        under = np.zeros((len(spots), len(field.units)), dtype=bool)
        under[self.pairs(Bases.of(field.units, field.scale), spots, match("coverage", by, Coverage))] = True
        return under

    @property
    def reach(self) -> float:
        """How far it extends from its own point."""
        if self.radii:
            return self.radii[1]
        return float(np.hypot(*shapely.get_coordinates(self.pattern).T).max(initial=0))

    def pairs(
        self, bases: Bases, positions: Floats, by: Coverage, slack: float = 0.0
    ) -> tuple[Indices, Indices]:
        """Each position and each base covered from it, once the template has grown all round by `slack`."""
        if by is Coverage.CENTRE:
            bases = Bases.points(bases.at)
        rows, columns = bases.near(positions, max(self.reach + slack + TOLERANCE, 0))
        if by is Coverage.CENTRE and self.radii and not self.radii[0]:
            return rows, columns
        near = bases.take(columns)
        near = near._replace(at=near.at - positions[rows])
        under = self._ring_covers(near, by, slack) if self.radii else self._shape_covers(near, by, slack)
        return rows[under], columns[under]

    def _ring_covers(self, bases: Bases, by: Coverage, slack: float) -> Mask:
        assert self.radii
        inner, outer = self.radii[0] and self.radii[0] - slack, self.radii[1] + slack
        near, far = bases.span()
        touched = (near <= outer + TOLERANCE) & (far >= inner - TOLERANCE)
        if by in (Coverage.TOUCH, Coverage.CENTRE):
            return touched
        whole = (far <= outer + TOLERANCE) & (near >= inner - TOLERANCE)
        if by is Coverage.HALF:
            if not self.radii[0]:
                # To hold half a base, a disc must hold its centre; holding its nearer half is enough.
                apart = np.hypot(*bases.at.T)
                touched &= apart <= outer + TOLERANCE
                whole |= np.hypot(apart, bases.radius + np.hypot(*bases.halves.T)) <= outer
            partly = np.flatnonzero(touched & ~whole)
            some = bases.take(partly)
            whole[partly] = some.share_within(outer) - some.share_within(inner) >= 0.5 - TOLERANCE
        return whole

    def _shape_covers(self, bases: Bases, by: Coverage, slack: float) -> Mask:
        shape = shapely.transform(self.pattern, lambda points: turned(points, self.facing))
        roomy = shapely.buffer(shape, slack + TOLERANCE, join_style="mitre")
        shapely.prepare(roomy)
        if by is Coverage.CENTRE:
            return shapely.intersects_xy(roomy, bases.at[:, 0], bases.at[:, 1])
        is_box = bases.halves.any(axis=1)
        cores = np.asarray(shapely.points(bases.at))
        cores[is_box] = shapely.polygons(bases.corners()[is_box])
        touched: Mask = shapely.distance(roomy, cores) <= bases.radius
        if by is Coverage.TOUCH:
            return touched
        whole: Mask = shapely.covers(roomy, cores)
        whole[whole] = shapely.distance(shapely.boundary(roomy), cores[whole]) >= bases.radius[whole]
        if by is Coverage.HALF:
            partly = np.flatnonzero(touched & ~whole)
            feet = shapely.buffer(cores[partly], bases.radius[partly], quad_segs=16)
            whole[partly] = shapely.area(shapely.intersection(feet, roomy)) >= shapely.area(feet) / 2
        return whole

    def cut(
        self, field: Battlefield, by: Collection[str], source: Point | None = None, confined: bool = False
    ) -> "Template":
        """What is left once these kinds of terrain and feature have stopped a blast from `source`.

        The source is the template's own point unless given. Terrain around the source stops nothing,
        unless the blast is `confined`. Move and turn a template before cutting it.
        """
        source = source or self.at
        spot = shapely.Point(source)
        found = barriers(field.ground, frozenset({by} if isinstance(by, str) else by))
        blockers = [each for each in found.shapes if confined or not (each.area and each.contains(spot))]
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


def _shadow(start: Floats, end: Floats, source: Point, reach: float) -> BaseGeometry:
    """All that an edge hides from the source, out to beyond `reach`."""
    if shapely.distance(shapely.LineString([start, end]), shapely.Point(source)) < TOLERANCE:
        return shapely.Polygon()
    offsets = np.array([start, end]) - source
    lengths = np.hypot(*offsets.T)
    one, other = offsets / lengths[:, None]
    far = np.array([one, (one + other) / np.hypot(*(one + other)), other]) * 2 * max(reach, *lengths)
    return shapely.convex_hull(shapely.MultiPoint(np.vstack([start, end, far + source])))
