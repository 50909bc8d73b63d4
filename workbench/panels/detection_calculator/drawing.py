"""Sight lines, shading and searched cells on the map."""

from collections.abc import Iterable, Sequence

import numpy as np

from workbench.battlefield import Cell, Point, SightLine, Unit
from workbench.battlefield.grids import turned
from workbench.battlefield.types import Floats
from workbench.board.looks import Look
from workbench.board.marches import Advance
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Label, Line, Marker, Shape
from workbench.engine.names import in_words
from workbench.engine.wording import number, percent

SIGHT_LAYERS = ("cover", "walls met", "sight line", "blocker", "range")
SHADING_LAYERS = ("unseen", "chance seen", "seen one way", "seen the other way")
SEARCH_LAYERS = ("searchable", "searched")
ROUTE_LAYERS = ("route", "waypoints", "stops", "alarms", "looks", "stop names")


def draw_sight(chart: BattleMap, look: Look) -> None:
    """The line is solid where the look may succeed, and dashed where it cannot."""
    line, unit = look.line, chart.battlefield.scale.unit
    if line is None:
        chart.clear(*SIGHT_LAYERS)
        return
    chart.lines(
        "cover",
        [
            Line(_between(line, each.start, each.end), palette.WARNING, 12, legend="Cover on the line")
            for each in look.cover
            if each.length
        ],
    )
    walls = (line.point_at(each.start) for each in look.cover if not each.length)
    chart.markers(
        "walls met", [Marker(at, "diamond", palette.WARNING, legend="Cover crossed") for at in walls]
    )
    dash, legend = ("solid", "Line of sight") if look.chance else ("dashed", "Target unseen")
    chart.lines("sight line", [Line((line.start, line.end), palette.INK, 2, dash, legend)])
    chart.markers(
        "blocker",
        [
            Marker(line.point_at(each.start), "x", palette.BAD, 18, in_words(look.reason), "Blocked here")
            for each in filter(None, [look.blocker])
        ],
    )
    distance = round(look.distance or 0, 1)
    text = f"{number(distance)} {'hexes' if unit == 'hex' and distance != 1 else unit}"
    has_room = line.length > 6 * chart.reach
    chart.labels("range", [Label(_beside(line, 1.5 * chart.reach), text)] if has_room else [])


def _beside(line: SightLine, gap: float) -> Point:
    """A spot off the middle of the line, where a label hides none of it."""
    across, down = np.subtract(line.end, line.start) / line.length
    x, y = np.add(line.point_at(line.length / 2), np.copysign(gap, across) * np.array([-down, across]))
    return float(x), float(y)


def _between(line: SightLine, start: float, end: float) -> tuple[Point, Point]:
    return line.point_at(start), line.point_at(end)


def draw_shading(chart: BattleMap, chances: Floats, where: str) -> None:
    """Shadow where sight fails. Where dice decide, it deepens as the chance falls."""
    chart.clear("seen one way", "seen the other way")
    is_rolled = not np.isin(chances, (0, 1)).all()
    chart.shade("unseen", chances == 0, f"Unseen {where}", palette.INK, 0.62 if is_rolled else 0.33)
    if is_rolled:
        chart.heat("chance seen", chances, f"Spotted {where}:", written=percent, alpha=0.55, shadow=True)
    else:
        chart.clear("chance seen")


def draw_both_ways(chart: BattleMap, sees: Floats, is_seen: Floats, observer: str) -> None:
    """Cells stay bare where each of the two has some chance of seeing the other."""
    chart.clear("chance seen")
    sees_it, seen_by_it = sees > 0, is_seen > 0
    for name, cells, legend, colour, alpha in (
        ("unseen", ~sees_it & ~seen_by_it, "Neither sees", palette.INK, 0.5),
        ("seen one way", sees_it & ~seen_by_it, f"Only {observer} sees", palette.BLUE, 0.28),
        ("seen the other way", ~sees_it & seen_by_it, "Only the target sees", palette.BAD, 0.5),
    ):
        chart.shade(name, cells, legend if cells.any() else "", colour, alpha)


def draw_advance(chart: BattleMap, advance: Advance, waypoints: Iterable[Point]) -> None:
    stops = advance.stops
    chart.lines("route", [Line(advance.path, palette.PURPLE, 4, legend="Route")])
    chart.lines(
        "looks", [Line((stop.at, stop.towards), palette.BAD, 2, "dotted") for stop in stops if stop.towards]
    )
    chart.markers(
        "waypoints", [Marker(at, "circle", palette.PAPER, 9, legend="Waypoint") for at in waypoints]
    )
    chart.markers(
        "stops",
        [Marker(stop.at, "square", palette.PURPLE, 11, legend="Halt") for stop in stops if not stop.alarm],
    )
    chart.markers(
        "alarms",
        [Marker(stop.at, "triangle", palette.BAD, 18, legend=advance.alarm) for stop in stops if stop.alarm],
    )
    chart.labels("stop names", [Label(stop.at, stop.label, down=20) for stop in stops])


def turning_handle(chart: BattleMap, unit: Unit) -> Point:
    ((x, y),) = turned(np.array([[0, 2.4 * chart.reach]]), unit.facing) + unit.at
    return float(x), float(y)


def draw_handles(chart: BattleMap, units: Iterable[Unit]) -> None:
    handles = [
        Marker(
            turning_handle(chart, unit), "circle", size=10, hover=f"Turn {unit.name}", legend="Drag to turn"
        )
        for unit in units
    ]
    chart.markers("turning handles", handles)


def draw_search(chart: BattleMap, searchable: Sequence[Cell], searched: Sequence[Cell]) -> None:
    region = chart.battlefield.grid.region
    chart.shapes(
        "searchable",
        [
            Shape(region([cell]), palette.INK, 0.03, "dotted", legend="Tap to search")
            for cell in searchable
            if cell not in searched
        ],
    )
    chart.shapes(
        "searched",
        [
            Shape(region([cell]), palette.PURPLE, 0.45, pattern="/", hover=cell, legend="Searched")
            for cell in searched
        ],
    )
