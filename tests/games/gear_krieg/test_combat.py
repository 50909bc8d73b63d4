from fractions import Fraction

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


GUN = (5, 10, 20, 40)


@pytest.mark.parametrize(
    ("distance", "scale", "reads"),
    [
        (0, "tactical", "Point Blank (+1)"),
        (5, "tactical", "Short (+0)"),
        (5.1, "tactical", "Medium (-1)"),
        (20, "tactical", "Long (-2)"),
        (40, "tactical", "Extreme (-3)"),
        (80, "tactical", "Artillery (-4)"),
        (2, "skirmish", "Point Blank (+1)"),
        (25, "skirmish", "Short (+0)"),
        (26, "skirmish", "Medium (-1)"),
    ],
)
def test_range_bands_include_their_limits(distance, scale, reads):
    assert str(gk.range_band(distance, GUN, indirect_fire=True, scale=scale)) == reads


def test_a_listed_band_of_zero_reaches_point_blank_in_a_skirmish():
    assert gk.range_band(2, (0, 0, 0, 0), scale="skirmish").point_blank


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [((41, GUN), "reaches 40"), ((81, GUN, True), "reaches 80"), ((1, (4, 2, 8, 16)), "as far as")],
)
def test_impossible_shots_are_refused(inputs, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        gk.range_band(*inputs)


@pytest.mark.parametrize(
    ("situation", "total"),
    [
        ({"fire_control": -2, "accuracy": 1, "band": "medium", "speed": "stationary", "obscurement": 1}, 4),
        ({"point_blank": True, "speed": "half_combat"}, 5 + 1 + 1),
        ({"point_blank": True, "band": "long"}, 5 - 2),
        ({"speed": "top", "modifier": 1}, 5 - 3 + 1),
    ],
)
def test_attack_modifiers(situation, total):
    assert gk.attack_roll.roll(2, **situation, dice=[5, 2]).outcome.total == total


def test_every_edge_of_the_defenders_movement_table():
    printed = {0: -3, 1: -2, 2: -2, 3: -1, 4: -1, 5: 0, 6: 0, 7: 1, 9: 1, 10: 2, 19: 2, 20: 3, 99: 3, 100: 4}
    assert {moved: gk.defense_modifier(moved=moved) for moved in printed} == printed


@pytest.mark.parametrize(("direction", "total"), [("front", 6), ("rear_flank", 5), ("rear", 4)])
def test_defense_modifiers(direction, total):
    # A 6, with -1 for Maneuver and +1 for 7 MUs.
    assert gk.defense_roll.roll(2, -1, 7, direction, dice=[6, 2]).outcome.total == total


def test_a_fumbled_defense_totals_zero_despite_modifiers():
    assert gk.defense_roll.odds(2, modifier=4).marginal("total")[0] == Fraction(1, 36)


def test_arcs_are_alike_on_both_sides_and_their_angles_are_flagged():
    arcs = {0: "front", 90: "front", 91: "rear_flank", 150: "rear_flank", 151: "rear", 350: "front"}
    assert {bearing: gk.attack_direction(bearing) for bearing in arcs} == arcs
    assert {bearing: gk.attack_direction(-bearing) for bearing in arcs} == arcs
    assert gk.attack_direction.odds(100).stand_ins
    assert not gk.defense_roll.odds(2, -1, 3, "rear").stand_ins
