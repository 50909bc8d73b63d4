from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

import ipywidgets as widgets
import pandas as pd
import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@dataclass(frozen=True)
class Gun:
    shots: Annotated[int, wb.Input("Shots", 1, 4)] = 2
    heavy: bool = False


@wb.rule
def battery(
    play,
    guns: Annotated[tuple[Gun, ...], wb.Input("Guns", 1, 2)] = (Gun(),),
    die: Literal[6, 8] = 6,
    reach: Annotated[wb.Length, wb.Input("Range", 0, 48, usual=(0, 24), unit="in")] = 12,
    cap: Annotated[int | None, wb.Input("Most hits", 1, 9)] = None,
    crew: str = "A",
):
    """Each shot hits on 4 or more; <b>heavy</b> guns fire one more."""
    play.require(reach.to("in") <= 36, f"Crew {crew} cannot reach.")
    hits = play.hits(sum(gun.shots + gun.heavy for gun in guns), die, 4)
    return min(hits, cap or hits)


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def control(panel, label, kind=widgets.Widget):
    return next(
        w for w in descendants(panel) if isinstance(w, kind) and getattr(w, "description", 0) == label
    )


def page(panel):
    return "".join(w.value for w in descendants(panel) if isinstance(w, widgets.HTML))


def chances(panel):
    return dict(zip(panel.result["outcome"], panel.result["exact"], strict=True))


def rebuilt(panel, **names):
    *imports, call = panel.as_python().split("\n\n")
    exec("\n".join(imports), names)
    return eval(call, names)


@pytest.fixture
def as_in_a_notebook(monkeypatch):
    monkeypatch.setenv("WORKBENCH_STRICT", "0")


def test_it_opens_on_the_example_and_the_chart_agrees_with_the_result():
    panel = OGRE.attack.panel()
    assert chances(panel) == {"NE": Fraction(1, 6), "D": Fraction(1, 3), "X": Fraction(1, 2)}
    assert panel.answer == "NE 16.7%, D 33.3%, X 50%."
    panel.set(attack=2)
    assert panel._chart.source.data["chance"] == list(panel.result["chance"]) == [1 / 3] * 3


def test_every_kind_of_input_has_a_control_that_changes_the_answer():
    panel = battery.panel()
    control(panel, "Shots").value = "1"
    assert chances(panel) == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    control(panel, "Die").label = "8"
    assert chances(panel)[1] == Fraction(5, 8)
    control(panel, "Heavy").value = True
    assert chances(panel)[2] == Fraction(5, 8) ** 2
    control(panel, "Add").click()
    assert chances(panel)[4] == Fraction(5, 8) ** 4
    assert control(panel, "Add").disabled
    control(panel, "Most hits", widgets.Checkbox).value = True
    assert chances(panel)[1] == 1 - Fraction(3, 8) ** 4
    control(panel, "Remove").click()
    control(panel, "Range (in)").value = "254 mm"
    control(panel, "Crew").value = "B"
    expected = {"guns": [{"shots": 1, "heavy": True}], "die": 8, "reach": "254 mm", "cap": 1, "crew": "B"}
    assert panel.inputs == expected
    assert control(panel, "Range (in)").value == "10"


def test_python_moves_the_controls_even_past_the_usual_range():
    panel = battery.panel()
    panel.set(reach=30)
    slider = next(w for w in descendants(panel) if getattr(w, "tooltip", "") == "Range (in)")
    assert (slider.value, slider.max) == (30, 30)


def test_a_refused_input_changes_nothing():
    panel = battery.panel()
    with pytest.raises(wb.WorkbenchError, match="reach must be a length from 0 to 48 in"):
        panel.set(die=8, reach=99)
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'reach'"):
        panel.set(raech=1)
    assert panel.inputs["die"] == 6


def test_a_mistyped_figure_is_explained_and_put_back(as_in_a_notebook):
    panel = battery.panel()
    control(panel, "Shots").value = "lots"
    assert "must be a whole number from 1 to 4" in page(panel)
    assert control(panel, "Shots").value == "2"
    assert chances(panel)[2] == Fraction(1, 4)


def test_a_failure_shows_as_text_and_the_panel_lives_on(as_in_a_notebook):
    panel = battery.panel(crew="<img src=x>")
    assert "&lt;b&gt;heavy" in page(panel)
    panel.set(reach=40)
    assert "Crew &lt;img src=x&gt; cannot reach" in page(panel)
    with pytest.raises(wb.WorkbenchError, match="cannot reach"):
        _ = panel.result
    panel.set(reach=10)
    assert "cannot reach" not in page(panel)
    assert chances(panel)[0] == Fraction(1, 4)


def test_under_test_a_failure_is_raised():
    with pytest.raises(wb.WorkbenchError, match="cannot reach"):
        battery.panel().set(reach=40)


def test_a_large_record_is_charted_a_field_at_a_time():
    panel = wb.ruleset("gear_krieg").threshold_test.panel(skill=4)
    assert panel._chart.source.data["label"] == ["fumble", "failure", "success"]
    panel._field.value = "Margin"
    assert panel._chart.source.data["label"][0] == "-4"


def test_copy_as_python_rebuilds_a_house_ruled_set_up():
    wider = OGRE.crt.to_frame().assign(**{"5-1": "D"})
    house = OGRE.variant("Wider", tables={"crt": wider}, settings={"sure_kill_odds": 6})
    panel = house.variant("Wider", tables={"crt": {(1, "5-1"): "X"}}).attack.panel(attack=5, defense=1)
    assert chances(rebuilt(panel)) == {"D": Fraction(5, 6), "X": Fraction(1, 6)}
    own = battery.panel(guns=[{"shots": 3}], reach="30 mm")
    pd.testing.assert_frame_equal(rebuilt(own, battery=battery).result, own.result)


def test_closing_frees_every_widget():
    before = set(widgets.widget._instances)
    panel = battery.panel(guns=[{}, {}])
    panel.set(guns=[{}])
    panel.close()
    assert [widgets.widget._instances[key] for key in set(widgets.widget._instances) - before] == []


def test_a_certain_figure_is_named_and_has_no_chart():
    panel = wb.ruleset("gear_krieg").infantry_cost.panel()
    try:
        assert (panel.answer, panel._picture.layout.display) == ("Infantry cost: 43.", "none")
    finally:
        panel.close()


def test_only_a_ranked_sheet_is_headed_by_its_first_row():
    ogre = wb.ruleset("ogre")
    assert "(best of " in ogre.search_plan.panel().answer
    assert ogre.stack_risks.panel().answer == ogre.stack_risks.summary


def test_a_long_fraction_leaves_its_bar_for_the_tooltip():
    @wb.rule
    def long_shot(play):
        return play.hits(10, 6, 6) > 0

    data = long_shot.panel()._chart.source.data
    assert data["text"] == ["16.2%", "83.8%"]
    assert data["exact"][0] == "16.2% (9765625/60466176)"


def test_an_interrupt_leaves_no_stale_answer():
    @wb.rule
    def slow(play, sides: int = 6):
        if sides == 12:
            raise KeyboardInterrupt
        return play.d(sides)

    panel = slow.panel()
    with pytest.raises(KeyboardInterrupt):
        panel.set(sides=12)
    with pytest.raises(wb.WorkbenchError, match="interrupted"):
        assert panel.answer
    panel.set(sides=4)
    assert "Mean 2.5" in panel.answer
