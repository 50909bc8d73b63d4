"""Programs and files made with an earlier release keep working."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import workbench as wb
from tests.released import surface
from workbench import panels

HERE = Path(__file__).parent


def released(pattern):
    return pytest.mark.parametrize("path", sorted(HERE.glob(pattern)), ids=lambda path: path.stem)


@released("*/api.txt")
def test_no_released_name_is_gone(path):
    assert sorted(set(path.read_text().splitlines()) - surface.offered()) == []


@pytest.mark.parametrize("game", wb.GAMES)
@released("openings/*.json")
def test_a_panel_opens_on_its_recorded_result(path, game):
    """Only a corrected rule may change one of these, along with a test of the right value."""
    assert surface.opening_chances(path.stem, game) == json.loads(path.read_text())[game]


@released("*/saved/*.json")
def test_a_saved_map_opens_whole(path):
    saved = json.loads(path.read_text())
    panel = getattr(panels, saved["panel"])(saved["game"])
    panel.load(path)
    field = panel.battlefield
    for unit, written in zip(field.units, saved["units"], strict=True):
        assert (unit.name, unit.side, unit.kind) == (written["name"], written["side"], written["kind"])
        assert unit.at == field.point(written["at"])
        assert dict(unit.traits).items() >= written.get("traits", {}).items()
    assert [mines.cells for mines in field.minefields] == [
        set(written["cells"].split()) for written in saved.get("minefields", [])
    ]
    assert [area.kind for area in field.areas] == [written["kind"] for written in saved["areas"]]
    assert {name: panel.inputs[name] for name in saved["inputs"]} == saved["inputs"]
    assert len(panel.result)
    panel.close()


@released("*/saved/*.toml")
def test_a_saved_house_rule_opens_whole(path):
    saved, house = tomllib.loads(path.read_text()), wb.load_variant(path)
    assert house.name == saved["name"]
    assert house.settings["spillover_strength"] == 1
    assert house.crt.cell(3, "2-1") == "X"


@released("*/saved/*/game.toml")
def test_a_saved_game_folder_opens(path):
    game = wb.load_game(path.parent)
    assert game.broadside.odds("Brig", "Cutter")["sunk"] * 6 == 1  # A 6, plus 3 guns, less 1 hull, makes 8.
    panel = panels.CrtChart(game)
    assert panel.result["chance"].sum() == pytest.approx(1)
    panel.close()


def test_a_released_game_may_keep_its_rules_in_a_module_called_chart(tmp_path):
    from workbench.panels import CrtChart

    folder = shutil.copytree(Path(__file__).parent / "1e440d7/saved/first_raid", tmp_path / "old_raid")
    expected = CrtChart(wb.load_game(folder)).answer
    (folder / "gunnery.py").rename(folder / "chart.py")
    assert CrtChart(wb.load_game(folder)).answer == expected
