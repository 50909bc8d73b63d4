"""Sight from one point to every cell of the map."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.sight import PLAIN, SightRules, Viewpoint
from workbench.battlefield.types import Floats, Mask

_RAYS_AT_ONCE = 2048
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
        blocked = np.zeros(count, dtype=bool)
        depths: dict[str, Floats] = defaultdict(lambda: np.zeros(count))
        walls = {kind: np.zeros(count) for kind in view.wall_kinds}
        totals = [*(depths[patch.kind] for patch in view.patches), *walls.values()]
        for batch in np.array_split(np.argsort(rays.angles), count // _RAYS_AT_ONCE + 1):
            sums, _ = view.settle(rays.only(batch))
            blocked[batch] = sums[0]
            for total, row in zip(totals, sums[1:], strict=True):
                total[batch] += row
        return blocked, {kind: np.abs(depth.round(7)) for kind, depth in depths.items()}, walls


def sight_map(
    field: Battlefield, start: Place, rules: SightRules = PLAIN, level: float | Floats = 0.0
) -> SightMap:
    """Sight between one place and the centre of every cell, for something `level` off the ground there."""
    return SightMap(field, start, rules, level)
