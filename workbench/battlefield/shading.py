"""Sight from one point to every cell of the map."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.sight import PLAIN, SightRules, Viewpoint
from workbench.battlefield.types import Floats, Mask
from workbench.battlefield.wedges import TURN

_RAYS_AT_ONCE = 3400
_Sums = tuple[Mask, dict[str, Floats], dict[str, Floats]]


class SightMap:
    """For each cell: its range, whether it is blocked, each kind's depth, and the walls of each kind met."""

    def __init__(self, field: Battlefield, start: Place, rules: SightRules, level: float | Floats) -> None:
        self._ground, self._rules, self._target_eye = field.ground, rules, level + rules.eye
        self._origin, self._eye = field.point(start), field.level(start) + rules.eye

    @cached_property
    def distances(self) -> Floats:
        return self._ground.grid.distances(self._origin, self._ground.grid.centres)

    @property
    def blocked(self) -> Mask:
        return self._all_sums[0]

    @property
    def depths(self) -> dict[str, Floats]:
        return self._all_sums[1]

    @property
    def walls(self) -> dict[str, Floats]:
        return self._all_sums[2]

    def depth(self, kind: str) -> Floats:
        return self.depths.get(kind, np.zeros(len(self._ground.grid.cells)))

    @cached_property
    def _all_sums(self) -> _Sums:
        ground, count = self._ground, len(self._ground.grid.cells)
        view = Viewpoint(ground, self._origin, self._eye, self._rules)
        rays = view.rays(ground.grid.centres, ground.elevations + self._target_eye)
        # Ring by ring, so that short rays are not tried against far edges.
        rings = count // _RAYS_AT_ONCE + 1
        ring = (rays.lengths * (rings / (rays.lengths.max() + 1))).astype(np.intp)
        order = np.argsort(ring * 2 * TURN + rays.angles)
        rays, ends = rays.only(order), np.cumsum(np.bincount(ring))
        batches = (slice(start, end) for start, end in pairwise([0, *ends.tolist()]) if end > start)
        in_order = np.hstack([view.settle(rays.only(batch))[0] for batch in batches])
        places = np.empty(count, dtype=np.intp)
        places[order] = np.arange(count)
        blocked, depths = in_order[0][places] > 0, dict[str, Floats]()
        for patch, depth in zip(view.patches, in_order[1:], strict=False):
            depths[patch.kind] = depths.get(patch.kind, 0) + depth[places]
        met = in_order[1 + len(view.patches) :]
        walls = {kind: counts[places] for kind, counts in zip(view.wall_kinds, met, strict=True)}
        return blocked, {kind: np.abs(depth.round(7)) for kind, depth in depths.items()}, walls


def sight_map(
    field: Battlefield, start: Place, rules: SightRules = PLAIN, level: float | Floats = 0.0
) -> SightMap:
    """Sight between one place and the centre of every cell, for something `level` off the ground there."""
    return SightMap(field, start, rules, level)
