from fractions import Fraction

import workbench as wb

GK = wb.ruleset("gear_krieg")


def passes(**inputs):
    return GK.morale_test.odds(**inputs).marginal("result")["success"]


def test_skill_dice_are_rolled_against_the_morale_threshold():
    assert passes(quality="qualified") == 1 - Fraction(3, 6) ** 2
    assert passes(quality="qualified", threshold_change=1) == 1 - Fraction(4, 6) ** 2
    assert passes(quality="qualified", modifier=1) == 1 - Fraction(2, 6) ** 2
    assert passes(quality="veteran", skill=1) == Fraction(4, 6)
