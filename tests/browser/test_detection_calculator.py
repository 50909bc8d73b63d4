import pytest

OPEN = "from workbench.panels import DetectionCalculator\npanel = DetectionCalculator('gear_krieg')\npanel"
ENDS = "[panel.battlefield.point(panel.inputs[role]) for role in ('observer', 'target')]"


def assert_sight_agrees(notebook):
    ends, unseen, answer = notebook.value(f"[{ENDS}, int((panel.shaded == 0).sum()), panel.answer]")
    line = notebook.source("sight line")
    assert [*line["xs"][0], *line["ys"][0]] == pytest.approx([end[axis] for axis in (0, 1) for end in ends])
    assert len(notebook.source("unseen")["x"]) == unseen
    assert answer in notebook.text()


def test_dragging_turning_searching_and_routing_with_the_mouse(open_notebook):
    notebook = open_notebook(OPEN)
    notebook.drag((6.0, 6.8), (29.5, 1), release=False)
    assert "higher ground blocks" in notebook.text()
    assert notebook.source("blocker")["x"]
    notebook.release()
    notebook.click("Undo")
    assert notebook.value("panel.battlefield.point('Marines')") == [6.0, 6.8]

    handle = notebook.source("turning handles")
    notebook.drag((handle["x"][0], handle["y"][0]), (26, 3))
    assert notebook.value("[panel.inputs['target_facing'], panel.battlefield.point('Shiki')]") == [
        90,
        [16.6, 3],
    ]
    assert "Rear arc" in notebook.text()
    notebook.pull("MUs moved", 0, nth=1)
    assert "Marines cannot see Shiki" in notebook.text()
    notebook.tap(12.5, 14.5)
    assert notebook.value("panel.inputs['observer']") == "T34"
    notebook.reload()
    assert_sight_agrees(notebook)
    assert not notebook.overflow()

    notebook.pick("Game", "Ogre")
    searched, ambush = notebook.value("[panel.battlefield.point(cell) for cell in ('0603', '0803')]")
    notebook.tap(*searched)
    assert notebook.source("searched")["hover"] == ["0603", "0605", "0704", "0705"]
    assert "33.3% (1/3) to find any mines in 4 hexes" in notebook.text()
    notebook.pick("Question", "Vulcan warning")
    notebook.tap(*ambush)
    assert notebook.value("panel.inputs['route'][-1]") == "0803"
    assert notebook.source("stop names")["text"] == ["mine ahead", "hidden unit ahead"]
