"""A unit's route on the map, and the mined cells that it meets."""

from collections.abc import Sequence
from dataclasses import replace

import shapely

from workbench.battlefield import Point, Unit
from workbench.board.mine_sites import Layout
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Line, Marker, Shape
from workbench.panels.minefield_builder.report import alone
from workbench.panels.minefield_builder.ways import Attempt


def draw_path(battle_map: BattleMap, unit: Unit | None, path: Sequence[Point]) -> None:
    """`path` starts at the unit, and its last point is the goal."""
    battle_map.select(*([unit.name] if unit else []))
    battle_map.lines("route", [Line(path, dash="dashed", legend="Route")] if len(path) > 1 else [])
    waypoints = [Marker(each, "circle", size=11, legend="Waypoint") for each in path[1:-1]]
    goal = [Marker(each, "star", size=22, legend="Goal") for each in path[1:][-1:]]
    battle_map.markers("waypoints", waypoints + goal)


def draw_reach(battle_map: BattleMap, layout: Layout) -> None:
    zones = [shapely.Point(site.at).buffer(layout.reach, 8) for site in layout.sites] if layout.reach else []
    battle_map.shapes(
        "reach", [Shape(zone, alpha=0.1, dash="dotted", legend="Mines' reach") for zone in zones]
    )


def draw_risks(battle_map: BattleMap, attempt: Attempt, is_safest: bool) -> None:
    centre, markers = battle_map.battlefield.grid.centre, []
    for cell, way in attempt.dangers:
        marker = Marker(centre(cell), "triangle", palette.WARNING, 12, alone(cell, way))
        weak_spot = replace(marker, marker="diamond", colour=palette.GOOD, size=22, legend="Weak spot")
        markers.append(weak_spot if is_safest else replace(marker, legend="Danger on the route"))
    if attempt.barred_at:
        markers.append(Marker(centre(attempt.barred_at), "x", palette.BAD, legend="No way through"))
    battle_map.markers("mines met", markers)
