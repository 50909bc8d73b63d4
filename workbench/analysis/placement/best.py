"""The legal placement of a template that does the most good."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import shapely

from workbench.analysis.placement.attacks import Attack
from workbench.battlefield import HexGrid
from workbench.battlefield.types import Floats, Indices
from workbench.board.effects import Severity
from workbench.board.missions import Aim, Mission
from workbench.board.roles.blast import Aiming, BurstFacts, NoAttackError
from workbench.engine import inches
from workbench.engine.errors import IllegalError

PIVOT_STEP = 0.25
TURNING_STEP = 5
# The search stops at squares this small a share of the template's reach.
FINEST = 1 / 1000
_FIRST_SQUARES_ACROSS = 24
_SPOTS_A_ROUND = 100_000
_SQUARES_KEPT = 64, 1500
_QUARTERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
_A_HAIR = 1e-9
# How far off a player may put a template down.
SLIP = inches(0.1)
_ROUND_ABOUT = np.array([[np.cos(angle), np.sin(angle)] for angle in np.arange(8) * np.pi / 4])
_NEARBY = np.stack(np.meshgrid(*[np.arange(-6, 7) / 2] * 2), axis=-1).reshape(-1, 2)
_CELLS_TRIED = 400


@dataclass(frozen=True)
class Goal:
    """The mean number of enemies that fare this badly or worse, less `friend_cost` for each such friend."""

    severity: Severity
    friend_cost: float


def best_aim(mission: Mission, goal: Goal) -> Aim:
    """The mission's own aim stands unless another is better."""
    aiming = mission.pattern.aiming
    if aiming is Aiming.ON_TARGET:
        enemies = [unit for unit in mission.units if unit.side != mission.side]
        enemies.sort(key=lambda unit: unit.name != mission.aim.target)
        return _best_among([Aim(unit._at, target=unit.name) for unit in enemies], mission, goal)
    mission = mission.settled()
    search, arc = _Search(Attack(mission), goal), mission.arc
    step = PIVOT_STEP if aiming is Aiming.PIVOTS else TURNING_STEP
    turns = [0.0] if arc is None else sorted({*np.arange(-arc[1], arc[1], step).tolist(), arc[1]}, key=abs)
    facings = [((arc[0] if arc else 0) + turn) % 360 for turn in turns]
    if aiming is Aiming.PIVOTS:
        return search.swing(facings)
    for facing in search.distinct(facings):
        search.cover_the_map(facing)
    search.steady()
    if _changes_with_range(mission):
        return _best_among([mission.aim, search.best, *search.likeliest_cells()], mission, goal)
    return search.best


def _best_among(aims: list[Aim], mission: Mission, goal: Goal) -> Aim:
    """Each aim is put to the rules afresh."""
    scores = {}
    for aim in aims:
        with suppress(NoAttackError, IllegalError):
            settled = mission.aimed(aim).settled()
            scores[settled.aim] = round(_Search(Attack(settled), goal).score, 12)
    if not scores:
        raise NoAttackError("No enemy can be attacked.")
    return max(scores, key=scores.__getitem__)


def _changes_with_range(mission: Mission) -> bool:
    """Whether the rules answer differently for other aim points, which the search over squares cannot see."""
    if mission.pattern.off_map or not mission.firers:
        return False
    if "aim_distance" in mission.scene.binding(mission.role.effect, BurstFacts)[1].facts:
        return True
    falls, (width, height) = Attack(mission).falls, mission.field.grid.size
    for at in [*(unit._at for unit in mission.units), (0, 0), (width, 0), (0, height), (width, height)]:
        try:
            other = Attack(mission.aimed(Aim(at)).settled())
        except (NoAttackError, IllegalError):
            return True
        same_falls = (other.falls.landings, other.falls.exact) == (falls.landings, falls.exact)
        if other.mission.pattern != mission.pattern or not same_falls:
            return True
    return False


