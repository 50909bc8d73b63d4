from fractions import Fraction as F

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


def test_successors_keep_the_leaders_pool():
    commands = [gk.leader_setup("veteran", who, "qualified") for who in ("leader", "assistant", "best_crew")]
    assert [(each.leadership, each.tactics, each.tactical_cps) for each in commands] == [
        (4, 4, 4),
        (3, 2, 4),
        (2, 2, 4),
    ]


@pytest.mark.parametrize(("reading", "tactics"), [("no_effect", 4), ("tactics_level", 5)])
def test_the_notebook(reading, tactics):
    rules = gk.variant("Reading", settings={"notebook_no_roll": reading})
    assert rules.leader_setup("veteran", abilities=["Patton's Notebook"]).tactics == tactics


def test_initiative_points_stop_at_leadership():
    # The better of two dice is 3 or less in 9 of 36, and 4 in 7.
    assert dict(gk.initiative_cps.odds(2, 3, rolls=True)) == {0: F(9, 36), 1: F(7, 36), 2: F(20, 36)}
    assert gk.initiative_cps(2, 3, inspirational=True) == 1


def test_a_roller_wins_a_tie_with_his_second_die():
    # Two dice reach 3 in 32 of 36.
    assert gk.advanced_initiative.odds(3, 3, 2, 2, rolls=False).marginal("winner")["enemy"] == F(8, 9)


def test_two_passive_leaders_roll_for_initiative_alone():
    # Two dice lose to one only when its face is higher: 55 of 216. The one double Fumble is rolled again.
    odds = gk.advanced_initiative.odds(2, 2, 1, 1, rolls=False, enemy_rolls=False)
    assert odds.marginal("winner")["enemy"] == F(55, 215)
    assert (odds.marginal("our_cps")[1], odds.marginal("enemy_cps")[0]) == (1, 1)


def test_equal_leaders_are_even():
    assert gk.advanced_initiative.odds(3, 3, 3, 3).marginal("winner")["us"] == F(1, 2)


@pytest.mark.parametrize(
    ("inputs", "permitted"),
    [
        ({"already_spent": 2}, True),
        ({"already_spent": 3}, False),
        ({"already_spent": 1, "scale": "skirmish"}, False),
        ({"radio": "jammed"}, False),
        ({"radio": "none", "can_signal": True, "distance": 1}, True),
        ({"radio": "none", "can_signal": True, "distance": 5}, False),
        ({"radio": "none", "can_signal": True, "distance": 5, "scale": "skirmish"}, True),
        ({"in_cohesion": False}, False),
        ({"in_cohesion": False, "hero": True, "kind": "tactical"}, True),
    ],
)
def test_spending_on_a_veteran(inputs, permitted):
    assert (
        bool(gk.cp_spending(**{"kind": "initiative", "use": "turn", "quality": "veteran"} | inputs))
        is permitted
    )
