"""What leaves the workbench: sheets to print, and a page that still moves."""

import re

import workbench as wb
from workbench.analysis.topics import topics_of
from workbench.panels import QuickReference


def test_each_topic_prints_on_one_page(open_notebook, tmp_path):
    page = open_notebook("1").page.context.new_page()
    for game in wb.GAMES:
        topics = topics_of(wb.ruleset(game))
        page.goto(QuickReference(game, topic=topics).handout(tmp_path / "sheets.html").as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == len(topics), (game, paper)
    page.close()


def test_a_player_makes_a_handout_that_moves(open_notebook, tmp_path):
    notebook = open_notebook("from workbench.panels import CrtChart\nCrtChart('ogre', attack=4, defense=2)")
    notebook.outputs.get_by_text("Live controls in the handout").click()
    notebook.pick("Control 1", "Attack strength")
    notebook.pick("Control 2", "Defense strength")
    with notebook.page.expect_download() as download:
        notebook.click("Handout")
    download.value.save_as(tmp_path / "live.html")

    page = notebook.page.context.new_page()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "live.html").as_uri())
    assert "destroyed 50%" in page.inner_text("#answer")
    page.get_by_label("Defense strength").select_option("4")
    assert "destroyed 33.3%" in page.inner_text("#answer")
    page.get_by_label("Attack strength").select_option("2")
    assert "destroyed 16.7%" in page.inner_text("#answer")
    assert len(asked) == 1
    page.close()
