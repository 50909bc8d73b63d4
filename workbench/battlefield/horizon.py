"""A shortcut for level ground, where a line is blocked by the nearest solid edge on its bearing.

Between the bearings of two corners the nearest edge cannot change, since patches never overlap. So one
ray to each such gap finds the horizon, and each cell is then tested against a single edge.
"""

from typing import NamedTuple

import numpy as np

from workbench.battlefield.ground import Edges
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point
from workbench.battlefield.wedges import HAIR, TURN, angles_of


class Hidden(NamedTuple):
    """`doubtful` marks lines that graze a corner or end on an edge, which need the full sums."""

    blocked: Mask
    doubtful: Mask


def beyond_horizon(edges: Edges, origin: Point, targets: Floats) -> Hidden | None:
    """Which targets lie behind these outlines, from outside them all. None if the origin is on one."""
    (x0, y0), (x1, y1) = (edges.starts - origin).T, (edges.ends - origin).T
    areas, dx, dy = x0 * y1 - y0 * x1, x1 - x0, y1 - y0
    end_on = np.abs(areas) <= TOLERANCE * np.hypot(dx, dy)
    if np.any(end_on & (x0 * x1 + y0 * y1 <= TOLERANCE)):
        return None
    facing = np.flatnonzero((areas < 0) & ~end_on)
    first, last = angles_of(edges.ends[facing] - origin), angles_of(edges.starts[facing] - origin)
    # An edge's line is where a * x + b * y = 1, and a point lies beyond it where that sum is more.
    a, b = dy[facing] / areas[facing], -dx[facing] / areas[facing]
    bounds, nearest = _nearest_edges(first, last, a, b)
    x, y = targets[:, 0] - origin[0], targets[:, 1] - origin[1]
    angles = np.arctan2(y, x)
    angles += (angles < 0) * TURN
    gap = np.searchsorted(bounds[1:-1], angles)
    beyond = np.append(a, 0)[nearest][gap] * x + np.append(b, 0)[nearest][gap] * y - 1
    by_a_corner = np.minimum(angles - bounds[gap], bounds[gap + 1] - angles) < 10 * HAIR
    return Hidden(beyond > 0, by_a_corner | (np.abs(beyond) < TOLERANCE))


def _nearest_edges(first: Floats, last: Floats, a: Floats, b: Floats) -> tuple[Floats, Indices]:
    """The bearings that bound each gap, and the nearest edge in it; -1 where there is none."""
    bounds, places = np.unique(np.concatenate([first, last, [0, TURN]]), return_inverse=True)
    gaps, starts = len(bounds) - 1, places[: len(first)]
    counts = np.maximum(places[len(first) : -2] - starts + gaps * (first - last > 1), 0)
    edge = np.repeat(np.arange(len(first)), counts)
    gap = np.arange(len(edge)) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
    gap -= gaps * (gap >= gaps)
    middles = (bounds[:-1] + bounds[1:]) / 2
    nearness = a[edge] * np.cos(middles)[gap] + b[edge] * np.sin(middles)[gap]
    most, nearest = np.zeros(gaps), np.full(gaps, -1)
    np.maximum.at(most, gap, nearness)
    wins = np.flatnonzero(nearness == most[gap])
    nearest[gap[wins]] = edge[wins]
    changes = np.flatnonzero(np.diff(nearest, prepend=-2))
    return np.append(bounds[changes], TURN), nearest[changes]
