from fractions import Fraction as F

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")
JUMPING = {"mines": [{"mine": "anti_armor", "jumping": True}]}


def test_maneuver_modifies_the_sweeping_roll():
    # At +2 -3, two dice reach 6, 5, 4 and 3 in 1, 11, 20 and 27 ways of 36.
    odds = gk.vehicle_mine_clearing.odds("anti_armor", 2, 2, 14, maneuver=-3, attempts=4)
    assert odds.marginal("result")["cleared"] == F(1 * 11 * 20 * 27, 36**4)


def test_a_jumping_mine_may_harm_any_system():
    odds = gk.vehicle_mine_crossing.odds([JUMPING], piloting=2, armor=25)
    hit, slowed = (
        odds.chance(lambda end, test=test: test(end.hull))
        for test in (lambda hull: hull.armor < 25, lambda hull: hull.movement_points < 6)
    )
    assert F(1, 6) < slowed / hit < F(1, 2)


def test_a_lane_through_jumping_mines_is_one_square_after_another():
    first = gk.vehicle_mine_clearing.odds("anti_armor", 3, 4, 30, jumping=True, movement_points=2, lifted=3)
    cleared = sum(
        chance
        * gk.vehicle_mine_clearing.odds(
            "anti_armor",
            3,
            4,
            end.hull.armor,
            end.hull.maneuver,
            end.hull.movement_points,
            jumping=True,
            lifted=3,
        ).marginal("result")["cleared"]
        for end, chance in first.items()
        if end.result == "cleared"
    )
    square = {"mines": [{"mine": "anti_armor", "jumping": True, "lifted": 3}]}
    assert gk.vehicle_mine_lane.odds([square] * 2, 3, 4, 30, 0, 2).marginal("result")[
        "cleared"
    ] == pytest.approx(cleared)


def test_work_by_hand_ends_a_field_that_shelling_only_thins():
    def harm(**cleared):
        return gk.minefield_attack.odds("anti_personnel", "infantry", 2, **cleared).chance(
            lambda hit: hit.points
        )

    assert (harm(thinned=4), harm(lifted=3), harm(lifted=4)) == (F(1, 36), F(4, 36), 0)


def test_an_operator_on_foot_pays_his_own_terrain_cost():
    assert gk.remote_detonation.odds(2, terrain=["swamp"], operator="infantry")["full"] == F(32, 36)


def test_which_of_two_types_attacks_is_flagged_as_our_choice():
    both = [{"mines": [{"mine": "anti_armor"}, {"mine": "anti_personnel"}]}]
    assert "mixed_minefield" in [read.name for read in gk.infantry_mine_crossing.odds(both, 2).stand_ins]


def test_remote_mines_spare_their_own_side():
    own = [{"mines": [{"remote": True, "friendly": True}]}]
    assert gk.cross_mine_belt({"kind": "infantry"}, own).effect.name == "unharmed"
