import pytest

BROWSER = "from workbench.panels import Quiz, RuleBrowser\nbrowser = RuleBrowser()\nbrowser"
QUIZ = "quiz = Quiz('ogre', count=1)\nquiz"


def test_a_player_reads_a_rule_and_takes_a_quiz(open_notebook):
    notebook = open_notebook(BROWSER, QUIZ)
    assert "Outcome:" in notebook.text(0)
    assert notebook.overflow(0) == []
    notebook.click("From the start")
    assert "Next: die 1" in notebook.text(0)
    notebook.click("Next die")
    assert " rolled " in notebook.text(0)

    notebook.type("Search", "freeing a stuk unit?")
    assert notebook.value("browser.page") == "ogre.free_stuck_unit"
    notebook.click("Doubts and switches")
    notebook.wait_for_figures(3)
    before = notebook.value("list(browser.panel.result.chance)")
    notebook.pick("Stuck unit dice", "Two")
    after = notebook.value("list(browser.panel.result.chance)")
    assert after != before
    assert notebook.source("odds")["chance"] == pytest.approx(after)
    assert notebook.overflow(0) == []

    notebook.pick("No. 1", "Mines")
    assert notebook.value("quiz.inputs['topic']") == ["mines"]
    right, working = notebook.value("(q := quiz.questions[0]).choices[q.answer], q.working[-1]")
    assert working not in notebook.page.content()
    notebook.click(right)
    assert working in notebook.text(1)
    notebook.click("See the score")
    assert "You scored 1 out of 1." in notebook.text(1)
    assert notebook.overflow(1) == []

    notebook.pick("No. 1", "Detection")
    assert "is it seen?" in notebook.text(1)
    assert len(notebook.source("searched")["xs"]) == notebook.value("len(quiz.questions[0].map.cells)")
