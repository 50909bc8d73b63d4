from fractions import Fraction as F

import workbench as wb
from workbench.games.battlefront.fire import Patch

bf = wb.ruleset("battlefront")


def reading(**settings):
    return bf.variant("Other reading", settings=settings)


def test_starting_a_fire():
    assert bf.fire_checks(1, 2, 3, 4) == 12
    assert bf.fire_starts.odds("wooden_building", "large_template", 2)[True] == 1 - F(6, 10) ** 2
    assert bf.fire_starts.odds("orchard", "flame", weather="damp")[True] == F(3, 10)  # 10+ at +4 -1 -1


def test_a_fire_each_turn():
    expected = {"out": F(2, 5), "burns": F(3, 10), "collapsing": F(1, 5), "spreads": F(1, 10)}
    assert dict(bf.fire_roll.odds("stone_building", turns_burning=3)) == expected
    assert bf.fire_roll.odds("stone_building", "damp", True, 4)["out"] == F(8, 10)
    assert reading(fire_age="started").fire_roll.odds("thicket", turns_burning=1)["out"] == F(1, 2)


def test_where_it_spreads():
    near_upwind = Patch(-1, 0)
    assert bf.fire_spread([near_upwind, Patch(3, 0), Patch(1, 1)]) == 3
    assert bf.fire_spread([Patch(1, 0, burning=True), Patch(0, 2), near_upwind]) == 3
    assert bf.fire_spread([Patch(1, 0, cut_off=True), Patch(1, 1, "water")]) is None


def test_those_who_stay_are_disordered_unless_it_goes_out():
    assert bf.fire_occupants.odds("gun", "stone_building")["disordered"] == F(6, 10)
    assert bf.fire_occupants.odds("troops", "stone_building", stays=False)["good_order"] == 1


def test_a_wooden_building_over_two_turns():
    # Each turn in tenths: out 3, burns 3, rubble 2, spreads 2. Two rubble results fell it.
    odds = bf.burning_building.odds("wood", 2)
    assert odds.marginal("fate")["collapsed"] == F(2, 10) ** 2
    assert odds.marginal("fate")["out"] == 1 - F(7, 10) ** 2
    assert odds.marginal("spread")[True] == F(2, 10) + F(5, 10) * F(2, 10)
    harsher = reading(fire_top_band="also_rubble").burning_building.odds("wood", 2)
    assert harsher.marginal("fate")["collapsed"] == F(4, 10) ** 2


def test_a_terrace_over_two_turns():
    # All four catch only if the first fire spreads, and then both do.
    odds = bf.fire_in_terrace.odds("wood", 4, 2)
    assert odds[4] == F(2, 10) ** 3
    assert odds[1] == F(3, 10) + F(5, 10) * F(8, 10)
