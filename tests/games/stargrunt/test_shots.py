"""Fire between units on the table, and the turn. Expected values come from the base game."""

from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.engine.errors import IllegalError

sg = wb.ruleset("stargrunt")
TANK = {"kind": "Tank", "gun": "HKP", "gun_size": 3}


def missed(odds):
    return odds[wb.UNHARMED]


def test_a_shot_from_the_table_is_the_squads_fire():
    # Two troopers are a D4. It and a D8 both fail to beat a D4 in 1 + 4 + 9 + 16 ways of 128.
    odds = sg.fire_at_unit.odds({"figures": 2}, {}, 8)
    assert missed(odds) == F(30, 128)
    assert all(dict(effect.sets)["suppression"] == 1 for effect in odds if effect.severity)


def test_reaction_is_hasty_unless_the_target_makes_two_moves():
    def miss(moves, **firer):
        return missed(sg.fire_at_unit.odds({"figures": 2, **firer}, {"moves": moves}, 8, reaction=True))

    hasty = F(1 + 4 + 9 + 16 + 20 + 24, 8 * 4 * 6)
    assert (miss(1), miss(2)) == (hasty, F(30, 128))
    assert miss(2, activated=True, overwatch=True, actions=0) == hasty


@pytest.mark.parametrize(
    ("firer", "target", "distance", "says"),
    [
        ({}, {}, 41, "out of range"),
        ({}, {"hidden": True}, 8, "spotted"),
        ({"suppression": 1}, {}, 8, "suppressed"),
        ({"actions": 0}, {}, 8, "no action"),
        ({"confidence": "broken"}, {}, 8, "Broken"),
        ({"kind": "Truck"}, {}, 8, "no weapon"),
        ({"counter": "dummy"}, {}, 8, "no weapon"),
        ({"kind": "Bunker", "hatches": "closed"}, {}, 8, "firing ports"),
        (TANK | {"systems_hit": True}, {}, 8, "systems"),
        ({}, {"kind": "Tank", "armour_class": 3}, 8, "small arms cannot harm"),
    ],
)
def test_a_shot_is_refused_with_the_reason(firer, target, distance, says):
    with pytest.raises(IllegalError, match=says):
        sg.fire_at_unit.odds(firer, target, distance)


@pytest.mark.parametrize(
    ("firer", "moves", "chance"),
    [
        ({}, 2, 1),
        ({}, 1, F(6, 8)),
        ({"motivation": "low"}, 1, F(5, 8)),
        ({"abandoned": True}, 1, F(4, 8)),
        ({"activated": True}, 2, 0),
        ({"activated": True, "overwatch": True}, 1, 1),
        ({"suppression": 1, "overwatch": True}, 2, 0),
    ],
)
def test_who_gets_a_shot_at_a_moving_enemy(firer, moves, chance):
    assert sg.fires_in_reaction.odds(firer, moves)[True] == chance


def test_the_base_game_has_only_reaction_fire():
    base = sg.variant("Base", settings={"opportunity_fire_in_play": False})
    assert [base.fires_in_reaction({}, moves) for moves in (1, 2)] == [False, True]


def test_a_gun_against_armour_agrees_with_a_count_of_the_dice():
    def lost(armour_class):
        ways = 0
        for against in range(1, 5):
            hits = [(first > against) + (second > against) for first in range(1, 9) for second in range(1, 7)]
            beats = {
                times: sum(
                    3 * times * blow > armour_class * save for blow in range(1, 13) for save in range(1, 13)
                )
                for times in (0, 1, 2)
            }
            ways += sum(beats[times] for times in hits)
        return F(ways, 4 * 8 * 6 * 144)

    for aspect, armour_class in ((45, 3), (60, 2)):
        odds = sg.fire_at_unit.odds(TANK, {"kind": "Tank", "armour_class": 3}, 36, aspect_step=aspect)
        assert odds.chance(lambda effect: effect.severity is wb.Severity.LOST) == lost(armour_class)


def test_small_arms_disable_a_truck_only_by_more_than_double():
    # Two D4s both beat a D4 in 9 + 4 + 1 ways of 64. A D10 is over double a D6 in 8 + 6 + 4 + 2 of 60.
    odds = sg.small_arms_on_point_target.odds([4, 4], 4, 10, 0, "battledress")
    assert odds.marginal("damage")["disabled"] == F(14, 64) * F(20, 60)


def test_a_squad_with_a_rocket_can_harm_a_tank():
    firer = {"support_weapons": 1, "support": "IAVR rocket"}
    odds = sg.fire_at_unit.odds(firer, {"kind": "Tank", "armour_class": 3}, 8)
    assert {"disabled", "destroyed", "immobilised", "systems hit"} < {effect.name for effect in odds}


