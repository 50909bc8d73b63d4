from fractions import Fraction

import pytest

import workbench as wb


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("1/3", Fraction(1, 3)), ("33%", Fraction(1, 3)), (0.33, 1 / 3), (13, 13), ("x", "X"), ("True", True)],
)
def test_a_right_answer_in_any_spelling(answer, expected):
    assert wb.check(answer, expected)


def test_a_wrong_answer_gets_a_hint_and_not_the_answer():
    assert repr(wb.check(0.3, Fraction(1, 3))) == "Not quite: the answer is higher."
    assert repr(wb.check(201, 200)) == "Not quite: the answer is lower."
    assert not wb.check(0, Fraction(1, 1296))
    assert not wb.check("lots", 3)
    assert repr(wb.check(None, 3)).startswith("Not answered yet")
