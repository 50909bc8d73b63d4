"""Where rays from one point cross many edges: with rays sorted by bearing, each edge meets one run."""

from typing import NamedTuple

import numpy as np

from workbench.battlefield.ground import Edges
from workbench.battlefield.types import Floats, Indices, Mask, Point

# In radians: far above rounding error, and far below any angle that a player could measure.
HAIR = 1e-9
TURN = 2 * np.pi


class Crossings(NamedTuple):
    """For each crossing: the ray, the edge's owner, the distance, and +1 on leaving or -1 on entering."""

    rays: Indices
    owners: Indices
    distances: Floats
    signs: Floats


def angles_of(offsets: Floats) -> Floats:
    angles: Floats = np.arctan2(offsets[:, 1], offsets[:, 0]) % TURN
    return angles


class Wedges:
    """Edges as seen from one point, each filling a wedge of bearings."""

    def __init__(self, edges: Edges, origin: Point) -> None:
        starts, ends = edges.starts - origin, edges.ends - origin
        areas = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
        # An edge seen end-on fills no wedge.
        seen = np.abs(areas) > 1e-11 * np.hypot(*(ends - starts).T)
        starts, ends, self._areas, self._owners = starts[seen], ends[seen], areas[seen], edges.owners[seen]
        self._dx, self._dy = np.ascontiguousarray((ends - starts).T)
        self._signs = np.sign(self._areas)
        one, other = angles_of(starts), angles_of(ends)
        self._first = np.where(self._areas > 0, one, other)
        self._last = np.where(self._areas > 0, other, one)

    def grazed_by(self, angles: Floats) -> Mask:
        """Which rays point at a corner."""
        corners = np.sort(np.concatenate([self._first, self._last]))
        corners = np.concatenate([corners[-1:] - TURN, corners, corners[:1] + TURN])
        return np.searchsorted(corners, angles - 2 * HAIR) < np.searchsorted(corners, angles + 2 * HAIR)

    def crossings(self, angles: Floats, leans: Floats) -> Crossings:
        """Every crossing, however far. A ray passes a corner on the side to which it leans, +1 or -1."""
        leaning = (angles + leans * HAIR) % TURN
        order = np.argsort(leaning)
        first, last = np.searchsorted(leaning[order], [self._first, self._last])
        counts = np.maximum(last - first + len(order) * (self._first - self._last > 1), 0)
        runs = np.arange(counts.sum()) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        rays = np.tile(order, 2)[runs]
        areas, dx, dy, signs = (
            np.repeat(each, counts) for each in (self._areas, self._dx, self._dy, self._signs)
        )
        distances = areas / (np.cos(angles)[rays] * dy - np.sin(angles)[rays] * dx)
        return Crossings(rays, np.repeat(self._owners, counts), distances, signs)
