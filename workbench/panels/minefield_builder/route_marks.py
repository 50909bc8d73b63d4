"""A unit's route on the map, and the mined cells that it meets."""

from collections.abc import Sequence
from dataclasses import replace

from shapely.geometry.base import BaseGeometry

from workbench.adapters.minefields import Way
from workbench.battlefield import Cell, Point, Unit
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Line, Marker, Shape
from workbench.engine.wording import percent


def draw_path(battle_map: BattleMap, unit: Unit | None, path: Sequence[Point]) -> None:
    """`path` starts at the unit, and its last point is the goal."""
    battle_map.select(*([unit.name] if unit else []))
    battle_map.lines("route", [Line(path, dash="dashed", legend="Route")] if len(path) > 1 else [])
    waypoints = [Marker(each, "circle", size=11, legend="Waypoint") for each in path[1:-1]]
    goal = [Marker(each, "star", size=22, legend="Goal") for each in path[1:][-1:]]
    battle_map.markers("waypoints", waypoints + goal)


def draw_reach(battle_map: BattleMap, zones: Sequence[BaseGeometry]) -> None:
    battle_map.shapes(
        "reach", [Shape(each, alpha=0.1, dash="dotted", legend="Mines' reach") for each in zones]
    )


def draw_risks(
    battle_map: BattleMap, risks: Sequence[tuple[Cell, Way]], is_safest: bool, barred: Cell | None
) -> None:
    centre, markers = battle_map.battlefield.grid.centre, []
    for cell, way in risks:
        chances = ", ".join(f"{each.name} {percent(each.chance)}" for each in way.outcomes)
        marker = Marker(centre(cell), "triangle", palette.WARNING, 12, f"{cell} alone: {chances}")
        weak_spot = replace(marker, marker="diamond", colour=palette.GOOD, size=22, legend="Weak spot")
        markers.append(weak_spot if is_safest else replace(marker, legend="Danger on the route"))
    if barred:
        markers.append(Marker(centre(barred), "x", palette.BAD, legend="No way through"))
    battle_map.markers("mines met", markers)
