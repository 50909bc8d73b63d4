from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


def test_the_exceptions_to_cross_training():
    assert SG.cross_training("standard_weapon")
    assert not SG.cross_training("sniper_rifle", own_squad=True, independent=True)
    assert SG.cross_training("sniper_rifle", independent=True, phalon=True)
    assert SG.cross_training("saw", scenario_allows=True)
    untrained = SG.variant("Untrained", settings={"cross_training_default": False})
    assert not untrained.cross_training("saw", own_squad=True)
    assert untrained.cross_training("saw", phalon=True)


def test_recovery_must_beat_leadership_plus_two():
    assert SG.equipment_recovery.odds("veteran", 2)[True] == Fraction(6, 10)
    assert not SG.equipment_recovery("untrained", 2)


def test_one_test_an_item_and_one_item_a_trooper():
    assert SG.equipment_status("saw", "elite", 1, failed_before=True).user == "nobody"
    assert SG.equipment_status.odds("saw", "elite", 1)["taker", None] == Fraction(9, 12)
    assert SG.equipment_status.odds("saw", "elite", 1, carrying="ew_set")["taker", "EW_set"] == Fraction(
        9, 12
    )


@pytest.mark.parametrize(
    ("situation", "allowed"),
    [
        ({"nearest": 2}, True),
        ({"nearest": 3}, False),
        ({"nearest": 3, "circle": 6}, True),
        ({"nearest": 1, "issued": []}, False),
        ({"nearest": 1, "enemy": True, "phalon": True}, False),
        ({"nearest": 1, "enemy": True, "captures_allowed": True}, True),
    ],
)
def test_recovery_from_another_squad(situation, allowed):
    assert SG.recover_from_other_squad(**{"item": "saw", "issued": ["saw"]} | situation).allowed == allowed
