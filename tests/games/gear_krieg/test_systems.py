from fractions import Fraction
from math import sqrt

import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")


def test_a_light_hit_never_destroys():
    assert GK.systems_damage.odds(damage="light").marginal("destroyed") == {False: 1}


def test_the_chance_that_a_heavy_hit_destroys():
    # Surviving Subtable A is a = 4.5/6 + a²/6, Subtable B is 5/6, and the whole is s = (a + 5/6 + 3 + s²)/6.
    a = 3 - sqrt(9 - 4.5)
    survives = 3 - sqrt(9 - (a + 5 / 6 + 3))
    odds = GK.systems_damage.odds(damage="heavy").marginal("destroyed")
    assert float(odds[False]) == pytest.approx(survives, abs=1e-6)


def test_further_sixes_may_be_rerolled():
    house = GK.variant("Once", settings={"systems_damage_scan": "rerolled"})
    a = Fraction(9, 12) + Fraction(9, 10) ** 2 / 6
    once = (a + Fraction(5, 6) + 3) / 5
    odds = house.systems_damage.odds(damage="heavy").marginal("destroyed")
    assert odds[False] == once * 5 / 6 + once**2 / 6


def test_roll_twice_gives_the_worse_harm():
    hit = GK.systems_damage.roll(damage="light", dice=[6, 3, 1, 4]).outcome
    assert (hit.worst, hit.others) == ("weapon_destroyed", True)


def test_an_emplacement_ignores_movement():
    assert GK.systems_damage.roll(damage="heavy", emplacement=True, dice=[4]).outcome.worst == "no_effect"


def test_the_movement_table_is_shared_with_mines():
    house = GK.variant("Fragile", tables={"movement_system_damage": {("light", "mp_lost"): 3}})
    assert "-3 MP" in str(house.systems_damage.roll(damage="light", dice=[4]).outcome)
    assert house.harmed_vehicle("movement_light", 5, 0, 4).movement_points == 2


@pytest.mark.parametrize(
    ("harm", "left"),
    [("movement_heavy", (2, -3, 4)), ("crew_casualties", (5, -1, 3)), ("compartment_failure", (5, -1, 1))],
)
def test_what_a_harm_leaves(harm, left):
    after = GK.harmed_vehicle(harm, movement_points=5, maneuver=-1, crew=4)
    assert (after.movement_points, after.maneuver, after.crew) == left


def test_a_harm_is_worded_with_the_penalty_in_force():
    house = wb.ruleset("gear_krieg").variant(
        "Open sights", tables={"weapon_harms": {("fire_control_destroyed", "all_weapons"): 3}}
    )
    assert house.systems_damage.roll("light", dice=[1, 5]).outcome.effect.endswith("-3 to attacks")
