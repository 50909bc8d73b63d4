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
    assert dict(epic.tacnuke_attack.odds("Medium Tacnuke", "Rhino", distance=60).marginal("crater")) == {
        "none": 1
    }


@pytest.mark.parametrize(("distance", "dies"), [(52, F(3, 4)), (54, F(1, 2)), (54.1, 0), (400, 0)])
def test_a_short_shot_lands_the_smallest_template_at_full_range(distance, dies):
    # Its circles of 1 and 3 cm lie at 50 cm, and the base reaches 1 cm back: two dice on 4+, one, or none.
    odds = epic.tacnuke_attack.odds("Medium Tacnuke", "Guard Tactical", distance=distance)
    assert odds.marginal("target").get("destroyed", 0) == dies


def test_no_tacnuke_reaches_under_water():
    assert epic.spillover.odds("Medium Tacnuke", "Mk III Ogre", "water")["unharmed"] == 1
    sunk = [{"unit": "Mk III Ogre", "right": 1, "terrain": "water"}]
    assert epic.tacnuke_risks("Medium Tacnuke", "Rhino", sunk)[1].unharmed_chance == 1
    with pytest.raises(wb.WorkbenchError, match="Direct fire cannot reach it"):
        epic.tacnuke_attack.odds("Medium Tacnuke", "Mk III Ogre", "water")


def test_spillover_may_halve_the_save_instead():
    # One die on 5+. A Marine's two faces become one, which the Light Tacnuke's -1 takes; by the book it is 0.
    harsh = epic.variant("Harsh", settings={"spillover_saves": "unit_save"})
    assert harsh.spillover.odds("Light Tacnuke", "Tactical Marine")["destroyed"] == F(1, 3)
    assert epic.spillover.odds("Light Tacnuke", "Tactical Marine")["destroyed"] == F(1, 3) * F(2, 3)


def test_each_missed_die_may_scatter_by_itself():
    # Each die hits half the time, or else strays, covers the Guard as a template does, and hits on 4+.
    drifts = [
        ((a + b) * math.sin(hour * math.pi / 6), (a + b) * math.cos(hour * math.pi / 6))
        for a, b, hour in product(range(1, 7), range(1, 7), range(12))
    ]
    near = sum(math.hypot(max(abs(x) - 1, 0), max(abs(y) - 1, 0)) <= 4.501 for x, y in drifts)
    lives = (F(1, 2) * (1 - F(near, len(drifts)) / 2)) ** 2
    split = epic.variant("Split", settings={"scatter_effect": "each_die"})
    assert (
        split.tacnuke_attack.odds("Medium Tacnuke", "Guard Tactical").marginal("target")["unharmed"] == lives
    )
    assert split.tacnuke_hits.odds("Medium Tacnuke", "Guard Tactical")[0, 0] == lives
