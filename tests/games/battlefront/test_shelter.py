"""One place gives a unit one shelter, whichever rule asks. The fire table's bands are 6, 8 and 10."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")
STRIP = ["rubble strip"]


def seen_within(**target):
    """The greatest whole range at which troops are spotted."""
    return max(tape for tape in range(1, 25) if bf.spot_unit({}, target, tape))


def unharmed(odds):
    return odds.chance(lambda effect: effect.name == "unharmed")


def test_obstacles_and_rubble_hide_troops():
    # In the open they start at 10 inches. A ditch is a rung down, teeth a sparse edge, and a street dense.
    assert seen_within() == 10
    assert seen_within(obstacles=["ditch"]) == seen_within(obstacles=["dragons_teeth"]) == 5
    assert seen_within(lines=["road"], markers=STRIP) == seen_within(ground="street") == 3


def test_a_ditch_shelters_against_every_kind_of_fire():
    ditch = {"obstacles": ["ditch"]}
    assert unharmed(bf.fire_at_unit.odds({"strength": 2}, ditch, 3)) == F(5, 10)
    assert unharmed(bf.area_fire_on_unit.odds(ditch, strength=2)) == F(6, 10)
    assert unharmed(bf.area_fire_on_unit.odds(ditch, attack="shelling", factor=2)) == F(4, 10)


@pytest.mark.parametrize("action", ["move", "sneak"])
def test_an_improved_position_is_lost_to_any_move(action):
    target = {"position": "improved", "action": action}
    assert unharmed(bf.fire_at_unit.odds({"strength": 2}, target, 3)) == F(3, 10)
    assert seen_within(**target) == seen_within(action=action)


def test_rubble_spoils_a_position_only_at_a_buildings_aim_point():
    def missed(ground):
        target = {"ground": ground, "position": "improved", "markers": STRIP}
        return unharmed(bf.fire_at_unit.odds({"strength": 0}, target, 1))

    assert (missed("stone_building"), missed("rocky_ground")) == (F(6, 10), F(7, 10))


def test_a_position_upstairs_does_not_help_a_manoeuvre_roll():
    def both_actions(level):
        odds = bf.recovery.odds({"position": "improved", "level": level})
        return odds.chance(lambda effect: dict(effect.sets)["actions"] == 2)

    assert (both_actions(0), both_actions(1)) == (F(7, 10), F(6, 10))


def test_a_vehicle_is_hampered_against_troops_among_dragons_teeth():
    def clash(**target):
        return dict(bf.assault_unit.odds({"kind": "tank"}, target))

    assert clash(obstacles=["dragons_teeth"]) == clash(ground="rocky_ground")


def test_the_wreck_table_says_what_gives_light():
    def missed(rules):
        return unharmed(
            rules.fire_at_unit.odds({}, {"markers": ["burning wreck"]}, 1, visibility="night_good")
        )

    # At night the target drops a grade, for +1. In the dark the shot also takes -1.
    dull = bf.variant("Dull", tables={"wreck_effects": {("burns", "gives_light"): False}})
    assert (missed(bf), missed(dull)) == (F(3, 10), F(4, 10))


def test_darkness_hinders_direct_fire_at_a_fort():
    night = {"fort": "log bunker", "strength": 4, "visibility": "night_good"}
    assert bf.attack_fort.odds(**night).marginal("rubble")[True] == F(2, 10)
    assert bf.attack_fort.odds(**night, target_lit=True).marginal("rubble")[True] == F(3, 10)
    assert bf.fire_at_fort_occupants.odds(**night)["knocked_out"] == F(3, 10)
    assert bf.fire_at_fort_occupants.odds(**night, indirect=True)["knocked_out"] == F(4, 10)
