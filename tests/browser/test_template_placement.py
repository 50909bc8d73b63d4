import pytest

from workbench.engine.wording import percent

HARMED = "panel.result.query('harmed').groupby('unit', sort=False).exact.sum().tolist()"


def assert_in_step(notebook):
    aim = notebook.source("aim")
    assert [aim["x"][0], aim["y"][0]] == pytest.approx(notebook.value("panel.inputs['aim']"), abs=1e-4)
    assert notebook.source("risks")["text"] == [percent(chance) for chance in notebook.value(HARMED)]
    assert notebook.value("panel.answer") in notebook.text()


def test_aiming_a_salvo(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import TemplatePlacement\npanel = TemplatePlacement('gear_krieg')\npanel"
    )
    notebook.wait_for_figures(1)
    assert_in_step(notebook)
    assert notebook.overflow() == []
    opening = notebook.value(HARMED)

    notebook.drag((31.5, 13), (33, 20), steps=4, release=False)
    assert notebook.value("panel.inputs['aim']") == pytest.approx([33, 20], abs=0.2)
    assert notebook.value(HARMED) != opening
    assert_in_step(notebook)
    notebook.release()

    notebook.drag((41, 14), (30, 23), steps=4)
    assert notebook.value("panel.battlefield.unit('T-34').at") == pytest.approx([30, 23], abs=0.2)
    notebook.tap(25, 10)
    assert notebook.value("panel.inputs['aim']") == pytest.approx([25, 10], abs=0.2)

    notebook.pull("Ranging shots", 0)
    notebook.pick("Sheaf", "Open")
    assert "needs 2 ranging shots" in notebook.text()
    assert_in_step(notebook)

    notebook.reload()
    assert_in_step(notebook)
