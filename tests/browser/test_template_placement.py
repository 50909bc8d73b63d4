import pytest

from workbench.engine.wording import percent

HARMED = "panel.result.query('harmed').groupby('unit', sort=False).exact.sum().tolist()"


def assert_in_step(notebook):
    harmed, answer = notebook.value(HARMED), notebook.value("panel.answer")
    assert notebook.source("risks")["text"] == [percent(chance) for chance in harmed if chance >= 0.01]
    assert answer in notebook.text()


def test_aiming_a_salvo_and_swinging_a_machine_gun(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import TemplatePlacement\npanel = TemplatePlacement('gear_krieg')\npanel"
    )
    notebook.wait_for_figures(1)
    assert notebook.overflow() == []
    opening = notebook.value(HARMED)

    notebook.drag((31.5, 13), (33, 20), steps=3, release=False)
    assert notebook.value("panel.inputs['aim']") == pytest.approx([33, 20], abs=0.2)
    assert notebook.value(HARMED) != opening
    assert_in_step(notebook)
    notebook.release()

    notebook.drag((41, 14), (30, 23), steps=3)
    assert notebook.value("panel.battlefield.unit('T-34').at") == pytest.approx([30, 23], abs=0.2)
    notebook.tap(25, 10)
    assert notebook.value("panel.inputs['aim']") == pytest.approx([25, 10], abs=0.2)

    notebook.pull("Ranging shots", 0)
    assert "needs 2 ranging shots" in notebook.text()
    notebook.click("Find the best placement")
    assert "best legal placement" in notebook.text()
    aim = notebook.source("aim")
    assert [aim["x"][0], aim["y"][0]] == pytest.approx(notebook.value("panel.inputs['aim']"), abs=1e-4)

    notebook.click("Undo")
    assert notebook.value("panel.inputs['aim']") == pytest.approx([25, 10], abs=0.2)
    assert_in_step(notebook)

    notebook.pick("Payload", "Smoke")
    notebook.click("Lay it on the map")
    assert notebook.value("[marker.kind for marker in panel.battlefield.markers]") == ["smoke"]

    notebook.pick("Game", notebook.value("panel._games[3].name"))
    handle = notebook.source("aim")
    notebook.drag((handle["x"][0], handle["y"][0]), (11.4, 16), steps=3, release=False)
    assert notebook.value("panel.inputs['facing']") == 205
    notebook.release()
    notebook.tap(8.2, 8.2)
    assert notebook.overflow() == []
    notebook.reload()
    assert_in_step(notebook)
