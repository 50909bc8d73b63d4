import pytest

import workbench as wb

gear_krieg = wb.ruleset("gear_krieg")


def crossing(*stretches):
    return [{"terrain": terrain, "depth": depth} for terrain, depth in stretches]


def test_each_mu_adds_its_terrains_value():
    # 3 x 1 for woods, 2 x 2 for jungle, and nothing for rough.
    odds = gear_krieg.tactical_obscurement.odds(crossed=crossing(("woods", 3), ("rough", 4.5), ("jungle", 2)))
    assert dict(odds) == {7: 1}
    assert not odds.stand_ins
    assert gear_krieg.tactical_obscurement(crossed=[]) == 0


def test_stretches_of_one_terrain_are_added_before_rounding():
    assert gear_krieg.tactical_obscurement(crossed=crossing(("woods", 0.4), ("woods", 0.4))) == 1


@pytest.mark.parametrize(("reading", "points"), [("up", [4, 4]), ("nearest", [2, 4]), ("down", [2, 2])])
def test_each_way_of_rounding(reading, points):
    house = gear_krieg.variant("Rounding", settings={"part_mu_obscurement": reading})
    assert [house.tactical_obscurement(crossed=crossing(("jungle", depth))) for depth in (1.2, 1.5)] == points


def test_rounding_is_flagged_as_a_stand_in():
    odds = gear_krieg.tactical_obscurement.odds(crossed=crossing(("woods", 1.2)))
    assert [read.name for read in odds.stand_ins] == ["part_mu_obscurement"]


def test_a_changed_cell_changes_it():
    house = gear_krieg.variant("Thick woods", tables={"terrain_costs": {("woods", "obscurement"): 2}})
    assert house.tactical_obscurement(crossed=crossing(("woods", 3))) == 6
