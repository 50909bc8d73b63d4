from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


def test_deviation_is_a_d8_times_the_failed_roll():
    odds = SG.artillery_deviation.odds("regular", 2)
    # 4 inches is 1 x 4, 2 x 2 or 4 x 1.
    assert (odds[0], odds[4], max(odds)) == (Fraction(1, 2), Fraction(3, 64), 32)
    assert SG.artillery_deviation.odds("regular", 2, specialist=True)[0] == Fraction(3, 4)
    assert max(SG.artillery_deviation.odds("regular", 2, open_sights=True)) == 8


@pytest.mark.parametrize(("clock", "offset"), [(3, (10, 0)), (12, (0, -10))])
def test_a_miss_goes_by_the_clock(clock, offset):
    burst = SG.artillery_strike.roll("regular", 2, "large", dice=[2, 5, clock]).outcome
    assert (burst.offset, burst.radius) == (offset, 6)


def test_further_rounds_fall_evenly_about_the_first():
    assert list(SG.further_round.odds().values()) == [Fraction(1, 72)] * 72


def test_cover_and_position_against_a_burst():
    # A D8 beats a D8 28 times in 64. In position, a D12 lowers the impact to a D6: 15 times in 72.
    assert SG.artillery_vs_infantry.odds(2, "battledress", cover="hard")[0, 0] == Fraction(36, 64) ** 2
    assert SG.artillery_vs_infantry.odds(1, "heavy_power", in_position=True)[0, 0] == Fraction(57, 72)


def test_a_burst_on_a_vehicle():
    # A D8 beats a D12 28 times in 96, and a D6 27 times in 48. Twice a D12 fails in 11+9+7+5+3+1 of 144.
    assert SG.artillery_vs_point_target.odds(1)["holds"] == Fraction(68, 96)
    assert SG.artillery_vs_point_target.odds(3, open_topped=True)["holds"] == Fraction(21, 48)
    assert SG.artillery_vs_point_target.odds(1, "anti_armour")["holds"] == Fraction(36, 144)


def test_a_shell_meets_the_base_games_armour():
    # A D8 beats twice a D12 in 6 + 4 + 2 ways of 96, and the sum of two in 56 of 1,152.
    assert SG.artillery_vs_point_target.odds(2)["holds"] == Fraction(7, 8)
    summed = SG.variant("Summed", settings={"shell_armour_dice": "summed"})
    assert summed.artillery_vs_point_target.odds(2)["holds"] == 1 - Fraction(56, 1152)


def test_cover_past_a_d12_is_flagged_and_follows_its_setting():
    odds = SG.artillery_vs_infantry.odds(1, "heavy_power", cover="hard")
    assert [read.name for read in odds.stand_ins] == ["cover_past_d12"]
    # The D8 drops to a D4, which beats a D12 in 6 ways of 48.
    shifted = SG.variant("Open", settings={"cover_past_d12": "open"})
    assert shifted.artillery_vs_infantry.odds(1, "heavy_power", cover="hard")[0, 0] == Fraction(7, 8)


def test_those_in_a_shelled_wreck_roll_to_escape():
    # A D8 beats a D6 in 27 ways of 48, and doubles it in 12. A D6 then fails on 1, or on 1 or 2; half die.
    odds = SG.shell_on_point_target.odds("Truck", 0, occupants=1)
    assert odds.chance(lambda hit: hit.inside.killed) == (Fraction(15, 48) / 6 + Fraction(12, 48) / 3) / 2


def test_a_blast_wall_stops_only_an_enclosed_blast():
    assert SG.fae_blast_area(1, between="blast_wall").caught
    stout = SG.variant("Stout", settings={"blast_walls": "every_blast"})
    assert not stout.fae_blast_area(1, between="blast_wall").caught
