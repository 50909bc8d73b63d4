from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


@wb.rule
def impact_vs_armour(play, impact, armour):
    """Armour counts as half its sides."""
    roll = play.d(impact)
    return "killed" if roll > armour else "wounded" if roll > armour // 2 else "unharmed"


FIXED_ARMOUR = SG.variant("Fixed armour", rules=[impact_vs_armour])


# Tommy M. McGuire's published percentages.
@pytest.mark.parametrize(
    ("armour", "wounded", "killed"),
    [(4, 25, 50), (6, 31.7, 33.3), (8, 30, 25), (10, 25, 20), (12, 20.8, 16.7)],
)
def test_a_d10_impact_on_each_armour(armour, wounded, killed):
    odds = SG.impact_vs_armour.odds(impact=10, armour=armour)
    assert [round(float(odds[each]) * 100, 1) for each in ("wounded", "killed")] == [wounded, killed]


def test_fixed_armour_raises_casualties_but_ends_kills():
    assert 1 - SG.impact_vs_armour.odds(10, 12)["unharmed"] == Fraction(3, 8)
    assert dict(FIXED_ARMOUR.impact_vs_armour.odds(10, 12)) == {
        "unharmed": Fraction(3, 5),
        "wounded": Fraction(2, 5),
    }


def test_that_house_rule_reaches_fuel_air_and_squad_fire():
    assert FIXED_ARMOUR.fae_vs_squad.odds(2, "heavy_power")[2, 0] == Fraction(2, 5) ** 2
    shot = {"weapon": "Advanced assault rifle", "troopers": 5, "distance": 10, "armour": "heavy_power"}
    # Range 1; 2 and 4 make one hit; impact 7 wounds with no armour roll; figure 3 takes it.
    assert FIXED_ARMOUR.squad_fire.roll(**shot, dice=[1, 2, 4, 7, 3]).outcome == ("effective", 1, 1, 0)


@pytest.mark.parametrize(("figures", "sides"), [(1, 4), (2, 4), (3, 4), (5, 6), (6, 6)])
def test_allocation_agrees_with_brute_force(figures, sides):
    # A D10 on a D4 does no harm 1/4 of the time, one wound 1/4, and kills (two wounds) 1/2.
    harm = {0: Fraction(1, 4), 1: Fraction(1, 4), 2: Fraction(1, 2)}
    expected = Counter()
    for hits in product(product(harm, range(sides)), repeat=3):
        wounds = [sum(count for count, face in hits if face % figures == each) for each in range(figures)]
        expected[wounds.count(1), sum(each > 1 for each in wounds)] += prod(
            harm[count] / sides for count, _ in hits
        )
    assert dict(SG.hits_on_squad.odds(3, 10, 4, figures)) == expected
