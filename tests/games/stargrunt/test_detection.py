from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")

# A D8 and a D4 against a D6: both are higher in 7*3 + 6*2 + 5*1 ways, and neither in 1+4+9+16+20+24, of 192.
MAJOR, FAILURE = Fraction(38, 192), Fraction(74, 192)


def test_spotting():
    odds = SG.spotting.odds("regular", 11, cover="soft")
    assert (odds["major"], odds["failure"]) == (MAJOR, FAILURE)
    assert not odds.stand_ins


def test_the_hidden_die_rises_with_each_full_foot():
    assert [SG.concealment_die(each, "soft") for each in (11.9, 12, 24, 99)] == [6, 8, 10, 12]
    assert SG.concealment_die(0, "hard", True) == 10
    assert SG.concealment_die.odds(99).stand_ins
    assert SG.variant("Far", settings={"spotting_past_d12": "impossible"}).spotting("elite", 99) == "failure"


@pytest.mark.parametrize(
    ("counter", "distance", "nothing"),
    [
        ("unit", 6, FAILURE),
        ("dummy", 6, 1 - MAJOR),
        ("sniper", 6, 1 - MAJOR),
        ("mines", 6, 1 - MAJOR),
        ("mines", 7, 1),
    ],
)
def test_what_a_try_reveals(counter, distance, nothing):
    assert SG.spot_counter.odds(counter, "regular", distance, cover="soft")["nothing"] == nothing


def test_only_effective_fire_spots():
    assert SG.spotting_by_fire.odds([8, 4], 6)[True] == MAJOR
