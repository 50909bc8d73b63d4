"""A strike as layers on the map."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.analysis.placement.attacks import Attack
from workbench.analysis.placement.strikes import Strike
from workbench.battlefield import Point
from workbench.battlefield.grids import turned
from workbench.board.effects import Severity
from workbench.board.missions import Aim, Mission
from workbench.board.roles.blast import Aiming
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Label, Line, Marker, Shape
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, chance_in_words, percent

# For each zone from the deadliest: its opacity, its edge and its hatch.
_ZONE_LOOKS = ((0.22, "solid", " "), (0.04, "dashed", " "), (0.08, "dotted", "."))
_MOST_LABELS = 12
_FAINTEST = 0.01
_A_LITTLE = 0.01


def draw_aim_alone(chart: BattleMap, aim: Aim) -> None:
    chart.clear("zones", "danger", "limits", "landings", "risks")
    chart.markers("aim", [Marker(aim.at, legend="Aim point")])


def draw_strike(chart: BattleMap, attack: Attack, strike: Strike, shown: Severity) -> None:
    mission = attack.mission
    chart.shapes("zones", zones := _zones(mission))
    if attack.falls.on_target < 1:
        danger = attack.danger()
        chart.heat(
            "danger", danger * (danger >= _FAINTEST), "Chance covered", top=1, written=percent, alpha=0.45
        )
    else:
        chart.clear("danger")
    chart.lines("limits", _limits(attack, zones))
    chart.markers("landings", _mishaps(attack))
    # Elsewhere the aim point is on a counter, which a marker would hide.
    handles = [Marker(mission.aim.at, legend="Aim point")] if mission.pattern.aiming is Aiming.FREE else []
    if handle := turning_handle(mission):
        handles.append(Marker(handle, "diamond", legend="Drag to turn"))
    chart.markers("aim", handles)
    chart.labels("risks", _labels(strike, shown))


def outline(mission: Mission) -> BaseGeometry:
    """The whole template, where it is aimed."""
    return shapely.union_all([shape.region for shape in _zones(mission)])


def turning_handle(mission: Mission) -> Point | None:
    """At the template's far end, or just beyond a small one."""
    if mission.arc is None:
        return None
    least = max(mission.field.grid.size) / 16
    return _ahead(mission.aim, max([least, *(zone.template.pattern.bounds[3] for zone in mission.zones)]))


def _ahead(aim: Aim, distance: float) -> Point:
    x, y = turned(np.array([0, distance]), aim.facing) + aim.at
    return float(x), float(y)


def _zones(mission: Mission) -> list[Shape]:
    shapes, grid = list[Shape](), mission.field.grid
    for zone in mission.zones:
        alpha, dash, pattern = _ZONE_LOOKS[min(len(shapes), len(_ZONE_LOOKS) - 1)]
        region = zone.drawn(mission.field, mission.aim.at, mission.aim.facing)
        if region is not None and mission.by_cells:
            under = shapely.intersects_xy(region.buffer(_A_LITTLE), *grid.centres.T)
            region = grid.region(
                {grid.cell_at(mission.aim.at), *(grid.cells[n] for n in np.flatnonzero(under))}
            )
        if region is not None and not region.is_empty:
            shapes.append(Shape(region, palette.INK, alpha, dash, pattern, legend=in_words(zone.name)))
    return shapes


def _limits(attack: Attack, zones: list[Shape]) -> list[Line]:
    """The lines of fire, or the arc."""
    mission, aim = attack.mission, attack.mission.aim
    if mission.pattern.aiming is Aiming.PIVOTS and (arc := mission.arc):
        length = max((zone.template.reach for zone in mission.zones), default=0)
        rim = [_ahead(Aim(aim.at, arc[0] + turn), length) for turn in np.linspace(-arc[1], arc[1], 31)]
        return [Line([aim.at, *rim, aim.at], width=1, dash="dashed", legend="Arc of fire")]
    # Counters all but fill a cell, so its outline must be bold to be seen.
    bold = [zone.region.boundary for zone in zones if mission.by_cells]
    rims: list[BaseGeometry] = list(shapely.get_parts(bold))
    joining = attack.falls.landings[0].fired_by
    able = () if mission.pattern.off_map else mission.firers
    firers = [firer for firer in able if not joining or firer.name in joining]
    return [Line(shapely.get_coordinates(rim).tolist(), width=4) for rim in rims] + [
        Line([firer._at, aim.at], width=1.5, dash="dashed", legend="Line of fire")
        for firer in firers[:_MOST_LABELS]
    ]


def _mishaps(attack: Attack) -> list[Marker]:
    chances: dict[tuple[Point, str], Chance] = defaultdict(Fraction)
    spots = attack.spots(np.array([attack.mission.aim.at])).round(6).tolist()
    for landing, chance, (x, y) in zip(attack.falls.landings, attack.falls.exact, spots, strict=True):
        if landing.mishap:
            chances[(x, y), landing.mishap] += chance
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
