"""Whatever map is saved opens again equal, or the save is refused."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.battlefield.made_up_photos import encoded
from workbench.battlefield import (
    Area,
    Base,
    Battlefield,
    Feature,
    HexGrid,
    Marker,
    Minefield,
    Photo,
    Scale,
    Table,
    Unit,
    load_map,
    save_map,
)
from workbench.battlefield.tray import with_waiting
from workbench.engine.errors import WorkbenchError
from workbench.engine.writing.lengths import inches, metres, millimetres
from workbench.maps import open_map

JPEG = encoded(Image.new("RGB", (8, 6)))
names = st.text(min_size=1, max_size=8) | st.sampled_from(
    ["0101", "0101|0102", '"layers" "orientation"', "\ud800"]
)
levels = st.floats(0, 9)
lengths = st.builds(
    lambda unit, n: unit(n), st.sampled_from([inches, metres, millimetres]), st.floats(0.1, 99)
)
traits = st.dictionaries(names, st.booleans() | st.integers() | st.floats(-1e6, 1e6) | names, max_size=3)
counts = st.integers(1, 12) | st.just(101)
grids = st.builds(HexGrid.laid_out, counts, counts, st.booleans(), st.sampled_from(["even", "odd"]))
grids |= st.builds(Table, st.floats(1, 30), st.floats(1, 30), st.floats(0.5, 3))


def some(kind, *fields, **named):
    """Only those that the model accepts."""

    def made(arguments):
        try:
            return kind(*arguments[0], **arguments[1])
        except WorkbenchError:
            return None

    each = st.tuples(st.tuples(*fields), st.fixed_dictionaries(named)).map(made)
    return st.lists(each, max_size=3).map(lambda pieces: [piece for piece in pieces if piece])


@st.composite
def battlefields(draw):
    grid = draw(grids)
    cell = st.sampled_from(grid.cells)
    cells, flag = st.frozensets(cell, max_size=5), st.booleans()
    point = cell.map(grid.centre) | st.tuples(*(st.floats(0, extent) for extent in grid.size))
    base = st.builds(Base, lengths, st.none() | lengths)
    units = some(
        Unit, names, names, point, base=base, facing=st.floats(-400, 400), hidden=flag, traits=traits
    )
    polygon = st.just(()) | st.lists(point, min_size=3, max_size=4)
    field = Battlefield(
        grid,
        Scale("MU", draw(lengths), draw(st.none() | lengths)),
        areas=draw(some(Area, names, polygon, cells, st.none() | levels, levels)),
        features=draw(some(Feature, names, st.lists(point, min_size=2, max_size=4), levels)),
        units=list({unit.name: unit for unit in draw(units)}.values()),
        minefields=draw(some(Minefield, names, cells, names, traits, flag)),
        markers=draw(some(Marker, names, point, levels, names, traits, flag)),
        photo=draw(st.none() | st.builds(Photo, st.just(JPEG), st.floats(0, 1))),
    )
    return with_waiting(field, draw(units))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(battlefields(), traits)
def test_a_saved_map_opens_equal(tmp_path_factory, field, inputs):
    path = tmp_path_factory.getbasetemp() / "round trip.json"
    try:
        save_map(path, field, inputs)
    except WorkbenchError:
        assert "\\ud800" in json.dumps(inputs)
        return
    assert load_map(path)[:2] == open_map(path)[:2] == (field, inputs)
