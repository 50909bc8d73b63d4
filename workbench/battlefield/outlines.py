"""Outlines for terrain: given as corners, or traced by hand. What is kept is what is drawn and measured."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.grids import Grid
from workbench.battlefield.ground import polygons_of
from workbench.battlefield.pieces import simple_polygon
from workbench.battlefield.types import Point
from workbench.engine.errors import InputError

Outline = tuple[Point, ...]

# A loop of a stroke that is smaller than this share of the largest is a slip of the hand.
_LEAST_LOOP = 0.05


def rectangle(first: Point, opposite: Point) -> Outline:
    (left, right), (top, bottom) = (sorted(ends) for ends in zip(first, opposite, strict=True))
    if left == right or top == bottom:
        raise InputError("A rectangle needs a width and a height: give two opposite corners.")
    return (left, top), (right, top), (right, bottom), (left, bottom)


def rounded(corners: Sequence[Point]) -> Outline:
    """A smooth loop through every corner: a centripetal Catmull-Rom spline, which makes no cusps."""
    from scipy.interpolate import CubicHermiteSpline  # It is slow to load.

    ring = shapely.get_coordinates(shapely.remove_repeated_points(simple_polygon(tuple(corners))))[:-1]
    legs = np.roll(ring, -1, axis=0) - ring
    times = np.sqrt(np.hypot(*legs.T))[:, None]
    speeds, times_before = legs / times, np.roll(times, 1, axis=0)
    slopes = (speeds * times_before + np.roll(speeds, 1, axis=0) * times) / (times + times_before)
    knots = np.append(0, times.cumsum())
    curve = CubicHermiteSpline(knots, np.vstack([ring, ring[:1]]), np.vstack([slopes, slopes[:1]]))
    points = curve((knots[:-1, None] + times * np.arange(8) / 8).ravel())
    # In a narrow neck the two sides may swell across each other.
    shape = max(_loops(points.tolist()), key=shapely.area)
    return _outline(shapely.simplify(shape, shape.length / 4000))


def enclosed(stroke: Sequence[Point], wobble: float) -> list[Outline]:
    """What a hand-drawn stroke runs round, closed if need be, and without wobbles up to this size."""
    loops = _loops(stroke) if len(set(stroke)) > 2 else []
    least = max(_LEAST_LOOP * max(map(shapely.area, loops), default=0), (3 * wobble) ** 2)
    return [_outline(shapely.simplify(loop, wobble)) for loop in loops if loop.area > least]


def on_the_map(grid: Grid, outline: Outline) -> list[Outline]:
    """The parts that lie within the map's edges."""
    polygon, table = simple_polygon(outline), shapely.box(0, 0, *grid.size)
    if table.covers(polygon):
        return [outline]
    if not (parts := polygons_of(polygon & table)):
        width, height = grid.size
        raise InputError(f"The outline lies off the map, which runs from (0, 0) to ({width:g}, {height:g}).")
    return [_corners(part) for part in parts]


def _loops(points: Sequence[Point]) -> list[shapely.Polygon]:
    crossed = shapely.node(shapely.LineString([*points, points[0]]))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(crossed)))
    return [shapely.Polygon(part.exterior) for part in polygons_of(shapely.union_all(faces))]


def _outline(shape: BaseGeometry) -> Outline:
    """To four decimal places, as the map draws it."""
    parts = polygons_of(shapely.set_precision(shape, 1e-4)) or polygons_of(shape)
    return _corners(max(parts, key=shapely.area))


def _corners(polygon: shapely.Polygon) -> Outline:
    return tuple((x, y) for x, y in shapely.get_coordinates(polygon.exterior)[:-1].tolist())
