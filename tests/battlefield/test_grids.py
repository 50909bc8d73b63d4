import numpy as np
import pytest
import shapely

from workbench.battlefield import HexGrid, Table, bearing, cells_along, cheapest_route
from workbench.engine.errors import InputError

GRIDS = [HexGrid(7, 6), HexGrid(7, 6, "odd"), Table(7.5, 6), Table(4, 1, 0.5), HexGrid(5, 1)]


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
