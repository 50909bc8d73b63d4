"""A template attack worked out in full: who is under it wherever it lands, and what becomes of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from workbench.adapters.templates import (
    UNHARMED,
    Aim,
    Aiming,
    Effect,
    NoAttackError,
    Prospects,
    Severity,
    Shot,
    TemplateAdapter,
    Victim,
    Zone,
)
from workbench.battlefield import Battlefield, Coverage, Unit
from workbench.battlefield.barriers import barriers
from workbench.battlefield.bases import Bases
from workbench.battlefield.types import Floats, Indices
from workbench.engine.wording import Chance

# A chance as a whole numerator and denominator, which multiply far faster than Fractions.
_Ratio = tuple[int, int]


@dataclass(frozen=True)
class Risk:
    """One unit's prospects over every landing. `caught` is its chance of lying under the template."""

    unit: Unit
    friendly: bool
    caught: Chance
    effects: Mapping[Effect, Chance]
    at_least: Mapping[Severity, Chance]


@dataclass(frozen=True)
class Strike:
    """`totals[friendly, severity][n]` is the chance that just n such units fare that badly or worse."""

    risks: tuple[Risk, ...]
    totals: Mapping[tuple[bool, Severity], tuple[Chance, ...]]

    def mean(self, friendly: bool, severity: Severity) -> Chance:
        return sum((n * chance for n, chance in enumerate(self.totals[friendly, severity])), Fraction())


def settled(adapter: TemplateAdapter[Any], shot: Shot[Any]) -> Shot[Any]:
    """The shot at the nearest legal aim: on its target, or in range, and within its arc."""
    aiming, field, aim = adapter.aiming(shot.options), shot.field, shot.aim
    if aiming is Aiming.ON_TARGET:
        if all(unit.name != aim.target or unit.side == shot.side for unit in field.units):
            raise NoAttackError("This attack needs a target: put an enemy unit on the map.")
        return shot.aimed(Aim(field.unit(aim.target).at, target=aim.target))
    at, facing = adapter.origin(shot) if aiming is Aiming.PIVOTS else field.snap(aim.at), 0.0
    if (reach := adapter.reach(shot)) and (distance := math.dist(reach[0], at)) > reach[1] + 1e-6:
        x, y = np.round(reach[0] + np.subtract(at, reach[0]) * reach[1] / distance, 7).tolist()
        at = x, y
    if arc := adapter.arc(shot):
        off = (aim.facing - arc[0] + 180) % 360 - 180
        facing = (aim.facing if abs(off) <= arc[1] else arc[0] + math.copysign(arc[1], off)) % 360
    return shot.aimed(Aim(at, facing))


