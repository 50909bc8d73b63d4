from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(("skill", "mean"), [(1, 3.5), (2, 4.5), (3, 5.037), (4, 5.394), (5, 5.666)])
def test_mean_totals_are_those_published_by_john_h_kim(skill, mean):
    assert round(float(gk.skill_roll.odds(skill).marginal("total").mean()), 3) == mean


def test_ways_on_three_dice_are_those_published_by_janne_kemppi():
    totals = gk.skill_roll.odds(3).marginal("total")
    assert [totals[total] * 216 for total in range(1, 9)] == [1, 7, 19, 37, 61, 75, 15, 1]


@pytest.mark.parametrize(("skill", "modifier"), list(product(range(1, 5), (-4, 0, 2))))
def test_a_skill_roll_agrees_with_counting_every_throw(skill, modifier):
    ways = Counter(
        (max(0, max(dice) + max(0, dice.count(6) - 1) + modifier), set(dice) == {1})
        for dice in product(range(1, 7), repeat=skill)
    )
    odds = gk.skill_roll.odds(skill, modifier)
    assert {(roll.total, roll.fumble): chance * 6**skill for roll, chance in odds.items()} == ways


def test_the_unskilled_keep_the_lower_die_and_fumble_on_either():
    assert gk.skill_roll.odds(0).marginal("fumble")[True] == 1 - Fraction(5, 6) ** 2
    assert gk.skill_roll.roll(0, dice=[6, 6]).outcome.total == 6


@pytest.mark.parametrize(("reading", "ways"), [("passes", 11), ("fails", 1)])
def test_a_tie_follows_the_setting_unless_the_test_settles_it(reading, ways):
    # Two dice show a 6 in 11 ways, and reach 7 in one.
    test = gk.variant("Ties", settings={"threshold_tie": reading}).threshold_test
    assert test.odds(2, 6).marginal("result")["success"] == Fraction(ways, 36)
    assert test.odds(2, 6, tie_passes=True).marginal("result")["success"] == Fraction(11, 36)
    assert test.odds(2, 6, tie_passes=False).marginal("result")["success"] == Fraction(1, 36)


def test_a_fumble_fails_whatever_its_total():
    outcome = gk.threshold_test.roll(2, 3, modifier=5, dice=[1, 1]).outcome
    assert (outcome.fumble, outcome.passed, outcome.margin) == (True, False, 3)
