from fractions import Fraction as F

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_which_units_leave_hulks():
    assert epic.leaves_hulk("GEV")
    assert not epic.leaves_hulk("GEV", on_water=True)
    assert not epic.leaves_hulk("Land Speeder")
    assert not epic.leaves_hulk("Rhino", crushed=True)


def test_an_overrun_seldom_removes_a_hulk():
    assert epic.overrun_hulk.odds()[True] == F(5, 6) * F(1, 3)


@pytest.mark.parametrize(
    ("hulk", "sizes", "shelter"),
    [(8, [2, 2], (2, -1)), (8, [2, 1], (2, -2)), (5, [2], (1, -2)), (3, [2, 2], (1, -1)), (2, [3], (0, 0))],
)
def test_cover(hulk, sizes, shelter):
    assert epic.hulk_cover(hulk, sizes) == shelter


def test_half_may_be_rounded_down():
    assert epic.variant("House", settings={"hulk_cover_half": "rounded_down"}).hulk_cover(5, [2]).to_hit == -1
