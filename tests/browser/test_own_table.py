import pytest

TABLE = "Assault\nRoll\t1-2\t1-1\t2-1\n1-2\tAE\tAR\tDR\n3-5\tAR\tDR\tEX\n6\tDR\tEX\tDE"


def test_a_pasted_table_is_charted_and_a_bad_one_changes_nothing(open_notebook, tmp_path):
    notebook = open_notebook("from workbench.panels import CrtChart\nchart = CrtChart('ogre')\nchart")
    box = notebook.outputs.locator(".wb-paste textarea")

    def paste(text):
        box.fill("")
        notebook.page.keyboard.insert_text(text)
        notebook.click("Read the table")

    def live_cells():
        cells = notebook.source("cells")
        return [text for text, live in zip(cells["text"], cells["live"], strict=True) if live]

    assert not box.is_visible()
    notebook.click("Use your own table")
    paste(TABLE)
    assert live_cells() == ["AR", "DR", "EX"]
    assert "Die: 1d6 (assumed" in notebook.text()
    notebook.slide("Column shift", 1)
    assert [row["chance"] for row in notebook.value("chart.result")] == pytest.approx([1 / 3, 1 / 2, 1 / 6])
    assert not notebook.overflow()

    paste(TABLE.replace("3-5", "2-5"))
    assert "Row 4: the roll 2-5 overlaps 1-2 in row 3" in notebook.text()
    assert live_cells() == ["DR", "EX", "DE"]

    (tmp_path / "mine.csv").write_text("Die;1:1\n1-5;NE\n6;X")
    with notebook.page.expect_file_chooser() as chooser:
        notebook.outputs.locator(".wb-paste .widget-upload").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    notebook.outputs.get_by_text("X 16.7%, NE 83.3%").wait_for()
