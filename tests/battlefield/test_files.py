import json
import re
from pathlib import Path

import pytest

from workbench.battlefield import (
    Area,
    Base,
    Battlefield,
    Feature,
    HexGrid,
    Scale,
    Table,
    Unit,
    from_json,
    load_map,
    save_map,
    to_json,
)
from workbench.engine.errors import FileError, InputError
from workbench.engine.writing.lengths import inches, metres, millimetres

GRID = HexGrid(6, 6)
FIELD = Battlefield(
    GRID,
    Scale("hex", inches(1.5), metres(1500)),
    areas=[Area("forest", cells="0101 0102", height=1), Area("", [(1, 1), (3, 1), (2, 3)], elevation=1)],
    features=[Feature("ridge", GRID.side("0303", "0304"))],
    units=[
        Unit(
            "Tänk",
            "Blue",
            GRID.centre("0305"),
            base=Base(millimetres(20), inches(1 / 3)),
            traits={"a": 1, "b": True},
        )
    ],
).paint_mines(["0404"], "mine", options={"density": 0.5}, hidden=True)


@pytest.mark.parametrize("field", [FIELD, Battlefield(Table(48, 36, 2))])
def test_a_map_and_its_inputs_come_back_the_same(tmp_path, field):
    saved = field, {"night": True}, "ogre", "DetectionCalculator"
    assert load_map(save_map(tmp_path / "map.json", *saved)) == saved


def test_the_file_is_readable():
    text = to_json(FIELD)
    assert '"at": "0305"' in text
    assert '{"kind": "forest", "cells": "0101 0102", "height": 1.0}' in text


def test_the_manuals_example_loads():
    manual = (Path(__file__).parents[2] / "docs" / "battlefields.md").read_text(encoding="utf-8")
    field = from_json(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]).battlefield
    assert field.features[1].points == field.grid.side("0504", "0604")


def test_250_by_250_hexes_and_1000_units_fit():
    grid = HexGrid(250, 250)
    units = [Unit(f"Unit {n}", "Blue", grid.centre(grid.cells[n * 60])) for n in range(1000)]
    field = Battlefield(grid, areas=[Area("forest", cells=grid.cells)], units=units)
    assert from_json(to_json(field)).battlefield == field


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "reads up to version 2, not 3"),
        ({"format": "other"}, "not a battlefield file"),
        ({"grid": {"type": "hexes", "columns": 999, "rows": 999}}, "grid.*too large"),
        ({"grid": {"type": "table", "width": 5}}, "grid.table.height"),
        ({"units": [{"name": "A", "side": "B", "at": "0909"}]}, r"units\[0\].at: Cell 0909"),
        ({"units": [{"name": "A", "side": "B", "at": [1, 1], "facing": "up"}]}, r"units\[0\].facing"),
        ({"areas": [{"kind": "woods", "cells": "0101", "hieght": 1}]}, r"areas\[0\].hieght: Unknown key"),
        ({"minefields": [{"kind": "AT", "cells": "01x1"}]}, r"minefields\[0\].*'01x1' is not a cell"),
        ({"scale": {"length": "3 parsecs"}}, "scale.length"),
        ({"units": 7}, "units: "),
    ],
)
def test_a_damaged_file_names_the_place(change, message):
    with pytest.raises(FileError, match=message):
        from_json(json.dumps(json.loads(to_json(FIELD)) | change))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"format": ', "line 2"),
        ("[" * 100_000, "not JSON"),
        (b"\xff\x01\x80", "not JSON"),
        (" " * 10_000_001, "10 MB"),
    ],
    ids=["cut short", "nested", "binary", "huge"],
)
def test_what_is_not_a_map_is_refused(text, message):
    with pytest.raises(FileError, match=message):
        from_json(text)


def test_a_failed_save_keeps_the_old_file(tmp_path):
    path = save_map(tmp_path / "map.json", FIELD)
    with pytest.raises(InputError, match="cannot be saved"):
        save_map(path, FIELD, {"bad": object()})
    assert load_map(path).battlefield == FIELD
