from fractions import Fraction

import pytest

import workbench as wb


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *[
            (each, Fraction(1, 3))
            for each in ("1/3", "33%", 0.33, "1 in 3", "2 out of 6", "one time in three")
        ],
        *[
            (each, Fraction(1, 3))
            for each in ("a third", "33.3% (1/3)", "33,3 %", "0,333", "about 33 percent")
        ],
        *[(each, 0.5) for each in ("50", 50, "half", " 1 / 2 ", ".5")],
        *[(each, 12) for each in ("D12", "1d12", "twelve", "12 sides", "turn 12", "12+", 12.0)],
        *[(each, Fraction(13, 2)) for each in ("6.5 salvos", "6 1/2", "13/2", "6,5")],
        ("two thirds", Fraction(2, 3)),
        ("36 TV", 36),
        ("1,200 TV", 1200),
        ("8 in", 8),
        ("−6", -6),
        ("100%", 1),
        ("x", "X"),
        ("True", True),
        ("No.", False),
    ],
)
def test_a_right_answer_in_any_spelling(answer, expected):
    assert wb.check(answer, expected)


def test_a_wrong_answer_gets_a_hint_and_not_the_answer():
    assert repr(wb.check(0.3, Fraction(1, 3))) == "Not quite: the answer is higher."
    assert repr(wb.check(201, 200)) == "Not quite: the answer is lower."
    assert not wb.check(0, Fraction(1, 1296))
    assert not wb.check("lots", 3)
    assert repr(wb.check(None, 3)).startswith("Not answered yet")


@pytest.mark.parametrize(
    ("answer", "expected", "hint"),
    [
        ("lots", 3, "one number"),
        ("3 or 4", 3, "one number"),
        ([3], 3, "one number"),
        (True, 1, "one number"),
        (float("nan"), 3, "one number"),
        ("9" * 5000, 3, "one number"),
        ("2:1", Fraction(1, 3), "a chance"),
        ("1/0", Fraction(1, 3), "a chance"),
        (250, Fraction(1, 3), "a chance"),
        ("maybe", True, '"yes" or "no"'),
    ],
    ids=lambda value: str(value)[:9],
)
def test_an_answer_in_another_form_is_told_the_form(answer, expected, hint):
    mark = wb.check(answer, expected)
    assert not mark and hint in repr(mark)


def test_a_percentage_without_its_sign_is_told_the_right_way_to_go():
    assert repr(wb.check("20", Fraction(1, 3))) == "Not quite: the answer is higher."
    assert not wb.check("D10", 12) and not wb.check("36%", 36)
