from fractions import Fraction as F

import workbench as wb

bf = wb.ruleset("battlefront")


def test_an_unmodified_wreck():
    assert dict(bf.knocked_out_vehicle.odds("direct_fire")) == {
        "cold": F(1, 2),
        "smokes": F(1, 5),
        "burns": F(3, 10),
    }


def test_every_modifier_adds():
    # -1 four times, +1 and +2: a 9 or 10 burns.
    assert bf.knocked_out_vehicle.odds("close_combat", True, True, True, True, 2)["burns"] == F(1, 5)


def test_a_listed_vehicle_does_not_add_to_the_scenarios_figure():
    odds = bf.knocked_out_vehicle.odds("direct_fire", prone_to_burn=1, vehicle="Sherman before 1944")
    assert odds["burns"] == F(1, 2)


def test_effects():
    assert bf.wreck_effects.cell("smokes", "crew_lost") == F(1, 2)
    assert [row.gives_light for row in bf.wreck_effects] == [False, False, True]
