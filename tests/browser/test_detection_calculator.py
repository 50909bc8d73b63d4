import pytest

OPEN = "from workbench.panels import DetectionCalculator\npanel = DetectionCalculator('gear_krieg')\npanel"


def assert_sight_agrees(notebook):
    ends = notebook.value("[panel.battlefield.point(panel.inputs[role]) for role in ('observer', 'target')]")
    line = notebook.source("sight line")
    assert [*line["xs"][0], *line["ys"][0]] == pytest.approx([end[axis] for axis in (0, 1) for end in ends])
    assert len(notebook.source("unseen")["x"]) == notebook.value("(panel.shaded == 0).sum()")
    result = notebook.value("panel.result[['blocked', 'reason']]")
    assert bool(notebook.source("blocker")["x"]) == result[0]["blocked"]
    for words in (notebook.value("panel.answer"), *(row["reason"] for row in result)):
        assert words in notebook.text()


def test_dragging_turning_and_searching_with_the_mouse(open_notebook):
    notebook = open_notebook(OPEN)
    assert "Marines can see Shiki" in notebook.text()
    assert_sight_agrees(notebook)

    notebook.drag((6.0, 6.8), (20, 9), (29.5, 1), release=False)
    assert "higher ground blocks" in notebook.text()
    assert_sight_agrees(notebook)
    notebook.release()
    notebook.click("Undo")
    assert notebook.value("panel.battlefield.point('Marines')") == [6.0, 6.8]

    handle = notebook.source("turning handles")
    notebook.drag((handle["x"][0], handle["y"][0]), (26, 3))
    assert notebook.value("panel.inputs['target_facing']") == 90
    assert "Rear arc" in notebook.text()
    notebook.pull("MUs moved", 0, nth=1)
    assert "Marines cannot see Shiki" in notebook.text()
    notebook.tap(12.5, 14.5)
    assert notebook.value("panel.inputs['observer']") == "T34"
    notebook.reload()
    assert_sight_agrees(notebook)
    assert not notebook.overflow()

    notebook.pick("Game", "Ogre")
    notebook.tap(*notebook.value("panel.battlefield.point('0603')"))
    assert notebook.source("searched")["hover"] == notebook.value("panel.result.target[0].split()")
    assert "33.3% (1/3) to find any mines in 4 hexes" in notebook.text()
    notebook.pull("Squads", 1)
    assert notebook.value("panel.result.chance[0]") == pytest.approx(19 / 27)
    assert "19/27" in notebook.text()
