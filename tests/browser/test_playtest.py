def test_a_player_gives_an_order_plays_stops_and_replays(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import Playtest\npanel = Playtest('ogre', games=100_000)\npanel"
    )
    notebook.wait_for_figures(1)
    notebook.page.get_by_text("of 10 games").wait_for()

    notebook.tap(*notebook.value("panel.battlefield.point('Mark III')"))
    notebook.tap(*notebook.value("panel.battlefield.point('0312')"))
    assert notebook.page.locator(".wb-orders textarea").input_value().startswith("advance to 0312")
    notebook.click("Undo")
    assert "0312" not in notebook.page.locator(".wb-orders textarea").input_value()

    # The kernel is never idle while it plays, so these clicks cannot wait for it.
    notebook.page.get_by_role("button", name="Play", exact=True).click()
    notebook.page.locator(".wb-answer").get_by_text("games, and").wait_for()
    notebook.page.get_by_role("button", name="Stop", exact=True).click()
    notebook.page.get_by_role("button", name="Play", exact=True).wait_for()
    assert 0 < notebook.value("int(panel.result.games[0])") < 100_000

    notebook.pick("Show", "One game")
    notebook.slide("Turn", 5)
    assert "Turn 5 is shown" in notebook.text() and "Dice:" in notebook.text()
    assert not notebook.overflow()
