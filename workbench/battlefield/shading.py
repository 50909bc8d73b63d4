"""Sight from one point to every cell of the map."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from workbench.battlefield.ground import Edges
from workbench.battlefield.horizon import Hidden, beyond_horizon
from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.sight import PLAIN, SightRules, Viewpoint
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask

_RAYS_AT_ONCE = 2048
_Sums = tuple[Mask, dict[str, Floats], dict[str, Floats]]


class SightMap:
    """For each cell: its range, whether it is blocked, each kind's depth, and the walls of each kind met.

    Each is worked out when first asked for, since blocking alone is often far quicker than depths.
    """

    def __init__(self, field: Battlefield, start: Place, rules: SightRules, level: float) -> None:
        self._ground, self._rules, self._target_eye = field.ground, rules, level + rules.eye
        self._origin, self._eye = field.point(start), field.level(start) + rules.eye

    @cached_property
    def distances(self) -> Floats:
        return self._ground.grid.distances(self._origin, self._ground.grid.centres)

    @cached_property
    def blocked(self) -> Mask:
        if "_all_sums" in vars(self) or (hidden := self._on_level_ground()) is None:
            return self._all_sums[0]
        if len(doubtful := np.flatnonzero(hidden.doubtful)):
            hidden.blocked[doubtful] = self._sums(doubtful)[0]
        return hidden.blocked

    @property
    def depths(self) -> dict[str, Floats]:
        return self._all_sums[1]

    @property
    def walls(self) -> dict[str, Floats]:
        return self._all_sums[2]

    def depth(self, kind: str) -> Floats:
        return self.depths.get(kind, np.zeros(len(self._ground.grid.cells)))

    def _on_level_ground(self) -> Hidden | None:
        """None unless all that blocks is an area on level ground, taller than both ends of every line."""
        ground, rules = self._ground, self._rules
        eyes = max(self._eye, self._target_eye) + TOLERANCE
        if (
            rules.clear_within
            or any(t.elevation or (rules.is_solid(t) and t.height <= eyes) for t in ground.patches)
            or any(map(rules.is_solid, ground.walls[1]))
            or rules.is_solid(ground.at(self._origin))
        ):
            return None
        edges = ground.patch_edges
        solid = np.array([rules.is_solid(terrain) for terrain in ground.patches], dtype=bool)
        if not solid.all():
            kept = solid[edges.owners]
            edges = Edges(edges.starts[kept], edges.ends[kept], edges.owners[kept])
        return beyond_horizon(edges, self._origin, ground.grid.centres)

    @cached_property
    def _all_sums(self) -> _Sums:
        return self._sums(np.arange(len(self._ground.grid.cells)))

    def _sums(self, cells: Indices) -> _Sums:
        ground, count = self._ground, len(cells)
        view = Viewpoint(ground, self._origin, self._eye, self._rules)
        rays = view.rays(ground.grid.centres[cells], ground.elevations[cells] + self._target_eye)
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


def sight_map(field: Battlefield, start: Place, rules: SightRules = PLAIN, level: float = 0.0) -> SightMap:
    """Sight between one place and the centre of every cell, for something `level` off the ground there."""
    return SightMap(field, start, rules, level)
