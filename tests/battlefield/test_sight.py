import numpy as np
import pytest
import shapely

from workbench.battlefield import (
    Area,
    Battlefield,
    Feature,
    Graze,
    HexGrid,
    SightRules,
    Table,
    Unit,
    sight_line,
    sight_map,
)


def box(kind, left, right, **more):
    return Area(kind, [(left, 0), (right, 0), (right, 4), (left, 4)], **more)


def scattered(grid, seed):
    """Painted cells and walls along their sides, so that many lines graze."""
    random = np.random.default_rng(seed)
    looks = [("woods", None, 1), ("town", None, 1), ("hill", 1, 0), ("swamp", None, 0)]
    areas = [
        Area(kind, cells=random.choice(grid.cells, 5).tolist(), elevation=e, height=h) for kind, e, h in looks
    ]
    sides = [grid.side(cell, grid.neighbours(cell)[0]) for cell in random.choice(grid.cells, 3).tolist()]
    return Battlefield(grid, areas=areas, features=[Feature("wall", side, height=1) for side in sides])


def test_stretches_and_the_blocker():
    field = Battlefield(Table(20, 4), areas=[box("woods", 2, 5, height=1), box("house", 8, 9, height=1)])
    line = sight_line(field, (3, 2), (15, 2), SightRules(see_through={"woods"}))
    assert [(s.kind, s.start, s.end, s.blocks) for s in line.stretches] == [
        ("woods", 0, 2, False),
        ("house", 5, 6, True),
    ]
    assert line.point_at(line.blocker.start) == (8, 2)
    assert not sight_line(field, (4.5, 2), (7, 2), SightRules(clear_within=1)).blocked


def test_height_sees_over_an_obstacle_but_not_into_its_dead_ground():
    field = Battlefield(
        Table(20, 4), areas=[box("house", 8, 10, height=2)], units=[Unit("Spotter", "A", (0, 2), level=4)]
    )
    # From 4.5 levels up, a line to an eye at 0.5 clears the roof's far edge from 16 away.
    assert [sight_line(field, "Spotter", (x, 2)).blocked for x in (7, 15.9, 16, 19)] == [
        False,
        True,
        False,
        False,
    ]


def test_only_the_part_under_the_treetops_counts():
    field = Battlefield(
        Table(20, 4), areas=[box("woods", 2, 10, height=1.5)], units=[Unit("Up", "A", (0, 2), level=2)]
    )
    (stretch,) = sight_line(field, "Up", (10, 2), SightRules(see_through={"woods"})).stretches
    assert (stretch.length, stretch.depth) == (8, 5)


def test_a_line_along_a_hexside_follows_the_named_rule():
    field = Battlefield(HexGrid(3, 3)).paint_terrain(["0201"], "town", height=1)
    line = sight_line(field, "0102", "0302")
    assert (line.grazes, line.blocked) == (True, False)
    assert sight_line(field, "0102", "0302", SightRules(graze="denser side")).blocked
    assert sight_line(field.paint_terrain(["0202"], "woods", height=1), "0102", "0302").blocked


def test_an_empty_map_and_a_line_of_no_length_are_clear():
    assert not sight_map(Battlefield(Table(3, 3)), (1, 1)).blocked.any()
    assert sight_line(scattered(Table(6, 6), 0), "0303", "0303").stretches == ()


@pytest.mark.parametrize("graze", Graze)
@pytest.mark.parametrize("grid", [HexGrid(7, 6), Table(7, 6)])
def test_sight_is_symmetric_and_the_map_agrees_with_the_line(grid, graze):
    field, rules = scattered(grid, 3), SightRules(see_through={"woods"}, graze=graze)
    maps = [sight_map(field, cell, rules) for cell in grid.cells]
    for table in (
        [m.blocked * 1.0 for m in maps],
        [m.depth("woods") for m in maps],
        [m.depth("swamp") for m in maps],
    ):
        assert np.any(table)
        np.testing.assert_allclose(table, np.transpose(table), atol=1e-6)
    for start in (0, 15, 27):
        lines = [sight_line(field, grid.cells[start], cell, rules) for cell in grid.cells]
        assert [line.blocked for line in lines] == maps[start].blocked.tolist()
        assert [line.depth("woods") for line in lines] == pytest.approx(maps[start].depth("woods"), abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_the_map_agrees_with_shapely(seed):
    random = np.random.default_rng(seed)
    blobs = [
        shapely.MultiPoint(random.uniform(0, 50, 2) + random.uniform(-6, 6, (6, 2))).convex_hull
        for _ in range(16)
    ]
    areas = [
        Area("woods" if n < 12 else "house", blob.exterior.coords[:-1], height=1)
        for n, blob in enumerate(blobs)
    ]
    wall = Feature("wall", random.uniform(0, 50, (3, 2)).tolist(), height=1)
    field = Battlefield(Table(50, 50), areas=areas, features=[wall])
    origin = blobs[0].centroid.coords[0] if seed % 2 else tuple(random.uniform(0, 50, 2))
    seen = sight_map(field, origin, SightRules(see_through={"woods"}))
    lines = shapely.linestrings([[origin, centre] for centre in field.grid.centres])
    houses = shapely.union_all(blobs[12:])
    woods = shapely.union_all(blobs[:12]) - houses
    np.testing.assert_allclose(
        seen.depth("woods"), shapely.length(shapely.intersection(lines, woods)), atol=1e-6
    )
    blocked = shapely.intersects(lines, houses) | shapely.intersects(lines, shapely.LineString(wall.points))
    assert seen.blocked.tolist() == blocked.tolist()


@pytest.mark.parametrize(("clear_at", "depth"), [("both ends", 2), ("start", 2), ("end", 3)])
def test_cover_may_be_ignored_at_one_end_alone(clear_at, depth):
    # The line starts 3 units deep in the woods and ends in the open.
    field = Battlefield(Table(10, 2), areas=(Area("woods", ((0, 0), (3.5, 0), (3.5, 2), (0, 2))),))
    rules = SightRules(clear_within=1, clear_at=clear_at)
    assert sight_line(field, (0.5, 0.5), (9.5, 0.5), rules).depth("woods") == depth
    assert sight_map(field, (0.5, 0.5), rules).depth("woods")[field.grid.index("1001")] == depth


@pytest.mark.parametrize("graze", Graze)
@pytest.mark.parametrize("grid", [HexGrid(9, 8), Table(9, 8)])
def test_a_map_taken_ring_by_ring_agrees_with_single_lines_even_from_a_corner(grid, graze, monkeypatch):
    monkeypatch.setattr("workbench.battlefield.shading._RAYS_AT_ONCE", 10)
    random, rules = np.random.default_rng(1), SightRules(see_through={"woods"}, graze=graze)
    looks = [("woods", 1), ("town", 1), ("tower", 3)]
    areas = [Area(kind, cells=random.choice(grid.cells, 7).tolist(), height=h) for kind, h in looks]
    field = Battlefield(
        grid, areas=[Area("", cells=random.choice(grid.cells, 9).tolist(), elevation=1), *areas]
    )
    corners = grid.corners(np.arange(20, 26))[:, 0].tolist()
    for start in [*grid.cells[::20], *corners, *random.uniform(0, 7, (2, 2)).tolist()]:
        seen = sight_map(field, start, rules)
        lines = [sight_line(field, start, cell, rules) for cell in grid.cells]
        assert seen.blocked.tolist() == [line.blocked for line in lines]
        assert seen.depth("woods") == pytest.approx([line.depth("woods") for line in lines], abs=1e-6)
