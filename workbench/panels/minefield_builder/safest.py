"""The route on which a unit is likeliest to come through unharmed."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from workbench.adapters.minefields import Course, Fate, Way
from workbench.battlefield import Point, cheapest_route

# Prices that outweigh any risk of harm, so that there is still a best route where none is safe.
_SURE_HARM, _SURE_STOP = 1e3, 1e5


def _price(way: Way) -> float:
    """Chances multiply along a route, so minus their logarithms add up."""
    if unharmed := way.chance(Fate.UNHARMED):
        return abs(math.log(unharmed))
    return _SURE_HARM + abs(math.log(way.gets_through)) if way.gets_through else _SURE_STOP


def safest_path(course: Course[Any], risk: Callable[[Any], Way], start: Point, goal: Point) -> list[Point]:
    """Waypoints that end at the goal, or none if the ground allows no way there."""
    field, grid = course.field, course.field.grid
    price = cache(lambda met: _price(risk(met)))
    entry = cache(lambda terrain: 0.0 if course.may_enter(terrain) else math.inf)
    costs, first = [entry(each.kind) for each in field.ground.cells], field.cell(start)
    costs[grid.index(first)] = 0.0
    steps = {
        (left, cell): sum(map(price, course.met(left, cell))) if course.may_step(left, cell) else math.inf
        for cell in course.watched()
        for left in grid.neighbours(cell)
    }
    if (route := cheapest_route(grid, costs, first, field.cell(goal), steps)) is None:
        return []

    def cost(path: Sequence[Point]) -> float:
        return math.inf if course.barred(path) else sum(price(each.met) for each in course.along(path))

    corners = _thinned([start, *map(grid.centre, route.cells), goal], _in_line)
    while (fewer := _thinned(corners, lambda a, b, c: cost([a, c]) <= cost([a, b, c]) + 1e-9)) != corners:
        corners = fewer
    return corners[1:]


def _in_line(a: Point, b: Point, c: Point) -> bool:
    return math.isclose(math.dist(a, b) + math.dist(b, c), math.dist(a, c))


def _thinned(path: Sequence[Point], needless: Callable[[Point, Point, Point], bool]) -> list[Point]:
    """Drop each point that is needless between its neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if not needless(kept[-1], point, after):
            kept.append(point)
    return [*kept, path[-1]]
