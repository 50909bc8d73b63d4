from dataclasses import dataclass
from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.board.chart import Attack, Briefing, Chart, Outcome
from workbench.board.charting.layouts import die_by_die
from workbench.games.ogre import chart as ogre_chart
from workbench.panels import CrtChart

OGRE = wb.ruleset("ogre")


@pytest.fixture
def chart():
    chart = CrtChart("ogre")
    yield chart
    chart.close()


def chances(chart):
    return {(row.result, row.meaning): row.exact for row in chart.result.itertuples()}


def marked(chart, source):
    data = chart._table.sources[source].data
    return [text for text, live in zip(data["text"], data["live"], strict=True) if live]


def test_it_opens_on_an_answer(chart):
    # 4 + 2 against 3 is 2-1: D on 2-3, X on 4-6.
    assert (
        chart.answer
        == "Heavy Tank and GEV against Heavy Tank, at 2-1: destroyed 50%, disabled 33.3%, unharmed 16.7%."
    )
    assert list(chart.result.columns) == ["result", "meaning", "chance", "exact"]
    assert marked(chart, "cells") == ["NE", "D", "D", "X", "X", "X"]
    assert "With 3 more attack the odds are 3-1." in chart._below.value


def test_strengths_just_work():
    chart = CrtChart("ogre", attack=4, defense=2)
    assert chart.inputs == {"mode": "strengths", "attack": 4, "defense": 2, "modifier": 0}
    assert list(chart.result.exact) == [F(1, 6), F(1, 3), F(1, 2)]
    assert chart._bars.source.data["chance"] == list(chart.result.chance)
    assert marked(chart, "headings") == ["2-1"]
    chart.close()


@pytest.mark.parametrize(
    ("attack", "defense", "column", "result"),
    [
        (1, 3, "under 1-2", "NE"),
        (0, 0, "under 1-2", "NE"),
        (10, 2, "5-1 or more", "X"),
        (1, 0, "5-1 or more", "X"),
    ],
)
def test_odds_off_either_end_are_marked(chart, attack, defense, column, result):
    chart.set(attack=attack, defense=defense)
    assert (marked(chart, "headings"), marked(chart, "cells")) == ([column], [result] * 6)
    assert list(chart.result.chance) == [1]


def test_results_are_worded_for_the_target(chart):
    # 6 against 3 + 2 is 1-1.
    chart.set(target="infantry", squads=2, entrenched=1, terrain="forest")
    third = F(1, 3)
    assert chances(chart) == {
        ("NE", "unharmed"): third,
        ("D", "loses 1 squad"): third,
        ("X", "destroyed"): third,
    }
    assert "6 to 5 counts as 1-1" in chart._below.value
    chart.set(target="main battery")
    assert chart.answer.endswith("destroyed 33.3%, unharmed 66.7%.")
    assert [chart._has_control(name) for name in ("ogre", "squads", "disabled")] == [True, False, False]


def test_a_modifier_puts_rows_out_of_reach(chart):
    chart.set(target="main battery", ogre="ninja")
    assert marked(chart, "cells") == ["NE", "NE", "D", "D", "X"]
    assert "die 1–2" in chart._table.sources["notes"].data["text"]
    assert chances(chart)["X", "destroyed"] == F(1, 6)


def test_treads(chart):
    chart.set(attacker="howitzer", treads=32, terrain="town")
    assert chances(chart)["X", "loses 6 treads"] == F(1, 6)
    assert marked(chart, "headings") == ["1-2"]
    assert "26 treads and a move of 2" in chart._below.value


def test_each_mode_keeps_its_set_up(chart):
    chart.set(terrain="town")
    before = chart.inputs
    chart.set(attack=7)
    chart.set(mode="Treads")
    chart.set(mode="units")
    assert chart.inputs == before
    chart.set(mode="strengths")
    assert chart.inputs["attack"] == 7


