from fractions import Fraction as F

import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_touching_a_circle_is_enough():
    # The stand reaches 1 cm from its center; the radii are 2 and 4.5 cm.
    zones = [
        epic.tacnuke_template("Medium Tacnuke", "Guard Tactical", right) for right in (3, 3.1, -5.5, 5.6)
    ]
    assert zones == ["strike", "spillover", "spillover", "outside"]
    assert epic.tacnuke_template.odds("Medium Tacnuke", "Rhino").stand_ins


def test_scatter_stops_at_maximum_range():
    assert epic.scatter.roll("Medium Tacnuke", 20, dice=[3, 4, 3]).outcome == (cm(7), cm(0))
    assert epic.scatter.roll("Medium Tacnuke", 45, dice=[6, 6, 12]).outcome == (cm(0), cm(5))
    assert epic.scatter.odds("Medium Tacnuke", 20)[cm(0), cm(-7)] == F(1, 6) * F(1, 12)


def test_an_indirect_barrage_drifts():
    odds = epic.barrage_scatter.odds(observer=True)
    assert (odds[cm(0), cm(0)], odds[cm(6), cm(0)]) == (F(1, 3), F(2, 3) / 6 / 12)


def test_craters_and_short_shots():
    assert [epic.tacnuke_crater(f"{each} Tacnuke") for each in ("Light", "Medium", "Heavy")] == [
        False,
        True,
        True,
    ]
    assert epic.ranging_fire("Heavy Tacnuke", 80) == (cm(75), cm(5), cm(3), False)
    assert epic.ranging_fire("Heavy Tacnuke", 75) == (cm(75), cm(0), cm(6), True)
    assert epic.ranging_fire("Basilisk Gun", 160) == (cm(150), cm(10), cm(3), False)
