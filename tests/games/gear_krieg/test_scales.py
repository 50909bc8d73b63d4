from fractions import Fraction

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("start", "end", "factor"),
    [("tactical", "skirmish", 5), ("skirmish", "tactical", Fraction(1, 5)), ("skirmish", "skirmish", 1)],
)
def test_distance_and_time_change_by_five_and_speed_stays(start, end, factor):
    converted = gk.scale_conversion(3, 2, start, end)
    assert (converted.distance, converted.turns, converted.speed) == (3 * factor, 2 * factor, 6)


def test_it_reads_in_metres_and_seconds():
    assert str(gk.scale_conversion(4, 1)) == "20 MU (200 m), 5 turns (30 s)"


def test_a_changed_scale_reaches_the_range_bands():
    house = gk.variant("Coarser", tables={"game_scales": {("skirmish", "metres"): 25}})
    assert house.range_band(3, (1, 2, 4, 8), scale="skirmish").band == "medium"