def test_suppression_costs_actions():
    odds = sg.shed_suppression.odds("regular", 2, markers=1)
    assert dict(odds) == {(0, 1): F(3, 4), (0, 0): F(3, 16), (1, 0): F(1, 16)}


def test_a_unit_with_an_action_to_spare_goes_on_overwatch_and_loses_it_when_next_activated():
    assert dict(sg.activation({"activated": True, "actions": 1}).sets)["overwatch"]
    assert sg.activation({"activated": True, "actions": 0}) == wb.UNHARMED
    assert not dict(sg.activation({}).sets)["overwatch"]


def test_the_smaller_side_begins_unless_the_larger_is_in_ambush():
    def opener(hidden, ambush):
        return sg.order_of_play([{"hidden": hidden}] * 2, [{}], ambush)[-1].player

    assert [opener(True, False), opener(True, True), opener(False, True)] == ["second", "first", "second"]


def test_casualties_test_a_squads_nerve():
    # One casualty in eight is the leader 1 time in 8: Threat Level 3, and otherwise 1. Any failure routs it.
    odds = sg.nerve_after_attack.odds({"figures": 7, "just_lost": 1, "confidence": "broken"})
    assert odds.chance(lambda effect: effect.name == "routed") == F(1, 8) * F(5, 8) + F(7, 8) * F(3, 8)
    assert (
        dict(sg.nerve_after_attack({"suppression": 1, "under_fire": True}).sets)["confidence"] == "confident"
    )


def test_going_in_position_is_harder_in_the_open():
    def chance(ground):
        return sg.go_in_position.odds({"ground": ground}).chance(lambda effect: effect.name == "in position")

    assert (chance("scrub"), chance("clear")) == (F(6, 8), F(4, 8))


def test_abandoned_wounded_count_against_every_reaction_test():
    assert sg.opportunity_fire_test.odds("regular", 2, "low", abandoned=True)[True] == F(2, 8)
    assert sg.equipment_recovery.odds("regular", 2, abandoned="high")[True] == F(3, 8)
    base = sg.variant("Base", settings={"abandoned_modifier": "confidence_tests"})
    assert base.opportunity_fire_test.odds("regular", 2, abandoned=True)[True] == F(6, 8)


def test_an_attached_figures_gear_does_not_pass_between_squads():
    assert not sg.recover_from_other_squad("sniper_rifle", 1, issued=["sniper_rifle"], independent=True)


def test_a_sealed_bunker_costs_two_inches_at_the_door_and_cannot_be_fired_from():
    assert sg.terrain_cost("squad", "bunker", unit_hatches="closed").toll == 2
    assert sg.terrain_cost("squad", "building", unit_hatches="closed").toll == 0
    assert sg.may_fire({"ground": "building", "hatches": "closed"})
    with pytest.raises(IllegalError, match="firing ports"):
        sg.may_fire({"ground": "bunker", "hatches": "closed"})


def test_the_other_readings():
    other = {"overwatch_whole_activation": True, "phalon_exception_scope": "all_gear"}
    house = sg.variant("Other", settings=other | {"damaged_sealed_transport": "reorganise_first"})
    assert "overwatch" not in dict(house.activation({"activated": True, "actions": 1}).sets)
    captured = {"item": "saw", "nearest": 1, "phalon": True, "enemy": True}
    assert house.recover_from_other_squad(**captured)
    assert not sg.recover_from_other_squad(**captured)
    with pytest.raises(IllegalError, match="Reorganise"):
        house.vehicle_seal_tracking("attacking_sealed", ["systems_hit", "unload"])


def test_a_duel_counts_only_what_can_really_do_harm():
    assert dict(wb.duel(sg, red="Tank")) == {"red_wins": 1}
    assert wb.duel(sg, red="Tank", blue_support="IAVR rocket", blue_troopers=2)["blue_wins"] > 0
    assert dict(wb.duel(sg, blue="Truck", red="Truck")) == {"stalemate": 1}


def test_a_hit_that_fails_to_penetrate_does_a_building_no_harm():
    assert set(sg.shell_on_point_target.odds("Bunker", 5).marginal("hit")) == {"nothing"}
    tank = {"kind": "Tank", "gun": "HKP", "gun_size": 1}
    shot = sg.fire_at_unit.odds(tank, {"kind": "Bunker", "armour_class": 5}, 8)
    assert {effect.name for effect in shot} == {"unharmed", "disabled", "destroyed"}


@pytest.mark.parametrize(
    ("unit", "hatches"),
    [
        ({"ground": "bunker"}, "open"),
        ({"kind": "Bunker"}, "open"),
        ({}, None),
        ({"kind": "Tank", "gun_size": 3}, None),
    ],
)
def test_troops_that_fire_out_of_a_bunker_have_opened_it(unit, hatches):
    assert dict(sg.after_firing(unit).sets).get("hatches") == hatches
