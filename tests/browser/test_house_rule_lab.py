import pytest


def test_editing_a_cell_moves_the_chart(open_notebook):
    notebook = open_notebook("from workbench.panels import HouseRuleLab\nlab = HouseRuleLab('ogre')\nlab")

    def box(label):
        return notebook.outputs.get_by_label(label, exact=True)

    def assert_shows(book, variant):
        notebook.settle()
        sides = notebook.source("sides")
        assert [chance * 6 for chance in sides["book"]] == pytest.approx(book)
        assert [chance * 6 for chance in sides["variant"]] == pytest.approx(variant)
        assert sides["variant"] == pytest.approx([row["variant"] for row in notebook.value("lab.result")])
        assert notebook.value("lab.answer") in notebook.text()

    assert_shows([1, 2, 3], [1, 2, 3])
    box("4, 1-1").select_option("X")
    assert_shows([2, 2, 2], [2, 1, 3])
    assert "wb-edited" in box("4, 1-1").locator("..").get_attribute("class")
    assert not notebook.overflow()

    box("Find").fill("sure kill")
    for typed, kept in (("many", "5"), ("4", "4")):
        box("Sure kill odds").fill(typed)
        box("Sure kill odds").press("Enter")
        notebook.settle()
        assert box("Sure kill odds").input_value() == kept
        assert ("must be a" in notebook.text()) == (typed != kept)
    notebook.slide("Attack strength", 8)
    notebook.slide("Defense strength", 2)
    assert_shows([1, 5], [0, 6])

    notebook.reload()
    assert_shows([1, 5], [0, 6])
    assert box("4, 1-1").input_value() == "X"
    box("Undo Sure kill odds: 5 → 4").click()
    assert_shows([1, 5], [1, 5])

    box("Find").fill("mobile howitzer")
    notebook.settle()
    assert notebook.outputs.locator(".wb-sheet tbody th").all_inner_texts() == ["Mobile Howitzer"]
