from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def test_special_vehicles_are_slow_and_hold_their_fire():
    assert str(bf.special_vehicle_limits("flail_working", 9)) == "4.5 in an action; may not fire"
    assert str(bf.special_vehicle_limits("swimming", 9)) == "4 in an action; may not fire"


def test_an_avre_does_engineers_work_if_the_scenario_says_so():
    assert bf.avre_as_engineers("ditch", "hand", True)
    assert bf.avre_as_engineers("wire", "charge", True)
    assert not bf.avre_as_engineers("wire", "charge", False)
    assert not bf.avre_as_engineers("ditch", "dozer", True)


def test_a_dd_tank_rolls_each_turn():
    assert bf.dd_tank.odds(2, rough_water=True)[True] == F(8, 10) ** 2
    # The stand-in fire table disorders on 8 or more.
    assert bf.dd_tank.odds(1, fire=0)[True] == F(7, 10) * F(9, 10)
    assert bf.dd_landing.odds(17)[True] == F(9, 10) ** 3


def test_a_bobbin_lays_one_half_speed_lane():
    assert bf.bobbin(10, speed=6, follower_speed=10) == (4, 2)
    with pytest.raises(wb.WorkbenchError, match="only one lane"):
        bf.bobbin(10, 6, 10, used=True)
