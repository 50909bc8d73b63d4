"""A template attack worked out in full: who is under it wherever it lands, and what becomes of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

import numpy as np

from workbench.analysis.placement.attacks import Attack, Prospects
from workbench.battlefield import Unit
from workbench.board.effects import UNHARMED, Effect, Severity
from workbench.board.missions import Mission
from workbench.engine.wording import Chance

Key = TypeVar("Key")
# A unit's number, with those of the zone that covers it and of the landing's roll.
Case = tuple[int, int, int]
# A chance as a whole numerator and denominator, which multiply far faster than Fractions.
_Ratio = tuple[int, int]


@dataclass(frozen=True)
class Risk:
    """One unit's prospects over every landing. `caught` is its chance of lying under the template.

    `likeliest` is the way in which it is most often caught.
    """

    unit: Unit
    friendly: bool
    caught: Chance
    effects: Mapping[Effect, Chance]
    at_least: Mapping[Severity, Chance]
    likeliest: Case | None = None


@dataclass(frozen=True)
class Strike:
    """`totals[friendly, severity][n]` is the chance that just n such units fare that badly or worse."""

    risks: tuple[Risk, ...]
    totals: Mapping[tuple[bool, Severity], tuple[Chance, ...]]

    def mean(self, friendly: bool, severity: Severity) -> Chance:
        return sum((n * chance for n, chance in enumerate(self.totals[friendly, severity])), Fraction())


def strike_of(attack: Attack) -> Strike:
    """Every unit's risk, and the totals. Units are independent only once the landing is known."""
    mission, falls = attack.mission, attack.falls
    ratios = [chance.as_integer_ratio() for chance in falls.exact]
    whole = math.lcm(*(below for _, below in ratios))
    weights = [above * (whole // below) for above, below in ratios]
    rows, columns, zones = mission.hits(attack.spots(np.array([mission.aim.at])), mission.aim.facing)
    cases = list(zip(columns.tolist(), zones.tolist(), falls.roll_of[rows].tolist(), strict=True))
    prospects = {case: attack.prospects(*case) for case in dict.fromkeys(cases)}
    exposure: dict[int, Counter[Case]] = defaultdict(Counter)
    caught: dict[int, list[Case]] = defaultdict(list)
    for row, case in zip(rows.tolist(), cases, strict=True):
        exposure[case[0]][case] += weights[row]
        caught[row].append(case)
    risks = [
        _risk(unit._unit, bool(mission.friendly[n]), exposure[n], prospects, whole)
        for n, unit in enumerate(mission.units)
    ]
    totals = {}
    for friendly in (False, True):
        groups: Counter[tuple[Case, ...]] = Counter()
        ours = (mission.friendly == friendly).tolist()
        for row, weight in enumerate(weights):
            groups[tuple(case for case in caught.get(row, ()) if ours[case[0]])] += weight
        for severity in _COUNTED:
            odds = {case: each.at_least[severity].as_integer_ratio() for case, each in prospects.items()}
            mixed = ((tuple(sorted(odds[case] for case in group)), w) for group, w in groups.items())
            totals[friendly, severity] = _total(mixed, whole)
    strike = Strike(tuple(risks), totals)
    given = [*falls.exact, *(each.at_least[0] for each in prospects.values())]
    return _in_floats(strike) if any(isinstance(chance, float) for chance in given) else strike


_COUNTED = (Severity.AFFECTED, Severity.HARMED, Severity.LOST)
_NEVER = dict.fromkeys(_COUNTED, Fraction())


def no_strike(mission: Mission) -> Strike:
    risks = (_risk(unit._unit, unit.side == mission.side, Counter(), {}, 1) for unit in mission.units)
    return Strike(tuple(risks), {(side, each): (Fraction(1),) for side in (False, True) for each in _COUNTED})


def _risk(
    unit: Unit, friendly: bool, exposure: Counter[Case], prospects: Mapping[Case, Prospects], whole: int
) -> Risk:
    if not exposure:
        return Risk(unit, friendly, Fraction(), {UNHARMED: Fraction(1)}, _NEVER)
    terms = [
        (effect, weight, *chance.as_integer_ratio())
        for case, weight in exposure.items()
        for effect, chance in prospects[case].effects.items()
    ]
    common, caught = math.lcm(*(term[3] for term in terms)), exposure.total()
    sums = Counter({UNHARMED: (whole - caught) * common})
    for effect, weight, above, below in terms:
        sums[effect] += weight * above * (common // below)
    mildest_first = sorted(sums, key=lambda effect: (effect.severity, effect.rank, effect.name))
    effects = {effect: Fraction(sums[effect], whole * common) for effect in mildest_first if sums[effect]}
    tails = {
        s: Fraction(sum(n for e, n in sums.items() if e.severity >= s), whole * common) for s in _COUNTED
    }
    return Risk(unit, friendly, Fraction(caught, whole), effects, tails, exposure.most_common(1)[0][0])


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

    def floats(chances: Mapping[Key, Chance]) -> dict[Key, Chance]:
        return {key: float(chance) for key, chance in chances.items()}

    risks = (
        replace(each, caught=float(each.caught), effects=floats(each.effects), at_least=floats(each.at_least))
        for each in strike.risks
    )
    return Strike(tuple(risks), {key: tuple(map(float, each)) for key, each in strike.totals.items()})
