"""The route on which a unit is likeliest to come through unharmed."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import HexGrid, Point
from workbench.battlefield.routes import cheapest_path
from workbench.battlefield.types import Floats, Indices
from workbench.board.courses import Course
from workbench.board.effects import Severity
from workbench.board.mine_sites import Encounter, entry_distances
from workbench.board.scene import kinds_among
from workbench.board.steps import StepSort, step_costs
from workbench.panels.minefield_builder.ways import Fate, Way, crossing

# Prices that outweigh any risk of harm, so that there is still a best route where none is safe.
_SURE_HARM, _SURE_STOP = 1e3, 1e5
# Of equally safe routes, the one that meets the fewest mines, then the least bad going, then the quickest.
_ANY_MINES, _BAD_GOING, _MOVEMENT = 1e-5, 1e-6, 1e-9

Price = Callable[[Encounter], float]
Edges = tuple[Indices, Indices, Floats]


def _price(way: Way) -> float:
    """Chances multiply along a route, so minus their logarithms add up."""
    if unharmed := way.chance(Fate.UNHARMED):
        return abs(math.log(unharmed)) + _ANY_MINES
    return _SURE_HARM + abs(math.log(way.gets_through)) if way.gets_through else _SURE_STOP


def _price_of_going(course: Course, sort: StepSort) -> float:
    """Ground that harms a unit weighs as mines do. Ground that only holds it up breaks ties."""
    if course.ruling(sort).cost is None or (odds := course.hazard(sort)) is None:
        return 0.0
    unharmed = odds.chance(lambda effect: effect.severity < Severity.HARMED)
    held_up = odds.chance(lambda effect: effect.severity > Severity.UNHARMED)
    return (abs(math.log(unharmed)) if unharmed else _SURE_HARM) + _BAD_GOING * float(held_up)


def has_gap(course: Course, start: Point, goal: Point) -> bool:
    """Whether some route meets no mines, however bad its going."""
    return not course.layout.along([start, *safest_path(course, start, goal, minds_going=False)])


def safest_path(course: Course, start: Point, goal: Point, *, minds_going: bool = True) -> list[Point]:
    """Waypoints that end at the goal, or none if the ground allows no way there."""
    grid, steps = course.grid, course.steps
    price = cache(lambda met: _price(crossing(course.scene, course.unit, [met])))
    movement = step_costs(steps, list(map(course.ruling, steps.sorts)))
    going = {sort: _price_of_going(course, sort) if minds_going else 0.0 for sort in steps.sorts}
    prices = movement * _MOVEMENT + np.array([going[sort] for sort in steps.sorts])[steps.sort_of]
    edges, points = (steps.left, steps.entered, prices), grid.centres
    if course.layout.reach is None:
        first, last = (grid.index(grid.cell_at(end)) for end in (start, goal))
        _price_cells(course, edges, price)
    else:
        first, last = len(points), len(points) + 1
        points, edges = _with_detours(course, edges, [[start], [goal], *_gaps(course)])
        _price_counters(course, points, edges, price)
    too_tight = _too_near_walls(course)
    for spots in (points[edges[1]], (points[edges[0]] + points[edges[1]]) / 2):
        edges[2][shapely.intersects_xy(too_tight, *spots.T)] += _SURE_STOP
    if (nodes := cheapest_path(len(points), *edges, [first], [last])) is None:
        return []

    def cost(path: Sequence[Point]) -> tuple[float, float, float]:
        risk = sum(price(met) for met in course.layout.along(path) if met.left)
        risk += sum(going[sort] for _, sort in course.sorts_on(path))
        return risk, course.travel(path).cost, shapely.LineString(path).intersection(too_tight).length

    def is_needless(before: Point, point: Point, after: Point) -> bool:
        direct, bent = cost([before, after]), cost([before, point, after])
        return all(short <= long + 1e-9 for short, long in zip(direct, bent, strict=True))

    corners = _thinned([start, *((x, y) for x, y in points[nodes].tolist()), goal], _in_line)
    while (fewer := _thinned(corners, is_needless)) != corners:
        corners = fewer
    return corners[1:]


def _too_near_walls(course: Course) -> BaseGeometry:
    """Where the unit's base would lie over a line or an area that bars it, away from any road through them.

    It is half a cell less than the base needs, so that any gap which the base fits holds a cell's centre.
    """
    field, steps = course.scene.field, course.steps
    if isinstance(field.grid, HexGrid):
        return shapely.Polygon()
    ground = field.open_ground
    walls, roads = [], []
    for line in field.features:
        across = StepSort(ground, ground, 0.0, (), kinds_among([line.kind]), ())
        if course.ruling(across).cost is None:
            walls.append(shapely.LineString(line.points))
        elif any(
            across.across == sort.along and course.ruling(sort).cost is not None for sort in steps.sorts
        ):
            roads.append(shapely.LineString(line.points))
    spacing, width = field.grid.spacing, field.scale.to_units(course.unit._unit.base.width)
    margin, road = max((width - spacing) / 2, spacing / 100), shapely.union_all(roads)
    gates = shapely.intersection(shapely.union_all(walls), road)
    by_walls = shapely.union_all(walls).buffer(margin).difference(gates.buffer(margin + 2 * spacing))
    closed = [
        patch
        for terrain, patch in field.ground.patches.items()
        if width > spacing and course.ruling(StepSort(terrain.kind, ground, 0.0, (), (), ())).cost is None
    ]
    rims = shapely.union_all(shapely.boundary(np.array(closed, dtype=object)))
    return by_walls | rims.buffer(margin).difference(road.buffer(margin + spacing))


def _price_cells(course: Course, edges: Edges, price: Price) -> None:
    (left, entered, prices), cells, layout = edges, course.grid.cells, course.layout
    for edge in np.flatnonzero(np.isin(entered, course.grid.indices(layout.by_cell)) & np.isfinite(prices)):
        prices[edge] += sum(map(price, layout.on_step(cells[left[edge]], cells[entered[edge]])))


def _price_counters(course: Course, points: Floats, edges: Edges, price: Price) -> None:
    (left, entered, prices), layout = edges, course.layout
    reach = layout.reach or 0.0
    for site in layout.sites:
        near = np.flatnonzero((np.hypot(*(points - site.at).T) <= reach + 3 * course.grid.spacing)[left])
        entries = entry_distances(points[left[near]], points[entered[near]], np.array(site.at), reach)
        cell = min(site.cells)
        prices[near[np.isfinite(entries)]] += price(Encounter(site, cell, cell))


def _gaps(course: Course) -> Iterator[list[Point]]:
    """Lines through each gap, between two counters or by the table's edge, too narrow for the cells."""
    grid, centres, reach = course.grid, course.layout.centres, course.layout.reach or 0.0
    if isinstance(grid, HexGrid):
        return
    narrow = 1.5 * grid.spacing
    extent = math.sqrt(2 * narrow * reach) + grid.spacing
    along = np.linspace(-extent, extent, 2 * math.ceil(2 * extent / grid.spacing) + 1)[:, None]
    for number, centre in enumerate(centres):
        # The table's edge counts as a counter whose reach ends there.
        edges = [(-reach, centre[1]), (grid.size[0] + reach, centre[1])]
        edges += [(centre[0], -reach), (centre[0], grid.size[1] + reach)]
        others = np.vstack([centres[number + 1 :], edges])
        widths = np.hypot(*(others - centre).T) - 2 * reach
        for other in others[(widths > 0) & (widths < narrow)]:
            across = (other - centre) / math.dist(other, centre)
            line = (centre + other) / 2 + along * np.array([across[1], -across[0]])
            yield [(x, y) for x, y in line.round(6).tolist() if grid.contains((x, y))]


