from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("strength", "target", "situation", "states"),
    [
        (4, "GEV", {}, {"unharmed": F(2, 3), "disabled": F(1, 3)}),  # 1-1: an X on 5-6, read as D
        (4, "GEV", {"disabled": True}, {"disabled": F(2, 3), "destroyed": F(1, 3)}),
        (3, "Heavy Tank", {}, {"unharmed": F(5, 6), "disabled": F(1, 6)}),  # 1.5 against 3
        (4, "Infantry", {"squads": 2, "terrain": "forest"}, {"unharmed": F(5, 6), "reduced": F(1, 6)}),
        (2, "Truck", {}, {"unharmed": F(2, 3), "disabled": F(1, 3)}),  # defense 1, not 0
        (2, "Truck", {"revetment": True}, {"unharmed": F(5, 6), "disabled": F(1, 6)}),
        (24, "Mark I", {}, {"unharmed": 1}),
    ],
)
def test_half_strength_and_one_step_milder(strength, target, situation, states):
    assert dict(OGRE.spillover.odds(strength, target, **situation).marginal("state")) == states


def test_a_howitzer_on_a_stack():
    # 6 on 3 is 2-1. Then 3 on 1 is 3-1, with four Xs, and 3 on 2 is 1-1, with two.
    risks = OGRE.stack_risks(**OGRE.stack_risks.example)
    assert [risk[2:] for risk in risks] == [(F(1, 3), F(1, 2)), (F(2, 3), 0), (F(1, 3), 0)]


def test_ap_guns_spill_over_on_infantry_alone():
    stack = [{"unit": unit} for unit in ("Infantry", "Light GEV", "Combat Engineers", "Vulcan")]
    risks = OGRE.stack_risks(["AP Gun"] * 2, stack)
    assert [risk[2:] for risk in risks[1:]] == [(0, 0), (0, F(1, 3)), (0, 0)]
