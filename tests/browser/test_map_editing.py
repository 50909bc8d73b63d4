def test_editing_by_mouse(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import DetectionCalculator\npanel = DetectionCalculator('gear_krieg')\npanel"
    )
    count, new = notebook.value("len(panel.battlefield.units)"), "panel.battlefield.units[-1]"
    notebook.click("Edit map")
    notebook.click("Add unit")
    notebook.pick("Kind", "Engineers")
    notebook.tap(21, 15.5)
    assert notebook.value(f"{new}.kind") == "engineers"

    notebook.click("Units")
    notebook.drag((21, 15.5), (20, 9))
    x, y = notebook.value(f"{new}.at")
    assert abs(x - 20) + abs(y - 9) < 0.3
    handle = notebook.source("edit handle")
    notebook.drag((handle["x"][0], handle["y"][0]), (x + 6, y))
    notebook.slide("Troopers", 7)
    assert notebook.value(f"[{new}.facing, {new}.trait('troopers')]") == [90, 7]
    assert notebook.source("units")["x"][-1] == x
    assert not notebook.overflow()
    notebook.click("Remove unit")
    assert len(notebook.source("units")["x"]) == count

    notebook.click("Terrain")
    notebook.pick("Terrain", "Jungle")
    notebook.drag((0.5, 17.5), (3.5, 17.5))
    assert notebook.value("sorted(panel.battlefield.areas[-1].cells)") == ["0118", "0218", "0318", "0418"]
    assert "Jungle, height 1" in notebook.source("terrain")["hover"]
    notebook.click("Undo")
    notebook.click("Done editing")
    assert "Jungle" not in notebook.text()
