"""A unit's route on the map, and the mined cells that it meets."""

from collections.abc import Mapping, Sequence

from workbench.adapters.minefields import Way
from workbench.battlefield import Cell, Point, Unit
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Line, Marker
from workbench.engine.wording import percent


def draw_path(battle_map: BattleMap, unit: Unit | None, path: Sequence[Point]) -> None:
    """`path` starts at the unit, and its last point is the goal."""
    battle_map.select(*([unit.name] if unit else []))
    battle_map.lines("route", [Line(path, dash="dashed", legend="Route")] if len(path) > 1 else [])
    waypoints = [Marker(each, "circle", size=11, legend="Waypoint") for each in path[1:-1]]
    goal = [Marker(each, "star", size=22, legend="Goal") for each in path[1:][-1:]]
    battle_map.markers("waypoints", waypoints + goal)


def draw_risks(battle_map: BattleMap, risks: Mapping[Cell, Way]) -> None:
    markers = []
    for cell, way in risks.items():
        chances = ", ".join(f"{each.name} {percent(each.chance)}" for each in way.outcomes)
        at, hover = battle_map.battlefield.grid.centre(cell), f"{cell} alone: {chances}"
        markers.append(Marker(at, "triangle", palette.WARNING, 10, hover, legend="Mines on the route"))
    battle_map.markers("mines met", markers)
