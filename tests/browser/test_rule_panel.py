import pytest

OWN_RULE = '''
import workbench as wb

@wb.rule
def volley(play, guns: int = 2, cover: bool = False):
    """Hits on 4+, or 5+ in cover."""
    return play.hits(guns, 6, 5 if cover else 4)

panel = volley.panel()
panel
'''


def assert_in_step(notebook):
    assert notebook.source("odds")["chance"] == pytest.approx(notebook.value("list(panel.result.chance)"))
    assert notebook.value("panel.answer") in notebook.text()


def test_a_notebooks_own_rule_has_a_live_panel(open_notebook):
    notebook = open_notebook(OWN_RULE)
    assert notebook.source("odds")["chance"] == pytest.approx([1 / 4, 1 / 2, 1 / 4])

    notebook.pull("Guns", 0.5)
    notebook.tick("Cover")
    assert notebook.value("panel.inputs") == {"guns": 6, "cover": True}
    assert notebook.source("odds")["chance"][0] == pytest.approx((2 / 3) ** 6)
    assert_in_step(notebook)

    notebook.slide("Guns", "many")
    assert "Guns must be a whole number" in notebook.text()

    notebook.click("Copy as Python")
    assert notebook.outputs.locator("textarea").input_value() == "volley.panel(guns=6, cover=True)"

    notebook.reload()
    assert_in_step(notebook)
    assert notebook.overflow() == []


def test_a_figure_between_a_sliders_notches_is_kept(open_notebook):
    notebook = open_notebook(
        "import workbench as wb\npanel = wb.ruleset('ogre').attack.panel(attack=1.5)\npanel"
    )
    assert notebook.value("panel.inputs")["attack"] == 1.5
    notebook.slide("Attack strength", 30.5)
    assert notebook.value("panel.inputs")["attack"] == 30.5
