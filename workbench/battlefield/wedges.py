"""Where rays from one point cross many edges: with rays sorted by bearing, each edge meets one run."""

from typing import NamedTuple

import numpy as np

from workbench.battlefield.ground import Edges
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point

# In radians: far above rounding error, and far below any angle that a player could measure.
HAIR = 1e-9
TURN = 2 * np.pi


class Rays(NamedTuple):
    """A ray passes a corner on the side to which it leans: its angle is off by that hair, +1 or -1."""

    angles: Floats
    leans: Floats
    cosines: Floats
    sines: Floats
    lengths: Floats
    slopes: Floats

    def only(self, chosen: Indices | slice) -> "Rays":
        return Rays(*(column[chosen] for column in self))

    def leaning_back(self) -> "Rays":
        return self._replace(angles=(self.angles - 2 * HAIR * self.leans) % TURN, leans=-self.leans)


class Crossings(NamedTuple):
    """For each crossing: the ray, the distance, and +1 on leaving or -1 on entering.

    They come edge by edge, in `runs` of these lengths, each with its owner.
    """

    rays: Indices
    distances: Floats
    signs: Floats
    owners: Indices
    runs: Indices


def angles_of(x: Floats, y: Floats, turned_by: Floats | float = 0.0) -> Floats:
    angles: Floats = np.arctan2(y, x) + turned_by
    angles += (angles < 0) * TURN
    return angles


class Wedges:
    """Edges as seen from one point, each filling a wedge of bearings."""

    def __init__(self, edges: Edges, origin: Point) -> None:
        (x0, y0), (x1, y1) = (
            (ends[:, 0] - origin[0], ends[:, 1] - origin[1]) for ends in (edges.starts, edges.ends)
        )
        areas, dx, dy = x0 * y1 - y0 * x1, x1 - x0, y1 - y0
        squares = np.maximum(dx * dx + dy * dy, 1e-30)
        along = (-(x0 * dx + y0 * dy) / squares).clip(0, 1)
        nearest = np.sqrt((x0 + along * dx) ** 2 + (y0 + along * dy) ** 2)
        self.touch_origin = bool((nearest <= TOLERANCE).any())
        one, other = angles_of(x0, y0), angles_of(x1, y1)
        first, last = np.where(areas > 0, one, other), np.where(areas > 0, other, one)
        # An edge seen end-on fills no wedge, and one that spans the bearing 0 fills two.
        seen = areas * areas > 1e-22 * squares
        wraps = seen & (first - last > 1)
        self._around_origin = edges.owners[wraps], np.sign(areas[wraps])
        edge = np.repeat(np.arange(len(areas)), seen.astype(np.intp) + wraps)
        self._first, self._last, second = first[edge], last[edge], np.flatnonzero(edge[1:] == edge[:-1]) + 1
        self._last[second - 1], self._first[second] = 2 * TURN, -TURN
        self._nearest, self._owners, areas = nearest[edge], edges.owners[edge], areas[edge]
        # An edge's line is where a * x + b * y = 1.
        self._a, self._b, self._signs = dy[edge] / areas, -dx[edge] / areas, np.sign(areas)
        corners = np.sort(np.concatenate([one[seen], other[seen]]))
        self._corners = np.concatenate([corners[-1:] - TURN, corners, corners[:1] + TURN, [np.inf]])

    def holds_origin(self, owners: int) -> Floats:
        """For each owner, 1 if its outline surrounds the origin. It means nothing if one touches it."""
        return np.bincount(*self._around_origin, owners).astype(float)

    def grazed_by(self, rays: Rays) -> Mask:
        """Which rays point at a corner."""
        next_corner = self._corners[np.searchsorted(self._corners, rays.angles - 3 * HAIR)]
        grazed: Mask = next_corner < rays.angles + 3 * HAIR
        return grazed

    def crossings(self, rays: Rays, within: float = np.inf) -> Crossings:
        """For rays in order of angle. Some of the crossings that are not `within` a distance are left out."""
        near = np.flatnonzero(self._nearest <= within)
        first, last = (np.searchsorted(rays.angles, bound[near]) for bound in (self._first, self._last))
        met = np.flatnonzero(last > first)
        edge, first, runs = near[met], first[met], (last - first)[met]
        ray = np.repeat(first - (np.cumsum(runs) - runs), runs)
        ray += np.arange(len(ray))
        nearness = np.repeat(self._a[edge], runs) * rays.cosines.take(ray, mode="clip")
        nearness += np.repeat(self._b[edge], runs) * rays.sines.take(ray, mode="clip")
        return Crossings(ray, 1 / nearness, np.repeat(self._signs[edge], runs), self._owners[edge], runs)
