"""Which building a point is in, and how far a line runs from there to its wall."""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from workbench.battlefield.ground import Ground, edges_of
from workbench.battlefield.types import TOLERANCE, Floats, Indices


class FloorPlan:
    """A building is known by its place among the areas, and -1 is outdoors."""

    def __init__(self, ground: Ground, kinds: frozenset[str]) -> None:
        self._grid = ground.grid
        self.shapes = ground.shapes
        self._has_kind = np.array([bool(area.kind) for area in ground.areas], dtype=bool)
        self._is_building = np.array([area.kind in kinds for area in ground.areas] + [False])
        self._tree = shapely.STRtree(self.shapes)
        self._walls = {n: edges_of([self.shapes[n]]) for n in np.flatnonzero(self._is_building).tolist()}

    def areas_at(self, points: Floats) -> Indices:
        spots, areas = self._tree.query(np.asarray(shapely.points(points)), "intersects")
        topmost = np.full(len(points), -1, dtype=np.intp)
        np.maximum.at(topmost, spots[self._has_kind[areas]], areas[self._has_kind[areas]])
        return np.where(self._is_building[topmost], topmost, -1)

    @cached_property
    def of_cells(self) -> Indices:
        return self.areas_at(self._grid.centres)

    def way_out(self, area: int, points: Floats, headings: Floats) -> Floats:
        starts, ends, _ = self._walls[area]
        (wall_x, wall_y), (dx, dy) = (ends - starts).T, headings.T[:, :, None]
        to_x, to_y = starts[:, 0] - points[:, :1], starts[:, 1] - points[:, 1:]
        # Walls run anticlockwise, so this is positive where a line leaves through one.
        leaving = dx * wall_y - dy * wall_x
        divisor = np.where(leaving > TOLERANCE, leaving, np.nan)
        along_line, along_wall = (to_x * wall_y - to_y * wall_x) / divisor, (to_x * dy - to_y * dx) / divisor
        met = (along_line >= -TOLERANCE) & (np.abs(along_wall - 0.5) <= 0.5 + TOLERANCE)
        nearest = np.where(met, along_line, np.inf).min(axis=1)
        nearest = np.where(np.isfinite(nearest), nearest.clip(0), 0)
        # A line that runs along the wall itself is outside from the start.
        halfway = points + headings * nearest[:, None] / 2
        return np.where(shapely.contains_xy(self.shapes[area], *halfway.T), nearest, 0)


@lru_cache(maxsize=4)
def floor_plan(ground: Ground, kinds: frozenset[str]) -> FloorPlan:
    return FloorPlan(ground, kinds)
