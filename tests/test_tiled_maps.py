import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

import workbench as wb
from tests.panels.map_editor import Plain, choose, control, editing, page
from workbench.battlefield import HexGrid, Table
from workbench.cli import main
from workbench.panels.app import App

NAMES = ["clear", "forest", "swamp"]
# Three across and two down. The forests are flipped each way, and turned by 60 and by 120 degrees.
TILES = [1, 2 | 0x80000000, 2 | 0x60000000, 3, 1, 2 | 0x10000000]
READ = [["clear", "forest", "forest"], ["swamp", "clear", "forest"]]
TILESET = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(NAMES))
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(tiles, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def layer(tiles, about='name="Land"'):
    return f'<layer {about}><data encoding="csv">\n{",".join(map(str, tiles))}\n</data></layer>'


def tmx(layers=None, tileset=f'<tileset firstgid="1">{TILESET}</tileset>', **about):
    about = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32} | about
    attributes = " ".join(f'{name}="{value}"' for name, value in about.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>{tileset}{layers or layer(TILES)}</map>'
    )


def tmj(data, **about):
    tiles = [{"id": number, "class": name} for number, name in enumerate(NAMES)]
    content = {
        "height": 2,
        "layers": [{"data": data, "type": "tilelayer", **about}],
        "orientation": "hexagonal",
    }
    return json.dumps(content | {"tilesets": [{"firstgid": 1, "tiles": tiles}], "width": 3})


