"""Each question that the panel answers: it asks the adapter, draws the reply and puts it in words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import pandas as pd

from workbench.adapters.detection import RouteAdapter, SearchAdapter, SightAdapter
from workbench.adapters.sweeps import Sweep
from workbench.battlefield import Battlefield, Cell, Unit
from workbench.battlefield.types import Floats
from workbench.charts.battle_map import BattleMap
from workbench.engine.wording import counted
from workbench.panels.answer import Answer
from workbench.panels.detection_calculator import drawing, report


class Shading(StrEnum):
    """The first tries the observer in every cell, and the next two the target."""

    SEEN_FROM = "where it is seen from"
    SEEN_IN = "where it would be seen"
    BOTH_WAYS = "who sees whom"
    NOTHING = "nothing"


def unanswered(what_to_do: str) -> Answer:
    return Answer(what_to_do, pd.DataFrame(columns=["observer", "target", "chance"]))


def shade(
    chart: BattleMap,
    adapter: SightAdapter[Any],
    field: Battlefield,
    units: Sequence[Unit],
    shading: Shading,
    options: Any,
) -> tuple[Floats, ...]:
    """The chances drawn: the observer's in each cell, and then the target's if both are shown."""
    observer, target = units
    if shading is Shading.NOTHING:
        chart.clear(*drawing.SHADING_LAYERS)
        return ()
    from_here = shading is Shading.SEEN_FROM
    sees = adapter.chances(Sweep(field, observer, target, "observer" if from_here else "target"), options)
    if shading is not Shading.BOTH_WAYS:
        drawing.draw_shading(chart, sees, "from here" if from_here else "if here")
        return (sees,)
    is_seen = adapter.chances(Sweep(field, target, observer, "observer"), options)
    drawing.draw_both_ways(chart, sees, is_seen, observer.name)
    return sees, is_seen


def sight(
    chart: BattleMap, adapter: SightAdapter[Any], field: Battlefield, units: Sequence[Unit], options: Any
) -> Answer:
    observer, target = units
    there = adapter.look(field, observer, target, options)
    back = adapter.look(field, target, observer, options)
    chart.clear(*drawing.ROUTE_LAYERS)
    drawing.draw_sight(chart, there)
    return report.sight_answer(there, back, options.graze)


def search(
    chart: BattleMap,
    adapter: SearchAdapter[Any],
    field: Battlefield,
    observer: Unit,
    cells: tuple[Cell, ...],
    options: Any,
) -> Answer:
    searchable = adapter.searchable(field, observer)
    chart.clear(*drawing.ROUTE_LAYERS)
    drawing.draw_search(chart, searchable, cells)
    if not cells:
        return unanswered(f"Tap a dotted {adapter.cell_words[0]} for {observer.name} to search.")
    in_order = (*cells, *(cell for cell in searchable if cell not in cells))
    by_size = {
        counted(size, *adapter.cell_words): adapter.search(field, observer, in_order[:size], options)
        for size in range(1, len(in_order) + 1)
    }
    size = counted(len(cells), *adapter.cell_words)
    return report.search_answer(by_size[size], f"{adapter.sought} in {size}", by_size)


def advance(
    chart: BattleMap,
    adapter: RouteAdapter[Any],
    field: Battlefield,
    units: Sequence[Unit],
    route: tuple[Cell, ...],
    options: Any,
) -> Answer:
    leader, target = (*units, None)[:2]
    assert leader is not None
    chart.clear(*drawing.SIGHT_LAYERS, *drawing.SHADING_LAYERS, *drawing.SEARCH_LAYERS)
    if not route:
        chart.clear(*drawing.ROUTE_LAYERS)
        return unanswered(f"Tap the map to give {leader.name} a route.")
    found = adapter.advance(field, leader, target, route, options)
    drawing.draw_advance(chart, found, map(field.grid.centre, route), adapter.alarm)
    return report.advance_answer(found)
