from fractions import Fraction

import workbench as wb

SG = wb.ruleset("stargrunt")


def test_a_non_penetrating_hit():
    expected = {"suspension": Fraction(2, 6), "nothing": Fraction(3, 6), "systems": Fraction(1, 6)}
    assert dict(SG.non_penetrating_hit.odds()) == expected


def test_armour():
    assert [SG.weakest_armour(front) for front in range(4)] == [0, 1, 1, 2]
    assert [SG.armour_roll.odds(each).mean() for each in (0, 2)] == [Fraction(7, 2), 13]
