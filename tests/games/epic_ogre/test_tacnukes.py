import math
from fractions import Fraction as F
from itertools import product

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_spillover_is_half_strength():
    # Two dice on 4+, and -3 becomes -1: a Marine fails 5 saves in 6.
    assert epic.spillover.odds("Heavy Tacnuke", "Tactical Marine")["unharmed"] == (1 - F(5, 12)) ** 2
    # Still one die, on 6 in woods, and cover lends a save of 6.
    assert epic.spillover.odds("Light Tacnuke", "Guard Tactical", "woods")["destroyed"] == F(1, 6) * F(5, 6)


def test_buildings_ignore_spillover():
    assert epic.building_spillover.odds("Light Tacnuke")[False] == 1
    # A hit on 5+, then under 5 on 2D6.
    assert epic.building_spillover.odds("Light Tacnuke", target_inside=True)[True] == F(1, 3) * F(1, 6)


def test_a_tacnuke_agrees_with_brute_force():
    def dies(x, y):
        gap = math.hypot(max(abs(x) - 1, 0), max(abs(y) - 1, 0))
        return F(3, 4) if gap <= 2.001 else F(1, 2) if gap <= 4.501 else 0

    drifts = [
        ((a + b) * math.sin(hour * math.pi / 6), (a + b) * math.cos(hour * math.pi / 6))
        for a, b, hour in product(range(1, 7), range(1, 7), range(12))
    ]
    target, friend = (F(sum(dies(x, y - beyond) for x, y in drifts), len(drifts)) for beyond in (0, -5))
    nearby = [{"unit": "Guard Tactical", "beyond": -5}]
    risks = epic.tacnuke_risks("Medium Tacnuke", "Guard Tactical", nearby)
    # Two dice on 4+ hit 3 times in 4, and then the friend is in the spillover.
    assert [each.destroyed_chance for each in risks] == [F(3, 4) + target / 4, F(3, 8) + friend / 4]


def test_the_crater_follows_the_template():
    odds = epic.tacnuke_attack.odds("Medium Tacnuke", "Rhino").marginal("crater")
    assert dict(odds) == {"at_target": F(3, 4), "elsewhere": F(1, 4)}
    with pytest.raises(wb.WorkbenchError, match="10 cm out of range"):
        epic.tacnuke_attack.odds("Medium Tacnuke", "Rhino", distance=60)
