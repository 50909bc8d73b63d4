import base64
import io
import json
import math
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

import workbench as wb
from tests.battlefield.made_up_photos import (
    BLUE,
    CORNERS,
    GREEN,
    RED,
    colour_at,
    encoded,
    from_a_phone,
    spot,
    table,
)
from tests.panels.map_editor import Plain, choose, control, drag, editing
from workbench.battlefield import HexGrid, Photo, Table, from_json, to_json
from workbench.panels import DetectionCalculator


@pytest.fixture
def file(tmp_path):
    def written(content):
        (tmp_path / "photo").write_bytes(content)
        return tmp_path / "photo"

    return written


def shows(field, place, colour):
    return math.dist(colour_at(field, place), colour) < 25


def is_the_table(field):
    width, height = field.grid.size
    spots = [
        (0.5, 0.5, RED),
        (0.01, 0.01, BLUE),
        (0.98, 0.03, GREEN),
        (0.98, 0.97, GREEN),
        (0.02, 0.97, GREEN),
    ]
    return all(shows(field, (x * width, y * height), colour) for x, y, colour in spots)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_straightened_and_stripped(file, kind):
    panel = Plain("gear_krieg")
    anticlockwise = [CORNERS[0], *CORNERS[:0:-1]]
    panel.set_photo(file(from_a_phone(table(), kind)), corners=anticlockwise, size=(48, 32), strength=0.5)
    field = panel.battlefield
    assert (field.grid, field.photo.strength) == (Table(48, 32), 0.5)
    assert is_the_table(field)
    assert b"Secret" not in field.photo.image and b"Exif" not in field.photo.image


def test_a_large_picture_is_marked_in_its_own_pixels_and_scaled_down(file):
    panel = Plain("gear_krieg")
    panel.set_photo(
        file(from_a_phone(table().resize((6000, 4500)))), corners=[(5 * x, 5 * y) for x, y in CORNERS]
    )
    assert is_the_table(panel.battlefield)
    assert Image.open(io.BytesIO(panel.battlefield.photo.image)).width == 1600


@pytest.mark.parametrize(
    ("mode", "fill", "colour"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("L", 60, 60), ("1", 0, 0), ("LA", (0, 128), 127)],
)
def test_scans_of_every_depth(file, mode, fill, colour):
    panel = Plain("gear_krieg")
    panel.set_photo(file(encoded(Image.new(mode, (40, 30), fill), "PNG")))
    assert shows(panel.battlefield, (5, 5), [colour] * 3)


@pytest.mark.parametrize("grid", ["flat hexes", "pointy hexes"])
def test_two_hexes_place_a_crooked_scan(file, grid):
    panel = Plain("ogre")
    panel.new_map(9, 7, grid)

    def scanned(cell):
        at = complex(*panel.battlefield.point(cell)) * complex(70, 8) + complex(150, 60)
        return at.real, at.imag

    spot(ImageDraw.Draw(scan := Image.new("RGB", (1000, 800), GREEN)), scanned("0802"), RED, 15)
    panel.set_photo(file(encoded(scan)), hexes={cell: scanned(cell) for cell in ("0201", "0907")})
    assert [cell for cell in panel.battlefield.grid.cells if shows(panel.battlefield, cell, RED)] == ["0802"]


def png_claiming(width, height):
    png, header = (
        encoded(Image.new("L", (1, 1)), "PNG"),
        struct.pack(">4sII5B", b"IHDR", width, height, 8, 0, 0, 0, 0),
    )
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (lambda: png_claiming(9000, 9000), {}, "70 million pixels"),
        (lambda: png_claiming(90_000, 90_000), {}, "70 million pixels"),
        (lambda: bytes(30_000_001), {}, "30 MB"),
        (lambda: encoded(table())[:3000], {}, "cut short"),
        (lambda: encoded(table(), "GIF"), {}, "not a JPEG, PNG or WebP"),
        (lambda: b"\0\0\0\x18ftypheic", {}, "HEIC photo"),
        (None, {"corners": CORNERS[:3]}, "4 places"),
        (None, {"corners": [(0, 0), (50, 50), (100, 100), (0, 100)]}, "its own corner"),
        (None, {"corners": [(0, 0), (100, 0), (20, 20), (0, 100)]}, "its own corner"),
        (None, {"hexes": {"0101": (5, 5), "0909": (5, 6)}}, "too close"),
        (None, {"hexes": {"0101": (5, 5), "9999": (500, 500)}}, "9999 is not on the map"),
        (
            None,
            {"hexes": {"0101": (900, 0), "0901": (0, 0), "0909": (0, 900), "0109": (900, 900)}},
            "flat map",
        ),
        (None, {"strength": 2}, "from 0 to 1"),
        (None, {"size": 48}, "a width and a height"),
    ],
)
def test_a_refusal_changes_nothing(file, content, options, cause):
    panel = Plain("ogre")
    with pytest.raises(wb.WorkbenchError, match=cause):
        panel.set_photo(file(content() if content else encoded(table())), **options)
    assert panel.battlefield.photo is None


