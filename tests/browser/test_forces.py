import math

LIST = "Nr\tQty\tType\tArmy\n1\t2\tHeavy tanks\tNorth\n2\t1\tSkimmer\tSouth\n"


def slot(notebook, name):
    tray = notebook.source("tray units")
    at = tray["name"].index(name)
    return tray["x"][at], tray["y"][at]


def test_from_a_pasted_list_to_a_charted_shot(open_notebook):
    notebook = open_notebook("from workbench.panels import Forces\npanel = Forces('ogre')\npanel")
    placed = "[unit.name for unit in panel.battlefield.units]"
    notebook.click("All to tray")
    notebook.click("Empty tray")
    notebook.outputs.locator("textarea").first.fill(LIST)
    notebook.click("Add to the tray")
    notebook.pick("Nr", "Count")
    notebook.click("Add to the tray")
    assert "cannot both give the count" in notebook.text()
    notebook.pick("Nr", "Leave it out")
    notebook.click("Add to the tray")
    notebook.pick("Skimmer", "GEV")
    notebook.click("Add to the tray")
    assert "Added 3 units" in notebook.text() and not notebook.overflow()

    near, far = (notebook.value(f"panel.battlefield.point('{cell}')") for cell in ("0404", "0405"))
    notebook.drag(slot(notebook, "North Heavy Tank 1"), near)
    notebook.drag(slot(notebook, "Skimmer"), far)
    assert math.dist(notebook.value("panel.battlefield.unit('Skimmer').at"), far) < 1e-6
    notebook.drag(far, slot(notebook, "North Heavy Tank 2"))
    assert notebook.value(placed) == ["North Heavy Tank 1"]
    notebook.click("Undo")

    notebook.outputs.locator("button[data-firer='Skimmer']").click()
    notebook.wait_for_figures(2)
    assert "Skimmer sees North Heavy Tank 1, and kills it 16.7% of the time." in notebook.text()
    assert "against North Heavy Tank 1, at range 1: destroyed 16.7%" in notebook.text()

    notebook.click("Edit map")
    notebook.click("File")
    notebook.type("File name", "forces")
    notebook.click("Save")
    notebook.click("Done editing")
    notebook.click("Empty tray")
    notebook.reload()
    notebook.click("Edit map")
    notebook.click("Load")
    notebook.click("Done editing")
    assert notebook.source("tray units")["name"] == ["North Heavy Tank 2"]
    notebook.outputs.locator("button[data-target='Skimmer']").click()
    notebook.settle()
    assert "against Skimmer, at range 1: destroyed 50%" in notebook.text()
