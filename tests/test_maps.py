import json
from collections import Counter
from pathlib import Path

import pytest

import workbench as wb
from workbench.battlefield import HexGrid, Table
from workbench.cli import main

VERSION_1 = Path(__file__).parent / "battlefield/fixtures/version_1.json"
GRID = "Clear,forest,FOREST\nswamp,clear,town\n"


def with_minefield(kind):
    return json.dumps(json.loads(VERSION_1.read_text()) | {"minefields": [{"kind": kind, "cells": "0101"}]})


@pytest.fixture
def file(tmp_path):
    def written(text, name="map.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return written


def test_a_version_1_file_still_opens():
    with pytest.warns(UserWarning, match="'anti_tank' mines were read as anti armor"):
        field = wb.read_map(VERSION_1)
    assert (field.name, field.grid, field.unit("Scouts").trait("moved")) == ("The mill", Table(12, 8), 2)
    assert (field.terrain((5, 2)), field.level("1207")) == (("woods", 0, 1), 1)
    assert field.mines_in("0807")[0].hidden


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.replace(",", ";"),
        "Our map,,\n\n" + GRID + "\nDrawn on Monday,,\n",
        ",A,B,C\n1,Clear,forest,FOREST\n2,swamp,clear,town\n",
    ],
)
def test_a_grid_is_read_as_hexes(file, text):
    field = wb.read_map(file(text, encoding="utf-16"))
    assert field.grid == HexGrid(3, 2)
    assert [field.terrain(cell).kind for cell in ("0101", "0301", "0102")] == ["clear", "forest", "swamp"]


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_grid_takes_the_games_names_and_heights(file, game):
    field = wb.read_map(file(GRID), game, squares=2)
    assert field.grid == Table(6, 4, 2)
    expected = {"ogre": ("forest", 0, 0), "battlefront": ("thick woods", 0, 1)}.get(game, ("woods", 0, 1))
    assert (field.terrain("0201"), field.terrain("0101").kind) == (expected, field.open_ground)


def test_unknown_names_are_listed_with_the_mapping_that_mends_them(file):
    path = file("clear,Forrest\nswampy,forrest")
    with pytest.raises(wb.WorkbenchError, match=r"'swampy' \(line 2, column 1") as refusal:
        wb.read_map(path, "ogre")
    assert "terrain={'forrest': 'forest', 'swampy': 'swamp'}" in str(refusal.value)
    field = wb.read_map(path, "ogre", terrain={"Forrest": "forest", "swampy": "swamp"})
    assert Counter(each.kind for each in field.ground.cells) == {"forest": 2, "swamp": 1, "clear": 1}
    with pytest.raises(wb.WorkbenchError, match="terrain for 'swampy': 'lava'"):
        wb.read_map(path, "ogre", terrain={"swampy": "lava"})


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", "is empty"),
        ("clear,clear,clear\nclear,,town\nclear,clear,clear", "line 2, column 2: The cell is blank"),
        ("clear,clear,clear\nclear,clear,clear\ntown", "line 3, column 2"),
        ("clear," * 1000, "1000 by 1 cells is too large"),
        ("clear,clear\n" * 5000, "it has 5,000 rows"),
        ('{"format": ', "line 1, column 12"),
        (VERSION_1.read_text().replace('"woods"', '"wods"'), r"areas\[1\].kind; nearest: woods"),
        (VERSION_1.read_text().replace('"moved": 2', '"moved": -2'), r"units\[0\]: The trait 'moved'"),
        (VERSION_1.read_text().replace("gear_krieg", "chess"), "game: Unknown game 'chess'"),
        (VERSION_1.read_text().replace('"units"', '"units": [], "units"'), "'units' is given twice"),
        (with_minefield("banana"), r"minefields\[0\]: Unknown type of mine on the map: 'banana'"),
        ('version = 1\ngame = "ogre"\n', "is a house-rule file, not a map"),
    ],
    ids=lambda text: text[:20],
)
def test_damage_is_placed(file, text, place):
    with pytest.raises(wb.WorkbenchError, match=place):
        wb.read_map(file(text))


def test_a_grid_of_250_by_250_opens(file):
    field = wb.read_map(file(("clear,forest," * 125 + "\n") * 250), "ogre")
    assert (field.grid.shape, len(field.areas[0].cells)) == ((250, 250), 250 * 125)


def test_the_command(file, capsys):
    path = str(file("clear,big bog\nforest,forest"))
    assert main(["map", path, "--game", "ogre"]) == 2
    assert "--terrain 'big bog=" in capsys.readouterr().err
    assert main(["map", path, "--terrain", "big bog=swamp", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cells"] == [["clear", "swamp"], ["forest", "forest"]]
    assert main(["map", str(VERSION_1)]) == 0
    assert "Terrain: 90 clear, 6 woods\nFeatures: 1 road\nUnits: 1 Blue, 1 Red" in capsys.readouterr().out


def test_a_name_that_the_game_reads_as_another_is_noted(file, capsys):
    path = file("open,river\nopen,open")
    with pytest.warns(UserWarning, match="'river' was read as stream"):
        assert wb.read_map(path, "battlefront").terrain("0201").kind == "stream"
    assert main(["map", str(path), "--game", "battlefront"]) == 0
    assert "'river' was read as stream" in capsys.readouterr().err
