import json
import re
from html import escape, unescape

import pytest

import workbench as wb
from workbench import panels
from workbench.engine.solving.provenance import stand_ins_for_players
from workbench.panels import CrtChart, MinefieldBuilder, Quiz


@pytest.fixture
def handout(tmp_path):
    return lambda panel: panel.handout(tmp_path / "handout.html").read_text(encoding="utf-8")


def words(html):
    return unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<(script|style).*?</\1>", "", html, flags=re.DOTALL)))


def picture(html):
    return re.search(r'id="picture-data">(.*?)</script>', html, re.DOTALL)[1]


# A quiz and a reference sheet are pages of their own, with their own tests.
@pytest.mark.parametrize("name", sorted({*panels.__all__} - {"Quiz", "QuickReference"}))
def test_a_handout_holds_the_answer_inputs_and_warnings(handout, name):
    panel = getattr(panels, name)("gear_krieg")
    html = handout(panel)
    labels = [each.label for key, each in panel._known.items() if panel._has_control(key)]
    text = words(html)
    if name == "RuleBrowser":  # Its controls are the search, which is no part of the rule.
        assert "Search" in labels and "Search" not in text
        labels = []
    for expected in (panel.answer, *labels, *stand_ins_for_players(panel._reads).values()):
        assert expected in text
    assert "<details>" not in html


def test_it_holds_the_result_and_house_rules_and_leaves_the_panel_live(handout):
    chart = CrtChart(wb.ruleset("ogre").variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}}))
    chart.set(attack=2, defense=2)
    chart._picture.dark = True
    html = handout(chart)
    assert "1/2" in words(html.partition("<h2>Result")[2])
    assert "<h2>House rules" in html
    assert "#eeeeee" not in picture(html), "The dark theme's lettering would not show on paper"
    assert chart._picture.dark
    assert chart._picture.root.document is chart._picture._document
    chart.set(attack=8)
    assert words(handout(chart)) != words(html)


def test_a_name_stays_text(handout):
    name = "</script><!--<img src=x>"
    panel = MinefieldBuilder("gear_krieg")
    panel.change_unit("Sappers", name=name)
    html = handout(panel)
    assert "<img src=x" not in html
    assert escape(name) in html
    assert name in json.dumps(json.loads(picture(html)))


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_players_files_are_those_of_a_panel_that_never_had_the_hidden_mines(handout, tmp_path, game):
    def files(panel):
        return re.sub(r'"p\d+"', "id", handout(panel)), panel.save(tmp_path / "map.json").read_text()

    mined = MinefieldBuilder(game)
    field, umpires = mined.battlefield, files(mined)
    assert wb.read_map(tmp_path / "map.json").minefields == field.minefields
    mined.set(view=next(side for side in field.sides if side != mined.inputs["side"]))
    players = files(mined)
    saved = wb.read_map(tmp_path / "map.json")
    assert len(saved.minefields) < len(field.minefields)
    assert not any(each.hidden for each in saved.minefields)
    innocent = files(MinefieldBuilder(game, battlefield=saved, **mined.inputs))
    # Compared apart from the assertion, whose diff of a megabyte would take minutes.
    same = [players == innocent, players[0] == umpires[0]]
    assert same == [True, False]


def test_without_an_answer_or_a_folder_nothing_is_written(tmp_path):
    chart = CrtChart("ogre")
    with pytest.raises(wb.WorkbenchError, match="Cannot write"):
        chart.handout(tmp_path / "missing" / "a.html")
    chart._outcome = wb.WorkbenchError("Out of range.")
    with pytest.raises(wb.WorkbenchError, match=r"no answer to hand out\. Out of range"):
        chart.handout(tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


def test_a_quiz_keeps_its_answers_in_a_separate_key(handout, tmp_path):
    quiz = Quiz("ogre", seed=7, count=3)
    quiz.guess(0)
    sheet, key = words(handout(quiz)), words((tmp_path / "handout-key.html").read_text(encoding="utf-8"))
    assert "Answer" not in sheet
    for question in quiz.questions:
        assert all(text in sheet for text in (*question.prompt.splitlines(), *question.choices))
        assert f"Answer: {'ABCD'[question.answer]}. {question.choices[question.answer]}" in key
        assert all(line in key for line in question.working)
        assert question.working[-1] not in sheet