def test_it_travels_in_a_map_a_project_and_a_handout_but_not_in_python(file, tmp_path):
    panel = DetectionCalculator(club := wb.Project("gear_krieg"))
    source = panel.as_python()
    panel.set_photo(file(from_a_phone(table())), corners=CORNERS)
    assert wb.read_map(panel.save(tmp_path / "map.json")) == panel.battlefield
    assert wb.load_project(club.save(tmp_path / "club.json")).battlefield == panel.battlefield
    handout = panel.handout(tmp_path / "page.html").read_text(encoding="utf-8")
    assert handout.count(base64.b64encode(panel.battlefield.photo.image).decode()) == 1
    assert panel.as_python() == source


@pytest.mark.parametrize("image", ["not base64", "AAAA", base64.b64encode(from_a_phone(table())).decode(), 5])
def test_a_file_with_another_image_is_refused(image):
    saved = json.loads(to_json(Plain("ogre").battlefield)) | {"photo": {"image": image}}
    with pytest.raises(wb.WorkbenchError, match=r"photo\.image: It must be a whole JPEG"):
        from_json(json.dumps(saved))


def upload(panel, content):
    half, button = len(content) // 2, control(panel, "Upload a photo")
    button._received(None, {"name": "table.jpg", "start": 0, "more": True}, [content[:half]])
    button._received(None, {"name": "table.jpg", "start": half}, [content[half:]])


def on_screen(panel, pixel):
    shown = {name: column[0] for name, column in panel._map.data("covering").items()}
    return shown["x"] + pixel[0] / 1200 * shown["w"], shown["y"] + pixel[1] / 900 * shown["h"]


def test_marking_by_hand_and_what_edits_then_cost():
    panel = editing(Plain("gear_krieg"), "Photo")
    upload(panel, from_a_phone(table()))
    for corner in [*CORNERS[:2], (5, 5)]:
        panel._tap(on_screen(panel, corner))
    panel.undo()
    assert "bottom right" in panel._hint_line.value and control(panel, "Lay it under the map").disabled
    for corner in [(1000, 700), CORNERS[3]]:
        panel._tap(on_screen(panel, corner))
    drag(panel, on_screen(panel, (1000, 700)), on_screen(panel, CORNERS[2]))
    control(panel, "Width (MU)").value = "36.5"
    control(panel, "Lay it under the map").click()
    assert is_the_table(field := panel.battlefield) and field.grid.width == 36.5
    assert not panel._map.data("covering")["url"]

    sent = []
    panel._map._layers["photo"].source.on_change("data", lambda attr, old, new: sent.append(new))
    for strength in (70.0, 60.0, 50.0):
        panel._map_editor._edited("strength", strength)
    panel.add_unit("infantry", (3, 3))
    assert panel.battlefield.photo == Photo(field.photo.image, 0.5)
    assert panel.battlefield.photo.image is field.photo.image and not sent
    for expected in (0.5, 0.8):
        panel.undo()
        assert panel.battlefield.photo.strength == expected
    panel.undo()
    assert panel.battlefield.photo is None and control(panel, "Undo").disabled


def test_four_hexes_are_marked_on_a_new_map():
    panel = editing(Plain("ogre"), "Photo")
    upload(panel, encoded(table()))
    choose(panel, "Grid", "Pointy hexes")
    control(panel, "Width (hexes)").value = control(panel, "Height (hexes)").value = "5"
    choose(panel, "Mark", "Four corner hexes")
    for corner in CORNERS:
        panel._tap(on_screen(panel, corner))
    assert panel._map.data("edit captions")["text"] == ["0101", "0501", "0505", "0105"]
    assert len(panel._map.data("edit line")["xs"]) == 25
    control(panel, "Lay it under the map").click()
    assert panel.battlefield.grid == HexGrid(5, 5, pointy=True)
    assert shows(panel.battlefield, "0101", BLUE) and shows(panel.battlefield, "0303", RED)


def test_a_picture_given_to_load_goes_to_the_photo_tool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table().save("our table.jpg")
    panel = editing(Plain("gear_krieg"), "File")
    control(panel, "File name").value = "our table.jpg"
    control(panel, "Load").click()
    assert "top left corner" in panel._hint_line.value
    with pytest.raises(wb.WorkbenchError, match="Edit map and then Photo"):
        panel.load("our table.jpg")
