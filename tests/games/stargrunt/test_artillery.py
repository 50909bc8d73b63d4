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
