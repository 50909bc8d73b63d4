"""A strike as layers on the map."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.adapters.templates import Aim, Aiming, Briefing, Severity
from workbench.analysis.placement.strikes import Salvo, Strike
from workbench.battlefield import Point
from workbench.battlefield.grids import turned
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Label, Line, Marker, Shape
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, chance_in_words, percent

# For each zone from the deadliest: its opacity, its edge and its hatch.
_ZONE_LOOKS = ((0.22, "solid", " "), (0.04, "dashed", " "), (0.08, "dotted", "."))
_MOST_LABELS = 12
_FAINTEST = 0.01


def draw_aim_alone(chart: BattleMap, aim: Aim) -> None:
    chart.clear("zones", "danger", "limits", "landings", "risks")
    chart.markers("aim", [Marker(aim.at, legend="Aim point")])


def draw_strike(chart: BattleMap, salvo: Salvo, strike: Strike, briefing: Briefing, shown: Severity) -> None:
    shot = salvo.shot
    chart.shapes("zones", _zones(salvo))
    if salvo.on_target < 1:
        danger = salvo.danger()
        chart.heat(
            "danger", danger * (danger >= _FAINTEST), "Chance covered", top=1, written=percent, alpha=0.45
        )
    else:
        chart.clear("danger")
    chart.lines("limits", _limits(salvo, briefing))
    chart.markers("landings", _mishaps(salvo))
    # Elsewhere the aim point is on a counter, which a marker would hide.
    is_free = salvo.adapter.aiming(shot.options) is Aiming.FREE
    handles = [Marker(shot.aim.at, legend="Aim point")] * is_free
    if handle := turning_handle(salvo):
        handles.append(Marker(handle, "diamond", legend="Drag to turn"))
    chart.markers("aim", handles)
    chart.labels("risks", _labels(strike, shown))


def outline(salvo: Salvo) -> BaseGeometry:
    """The whole template, where it is aimed."""
    return shapely.union_all([shape.region for shape in _zones(salvo)])


def turning_handle(salvo: Salvo) -> Point | None:
    """At the template's far end, or just beyond a small one."""
    if salvo.adapter.arc(salvo.shot) is None:
        return None
    least = max(salvo.shot.field.grid.size) / 16
    return _ahead(salvo.shot.aim, max(least, *(zone.template.pattern.bounds[3] for zone in salvo.zones)))


def _ahead(aim: Aim, distance: float) -> Point:
    x, y = turned(np.array([0, distance]), aim.facing) + aim.at
    return float(x), float(y)


def _zones(salvo: Salvo) -> list[Shape]:
    shapes = []
    for number, zone in enumerate(salvo.zones):
        alpha, dash, pattern = _ZONE_LOOKS[min(number, len(_ZONE_LOOKS) - 1)]
        if placed := zone.placed(salvo.shot.field, salvo.shot.aim):
            shapes.append(Shape(placed.shape, palette.INK, alpha, dash, pattern, legend=in_words(zone.name)))
    return shapes


def _limits(salvo: Salvo, briefing: Briefing) -> list[Line]:
    """The lines of fire, the arc and the range."""
    shot, adapter = salvo.shot, salvo.adapter
    if adapter.aiming(shot.options) is Aiming.PIVOTS and (arc := adapter.arc(shot)):
        length = max(zone.template.reach for zone in salvo.zones)
        rim = [_ahead(Aim(shot.aim.at, arc[0] + turn), length) for turn in np.linspace(-arc[1], arc[1], 31)]
        return [Line([shot.aim.at, *rim, shot.aim.at], width=1, dash="dashed", legend="Arc of fire")]
    # Counters all but fill a cell, so its outline must be bold to be seen.
    cell = [Line(shapely.get_coordinates(outline(salvo)).tolist(), width=4)] if salvo.by_cells else []
    return cell + [
        Line([shot.field.unit(name).at, shot.aim.at], width=1.5, dash="dashed", legend="Line of fire")
        for name in briefing.firers[:_MOST_LABELS]
    ]


def _mishaps(salvo: Salvo) -> list[Marker]:
    chances: dict[tuple[Point, str], Chance] = defaultdict(Fraction)
    spots = salvo.spots(np.array([salvo.shot.aim.at])).round(6).tolist()
    for landing, (x, y) in zip(salvo.landings, spots, strict=True):
        if landing.mishap:
            chances[(x, y), landing.mishap] += landing.chance
    return [
        Marker(
            at, "triangle", palette.BAD, 12, f"{mishap}: {chance_in_words(chance)}", f"Lands on a {mishap}"
        )
        for (at, mishap), chance in chances.items()
    ]


def _labels(strike: Strike, shown: Severity) -> list[Label]:
    """Over the units most at risk. A stack has one, for the counter in it that is most at risk."""
    worst: dict[Point, Chance] = {}
    for risk in strike.risks:
        if (chance := risk.at_least[shown]) and float(chance) >= _FAINTEST:
            worst[risk.unit.at] = max(chance, worst.get(risk.unit.at, 0))
    chosen = sorted(worst, key=lambda at: -float(worst[at]))[:_MOST_LABELS]
    return [Label(at, percent(chance), down=-25) for at, chance in worst.items() if at in chosen]
