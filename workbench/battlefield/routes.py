"""Routes from cell to cell. Each step crosses a side, so none slips between cells that meet at a corner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
import shapely

from workbench.battlefield.grids import Grid
from workbench.battlefield.types import Cell, Floats, Indices, Point
from workbench.engine.errors import InputError


@dataclass(frozen=True)
class Route:
    """Cells in order, and the sum of their costs, the first one's included."""

    cells: tuple[Cell, ...]
    cost: float


def cells_along(grid: Grid, path: Sequence[Point]) -> tuple[Cell, ...]:
    """The cells that a path passes through. Where it runs along a side, it keeps to one of the two."""
    aside = np.array([1e-6, 1.37e-6]) * grid.spacing
    points = [(x, y) for x, y in (np.minimum(grid.snap(at) + aside, grid.size - aside) for at in path)]
    cells = [grid.cell_at(point) for point in points[:1]]
    for start, end in pairwise(points):
        cells += _cells_on_leg(grid, start, end)
    return tuple(cell for cell, _ in groupby(cells))


@lru_cache(maxsize=2048)
def _cells_on_leg(grid: Grid, start: Point, end: Point) -> tuple[Cell, ...]:
    leg = shapely.LineString([start, end])
    near = np.flatnonzero(shapely.contains_xy(leg.buffer(grid.spacing), *grid.centres.T))
    parts = shapely.intersection(np.asarray(shapely.polygons(grid.corners(near))), leg)
    crossed = shapely.length(parts) > 0
    along = shapely.distance(shapely.centroid(parts[crossed]), shapely.Point(start))
    return tuple(grid.cells[index] for index in near[crossed][np.argsort(along)])


@lru_cache(maxsize=64)
def cells_near(grid: Grid, line: tuple[Point, ...], distance: float) -> frozenset[Cell]:
    """The cells whose centres lie within this distance of a line."""
    near = shapely.intersects_xy(shapely.LineString(line).buffer(distance), *grid.centres.T)
    return frozenset(grid.cells[index] for index in np.flatnonzero(near))


@lru_cache(maxsize=4)
def neighbour_steps(grid: Grid, diagonal: bool = False) -> tuple[Indices, Indices]:
    """Every step between neighbours, as the cells left and the cells entered."""
    rows, count = grid.shape[1], len(grid.cells)
    offsets = np.unique(np.array([-rows, 0, rows])[:, None] + np.array([-1, 0, 1]))
    left = np.repeat(np.arange(count), len(offsets))
    entered = left + np.tile(offsets, count)
    on_map = (entered >= 0) & (entered < count)
    left, entered = left[on_map], entered[on_map]
    if diagonal:
        apart = np.hypot(*(grid.centres[left] - grid.centres[entered]).T)
        adjoining = np.flatnonzero((apart > 0) & (apart < 1.5 * grid.spacing))
    else:
        adjoining = grid.adjoin(left, entered)
    return left[adjoining], entered[adjoining]


def cheapest_route(
    grid: Grid,
    costs: Floats | Sequence[float],
    start: Cell | Iterable[Cell],
    goal: Cell | Iterable[Cell],
    steps: Mapping[tuple[Cell, Cell], float] | None = None,
) -> Route | None:
    """The least costly way from any start to any goal, or None. Of equal ways, it takes a shortest.

    `costs` has one value a cell, infinite where there is no entry. For the safest route, give minus
    the logarithm of the chance of passing each cell. `steps` gives the cost of going from one cell into a
    neighbour, where that is not the neighbour's own.
    """
    prices, count = np.asarray(costs, dtype=float), len(grid.cells)
    if prices.shape != (count,) or not (prices >= 0).all():
        raise InputError(f"Give a cost of 0 or more for each of the map's {count} cells.")
    starts, goals = (np.unique(grid.indices([end] if isinstance(end, str) else end)) for end in (start, goal))
    left, entered = neighbour_steps(grid)
    # One more node, numbered `count`, leads to every start.
    left, entered = np.append(left, np.full(len(starts), count)), np.append(entered, starts)
    special = {(grid.index(a), grid.index(b)): cost for (a, b), cost in (steps or {}).items()}
    paid = prices[entered]
    for step in np.flatnonzero(np.isin(entered, [index for _, index in special])):
        paid[step] = special.get((left[step], entered[step]), paid[step])
    if not (paid >= 0).all():
        raise InputError("Give a cost of 0 or more for each step.")
    tie_break = 1e-10 * paid[paid > 0].min(initial=1)
    if (way := cheapest_path(count + 1, left, entered, paid + tie_break, [count], goals.tolist())) is None:
        return None
    cost = sum(special.get(step, prices[step[1]]) for step in pairwise(way))
    return Route(tuple(grid.cells[index] for index in way[1:]), float(cost))


def cheapest_path(
    nodes: int, left: Indices, entered: Indices, prices: Floats, starts: Sequence[int], goals: Sequence[int]
) -> list[int] | None:
    """The nodes from any start to the nearest goal, by steps that have a finite price; or None."""
    # Imported here because scipy is slow to load, and most maps never ask for a route.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    passable = np.isfinite(prices)
    # Before scipy 1.15 its graphs take only 32-bit indices.
    ends = left[passable].astype(np.int32), entered[passable].astype(np.int32)
    graph = csr_array((prices[passable], ends), shape=(nodes, nodes))
    totals, previous, _ = dijkstra(graph, indices=starts, return_predecessors=True, min_only=True)
    if not np.isfinite(totals[list(goals)]).any():
        return None
    way = [min(goals, key=totals.__getitem__)]
    while previous[way[-1]] >= 0:
        way.append(int(previous[way[-1]]))
    return way[::-1]
