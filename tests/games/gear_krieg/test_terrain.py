import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("terrain", "movement", "slope", "points", "dangerous"),
    [
        ("woods", "infantry", False, 1, False),
        ("woods", "walk", False, 1, True),
        ("swamp", "infantry", False, 1, True),
        ("swamp", "ground", False, 4, True),
        ("Dense Urban", "ground", False, 2, False),
        ("jungle", "ground", True, 3 + 2, True),
        ("slope", "infantry", False, 1 + 4, False),
    ],
)
def test_costs_and_dangers(terrain, movement, slope, points, dangerous):
    cost = gk.movement_cost(terrain, movement, slope)
    assert (cost.points, cost.dangerous) == (points, dangerous)


def test_obscurement():
    obscuring = {row.name: row.obscurement for row in gk.terrain_costs if row.obscurement}
    assert obscuring == {"woods": 1, "jungle": 2, "swamp": 1, "urban": 1, "dense_urban": 2}


def test_only_amphibious_units_enter_water():
    assert gk.movement_cost("water", "ground", amphibious=True).points == 3
    with pytest.raises(wb.WorkbenchError, match="only Amphibious units"):
        gk.movement_cost("water", "ground")


def test_a_changed_cell_changes_the_cost():
    house = gk.variant("Thickets", tables={"terrain_costs": {("woods", "ground"): 3}})
    assert house.movement_cost("woods", "ground").points == 3
