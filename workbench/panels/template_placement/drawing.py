"""A strike as layers on the map."""

import math
from collections import defaultdict
from fractions import Fraction

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.adapters.templates import Aim, Severity, Strike
from workbench.battlefield import Battlefield, Point
from workbench.battlefield.checked import Floats
from workbench.battlefield.grids import turned
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Label, Marker, Shape
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, chance_in_words, percent

# For each zone from the deadliest: its opacity, its edge and its hatch.
_ZONE_LOOKS = ((0.3, "solid", " "), (0.04, "dashed", " "), (0.08, "dotted", "."))


def draw_aim_alone(chart: BattleMap, aim: Aim) -> None:
    chart.clear()
    chart.markers("aim", [_aim_marker(aim)])


def draw_strike(chart: BattleMap, strike: Strike, turns: bool) -> None:
    field = chart.battlefield
    chart.shapes("zones", _zones(field, strike))
    chart.heat("danger", _danger(field, strike), "Chance covered", top=1, written=percent, alpha=0.38)
    chart.markers("landings", _landings(strike))
    handles = [Marker(turning_handle(strike), "diamond", legend="Turn")] if turns else []
    chart.markers("aim", [_aim_marker(strike.aim), *handles])
    chart.labels(
        "risks",
        [
            Label(risk.unit.at, percent(chance), down=-29)
            for risk in strike.risks
            if (chance := risk.at_least(Severity.HARMED))
        ],
    )


def outline(field: Battlefield, strike: Strike, aim: Aim) -> BaseGeometry:
    """The whole template, put down there."""
    return shapely.union_all([zone.placed(field, aim).shape for zone in strike.zones])


def turning_handle(strike: Strike) -> Point:
    """At the template's far end."""
    ahead = max(zone.template.pattern.bounds[3] for zone in strike.zones)
    x, y = turned(np.array([0, ahead]), strike.aim.facing) + strike.aim.at
    return float(x), float(y)


def _aim_marker(aim: Aim) -> Marker:
    return Marker(aim.at, legend="Aim point")


def _zones(field: Battlefield, strike: Strike) -> list[Shape]:
    shapes = []
    for number, zone in enumerate(strike.zones):
        alpha, dash, pattern = _ZONE_LOOKS[min(number, len(_ZONE_LOOKS) - 1)]
        region = zone.placed(field, strike.aim).shape
        shapes.append(Shape(region, palette.INK, alpha, dash, pattern, legend=in_words(zone.name)))
    return shapes


def _landings(strike: Strike) -> list[Marker]:
    """A mark for each place that it may stray to, larger where that is likelier."""
    chances: dict[tuple[Point, str], Chance] = defaultdict(Fraction)
    for landing in strike.landings:
        if landing.aim != strike.aim:
            chances[landing.aim.at, landing.mishap] += landing.chance
    return [
        Marker(
            at,
            "triangle" if mishap else "circle",
            palette.BAD if mishap else palette.PAPER,
            size=(8 if mishap else 4) + 22 * math.sqrt(chance),
            hover=f"{mishap or 'Lands here'}: {chance_in_words(chance)}",
            legend=f"Lands on a {mishap}" if mishap else "May land here",
        )
        for (at, mishap), chance in chances.items()
    ]


def _danger(field: Battlefield, strike: Strike) -> Floats:
    """The chance that each cell's centre ends up under the template."""
    chances: dict[Aim, float] = defaultdict(float)
    for landing in strike.landings:
        chances[landing.aim] += float(landing.chance)
    is_cut = any(zone.stopped_by for zone in strike.zones)
    at_the_aim = outline(field, strike, strike.aim)
    centres = field.grid.centres
    danger = np.zeros(len(centres))
    for aim, chance in chances.items():
        # Shifting the cells is cheaper than drawing the template afresh.
        if is_cut or aim.facing != strike.aim.facing:
            shape, points = outline(field, strike, aim), centres
        else:
            shape, points = at_the_aim, centres - aim.at + strike.aim.at
        left, top, right, bottom = shape.bounds
        x, y = points.T
        near = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        shapely.prepare(shape)
        danger[near] += chance * shapely.intersects_xy(shape, x[near], y[near])
    return danger
