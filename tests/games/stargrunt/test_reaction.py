from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


def house(**settings):
    return SG.variant("House", settings=settings)


@pytest.mark.parametrize(
    "bar",
    [
        {"activated": True},
        {"confidence": "broken"},
        {"in_sight": False},
        {"already_tried": True},
        {"suppressed": True},
    ],
)
def test_what_bars_opportunity_fire(bar):
    assert SG.opportunity_fire_eligibility(confidence="shaken")
    assert not SG.opportunity_fire_eligibility(**bar)
    assert bool(SG.opportunity_fire_eligibility(**bar, counter=True)) == ("activated" in bar)


def test_suppressed_units_may_be_allowed_to_fire():
    assert house(suppressed_reactors="may_fire").opportunity_fire_eligibility(suppressed=True)


def test_low_motivation_makes_the_test_harder():
    chances = [SG.opportunity_fire_test.odds("regular", 2, each)[True] for each in ("high", "medium", "low")]
    assert chances == [Fraction(6, 8), Fraction(6, 8), Fraction(5, 8)]


def test_the_shift_past_d12():
    assert SG.opportunity_fire_shift(12) is None
    assert SG.opportunity_fire_shift(12, missile=True) == 12
    assert house(shift_past_d12="stays_d12").opportunity_fire_shift(12) == 12


def test_an_interrupted_combat_move():
    assert SG.interrupted_move(10, 4, True) == (6, False, None, False)
    assert SG.interrupted_move(10, 4, True, "suppression", "stop") == (6, False, 10, False)
    assert SG.interrupted_move(10, 4, True, "casualties", "stop") == (0, False, 4, False)
    assert SG.interrupted_move(10, 4, True, "casualties", "abandon") == (6, False, 10, True)
    assert SG.interrupted_move(10, 9, True, "casualties", "carry") == (0, False, 9, False)
    with pytest.raises(wb.WorkbenchError, match="path"):
        SG.interrupted_move(6, 7)


def test_the_order_of_a_chain():
    assert SG.opportunity_fire_timing("fire", 3, [2]) == ("declare", "enemy fire", "shot 1", "shot 3")
    assert house(chain_order="last_first").opportunity_fire_timing("other", 2)[2:] == ("shot 2", "shot 1")
    assert SG.opportunity_fire_timing("move")[-2:] == ("shot 1", "any rest of the move")


@pytest.mark.parametrize("actions", [("fire", "overwatch"), ("overwatch", "move")])
def test_overwatch_comes_second_and_not_after_fire(actions):
    with pytest.raises(wb.WorkbenchError, match="overwatch"):
        SG.overwatch("activation", *actions)


def test_a_counter_lasts_until_it_is_spent():
    assert SG.overwatch("new_turn", counter=True, activated=True) == (True, False, False)
    assert SG.overwatch("enemy_action", counter=True, suppressed=True) == (True, False, False)
    assert SG.overwatch("enemy_action", counter=True) == (False, True, True)
    assert house(overwatch_marks_activated=False).overwatch("enemy_action", counter=True) == (
        False,
        False,
        True,
    )
