def dots(notebook):
    return notebook.outputs.locator("svg circle title").all_text_contents()


def test_a_player_asks_what_if_without_code(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import CombatPlanner, WhatIf\npanel = WhatIf('ogre')\npanel",
        "planner = CombatPlanner('ogre')\nplanner",
    )
    assert "Attack strength 4: 50% (1/2)" in dots(notebook)
    notebook.slide("Defense strength", 3)
    assert "Attack strength 4: 33.3% (1/3)" in dots(notebook)
    assert len(dots(notebook)) == notebook.value("len(panel.result)")

    notebook.pick("Rule", "Place mine")
    notebook.pick("Question", "Least needed")
    assert "6 is the least" in notebook.text()
    notebook.pull("Wanted chance (%)", 0.5)
    assert "2 is the least" in notebook.text()

    assert "55.6% (5/9)" in notebook.text()
    notebook.pick("Question", "Fight to the finish", nth=1)
    notebook.pick("Fires first", "Red")

    notebook.reload()
    assert notebook.value("panel.answer") in notebook.text()
    assert notebook.source("odds")["chance"] == notebook.value("list(planner.result.chance)")
    assert notebook.value("planner.inputs['first']") == "red"
    assert notebook.overflow() == []
