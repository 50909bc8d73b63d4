from fractions import Fraction as F

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


@pytest.mark.parametrize(("unit", "height"), [("Basilisk", 1), ("Baneblade", 6), ("Mk VI Ogre", 7)])
def test_fatal_falls(unit, height):
    assert epic.falling.odds(unit, height).marginal("fate")["destroyed"] == 1


@pytest.mark.parametrize(
    ("unit", "height", "tread_dice"),
    [("Mk I Ogre", 2, 0), ("Mk II Ogre", 6, 14), ("Mk V Ogre", 4.9, 9), ("Mk VI Ogre", 2, 3)],
)
def test_tread_dice(unit, height, tread_dice):
    assert epic.falling.odds(unit, height).marginal("treads_lost").mean() == F(7, 2) * tread_dice


def test_attack_dice():
    # Two dice on 4+, against a 3+ save.
    assert epic.falling.odds("Knight Paladin", 2).marginal("fate")["unharmed"] == F(5, 6) ** 2


def test_other_readings():
    assert (
        epic.variant("House", settings={"falling_levels": "rounded_up"})
        .falling.odds("Baneblade", 4.1)
        .marginal("fate")["destroyed"]
        == 1
    )
    soft = {"unit_stats": {("Mk VI Ogre", "save"): 4}}
    for reading, unharmed in (("treads_and_attack", F(5, 6)), ("treads_only", 1)):
        house = epic.variant("Soft", settings={"falling_notation": reading}, tables=soft)
        assert house.falling.odds("Mk VI Ogre", 2).marginal("fate")["unharmed"] == unharmed