def _with_detours(course: Course, edges: Edges, lines: list[list[Point]]) -> tuple[Floats, Edges]:
    """Add points off the cells' centres, each joined to the next on its line and to the cells around it."""
    points: list[Point] = []
    grid, added = course.grid, []
    for line in lines:
        for number, point in enumerate(line):
            node, cell = len(grid.cells) + len(points), grid.cell_at(point)
            around = [(grid.index(near), grid.centre(near)) for near in (cell, *grid.neighbours(cell))]
            for other, at in [*around, *([(node - 1, line[number - 1])] if number else [])]:
                added += [
                    (node, other, _movement(course, point, at)),
                    (other, node, _movement(course, at, point)),
                ]
            points.append(point)
    left, entered, prices = (
        np.append(old, new) for old, new in zip(edges, zip(*added, strict=True), strict=True)
    )
    return np.vstack([grid.centres, points]), (left, entered, prices)


def _movement(course: Course, start: Point, end: Point) -> float:
    return (course.travel([start, end]).cost + math.dist(start, end)) * _MOVEMENT


def _in_line(a: Point, b: Point, c: Point) -> bool:
    return math.isclose(math.dist(a, b) + math.dist(b, c), math.dist(a, c))


def _thinned(path: Sequence[Point], needless: Callable[[Point, Point, Point], bool]) -> list[Point]:
    """Drop each point that is needless between its neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if not needless(kept[-1], point, after):
            kept.append(point)
    return [*kept, path[-1]]
