from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_freeing_a_mark_iii_under_both_readings():
    house = OGRE.variant("Two dice", settings={"stuck_unit_dice": "two"})
    assert [rules.free_stuck_unit.odds(7, 2)[True] for rules in (OGRE, house)] == [F(1, 6), F(11, 36)]
    with pytest.raises(wb.WorkbenchError, match="needs 2 Heavy Drones"):
        OGRE.free_stuck_unit.odds(7, 1)
    with pytest.raises(wb.WorkbenchError, match="needs a Vulcan"):
        OGRE.free_stuck_unit.odds(3, 4, vulcans=0)


def test_each_helper_adds_a_face_to_recovery():
    assert [OGRE.assisted_recovery.odds(squads)[True] for squads in range(3)] == [F(2, 3), F(5, 6), 1]
