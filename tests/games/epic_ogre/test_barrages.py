from fractions import Fraction as F

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


@pytest.mark.parametrize(("guns", "sixths"), [(1, 1), (2, 2), (3, 3), (4, 4), (9, 5)])
def test_more_points_hit_more_often(guns, sixths):
    assert epic.barrage.odds("Whirlwind Launcher", "Guard Tactical", guns)["destroyed"] == F(sixths, 6)


def test_a_model_must_be_half_covered():
    assert epic.barrage.odds("Basilisk Gun", "Rhino", covered=49)["unharmed"] == 1


def test_water_is_three_worse():
    # 4+ becomes 7; a 1+ save at -2 fails on 1 or 2.
    assert epic.barrage.odds("Basilisk Gun", "Mk I Ogre", 3, submerged=True)["location_hit"] == F(1, 12) / 3
    assert epic.barrage.odds("Basilisk Gun", "Mk I Ogre", 3, "water")["location_hit"] == F(1, 12) / 3
