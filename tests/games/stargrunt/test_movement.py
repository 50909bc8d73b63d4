"""Movement. Values are from the base game's rates, worked out apart from the code."""

from fractions import Fraction

import pytest

import workbench as wb

sg = wb.ruleset("stargrunt")


@pytest.mark.parametrize(("ground", "cost"), [("clear", 1), ("woods", 2), ("swamp", 2), ("water", None)])
def test_ground_costs_troops_on_foot(ground, cost):
    assert sg.terrain_cost("squad", ground).cost == cost
    assert not sg.terrain_cost.odds("squad", ground).stand_ins


def test_a_stream_is_an_inch_of_difficult_ground_unless_a_road_bridges_it():
    assert sg.terrain_cost("squad", "clear", across=["stream"]) == wb.Step(cost=1, toll=2)
    assert sg.terrain_cost("Truck", "swamp", along=["road"], across=["stream"]) == wb.Step(cost=1)


def test_what_bars_a_vehicle_is_a_stand_in_and_a_building_never_moves():
    odds = sg.terrain_cost.odds("Truck", "woods")
    assert [step.cost for step in odds] == [None]
    assert odds.stand_ins
    assert sg.terrain_cost("Bunker", "clear").cost is None


@pytest.mark.parametrize(
    ("unit", "inches"),
    [
        ({}, 12),
        ({"actions": 1, "mover": "light_foot"}, 8),
        ({"in_column": True}, 24),
        ({"kind": "APC"}, 24),
        ({"kind": "APC", "immobilised": True}, 0),
        ({"suppression": 1}, 0),
        ({"confidence": "broken"}, 0),
        ({"confidence": "shaken"}, 12),
    ],
)
def test_allowance(unit, inches):
    assert sg.move_allowance(unit) == inches


def test_a_combat_move_is_a_die_doubled():
    odds = sg.move_allowance.odds({"combat_move": True, "actions": 1})
    assert dict(odds) == dict.fromkeys(range(2, 13, 2), Fraction(1, 6))


@pytest.mark.parametrize("unit", [{"in_position": True}, {"confidence": "shaken", "ground": "scrub"}])
def test_each_failed_test_to_get_up_wastes_an_action(unit):
    # A D8 beats Leadership 2 and Threat Level 2 half the time.
    assert dict(sg.move_allowance.odds(unit)) == {12: Fraction(1, 2), 6: Fraction(1, 4), 0: Fraction(1, 4)}


def test_a_move_uses_as_many_actions_as_it_needs():
    assert dict(sg.after_moving({"in_position": True}, 6).sets) == {
        "hidden": False,
        "moves": 1,
        "actions": 1,
        "in_position": False,
    }
    assert dict(sg.after_moving({}, 6.5).sets)["actions"] == 0


@pytest.mark.parametrize(
    ("unit", "pace"),
    [
        ({"untreated": 1}, (4, 4)),
        ({"untreated": 2, "mover": "light_foot"}, (6, 6)),
        ({"untreated": 1, "mover": "encumbered_foot"}, (4, 4)),
        ({"untreated": 1, "abandoned": True}, (6, 6)),
    ],
)
def test_a_squad_that_carries_its_wounded_moves_a_step_slower(unit, pace):
    assert sg.movement_rate(unit) == pace
    assert sg.move_allowance(unit) == 2 * pace[0]


def test_in_a_game_a_full_first_move_declares_the_second():
    def declared(spent, **unit):
        return dict(sg.after_moving(unit, spent, "activations").sets)["moves"]

    assert sg.move_allowance({}, "activations") == 6
    assert [declared(6), declared(3), declared(6, actions=1), declared(2, combat_move=True)] == [2, 1, 1, 2]
