import json
import re
from html import unescape
from typing import Annotated

import pytest

import workbench as wb
from workbench.panels import CrtChart, HouseRuleLab, RuleBrowser


@pytest.fixture
def opened(tmp_path):
    """The words that the page shows when its controls read so."""

    def open_(panel, live):
        html = panel.handout(tmp_path / "live.html", live=live).read_text(encoding="utf-8")
        data = json.loads(re.search(r'id="cases">(.*?)</script>', html, re.DOTALL)[1])
        selects = [re.findall(r"<option.*?>(.*?)</option>", each) for each in html.split("<select")[1:]]

        def shown(*choices):
            at = 0
            for options, choice in zip(selects, choices, strict=True):
                at = at * len(options) + options.index(str(choice))
            return " ".join(unescape(re.sub(r"<[^>]*>", " ", data["answers"][data["cases"][at]])).split())

        shown.html, shown.cases = html, len(data["cases"])
        return shown

    return open_


def test_a_combat_chart_answers_every_case(opened):
    shown = opened(CrtChart("ogre", attack=4, defense=2), ["attack", "defense"])
    # Ogre's table destroys on 4 to 6 at 2-1, on 5 or 6 at 1-1, and on 6 at 1-2.
    assert "destroyed 50%" in shown(4, 2)
    assert "destroyed 33.3%" in shown(3, 3)
    assert "destroyed 16.7%" in shown(2, 4)
    assert "Bokeh" not in shown.html


def test_a_rule_keeps_given_values_and_shows_a_refusal(opened):
    panel = wb.ruleset("ogre").detect_mines.panel(hexes=3)
    shown = opened(panel, {"hexes": [1, 3], "squads": range(3)})
    assert shown.cases == 6
    assert "75%" in shown(3, 2)  # Two dice, of which one must beat 3.
    assert "83.3%" in shown(1, 1)
    assert "needs an engineer squad" in shown(1, 0)
    assert panel.inputs["hexes"] == 3


def test_the_rule_browser_hands_out_its_open_rule(opened):
    shown = opened(RuleBrowser("ogre", page="place_mine"), "squads")
    assert "55.6%" in shown(2)


def test_a_house_rule_stands_beside_the_book(opened):
    house = wb.ruleset("ogre").variant(
        "</script>Quick", tables={"engineering_task_table": {("place mine", "target"): 4}}
    )
    shown = opened(HouseRuleLab(house, chart_rule="place_mine"), "squads")
    assert "from 55.6% to 75%" in shown(2)  # 1 - (2/3)², and 1 - (1/2)².
    assert "</script>Quick" not in shown.html


def test_ranges_are_thinned_to_the_limit_and_keep_the_present_values(opened):
    @wb.rule
    def wide(play, a: Annotated[int, wb.Input("A", 0, 29)] = 7, b: int = 3, c: int = 5) -> int:
        return a + b + c

    shown = opened(wide.panel(), ["a", "b", "c"])
    assert 500 < shown.cases <= 2000
    assert "15" in shown(7, 3, 5)


@pytest.mark.parametrize(
    ("live", "why"),
    [
        (["hexes", "squads", "vulcans", "more"], "3 controls live, not 4"),
        (["hexs"], "Did you mean 'hexes'"),
        ({"hexes": [0]}, "from 1 to 6"),
        ({"hexes": 3}, "a list of"),
        ({"hexes": [1] * 100, "squads": [1] * 100}, "10,000 cases"),
    ],
)
def test_what_cannot_be_kept_live_is_refused(tmp_path, live, why):
    with pytest.raises(wb.WorkbenchError, match=why):
        wb.ruleset("ogre").detect_mines.panel().handout(tmp_path / "live.html", live=live)
    assert not list(tmp_path.iterdir())
