from fractions import Fraction as F
from types import SimpleNamespace

import pytest

import workbench as wb
from workbench.panels import CrtChart

DEADLIER = wb.ruleset("ogre").variant("<b>Deadlier", tables={"crt": {(3, "2-1"): "X"}})


@pytest.fixture
def chart():
    chart = CrtChart("ogre", attack=4, defense=2)
    yield chart
    chart.close()


def kills(chart):
    return {row.setup: row.exact for row in chart.result.itertuples() if row.result == "X"}


def test_die_faces_follow_the_modifier(chart):
    chart.set(view="dice", modifier=-1)
    assert chart._charts.dice.sources["faces"].data["result"] == ["NE", "NE", "D", "D", "X", "X"]
    assert len(chart._charts.dice.sources["pips"].data["x"]) == 21


def test_an_imagined_die_is_shared_out_exactly(chart):
    chart.rules = "stargrunt"
    chart.set(impact=6, armour=4, view="dice")
    data = chart._charts.dice.sources["faces"].data
    widths = [right - left for left, right in zip(data["left"], data["right"], strict=True)]
    killed = sum(width for width, result in zip(widths, data["result"], strict=True) if result == "killed")
    assert killed / sum(widths) == pytest.approx(6 / 24)


def test_a_curve_agrees_with_the_result_and_takes_a_tap(chart):
    chart.set(over="defense")
    rows = chart.result.query("result == 'X'")
    # 4 against 0 to 8 is sure, 4-1, 2-1, 1-1 twice, and then 1-2.
    assert list(rows.exact) == [1, F(5, 6), F(1, 2), F(1, 3), F(1, 3), *[F(1, 6)] * 4]
    assert chart._charts.curve.sources["curve"].data["chance"][-13:-4] == list(rows.or_worse)
    chart._point_tapped(SimpleNamespace(x=6.8))
    assert (chart.view, chart.over, chart.inputs["defense"]) == ("curve", "defense", 7)


def test_a_curve_over_a_list_or_a_choice_marks_what_is_illegal(chart):
    chart.set(mode="units", over="attackers")
    assert chart.result.attackers.iloc[-1] == ["Heavy Tank", *["GEV"] * 5]
    chart.set(over="distance")
    assert chart.result.dropna(subset="illegal").distance.min() == 3
    chart.set(over="terrain")
    assert list(chart.result.query("terrain == 'town' and result == 'X'").exact) == [F(1, 3)]


@pytest.mark.parametrize(("column", "attack"), [(0, 0), (1, 1), (4, 6), (6, 10)])
def test_tapping_a_column(chart, column, attack):
    chart._column_tapped(SimpleNamespace(x=column + 0.3))
    assert chart.inputs["attack"] == attack


def test_a_pinned_set_up_stays_through_changes_and_games(chart):
    chart.pin()
    chart.set(attack=2)
    assert kills(chart) == {"Now": F(1, 3), "Pinned": F(1, 2)}
    assert "Attack strength: 4 → 2" in chart._below.value
    chart.rules = "epic_ogre"
    assert kills(chart) == {"Pinned": F(1, 2)}
    assert chart.beside["inputs"]["attack"] == 4
    chart.set(beside=None)
    assert "setup" not in chart.result


def test_the_book_follows_the_set_up(chart):
    chart.rules = DEADLIER
    chart.set(beside="book")
    assert kills(chart) == {"<b>Deadlier": F(2, 3), "The book": F(1, 2)}
    assert "<b>" not in chart._below.value
    chart.set(attack=2)
    assert set(kills(chart).values()) == {F(1, 3)}
    chart.rules = "battlefront"
    assert chart.beside is None


def test_a_second_set_up_that_is_illegal_leaves_the_first(chart):
    chart.rules = wb.ruleset("ogre").variant("Long", tables={"unit_stats": {("GEV", "range"): 5}})
    chart.set(attackers=["GEV"], distance=4, beside="book")
    assert chart.result.chance.sum() == pytest.approx(1)
    assert "has range 2" in chart._below.value


@pytest.mark.parametrize(
    "inputs", [{"view": "pie"}, {"over": "target"}, {"beside": "stargrunt"}, {"beside": 3}, {"attack": -1}]
)
def test_a_refused_option_changes_nothing(chart, inputs):
    before = chart.as_python()
    with pytest.raises(wb.WorkbenchError):
        chart.set(**{"view": "dice", "defense": 5} | inputs)
    assert chart.as_python() == before


def test_its_python_rebuilds_each_view(chart):
    other = CrtChart("battlefront", strength=5)
    for options in ({"beside": other, "view": "dice"}, {"beside": DEADLIER, "over": "attack"}):
        chart.set(**options)
        imports, call = chart.as_python().split("\n\n")
        names = {}
        exec(f"{imports}\ncopy = {call}", names)
        assert names["copy"].result.equals(chart.result)
        names["copy"].close()
    other.close()


@pytest.mark.parametrize("target", [{"target": "Infantry"}, {"target": "Heavy Tank", "disabled": True}])
def test_a_curves_line_has_the_chance_that_the_answer_gives_its_name(target):
    chart = CrtChart("ogre", attackers=["GEV"], **target)
    answered = chart.result.query("meaning == 'destroyed'").chance.sum()
    chart.set(over="attackers")
    points = chart._charts.curve.sources["curve"].data
    drawn = {
        (x, series): y for x, series, y in zip(points["x"], points["series"], points["chance"], strict=True)
    }
    assert len(chart.result.query("meaning == 'destroyed'").result.unique()) == 2
    assert drawn[1, "destroyed"] == pytest.approx(answered)
    chart.close()
