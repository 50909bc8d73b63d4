from fractions import Fraction

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


def test_skills_and_multipliers():
    assert [row.skill for row in gk.quality_levels] == [1, 2, 3, 4, 5]
    assert [row.multiplier for row in gk.quality_levels] == [Fraction(1, 4), 1, Fraction(9, 4), 4, 16]


@pytest.mark.parametrize(
    ("quality", "guessed"), [("rookie", {"multiplier"}), ("veteran", set()), ("legendary", {"skill"})]
)
def test_what_the_companion_does_not_give_is_a_stand_in(quality, guessed):
    assert gk.quality_levels[quality].stand_ins == {"stamina", "morale_threshold"} | guessed
