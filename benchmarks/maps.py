"""Sight and dragging on a large map: 10,000 cells, 200 terrain polygons and 100 units."""

import time
import tracemalloc
from contextlib import closing
from dataclasses import replace

import numpy as np
import shapely

from benchmarks.gestures import costliest_grip, crowded, drag, verdict
from benchmarks.measuring import report
from workbench.battlefield import Area, Battlefield, Table, sight_map
from workbench.panels import DetectionCalculator, MinefieldBuilder, TemplatePlacement

SIDE = 100
VIEWPOINTS = 20
TERRAIN = {
    "gear_krieg": ("woods", "urban"),
    "stargrunt": ("woods", "scrub"),
    "battlefront": ("thick woods", "stone building"),
    "epic_ogre": ("woods", "building"),
}


def large_map(cells=10_000, kinds=("woods",)):
    """Octagons 3 to 6 units across, scattered over a table. More cells are finer cells."""
    random, turns = np.random.default_rng(1), np.arange(8) * np.pi / 4
    ring = np.stack([np.cos(turns), np.sin(turns)], axis=1)
    polygons = [random.uniform(3, SIDE - 3, 2) + ring * random.uniform(1.5, 3, (8, 1)) for _ in range(200)]
    areas = [Area(kinds[n % len(kinds)], each.tolist(), height=1) for n, each in enumerate(polygons)]
    return Battlefield(Table(SIDE, SIDE, SIDE / round(cells**0.5)), areas=areas)


def viewpoints(field):
    spots = map(tuple, np.random.default_rng(2).uniform(0, SIDE, (10 * VIEWPOINTS, 2)).tolist())
    return [spot for spot in spots if field.terrain(spot) == field.ground.open][:VIEWPOINTS]


def seconds(work, spots, runs=5):
    """The mean over the viewpoints, in the best run."""
    times = []
    for _ in range(runs):
        started = time.process_time()
        for spot in spots:
            work(spot)
        times.append((time.process_time() - started) / len(spots))
    return min(times)


def with_hills(field):
    """Every fourth octagon becomes a hill."""
    hills = (replace(area, kind="", height=0, elevation=1) for area in field.areas[::4])
    return replace(field, areas=(*hills, *(area for n, area in enumerate(field.areas) if n % 4)))


def against_shapely():
    """What a panel measures for its shading: blocking, and the depth of woods, with hills in the way."""
    field = with_hills(large_map())
    union, centres = shapely.union_all([shapely.Polygon(a.polygon) for a in field.areas]), field.grid.centres
    woods = shapely.union_all(
        [shape for patch, shape in field.ground.patches.items() if patch.kind == "woods"]
    )
    spots, level = viewpoints(field), field.ground.elevations == 0
    shapely.prepare(union)

    def segments(spot):
        return shapely.linestrings(np.stack([np.broadcast_to(spot, centres.shape), centres], axis=1))

    def theirs(spot):
        return shapely.intersects(union, segments(spot))

    def ours(spot):
        sight = sight_map(field, spot)
        return sight.blocked, sight.depth("woods")

    # Shapely knows no heights, so the answers can be compared only for cells that are not on a hill.
    for spot in spots:
        assert ours(spot)[0][level].tolist() == theirs(spot)[level].tolist()
    each = seconds(ours, spots)
    report("Sight, against blocking alone", each, "shapely", seconds(theirs, spots), 10)
    print(f"  Of shapely's time, building the segments takes {seconds(segments, spots) * 1000:.1f} ms.")
    started = time.process_time()
    lengths = shapely.length(shapely.intersection(segments(spots[0]), woods))
    peer = time.process_time() - started
    np.testing.assert_allclose(ours(spots[0])[1][level], lengths[level], atol=1e-6)
    report("Sight, against depth alone", each, "shapely", peer, 10)


def peak_bytes(work, spot):
    tracemalloc.start()
    work(spot)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth():
    costs = []
    for field in (with_hills(large_map(cells)) for cells in (10_000, 100_000)):

        def work(spot, field=field):
            return sight_map(field, spot).depths

        spots = viewpoints(field)[:5]
        costs.append((seconds(work, spots, runs=3), peak_bytes(work, spots[0])))
    times, memory = np.divide(costs[1], costs[0])
    print(
        f"Ten times the cells: {times:.1f} times the time and {memory:.1f} times the memory "
        f"(target 15: {'met' if max(times, memory) <= 15 else 'MISSED'})"
    )


def drags():
    """Each panel's own units, copied to make 100, among the octagons."""
    for kind in (DetectionCalculator, TemplatePlacement, MinefieldBuilder):
        for game, terrain in TERRAIN.items():
            with closing(kind(game)) as panel:
                areas = with_hills(large_map(kinds=terrain)).areas
                panel.battlefield = replace(crowded(panel.battlefield), areas=areas, features=())
                update = drag(panel, costliest_grip(panel), 16)
            print(f"{kind.__name__} drag, {game}: {update:.0f} ms at p95 ({verdict(update, 100)})")


def main():
    against_shapely()
    growth()
    drags()