class Salvo:
    """A settled shot's template and scatter, ready to be measured against the map's units from any aim."""

    def __init__(self, adapter: TemplateAdapter[Any], shot: Shot[Any], by: Coverage | None = None) -> None:
        self.adapter, self.shot = adapter, shot
        own = adapter.coverage(shot.options)
        self.by_cells = own is None
        self.by = Coverage.CENTRE if own is None else by or own
        self.landings, self.zones = tuple(adapter.landings(shot)), tuple(adapter.zones(shot))
        self.chances = np.array([float(each.chance) for each in self.landings])
        self._offsets = np.array([complex(*each.offset) for each in self.landings])
        self._homes = np.array([each.homes for each in self.landings])
        numbers: dict[object, int] = {}
        self.roll_of = np.array([numbers.setdefault(each.roll, len(numbers)) for each in self.landings])
        self.rolls = list(numbers)
        self.bases = Bases.of(shot.field.units, shot.field.scale)
        self.friendly = np.array([unit.side == shot.side for unit in shot.field.units], dtype=bool)
        self._grounds = shot.field.ground.terrain_at(self.bases.at) if shot.field.units else []

    @property
    def on_target(self) -> Chance:
        return sum((each.chance for each in self.landings if not any(each.offset)), Fraction())

    def spots(self, aims: Floats) -> Floats:
        """Where each landing falls, for one aim after another."""
        points = aims[:, :1] + 1j * aims[:, 1:]
        offsets = self._offsets
        if self._homes.any() and self.friendly.any():
            ways = self.bases.at[self.friendly] @ np.array([1, 1j]) - points
            nearest = np.take_along_axis(ways, np.abs(ways).argmin(axis=1)[:, None], axis=1)
            offsets = np.where(self._homes, offsets * 1j * np.exp(1j * np.angle(nearest)), offsets)
        spots = (points + offsets).ravel()
        return np.stack([spots.real, spots.imag], axis=-1)

    def under(self, spots: Floats, facing: float, slack: float = 0.0) -> list[Indices]:
        """For each zone, what it covers: each is a spot's number times the units, plus a unit's number."""
        field = self.shot.field
        found = []
        for zone in self.zones:
            pairs = _under(field, zone, self.bases, spots, facing, self.by, slack)
            if zone.spares:
                pairs = pairs[pairs % len(field.units) != field.units.index(field.unit(zone.spares))]
            found.append(pairs)
        return found

    def hits(self, spots: Floats, facing: float) -> tuple[Indices, Indices, Indices]:
        """Each spot and unit covered from it, with the first zone that covers it."""
        found = self.under(spots, facing)
        pairs, first = np.unique(np.concatenate(found), return_index=True)
        zones = np.repeat(np.arange(len(found)), [len(each) for each in found])[first]
        rows, columns = np.divmod(pairs, max(len(self.friendly), 1))
        return rows, columns, zones

    def prospects(self, column: int, zone: int, roll: int) -> Prospects:
        victim = Victim.of(self.shot.field.units[column], self._grounds[column].kind, self.shot.aim)
        return self.adapter.prospects(victim, self.zones[zone].name, self.rolls[roll], self.shot.options)

    def danger(self) -> Floats:
        """The chance that each cell's centre ends up under the template."""
        field, aim = self.shot.field, self.shot.aim
        cells, spots = Bases.points(field.grid.centres), self.spots(np.array([aim.at]))
        covered = np.zeros((len(spots), len(cells.at)), dtype=bool)
        for zone in self.zones:
            covered.ravel()[_under(field, zone, cells, spots, aim.facing, Coverage.CENTRE, 0)] = True
        rows, columns = np.divmod(np.flatnonzero(covered), len(cells.at))
        return np.asarray(np.bincount(columns, self.chances[rows], len(cells.at)), dtype=float)

    def strike(self) -> Strike:
        """Every unit's risk, and the totals. Units are independent only once the landing is known."""
        aim, units = self.shot.aim, self.shot.field.units
        ratios = [each.chance.as_integer_ratio() for each in self.landings]
        whole = math.lcm(*(below for _, below in ratios))
        weights = [above * (whole // below) for above, below in ratios]
        rows, columns, zones = self.hits(self.spots(np.array([aim.at])), aim.facing)
        cases = list(zip(columns.tolist(), zones.tolist(), self.roll_of[rows].tolist(), strict=True))
        prospects = {case: self.prospects(*case) for case in dict.fromkeys(cases)}
        exposure: dict[int, Counter[tuple[int, int, int]]] = defaultdict(Counter)
        caught: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for row, case in zip(rows.tolist(), cases, strict=True):
            exposure[case[0]][case] += weights[row]
            caught[row].append(case)
        risks = [
            _risk(unit, bool(self.friendly[n]), [(prospects[c], w) for c, w in exposure[n].items()], whole)
            for n, unit in enumerate(units)
        ]
        totals = {}
        for friendly in (False, True):
            groups: Counter[tuple[tuple[int, int, int], ...]] = Counter()
            ours = (self.friendly == friendly).tolist()
            for row, weight in enumerate(weights):
                groups[tuple(case for case in caught.get(row, ()) if ours[case[0]])] += weight
            for severity in _COUNTED:
                odds = {case: each.at_least[severity].as_integer_ratio() for case, each in prospects.items()}
                mixed = ((tuple(sorted(odds[case] for case in group)), w) for group, w in groups.items())
                totals[friendly, severity] = _total(mixed, whole)
        strike = Strike(tuple(risks), totals)
        given = [*(each.chance for each in self.landings), *(each.at_least[0] for each in prospects.values())]
        return _in_floats(strike) if any(isinstance(chance, float) for chance in given) else strike


_COUNTED = (Severity.AFFECTED, Severity.HARMED, Severity.LOST)
_NEVER = dict.fromkeys(_COUNTED, Fraction())


def no_strike(shot: Shot[Any]) -> Strike:
    risks = (_risk(unit, unit.side == shot.side, [], 1) for unit in shot.field.units)
    return Strike(tuple(risks), {(side, each): (Fraction(1),) for side in (False, True) for each in _COUNTED})


def _under(
    field: Battlefield, zone: Zone, bases: Bases, spots: Floats, facing: float, by: Coverage, slack: float
) -> Indices:
    numbers = np.arange(len(spots))
    if zone.bursting_in is not None:
        region = barriers(field.ground, zone.bursting_in).region
        region = shapely.buffer(region, slack, join_style="mitre") if slack else region
        shapely.prepare(region)
        numbers = np.flatnonzero(shapely.intersects_xy(region, *spots.T))
        spots = spots[numbers]
    rows, columns = zone.template.turned(facing).pairs(bases, spots, by, slack)
    pairs: Indices = numbers[rows] * len(bases.at) + columns
    if not zone.stopped_by:
        return pairs
    sheltered = barriers(field.ground, zone.stopped_by).shelter(
        spots, rows, bases.take(columns), touching=by is Coverage.TOUCH, confined=zone.confined, slack=slack
    )
    return pairs[~sheltered]


def _risk(unit: Unit, friendly: bool, exposure: list[tuple[Prospects, int]], whole: int) -> Risk:
    if not exposure:
        return Risk(unit, friendly, Fraction(), {UNHARMED: Fraction(1)}, _NEVER)
    terms = [
        (effect, weight, *chance.as_integer_ratio())
        for prospects, weight in exposure
        for effect, chance in prospects.effects.items()
    ]
    common, caught = math.lcm(*(term[3] for term in terms)), sum(weight for _, weight in exposure)
    sums = Counter({UNHARMED: (whole - caught) * common})
    for effect, weight, above, below in terms:
        sums[effect] += weight * above * (common // below)
    effects = {effect: Fraction(sums[effect], whole * common) for effect in sorted(sums) if sums[effect]}
    tails = {
        s: Fraction(sum(n for e, n in sums.items() if e.severity >= s), whole * common) for s in _COUNTED
    }
    return Risk(unit, friendly, Fraction(caught, whole), effects, tails)


@lru_cache(maxsize=8192)
def _successes(trials: tuple[_Ratio, ...]) -> tuple[list[int], int]:
    """The ways to each number of successes in independent trials, and the ways in all."""
    ways, whole = [1], 1
    for above, below in trials:
        if above:
            ways = [a * (below - above) + b * above for a, b in zip([*ways, 0], [0, *ways], strict=True)]
            whole *= below
    return ways, whole


def _total(groups: Iterable[tuple[tuple[_Ratio, ...], int]], whole: int) -> tuple[Chance, ...]:
    merged: dict[tuple[_Ratio, ...], int] = defaultdict(int)
    for trials, weight in groups:
        merged[trials] += weight
    parts = [(*_successes(trials), weight) for trials, weight in merged.items()]
    common = math.lcm(*(below for _, below, _ in parts))
    sums = [0] * max(len(ways) for ways, _, _ in parts)
    for ways, below, weight in parts:
        factor = weight * (common // below)
        for count, way in enumerate(ways):
            sums[count] += way * factor
    return tuple(Fraction(each, whole * common) for each in sums)


def _in_floats(strike: Strike) -> Strike:
    """Odds that were not exact to begin with must not come out looking so."""

    def floats(chances: Mapping[Any, Chance]) -> dict[Any, Chance]:
        return {key: float(chance) for key, chance in chances.items()}

    risks = (
        replace(each, caught=float(each.caught), effects=floats(each.effects), at_least=floats(each.at_least))
        for each in strike.risks
    )
    return Strike(tuple(risks), {key: tuple(map(float, each)) for key, each in strike.totals.items()})
