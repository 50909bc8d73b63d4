from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_required_drones_add_no_dice():
    assert OGRE.vulcan_task.odds(6, drones=3, required=2)[False] == F(5, 6) ** 3


def test_rail_and_road():
    assert OGRE.repair_rail.odds(drones=1)[False] == F(2, 3) ** 3
    assert OGRE.repair_rail.odds(vulcans=0, drones=1)[False] == F(2, 3)
    assert OGRE.clear_damaged_road.odds(vulcans=0, drones=2)[False] == F(1, 4)


def test_a_lone_drone_may_roll_as_a_vulcan():
    house = OGRE.variant("Able drones", settings={"drone_only_task_dice": "as_a_vulcan"})
    assert house.repair_rail.odds(vulcans=0, drones=1)[False] == F(4, 9)


@pytest.mark.parametrize(
    ("rule", "inputs", "reason"),
    [
        ("repair_rail", {"terrain": "damaged town"}, "past mending"),
        ("clear_damaged_road", {"terrain": "rubble"}, "past clearing"),
        ("clear_damaged_road", {"terrain": "forest"}, "no damage"),
        ("clear_damaged_road", {"vulcans": 0, "drones": 1}, "or 2 Heavy Drones"),
    ],
)
def test_illegal_tasks(rule, inputs, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        OGRE[rule].odds(**inputs)
