from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("crew", "chance"),
    [({"squads": 3}, F(91, 216)), ({"drones": 1}, F(11, 36)), ({"vulcans": 1}, F(671, 1296))],
)
def test_bridging_a_stream(crew, chance):
    assert OGRE.level_terrain.odds(**crew)[True] == OGRE.engineering_task.odds(6, **crew)[True] == chance


def test_only_squads_with_trucks_roll():
    assert OGRE.level_terrain.odds(squads=3, trucks=2)[True] == F(11, 36)
    assert OGRE.supply_trucks(squads=3, trucks=1, hovertrucks=2, absent=1) == (2, 5)


def test_grading_a_ridge():
    assert OGRE.grade_ridge.odds(squads=2)[True] == 1 - F(2, 3) ** 2


@pytest.mark.parametrize(
    ("situation", "failure"),
    [
        ({"squads": 2}, F(1, 2) ** 2),
        ({"vulcans": 1, "mobile": False}, F(1, 2) ** 4),
        ({"squads": 1, "drones": 1}, F(1, 2) * F(5, 6) ** 2),
        ({"squads": 3, "drones": 1, "weapons": "ap_only"}, F(5, 6) ** 2),
    ],
)
def test_finishing_an_ogre(situation, failure):
    assert OGRE.finish_ogre.odds(**situation)[False] == failure


def test_the_literal_reading_leaves_a_disarmed_ogre_to_engineers():
    house = OGRE.variant("Literal", settings={"who_finishes_ogre": "engineers_only"})
    assert house.finish_ogre.odds(squads=1, vulcans=1)[True] == F(1, 2)
    with pytest.raises(wb.WorkbenchError, match="Only engineers"):
        house.finish_ogre.odds(vulcans=1)


@pytest.mark.parametrize(
    ("rule", "inputs", "reason"),
    [
        ("grade_ridge", {}, "crew needs"),
        ("level_terrain", {"squads": 2, "trucks": 0}, "supply truck"),
        ("level_terrain", {"squads": 2, "job": "repair_road", "terrain": "rubble"}, "past mending"),
        ("finish_ogre", {"squads": 2, "weapons": "ap_only"}, "cannot climb"),
        ("finish_ogre", {"vulcans": 1, "weapons": "heavier"}, "heavier"),
    ],
)
def test_illegal_tasks(rule, inputs, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        OGRE[rule].odds(**inputs)
