import pytest


def test_the_chart_follows_its_controls_and_survives_a_reload(open_notebook):
    notebook = open_notebook("from workbench.panels import CrtChart\nchart = CrtChart('ogre')\nchart")

    def assert_shows(column, results):
        headings, cells = notebook.source("headings"), notebook.source("cells")
        assert [text for text, on in zip(headings["text"], headings["live"], strict=True) if on] == [column]
        assert [text for text, on in zip(cells["text"], cells["live"], strict=True) if on] == results.split()
        chances = [row["chance"] for row in notebook.value("chart.result")]
        assert notebook.source("odds")["chance"] == pytest.approx(chances)
        assert notebook.value("chart.answer") in notebook.text()

    assert_shows("2-1", "NE D D X X X")
    notebook.pick("Target", "Infantry")
    notebook.slide("Squads", 3)
    notebook.pick("Terrain", "Town")
    assert_shows("1-2", "NE NE NE NE D X")  # 6 against 9
    assert "loses 1 squad 16.7%" in notebook.text()
    assert not notebook.overflow()

    notebook.pick("Set-up", "Strengths")
    notebook.pull("Attack strength", 0.9)
    assert_shows("5-1 or more", "X X X X X X")
    notebook.slide("Attack strength", 5)
    notebook.reload()
    assert_shows("2-1", "NE D D X X X")

    def assert_agrees(source, setup):
        rows = [row for row in notebook.value("chart.result") if row["setup"] == setup]
        assert notebook.source(source)["chance"] == pytest.approx([row["chance"] for row in rows])

    notebook.click("Pin to compare")
    notebook.tap(4, 2, figure="table")
    assert notebook.value("chart.inputs")["attack"] == 6  # 3-1 against 2
    assert_agrees("odds", "Now")
    assert_agrees("odds_beside", "Pinned")
    notebook.click("Die faces")
    assert notebook.source("faces")["result"] == ["D", "D", "X", "X", "X", "X", "NE", "D", "D", "X", "X", "X"]

    notebook.pick("Game", "Battlefront: WWII")
    notebook.click("Curve")
    notebook.tap(6, 0.5, figure="curve_plot")
    assert notebook.value("chart.inputs")["strength"] == 6
    kills = [row["or_worse"] for row in notebook.value("chart.result") if row["result"] == "KO"]
    assert notebook.source("curve")["chance"][-len(kills) :] == pytest.approx(kills)

    notebook.run("chart.rules = chart.rules.variant('Mine'); chart.set(view='table')")
    notebook.tick("Beside the book")
    assert_agrees("odds_beside", "The book")
    assert not notebook.overflow()


def test_every_view_of_every_game_draws_without_a_script_error(open_notebook):
    notebook = open_notebook("from workbench.panels import CrtChart\nchart = CrtChart('gear_krieg')\nchart")
    for view in ("Die faces", "Curve", "Table"):
        for game in ("Epic Ogre", "Stargrunt II", "Ogre", "Battlefront: WWII", "Gear Krieg"):
            notebook.pick("Game", game)
            notebook.click(view)
            assert notebook.value("chart.answer") in notebook.text()
            assert notebook.problems == [], (view, game)


def test_a_shot_is_filled_in_from_the_map_and_a_tap_takes_its_figures(open_notebook):
    notebook = open_notebook("from workbench.panels import CrtChart\nchart = CrtChart('battlefront')\nchart")
    notebook.pick("Set-up", "From the map")
    assert "MG 42 against 1 Section" in notebook.text()
    assert not notebook.overflow()
    notebook.pick("Target", "Platoon HQ")
    assert "not spotted" in notebook.text()
    notebook.click("Undo")
    notebook.tap(5, 3, figure="table")
    inputs = notebook.value("chart.inputs")
    assert (inputs["mode"], inputs["strength"], inputs["position"]) == ("direct_fire", 1, "dug_in")
    notebook.pick("Game", "Stargrunt II")
    notebook.pick("Set-up", "From the map")
    assert notebook.value("chart.answer") in notebook.text()
