from fractions import Fraction as F

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_stands_enter_on_the_ground():
    assert [epic.building_levels("top", turns) for turns in (0, 1)] == ["ground", "top"]


def test_who_may_assault():
    assert epic.building_assault("Terminator")
    assert not epic.building_assault("Terminator", "top")
    assert epic.building_assault("Battlesuit", "top")
    assert not epic.building_assault("Deredeo Dreadnought")
    assert epic.building_assault("Warhound", special=True)


def test_collapse_under_each_reading():
    assert epic.building_collapse.odds("Guard Tactical")[True] == F(2, 3)
    assert epic.building_collapse.odds("Terminator")[True] == F(5, 6)
    assert epic.building_collapse.odds("Terminator", "top")[False] == 1
    assert epic.variant("House", settings={"collapse_modifier": "as_printed"}).building_collapse.odds(
        "Terminator"
    )[True] == F(1, 2)
