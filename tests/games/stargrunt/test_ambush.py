from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


def test_a_column_is_laid_out_behind_its_leader():
    assert SG.simple_ambush(8, [4, 4, 6]) == ((8, 4, 0), 1, "ambusher")


def test_every_unit_must_hold_its_nerve():
    assert SG.ambush_nerve.odds("green", 3, 3)[True] == Fraction(4, 6) ** 3
    assert SG.variant("Tense", settings={"nerve_threat": 0}).ambush_nerve.odds("green", 1)[True] == Fraction(
        5, 6
    )


def test_the_column_moves():
    assert [SG.ambush_column_move(at, 20) for at in (6, 18)] == [12, 20]
    assert dict(SG.ambush_column_move.odds(18, 20, sprung_early=True)) == dict.fromkeys(
        range(19, 25), Fraction(1, 6)
    )
    assert SG.variant("Fast", settings={"column_move_actions": 2}).ambush_column_move(0, 40, "vehicle") == 24
    with pytest.raises(wb.WorkbenchError, match="ahead"):
        SG.ambush_column_move(21, 20)


def test_only_units_on_the_table_that_can_see_try():
    column = [{}, {"can_see": False}, {"gap": 2}, {"gap": 1}]
    assert SG.ambush_spotting.odds(6, column, spot_percent=50)[True] == Fraction(3, 4)
    assert not SG.ambush_spotting(6, column, {"seen_within": 10})


def test_a_try_is_a_spotting_roll_or_blind_fire():
    # At 5 inches in soft cover, a D8 and a D4 face a D6: neither is higher 74 times in 192, and both 38.
    hide = {"along": 10, "aside": 3, "in_position": False}
    assert SG.ambush_spotting.odds(6, [{}], hide)[False] == Fraction(74, 192)
    assert SG.ambush_spotting.odds(6, [{}], hide, blind_fire=4)[True] == Fraction(38, 192)
    assert SG.ambush_spotting(6, [{}], {"cover": "open"})


def test_a_complex_ambush_turn_by_turn():
    # Nerve holds 7/8 * 4/6 of the time. The column tries at 6 and 12 inches, but not on reaching 15.
    hold, unseen = Fraction(7, 12), Fraction(3, 4)
    odds = SG.complex_ambush.odds([{}, {"quality": "green", "leadership": 3}], [{}], 15, spot_percent=25)
    assert odds["as_planned", 3, 15, "ambusher"] == hold**3 * unseen**2
    assert odds["spotted", 2, 12, "column"] == hold**2 * unseen * (1 - unseen)
    assert odds["sprung_early", 3, 18, "ambusher"] == (hold * unseen) ** 2 * (1 - hold) / 6
    assert odds.marginal("ending")["sprung_early"] == (1 - hold) * sum((hold * unseen) ** n for n in range(3))


def test_a_unit_that_is_too_far_off_to_spot_by_fire_looks_instead():
    # At 25 inches a squad in position in soft cover is out of range, and hides with a D12.
    # Neither a D8 nor a D4 beats it in 1 + 4 + 9 + 16 + 20 + 24 + 28 + 5 * 32 = 262 ways of 384.
    assert SG.ambush_spotting.odds(0, [{}], blind_fire=12)[True] == Fraction(384 - 262, 384)


def test_the_column_may_be_given_a_last_try():
    # Leadership 1 never loses its nerve, and the first move reaches the spot.
    ambush = {"ambushers": [{"leadership": 1}], "column": [{}], "spring_at": 6, "spot_percent": 25}
    wary = SG.variant("Wary", settings={"last_spotting_attempt": True})
    spotted = [rules.complex_ambush.odds(**ambush).marginal("ending")["spotted"] for rules in (SG, wary)]
    assert spotted == [0, Fraction(1, 4)]
