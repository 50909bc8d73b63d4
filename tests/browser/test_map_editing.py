import io
import math

import pytest
from PIL import Image

from tests.battlefield.made_up_photos import BLUE, CORNERS, RED, from_a_phone, table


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
    notebook.click("More")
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


def test_a_drag_after_a_pause_markers_panning_and_a_large_new_map(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import DetectionCalculator\npanel = DetectionCalculator('gear_krieg')\npanel"
    )
    page, unit = notebook.page, "panel.battlefield.units[0].at"
    start, end = notebook.pixels(notebook.value(unit), (20, 9))
    page.mouse.move(*start)
    page.mouse.down()
    page.wait_for_timeout(600)
    page.mouse.move(*end, steps=5)
    notebook.release()
    assert math.dist(notebook.value(unit), (20, 9)) < 0.3

    page.locator(".bk-tool-icon-pan").click()
    left_edge = "probe.plot('battle map', 0).frame.x_range.start"
    before = page.evaluate(left_edge)
    notebook.drag((20, 9), (15, 9))
    assert math.dist(notebook.value(unit), (20, 9)) < 0.3
    assert page.evaluate(left_edge) == pytest.approx(before + 5, abs=0.3)
    page.locator(".bk-tool-icon-pan").click()
    page.locator(".bk-tool-icon-reset").click()

    notebook.click("Edit map")
    notebook.click("Markers")
    notebook.pick("Marker", "Smoke")
    notebook.tap(8, 12)
    handle = notebook.source("edit handle")
    notebook.drag((handle["x"][0], handle["y"][0]), (11, 12))
    assert notebook.value("panel.battlefield.markers[-1].radius") == pytest.approx(3, abs=0.15)
    assert notebook.source("placed markers")["hover"][0].startswith("Smoke")

    notebook.click("File")
    notebook.click("More: size of a new map")
    notebook.slide("Width (MU)", 250)
    notebook.click("New map")
    assert notebook.value("panel.battlefield.grid.size[0]") == 250


def test_a_photo_is_marked_traced_saved_and_opened_again(open_notebook, tmp_path):
    notebook = open_notebook(
        "from workbench.panels import DetectionCalculator\npanel = DetectionCalculator('gear_krieg')\npanel"
    )
    # Padded past the 10 MiB that one message may hold.
    (tmp_path / "table.jpg").write_bytes(from_a_phone(table()) + bytes(11_000_000))
    notebook.click("Edit map")
    notebook.click("Photo")
    notebook.outputs.locator(".wb-editor input[type=file]").set_input_files(tmp_path / "table.jpg")
    notebook.page.get_by_text("Tap the top left corner.").wait_for()
    notebook.settle()
    shown = {name: column[0] for name, column in notebook.source("covering").items()}
    corners = [(shown["x"] + x / 1200 * shown["w"], shown["y"] + y / 900 * shown["h"]) for x, y in CORNERS]
    for point in [*corners[:2], (15, 9)]:
        notebook.tap(*point)
    notebook.click("Undo")
    for point in corners[2:]:
        notebook.tap(*point)
    notebook.slide("Width (MU)", "1.2 m")
    notebook.slide("Height (MU)", 20)
    notebook.click("Lay it under the map")
    notebook.slide("Strength (%)", 100)

    def colour_on_screen(*point):
        ((x, y),) = notebook.pixels(point)
        return Image.open(io.BytesIO(notebook.page.screenshot())).convert("RGB").getpixel((x, y))

    assert math.dist(colour_on_screen(15.3, 10.3), RED) < 40 > math.dist(colour_on_screen(0.5, 0.5), BLUE)

    notebook.click("Outline")
    notebook.pick("Terrain", "Woods")
    notebook.drag((3, 12), (6, 11), (8, 13), (7, 16), (4, 16), (3, 12.5))
    for point in [(20, 4), (26, 4), (26, 9), (20, 9), (20, 4)]:
        notebook.tap(*point)
    kinds = "[panel.battlefield.terrain(at).kind for at in [(5, 14), (23, 6), (15, 10)]]"
    assert notebook.value(kinds) == ["woods", "woods", "clear"]
    notebook.click("Undo")
    assert not notebook.overflow()

    notebook.click("File")
    notebook.type("File name", "our table")
    notebook.click("Save")
    notebook.click("New map")
    assert not notebook.source("photo")["url"]
    notebook.click("Load")
    notebook.reload()
    assert notebook.value(kinds) == ["woods", "clear", "clear"]
    assert math.dist(colour_on_screen(15.3, 10.3), RED) < 40
