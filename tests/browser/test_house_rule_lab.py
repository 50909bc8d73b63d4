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
    box("Undo Sure kill odds: 5 → 4").dblclick()
    assert_shows([1, 5], [1, 5])
    assert notebook.value("len(lab.changes)") == 1

    box("Find").fill("mobile howitzer")
    notebook.settle()
    assert notebook.outputs.locator(".wb-sheet tbody th").all_inner_texts() == ["Mobile Howitzer"]

    box("Mobile Howitzer, defense").fill("3.5")
    notebook.click("Save")
    assert "(Mobile Howitzer, defense) must be a whole number" in notebook.text()
    assert "Saved as" not in notebook.text()
    notebook.click("Add or remove rows, or paste a table")
    notebook.outputs.get_by_placeholder("Paste here").fill("Unit\tDefense\nMobile Howitzer\t3")
    notebook.click("Enter these rows")
    assert box("Mobile Howitzer, defense").input_value() == "3"
