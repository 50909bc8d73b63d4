from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("target", "disabled", "destroyed", "paid"),
    [
        ("GEV", False, F(1, 2), 1),
        ("Heavy Tank", True, 1, 2),
        ("Howitzer", False, 1, 1),
        ("Superheavy", False, F(1, 3), 3),
        ("Mobile CP", False, 1, 0),
    ],
)
def test_ramming_armor(target, disabled, destroyed, paid):
    assert OGRE.ram.odds(target, disabled=disabled)["destroyed", 0, paid] == destroyed


@pytest.mark.parametrize(
    ("ogre", "target", "dice", "paid"),
    [("Mark III", "Mark V", 2, 5), ("Mark V", "Mark III", 4, 3), ("Mark II", "Mark II", 1, 3)],
)
def test_ramming_an_ogre(ogre, target, dice, paid):
    odds = OGRE.ram.odds(target, ogre)
    assert odds.marginal("treads_lost").mean() == 3.5 * dice
    assert odds.likeliest.treads_paid == paid


def test_dug_in_infantry_costs_an_ogre_another_mp():
    assert [OGRE.entrenched_vs_ogre(2, 2, extra_mp) for extra_mp in range(4)] == [0, 1, 2, 2]
    assert OGRE.entrenched_vs_ogre(3, 2) == OGRE.entrenched_vs_ogre(2, 2, terrain="swamp") == 1
    assert OGRE.entrenched_vs_ogre(3, 0, extra_mp=1, ap_guns=0) == 0