def test_a_variant_reaches_the_table_and_the_chances(chart):
    chart.rules = OGRE.variant(
        "House",
        tables={"crt": {(2, "1-1"): "X"}, "unit_stats": {("Heavy Tank", "defense"): 4}},
        settings={"sure_kill_odds": 3},
    )
    assert marked(chart, "cells") == ["NE", "X", "D", "D", "X", "X"]
    assert chances(chart)["X", "destroyed"] == F(1, 2)
    assert chart._table.sources["headings"].data["text"][1:6] == [
        "under 1-2",
        "1-2",
        "1-1",
        "2-1",
        "3-1 or more",
    ]


def test_no_column_is_marked_that_would_belie_a_house_rule(chart):
    @wb.rule
    def attack(play, attack: F, defense: F):
        return "X" if play.d(10) <= attack - defense else "NE"

    chart.rules = OGRE.variant("D10", rules=[attack])
    assert chances(chart) == {("NE", "unharmed"): F(7, 10), ("X", "destroyed"): F(3, 10)}
    assert marked(chart, "cells") == []
    assert "no column" in chart._below.value


def test_a_stand_in_is_flagged(chart):
    chart.set(target="hovertruck")
    assert set(chart.result.stand_ins) == {"ogre.unit_stats"}


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ({"atack": 3}, "Did you mean 'attack'"),
        ({"attack": -1}, "attack must be a number of at least 0"),
        ({"target": "Hevy Tank"}, "Did you mean 'Heavy Tank'"),
        ({"attack": 3, "target": "GEV"}, "do not belong to one mode"),
        ({"mode": "treads", "attack": 3}, "'treads' takes attacker"),
        ({"mode": "tread"}, "Did you mean 'treads'"),
    ],
)
def test_bad_input_changes_nothing(chart, inputs, said):
    before = chart.inputs
    with pytest.raises(wb.WorkbenchError, match=said):
        chart.set(**inputs)
    assert chart.inputs == before


def test_an_illegal_attack_shows_and_the_panel_lives_on(chart, monkeypatch):
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    chart.set(attackers=["AP Gun"])
    with pytest.raises(wb.WorkbenchError, match="harms only infantry"):
        _ = chart.result
    assert marked(chart, "cells") == chart._bars.source.data["chance"] == []
    chart.set(target="Infantry")
    assert marked(chart, "headings") == ["1-1"]


@pytest.mark.parametrize(
    "inputs",
    [{"target": "Infantry", "squads": 3}, {"attack": 1.5, "defense": 3}, {"mode": "treads", "treads": 3}],
)
def test_its_python_rebuilds_it(chart, inputs):
    chart.set(**inputs)
    imports, call = chart.as_python().split("\n\n")
    names = {}
    exec(f"{imports}\ncopy = {call}", names)
    assert names["copy"].result.equals(chart.result)
    names["copy"].close()


def test_a_chart_of_opposed_dice_needs_no_other_panel(monkeypatch):
    @wb.rule
    def opposed(play, sides: int = 4) -> bool:
        return play.d(sides) > play.d(4)

    @dataclass(frozen=True)
    class Duel(Attack):
        rule = opposed
        sides: int = 4

        def outcome(self, result):
            return Outcome(1, "hit") if result else Outcome(0, "miss")

        def table(self, rules):
            return die_by_die(self, rules, ("Ours", self.sides), ("Theirs", 4))

        def briefing(self, rules):
            return Briefing(f"D{self.sides} <b>")

    monkeypatch.setattr(ogre_chart, "CHART", Chart({"duel": Duel}))
    chart = CrtChart(wb.ruleset("ogre").variant("Opposed", rules=[opposed]), sides=6)
    # A D6 beats a D4 in 0 + 1 + 2 + 3 + 4 + 4 of 24 ways.
    assert chart.answer == "D6 <b>: hit 58.3%, miss 41.7%."
    assert marked(chart, "cells").count("hit") == 14
    assert "<b>" not in chart._sentence.value
    chart.close()
