import numpy as np
import pytest
import shapely

from workbench.battlefield import (
    Area,
    Battlefield,
    Feature,
    HexGrid,
    Table,
    bearing,
    cells_along,
    cheapest_route,
    sight_line,
)
from workbench.engine.errors import InputError

GRIDS = [HexGrid(7, 6), HexGrid(7, 6, "odd"), Table(7.5, 6), Table(4, 1, 0.5), HexGrid(5, 1)]
GRIDS += [
    HexGrid(7, 6, pointy=True),
    HexGrid(6, 7, pointy=True, indented_rows="odd"),
    HexGrid(1, 4, pointy=True),
]


def test_hex_neighbours_and_ranges():
    grid = HexGrid(15, 22)
    assert set(grid.neighbours("0305")) == {"0304", "0306", "0204", "0205", "0404", "0405"}
    assert set(grid.neighbours("0101")) == {"0102", "0201"}
    assert grid.distance(grid.centre("0101"), grid.centre("0505")) == 6
    assert len(grid.within(grid.centre("0808"), 2)) == 19


@pytest.mark.parametrize("grid", GRIDS)
def test_a_point_lies_in_its_cell(grid):
    board = grid.region(grid.cells)
    for point in np.random.default_rng(1).uniform((0, 0), grid.size, (100, 2)):
        if board.contains(shapely.Point(point)):
            assert grid.region([grid.cell_at(tuple(point))]).contains(shapely.Point(point))


def test_large_maps_have_longer_labels_and_a_limit():
    assert HexGrid(250, 250).cells[-1] == "250250"
    with pytest.raises(InputError, match="too large"):
        HexGrid(999, 999)


def test_bearing_is_relative_to_facing():
    assert [bearing((0, 0), end) for end in [(0, -1), (1, 0), (0, 1), (-1, 0)]] == [0, 90, 180, -90]
    assert bearing((0, 0), (1, -1), facing=350) == 55


@pytest.mark.parametrize("grid", GRIDS)
def test_a_path_steps_from_neighbour_to_neighbour(grid):
    for goal in grid.cells:
        cells = cells_along(grid, [grid.centre("0101"), grid.centre(goal)])
        assert (cells[0], cells[-1]) == ("0101", goal)
        assert all(cells[n + 1] in grid.neighbours(cells[n]) for n in range(len(cells) - 1))


def test_a_free_route_is_a_shortest_one():
    grid = HexGrid(7, 6)
    for goal in grid.cells:
        route = cheapest_route(grid, np.zeros(42), "0303", goal)
        assert len(route.cells) == 1 + grid.distance(grid.centre("0303"), grid.centre(goal))


def test_the_cheapest_route_finds_the_weak_spot():
    grid = Table(5, 5)
    costs, belt = np.zeros(25), grid.indices(f"030{row}" for row in range(1, 6))
    costs[belt] = [3, 3, np.inf, 3, 0.5]
    route = cheapest_route(grid, costs, ["0101", "0102"], ["0501", "0502"])
    assert (route.cost, route.cells[0], route.cells[-1]) == (0.5, "0102", "0502")
    assert "0305" in route.cells
    costs[belt] = np.inf
    assert cheapest_route(grid, costs, "0101", "0501") is None
    with pytest.raises(InputError, match="0 or more"):
        cheapest_route(grid, -np.ones(25), "0101", "0501")


def test_pointy_hexes_lie_in_rows():
    grid = HexGrid(6, 6, pointy=True)
    assert grid.centre("0101") == pytest.approx((0.5, 3**-0.5))
    assert grid.centre("0102") == pytest.approx((1, 3**-0.5 + 0.75**0.5))
    assert set(grid.neighbours("0303")) == {"0203", "0403", "0202", "0302", "0204", "0304"}
    assert set(HexGrid(6, 6, pointy=True, indented_rows="odd").neighbours("0101")) == {"0201", "0102", "0202"}
    towards = sorted(
        bearing(grid.centre("0303"), grid.centre(cell)) % 360 for cell in grid.neighbours("0303")
    )
    assert towards == sorted({grid.snap_facing(degrees) for degrees in range(-360, 360, 7)})
    assert towards == [30, 90, 150, 210, 270, 330]
    assert [x for x, _ in grid.side("0101", "0201")] == [1, 1]
    with pytest.raises(InputError, match="indented_rows for pointy"):
        HexGrid(6, 6, "odd", pointy=True)


@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_pointy_hexes_measure_as_flat_ones_seen_in_a_mirror(shifted):
    flat, pointy = HexGrid(7, 5, shifted), HexGrid.laid_out(5, 7, True, shifted)
    mirrored = {cell: cell[2:] + cell[:2] for cell in flat.cells}
    woods = ["0202", "0303", "0403", "0504", "0602"]
    first, second = (
        Battlefield(grid, areas=[Area("woods", cells=cells, height=1)], features=[Feature("wall", side, 1)])
        for grid, cells, side in [
            (flat, woods, flat.side("0204", "0304")),
            (pointy, map(mirrored.get, woods), pointy.side("0402", "0403")),
        ]
    )
    for start in flat.cells[::4]:
        for end in flat.cells:
            ends = mirrored[start], mirrored[end]
            assert first.distance(start, end) == second.distance(*ends)
            assert sight_line(first, start, end).blocked == sight_line(second, *ends).blocked
