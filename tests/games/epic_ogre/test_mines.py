from fractions import Fraction as F

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_a_minefield_hits_on_4_at_minus_2():
    odds = epic.minefield_attack.odds("Leman Russ")
    assert (odds["destroyed"], odds["disabled"]) == (F(2, 9), F(1, 9))
    assert epic.minefield_attack.odds("Fighter")["unharmed"] == 1


def test_a_disabled_vehicle_goes_no_further():
    odds = epic.cross_minefields.odds("Leman Russ", 2)
    assert (odds["unharmed"], odds["disabled"]) == (F(4, 9), F(1, 9) + F(2, 3) * F(1, 9))
