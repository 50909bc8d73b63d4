"""With the stand-ins, a defender falls back on a margin of 1 to 3, and 3 faces bog a unit down."""

from fractions import Fraction as F

import workbench as wb

bf = wb.ruleset("battlefront")


def test_grenades_help_only_troops_without_anti_tank_weapons():
    assert bf.overrun_open_top("troops") == 1
    assert bf.overrun_open_top("troops", anti_tank_weapon=True) == 0
    assert bf.overrun_open_top("troops", open_topped=False) == 0
    assert bf.overrun_open_top("gun") == 0


def test_a_bogged_vehicle_fights_worse_and_cannot_fall_back():
    # At -2 the dice must differ by -1, 0 or 1: 9 + 10 + 9 pairs. Concealment adds nothing more.
    for concealed in (False, True):
        odds = bf.bogged_close_combat.odds(3, 3, concealed=concealed)
        assert (odds["surrenders"], odds["falls_back"]) == (F(28, 100), 0)
    # At night's -3 they differ by -2, -1 or 0.
    assert bf.bogged_close_combat.odds(3, 3, visibility="night_good")["surrenders"] == F(27, 100)


def test_a_vehicle_that_bogs_as_it_falls_back_surrenders():
    odds = bf.bogged_close_combat.odds(3, 3, bogged=False, bog_behind=True)
    assert odds["surrenders"] == F(9 + 8 + 7, 100) * F(3, 10)


def test_a_zero_rating_needs_a_disadvantaged_target():
    assert bf.zero_rating_assault(1, "tracked")
    assert not bf.zero_rating_assault(0, "tracked")
    assert bf.zero_rating_assault(0, "troops", "suppressed")
    assert bf.zero_rating_assault(0, "tracked", attacker_concealed=True)
    assert not bf.zero_rating_assault(0, "troops", target_concealed=True)
    house = bf.variant("Literal", settings={"zero_rating_concealment": "any_concealed_target"})
    assert house.zero_rating_assault(0, "troops", target_concealed=True)
    assert not house.zero_rating_assault(0, "tracked", attacker_concealed=True)
