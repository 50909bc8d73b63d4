from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


@pytest.mark.parametrize(("quality", "sides"), [("untrained", 4), ("green", 6), ("elite", 12)])
def test_a_reaction_test_must_beat_leadership_plus_threat(quality, sides):
    assert SG.reaction_test.odds(quality, 2, 1)[True] == Fraction(sides - 3, sides)


def test_a_changed_quality_die_changes_the_odds():
    house = SG.variant("Better regulars", tables={"troop_quality": {("regular", "die"): 10}})
    assert house.reaction_test.odds("regular", 2)[True] == Fraction(8, 10)
