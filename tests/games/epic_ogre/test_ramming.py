from fractions import Fraction as F

import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_size_decides_under_each_reading():
    # Three Sizes up loses or ties only when the other die is 3 or more higher: 6 ways.
    assert epic.ram.odds(5, 2).marginal("target")["destroyed"] == F(30, 36)
    assert epic.variant("House", settings={"ram_whose_size": "opposing"}).ram.odds(5, 2).marginal("target")[
        "destroyed"
    ] == F(3, 36)


def test_a_kamikaze_counts_two_sizes_larger():
    # An even contest: 6 ways to win by 3 or more.
    assert epic.ram_attack.odds("Fighter", "Basilisk").marginal("rammer")["undamaged"] == F(1, 6)
    assert (
        epic.variant("House", settings={"kamikaze_survival": "never"})
        .kamikaze.odds(2, 4)
        .marginal("rammer")["destroyed"]
        == 1
    )


def test_an_ogre_pays_in_treads():
    results = [epic.ogre_ram.roll(5, size, dice=[1, 6]).outcome for size in (4, 5, 6)]
    assert [each.treads_lost for each in results] == [2, 5, 5]
    assert {(each.rammer, each.move_lost) for each in results} == {("undamaged", cm(5))}
    assert (
        epic.variant("House", settings={"equal_size_treads": "as_smaller"})
        .ogre_ram.roll(5, 5)
        .outcome.treads_lost
        == 2
    )
    assert (
        epic.variant("House", settings={"ogre_ram_contest": "full_results"})
        .ogre_ram.roll(5, 5, dice=[1, 6])
        .outcome.rammer
        == "destroyed"
    )


def test_an_ogre_that_is_rammed():
    assert epic.ram_attack.roll("Baneblade", "Mk I Ogre", dice=[6, 1]).outcome[:4] == (
        "undamaged",
        "undamaged",
        False,
        5,
    )
    assert (
        epic.variant("House", settings={"ogre_rammed": "loses_none"})
        .ogre_ram.roll(5, 5, rammed=True)
        .outcome.treads_lost
        == 0
    )


def test_crushing():
    assert [epic.crush(*sizes) for sizes in ((6, 1), (7, 3), (7, 4), (8, 4), (9, 6))] == [
        False,
        True,
        False,
        True,
        False,
    ]
    assert epic.ram_attack.odds("Mk VI Ogre", "Knight Paladin").marginal("crushed")[True] == F(11, 12)


def test_who_may_ram():
    assert not epic.ram_legality("Rhino", "Land Speeder")
    assert epic.ram_legality("Land Speeder", "Land Speeder")
    assert not epic.ram_legality("Terminator", "Rhino")
    assert not epic.ram_legality("Rhino", "Rhino", "advance")
    assert [bool(epic.ram_legality("Rhino", "Rhino", distance=gap)) for gap in (50, 51)] == [True, False]