@pytest.fixture
def file(tmp_path):
    def written(text, name="map.tmx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


def rows(field):
    kinds, down = [terrain.kind for terrain in field.ground.cells], field.grid.shape[1]
    return [kinds[row::down] for row in range(down)]


def in_base64(data, compression):
    return tmx(f'<layer><data encoding="base64" compression="{compression}">\n  {data}\n</data></layer>')


@pytest.mark.parametrize(
    "text",
    [
        tmx(),
        tmx("<layer><data>" + "".join(f'<tile gid="{tile}"/>' for tile in TILES) + "</data></layer>"),
        tmx().replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd">'),
        *(in_base64(packed(TILES, way), way) for way in PACKERS),
        tmj(TILES),
        *(tmj(packed(TILES, way), encoding="base64", compression=way) for way in PACKERS),
    ],
    ids=lambda _: "",
)
def test_every_encoding_reads_alike_whatever_the_file_is_called(file, text):
    assert rows(wb.read_map(file(text, "map.json"), "ogre")) == READ


@pytest.mark.parametrize(
    ("axis", "index", "neighbours"),
    [
        ("x", "odd", {"0102", "0201"}),
        ("x", "even", {"0102", "0201", "0202"}),
        ("y", "odd", {"0201", "0102"}),
        ("y", "even", {"0201", "0102", "0202"}),
    ],
)
def test_each_stagger(file, axis, index, neighbours):
    grid = wb.read_map(file(tmx(staggeraxis=axis, staggerindex=index))).grid
    assert (grid.pointy, set(grid.neighbours("0101"))) == (axis == "y", neighbours)


def test_squares(file):
    assert wb.read_map(file(tmx(orientation="orthogonal")), squares=2).grid == Table(6, 4, 2)


def test_an_infinite_map_is_cut_to_its_tiles_and_keeps_its_stagger(file):
    chunks = '<chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="1">3,0</chunk>'
    with pytest.warns(UserWarning) as notes:
        field = wb.read_map(file(tmx(f'<layer><data encoding="csv">{chunks}</data></layer>', infinite=1)))
    # Tiled's row -1 is odd, and so indented: the forest touches the swamp.
    assert field.grid == HexGrid(2, 2, pointy=True, indented_rows="odd")
    assert rows(field) == [["forest", "clear"], ["clear", "swamp"]]
    assert "2 cells with no tile" in str(notes[1].message)


def test_the_top_tile_counts_unless_it_is_hidden_or_stands_for_nothing(file):
    over = f'<group>{layer([3, 0, 9, 0, 0, 0])}</group><group name="Old" visible="0">{layer([2] * 6)}</group>'
    path = file(tmx(layer(TILES) + over + '<objectgroup name="Units"/>'))
    with pytest.raises(wb.WorkbenchError, match=r"'tile 9' \(1 cell, first at 0301\).*nothing"):
        wb.read_map(path)
    with pytest.warns(UserWarning) as notes:
        assert rows(wb.read_map(path, terrain={9: "nothing"})) == [["swamp", "forest", "forest"], READ[1]]
    assert ["'Old'" in str(notes[0].message), "'Units'" in str(notes[1].message)] == [True, True]


def test_names_come_from_properties_terrain_sets_images_and_tilesets(file):
    file(
        """<tileset name="forest" tilecount="9">
        <tile id="0" type="Decor"><properties><property name="Terrain" value="Town"/></properties></tile>
        <tile id="1"><image source="art\\hexForest_02.png"/></tile>
        <tile id="3"><image source="forest_to_swamp.png"/></tile>
        <wangsets><wangset><wangcolor name="Clear"/><wangcolor name="Water"/>
        <wangtile tileid="2" wangid="0,2,0,2,0,2,0,1"/></wangset></wangsets></tileset>""",
        "sets/land.tsx",
    )
    sets = '<tileset firstgid="1" source="sets/land.tsx"/><tileset firstgid="10" source="../rubble.tsx"/>'
    path = file(tmx(layer([1, 2, 3, 4, 5, 10]), sets + '<tileset firstgid="11"/>'))
    with pytest.raises(wb.WorkbenchError) as refusal:
        wb.read_map(path, "ogre")
    assert list(refusal.value.nearest) == ["forest_to_swamp", "tile 5"]
    with pytest.warns(UserWarning, match="'hexForest_02' was read as forest"):
        field = wb.read_map(path, "ogre", terrain={"forest_to_swamp": "swamp", "tile 5": "clear"})
    assert rows(field) == [["town", "forest", "water"], ["swamp", "clear", "rubble"]]


def test_a_tileset_outside_the_maps_folder_is_left_unread(file):
    file(f"<tileset>{TILESET}</tileset>", "land.tsx")
    with pytest.raises(wb.WorkbenchError, match=r"land\.tsx', which could not be read"):
        wb.read_map(file(tmx(tileset='<tileset firstgid="1" source="../land.tsx"/>'), "maps/map.tmx"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: tmx(orientation="staggered"), "orientation is 'staggered'"),
        (lambda: tmx(width=999, height=999), "too large"),
        (lambda: tmx(width="wide"), "width: "),
        (lambda: tmx()[:-9], "cut short"),
        (lambda: tmx(layer(TILES[1:])), "'Land' should hold 6 tiles, and holds 5"),
        (lambda: tmx(layer(["x"] * 6)), "'Land' is damaged"),
        (lambda: tmx(layer([0] * 6)), "no tiles"),
        (lambda: tmx(layer(TILES, 'name="Trees" offsetx="16"')), "'Trees' is offset"),
        (lambda: tmx(layer(TILES) * 65), "64 layers"),
        (lambda: tmx("<group>" * 5000 + "</group>" * 5000), "nested too deeply"),
        (lambda: tmx("<a/>" * 600_000), "500,000 parts"),
        (lambda: tmx().replace("?>", '?><!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "entities"),
        (lambda: in_base64("AAAA", "lzma"), "'base64 lzma'"),
        (lambda: in_base64("AAAA", "zstd"), "is damaged"),
        *(
            (
                lambda way=way: in_base64(base64.b64encode(PACKERS[way](bytes(10**7))).decode(), way),
                "holds more",
            )
            for way in ("zlib", "gzip", "zstd")
        ),
        (
            lambda: tmj([], chunks=[{"width": 9999, "height": 9999, "data": []}])[:-1] + ',"infinite":true}',
            "in all",
        ),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(file, text, cause):
    with pytest.raises(wb.WorkbenchError, match=f"map.tmx, a Tiled map: .*{cause}"):
        wb.read_map(file(text()))


def test_the_command_and_a_panel_ask_about_unnamed_tiles(file, capsys):
    path = file(tmx(tileset=""))
    assert main(["map", str(path)]) == 2
    assert "--terrain 'tile 3=" in capsys.readouterr().err
    assert main(["map", str(path), *(f"--terrain={n + 1}={name}" for n, name in enumerate(NAMES))]) == 0
    assert "3 by 2 pointy-topped hexes" in capsys.readouterr().out

    panel = editing(Plain("ogre"), "File")
    control(panel, "Upload").value = ({"name": "ours.tmx", "content": path.read_bytes()},)
    choose(panel, "“tile 2” (3 cells, first at 0201) is", "Forest")
    choose(panel, "“tile 3” (1 cell, first at 0102) is", "Swamp")
    control(panel, "Load").click()
    assert rows(panel.battlefield) == READ and "Loaded ours.tmx" in page(panel)


def test_the_app_opens_one_and_asks_about_another(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    file(tmj(TILES), "named.tmj")
    file(tmx(layer([1] * 5 + [7])), "odd.tmx")
    app = App()
    control(app, "Open").value = "named.tmj"
    assert rows(app.project.battlefield) == READ
    control(app, "Open").value = "odd.tmx"
    choose(app.panel, "“tile 7” (1 cell, first at 0302) is", "Town")
    control(app.panel._map_editor.widget, "Load").click()
    assert rows(app.project.battlefield) == [["clear"] * 3, ["clear", "clear", "town"]]
