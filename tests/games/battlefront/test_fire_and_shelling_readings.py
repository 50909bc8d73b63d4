"""A fire's later rolls, and shells on a mixed minefield, under each reading."""

from fractions import Fraction as F

import pytest

import workbench as wb

BF = wb.ruleset("battlefront")


@pytest.mark.parametrize(("reading", "added"), [("ignition_only", 0), ("every_turn", 2)])
def test_the_weapon_that_lit_a_fire(reading, added):
    rules = BF.variant("Reading", settings={"fire_weapon_factor": reading})
    # A d10 spreads the fire on 10, or on 9 in wood, and puts it out on 4 or less.
    assert rules.fire_roll.odds("stone_building", factor=2)["spreads"] == F(1 + added, 10)
    assert rules.burning_building.odds("wood", 1, factor=2).chance(lambda fire: fire.spread) == F(
        2 + added, 10
    )
    assert rules.fire_in_terrace.odds("wood", 2, 1, factor=2)[2] == F(2 + added, 10)
    assert rules.fire_occupants.odds("troops", "stone_building", factor=2)["disordered"] == F(6 + added, 10)


@pytest.mark.parametrize(
    ("reading", "left", "turns"),
    [("both_drop", ["scattered", "scattered"], 5), ("one_drops", ["normal", "scattered"], 10)],
)
def test_shelling_a_mixed_field(reading, left, turns):
    rules = BF.variant("Reading", settings={"shelled_mixed_field": reading})
    mixed = {"mines": "mixed"}
    # Factor 2, less 1 for dug in, knocks out on a 9 or 10: each grade takes five turns on average.
    shelled = rules.shell_minefield.odds(mixed, 2)
    assert shelled.chance(lambda field: list(field.densities.values()) == left) == F(2, 10)
    assert rules.breach_minefields.odds([mixed], "shelling").marginal("turns").mean() == turns
    crossing = rules.breach_and_cross.odds([mixed], "shelling", "troops")
    assert dict(crossing) == dict(BF.breach_and_cross.odds([mixed], "shelling", "troops"))