class _Search:
    """Branch and bound over squares of the map.

    No aim in a square can cover more than the template grown by half the square's diagonal, nor less than
    the template shrunk by as much. A square is quartered for as long as that leaves room to beat the best.
    """

    def __init__(self, attack: Attack, goal: Goal) -> None:
        self._attack, self._mission, self._falls, self._goal = attack, attack.mission, attack.falls, goal
        mission = attack.mission
        self._worth = np.full((len(mission.units), len(mission.zones), len(self._falls.rolls)), np.nan)
        self.best = mission.aim
        self.score = float(self._scores(np.array([self.best.at]), self.best.facing)[0])

    def distinct(self, facings: list[float]) -> list[float]:
        """Without those that only turn the template onto itself, as a right angle does a square."""
        shapes = {}
        for facing in reversed(facings):
            turned = (zone.template.turned(facing).shape for zone in self._mission.zones)
            outlines = (shapely.get_coordinates(each).round(6).tolist() for each in turned)
            shapes[tuple(frozenset((x, y) for x, y in each) for each in outlines)] = facing
        return list(shapes.values())[::-1]

    def _values(self, rows: Indices, columns: Indices, zones: Indices) -> Floats:
        """What each hit adds to its aim's score."""
        landings = rows % len(self._falls.landings)
        cases = np.ravel_multi_index((columns, zones, self._falls.roll_of[landings]), self._worth.shape)
        for case in np.unique(cases[np.isnan(self._worth.flat[cases])]):
            column, zone, roll = map(int, np.unravel_index(case, self._worth.shape))
            chance = float(self._attack.prospects(column, zone, roll).at_least[self._goal.severity])
            self._worth.flat[case] = chance * (
                -self._goal.friend_cost if self._mission.friendly[column] else 1
            )
        values: Floats = self._worth.flat[cases] * self._falls.chances[landings]
        return values

    def _by_aim(self, rows: Indices, values: Floats, aims: Floats) -> Floats:
        return np.asarray(np.bincount(rows // len(self._falls.landings), values, len(aims)), dtype=float)

    def _scores(self, aims: Floats, facing: float) -> Floats:
        if not self._worth.size:
            return np.zeros(len(aims))
        rows, columns, zones = self._mission.hits(self._attack.spots(aims), facing)
        return self._by_aim(rows, self._values(rows, columns, zones), aims)

    def _bounds(self, aims: Floats, facing: float, slack: float) -> Floats:
        spots = self._attack.spots(aims)
        maybe, surely = (self._mission.under(spots, facing, each) for each in (slack, -slack))
        pairs = np.unique(np.concatenate(maybe))
        rows, columns = np.divmod(pairs, len(self._mission.friendly))
        most, placed = np.full(len(pairs), -np.inf), np.zeros(len(pairs), dtype=bool)
        for zone, (possible, certain) in enumerate(zip(maybe, surely, strict=True)):
            at = np.searchsorted(pairs, possible)
            at = at[~placed[at]]
            most[at] = np.maximum(most[at], self._values(rows[at], columns[at], np.full(len(at), zone)))
            placed |= np.isin(pairs, certain)
        return self._by_aim(rows, np.where(placed, most, np.maximum(most, 0)), aims)

    def consider(self, aims: Floats, facing: float) -> Floats:
        scores = self._scores(aims, facing)
        legal = np.where(self._mission.in_reach(aims), scores, -np.inf)
        if len(aims) and legal.max() > self.score + _A_HAIR:
            x, y = aims[legal.argmax()].tolist()
            self.best, self.score = Aim((x, y), facing), float(legal.max())
        return scores

    @property
    def _is_coarse(self) -> bool:
        """Whether only the centres of cells are worth aiming at."""
        return self._mission.by_cells or isinstance(self._mission.field.grid, HexGrid)

    def swing(self, facings: list[float]) -> Aim:
        """The middle of the widest run of facings that do best."""
        at, middle = self.best.at, facings[0]
        facings = sorted(facings, key=lambda facing: (facing - middle + 180) % 360)
        scores = np.array([self._scores(np.array([at]), facing)[0] for facing in facings])
        if scores.max() < self.score - _A_HAIR or scores.min() > scores.max() - _A_HAIR:
            return self.best
        bests = np.flatnonzero(scores >= scores.max() - _A_HAIR)
        run = max(np.split(bests, np.flatnonzero(np.diff(bests) > 1) + 1), key=len)
        return Aim(at, facings[run[len(run) // 2]])

    def steady(self) -> None:
        """Move, among aims that do as well, to where a slip of the hand costs least."""
        if self._is_coarse or not self._worth.size:
            return
        field, facing = self._mission.field, self.best.facing
        slip = field.scale.to_units(SLIP)
        for size in (slip, slip / 4, slip):
            aims = np.vstack([self.best.at, (self.best.at + _NEARBY * size).round(4)])
            aims = aims[self._mission.in_reach(aims) & ((aims >= 0) & (aims <= field.grid.size)).all(axis=1)]
            aims = aims[self.consider(aims, facing) >= self.score - _A_HAIR]
            slipped = self._scores((aims[:, None] + _ROUND_ABOUT * slip).reshape(-1, 2), facing)
            x, y = aims[slipped.reshape(len(aims), -1).mean(axis=1).round(9).argmax()].tolist()
            self.best = Aim((x, y), facing)

    def likeliest_cells(self) -> list[Aim]:
        grid, facing = self._mission.field.grid, self.best.facing
        centres = grid.centres[self._mission.in_reach(grid.centres)]
        batches = np.array_split(centres, len(centres) * len(self._falls.landings) // _SPOTS_A_ROUND + 1)
        scores = np.concatenate([self._scores(batch, facing) for batch in batches])
        likeliest = centres[np.argsort(-scores, kind="stable")[:_CELLS_TRIED]]
        return [Aim((x, y), facing) for x, y in likeliest.tolist()]

    def cover_the_map(self, facing: float) -> None:
        grid = self._mission.field.grid
        if not self._worth.size:
            return
        batch = max(_SPOTS_A_ROUND // len(self._falls.landings), 1)
        if self._is_coarse:
            for start in range(0, len(grid.centres), batch):
                self.consider(grid.centres[start : start + batch], facing)
            return
        size = max(grid.size) / _FIRST_SQUARES_ACROSS
        across, down = (np.arange(size / 2, extent + size / 2, size) for extent in grid.size)
        squares = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        finest = max(max(zone.template.reach for zone in self._mission.zones) * FINEST, 1e-3)
        kept = int(np.clip(batch // 4, *_SQUARES_KEPT))
        while len(squares) and size > finest:
            slack = size / np.sqrt(2)
            scores = self.consider(np.minimum(squares.round(4), grid.size), facing)
            bounds = self._bounds(squares, facing, slack)
            on_the_map = (squares - size / 2 < grid.size).all(axis=1)
            open_ = np.flatnonzero(
                (bounds > self.score + _A_HAIR) & self._mission.in_reach(squares, slack) & on_the_map
            )
            likeliest = open_[np.argsort(-(bounds + scores)[open_], kind="stable")[:kept]]
            size /= 2
            squares = (squares[likeliest, None] + _QUARTERS * size / 2).reshape(-1, 2)
