from fractions import Fraction

import pytest

import workbench as wb
from tests.panels.test_minefield_builder import build, chances

__all__ = ["build"]


def test_ogre(build):
    panel = build("ogre")
    # A road mine takes whatever comes along the road. Two searches of three hexes fail 1/4 of the time;
    # the mine off the road then needs a 6.
    assert chances(panel, "cross") == {"destroyed": 1}
    assert chances(panel, "search and escort")["unharmed"] == Fraction(3, 4) * (1 - Fraction(1, 4) / 6)
    panel.take_safest_route()
    assert chances(panel, "cross")["unharmed"] == Fraction(5, 6)
    with pytest.raises(wb.WorkbenchError, match="cannot enter crater"):
        panel.lay("0403")


def test_stargrunt(build):
    panel = build("stargrunt", unit="APC", route=[(44, 23)])
    # A mixed counter goes off on 3+, and a D10 beats a D10 45 times in 100. A D8 beats 4 half the time.
    assert chances(panel, "cross")["unharmed"] == 1 - Fraction(2, 3) * Fraction(45, 100)
    assert chances(panel, "shell, then cross")["unharmed"] >= 1 - Fraction(3, 10) / 2
    panel.take_safest_route()  # Anti-personnel mines ignore vehicles.
    assert chances(panel, "cross") == {"unharmed": 1}


def test_battlefront(build):
    panel = build("battlefront")
    # A D10 needs 6: +2 for scattered surface mines, then +1 for normal ones.
    assert chances(panel, "cross")["traverses"] == Fraction(7, 10) * Fraction(6, 10)
    assert panel.take_safest_route()[0] in ("0805", "0806")  # The dummy.
    with pytest.raises(wb.WorkbenchError, match="cannot be mined"):
        panel.lay("1117")


def test_epic_ogre(build):
    panel = build("epic_ogre")
    assert chances(panel, "cross") == {"blocked": 1}  # A hulk and rubble close the bridge.
    # Two fields each hit on 4+, and the save of 3+ at -2 fails 4 times in 6.
    assert chances(panel, "dig out the rubble")["unharmed"] == (1 - Fraction(1, 2) * Fraction(4, 6)) ** 2
    assert "No source gives a way to clear mines" in panel._below.value


def test_a_players_view_ignores_hidden_mines(build):
    panel = build()
    panel.take_safest_route()
    panel.set(view="Soviet")
    assert panel.inputs["route"] == [[15.7, 8.5]]
    assert chances(panel, "cross") == {"unharmed": 1}
    assert "1109" not in panel.as_python()
    before = panel.battlefield
    panel.lay("1209")
    panel.lift("1209 1109")
    assert panel.battlefield == before


@pytest.mark.parametrize("game", wb.GAMES)
def test_an_empty_map(build, game):
    panel = build(game)
    panel.new_map(12, 12)
    panel.lay("0505")
    assert panel.answer.startswith("There is no unit")
    assert len(panel.bill) == 1
