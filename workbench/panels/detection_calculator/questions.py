"""Each question that the panel answers: it asks the board, draws the reply and puts it in words."""

from enum import StrEnum

import pandas as pd

from workbench.battlefield import Cell, Unit
from workbench.battlefield.types import Floats
from workbench.board import looks, marches
from workbench.board.scene import Scene
from workbench.board.shading import chances
from workbench.board.sweeps import Sweep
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
    chart: BattleMap, scene: Scene, observer: Unit, target: Unit, shading: Shading
) -> tuple[Floats, ...]:
    """The chances drawn: the observer's in each cell, and then the target's if both are shown."""
    if shading is Shading.NOTHING:
        chart.clear(*drawing.SHADING_LAYERS)
        return ()
    from_here = shading is Shading.SEEN_FROM
    sees = chances(Sweep(scene, observer, target, "observer" if from_here else "target"))
    if shading is not Shading.BOTH_WAYS:
        drawing.draw_shading(chart, sees, "from here" if from_here else "if here")
        return (sees,)
    is_seen = chances(Sweep(scene, target, observer, "observer"))
    drawing.draw_both_ways(chart, sees, is_seen, observer.name)
    return sees, is_seen


def sight(chart: BattleMap, scene: Scene, observer: Unit, target: Unit) -> Answer:
    there, back = looks.look(scene, observer, target), looks.look(scene, target, observer)
    chart.clear(*drawing.ROUTE_LAYERS)
    drawing.draw_sight(chart, there)
    return report.sight_answer(there, back, scene.sight_rules.graze)


def search(chart: BattleMap, scene: Scene, observer: Unit, cells: tuple[Cell, ...], sought: str) -> Answer:
    searchable, words = scene.field.grid.neighbours(scene.field.cell(observer)), marches.cell_words(scene)
    chart.clear(*drawing.ROUTE_LAYERS)
    drawing.draw_search(chart, searchable, cells)
    if not cells:
        return unanswered(f"Tap a dotted {words[0]} for {observer.name} to search.")
    in_order = (*cells, *(cell for cell in searchable if cell not in cells))
    by_size = {
        counted(size, *words): looks.search(scene, observer, in_order[:size])
        for size in range(1, len(in_order) + 1)
    }
    size = counted(len(cells), *words)
    return report.search_answer(by_size[size], f"{sought} in {size}", by_size)


def advance(
    chart: BattleMap, scene: Scene, leader: Unit, target: Unit | None, route: tuple[Cell, ...]
) -> Answer:
    chart.clear(*drawing.SIGHT_LAYERS, *drawing.SHADING_LAYERS, *drawing.SEARCH_LAYERS)
    if not route:
        chart.clear(*drawing.ROUTE_LAYERS)
        return unanswered(f"Tap the map to give {leader.name} a route.")
    found = marches.advance(scene, leader, target, route)
    drawing.draw_advance(chart, found, map(scene.field.grid.centre, route))
    return report.advance_answer(found)
