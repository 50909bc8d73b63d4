from workbench.engine.wording import percent


def assert_in_step(notebook):
    text = notebook.text()
    assert notebook.value("panel.answer") in text
    for row in notebook.value("panel.result"):
        assert f"{row['outcome']} {percent(row['chance'])}" in text
    assert len(notebook.source("minefields")["hover"]) == len(notebook.value("panel.bill"))
    goal = notebook.source("waypoints")
    assert [goal["x"][-1], goal["y"][-1]] == notebook.value("panel.inputs['route'][-1]")


def test_painting_mines_and_sending_a_unit_through(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import MinefieldBuilder\npanel = MinefieldBuilder('gear_krieg')\npanel"
    )
    assert "48 TV" in notebook.text()
    assert notebook.overflow() == []

    notebook.pick("Type", "Anti armor")
    notebook.tick("Booby-trapped")
    notebook.tap(13.5, 8.5)
    assert "60 TV" in notebook.text()
    assert notebook.source("mines met")["x"] == [10.5, 11.5, 13.5]
    notebook.tap(13.5, 8.5)
    assert "48 TV" in notebook.text()

    notebook.drag((20.5, 6.5), (20.5, 10.5))
    assert "108 TV" in notebook.text()
    notebook.drag((15.7, 8.5), (24.5, 8.5))
    assert notebook.source("mines met")["x"] == [10.5, 11.5, 20.5]

    before = notebook.value("panel.result")
    notebook.pull("Shelling damage", 0.75)
    assert notebook.value("panel.result") != before
    notebook.tap(2.5, 9.7)
    assert "Minesweeping Rating" in notebook.text()
    assert_in_step(notebook)

    notebook.reload()
    assert "108 TV" in notebook.text()
    assert_in_step(notebook)
    notebook.click("Undo")
    assert "48 TV" in notebook.text()
