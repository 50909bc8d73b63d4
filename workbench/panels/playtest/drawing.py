"""What the playtest panel draws on its map."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from workbench.analysis.playtest.battle import Battle, Event
from workbench.analysis.playtest.orders import Do, read_orders
from workbench.analysis.playtest.places import point_of
from workbench.analysis.playtest.results import Games
from workbench.analysis.playtest.scenario import Scenario
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Line, Marker
from workbench.engine.errors import WorkbenchError

_SHOTS = {"fire": "Fire", "contact": "Fire", "shell": "Shell, from its aim to its fall"}


def draw_orders(battle_map: BattleMap, scenario: Scenario, who: str) -> None:
    """Ring those who have these orders, and show where they are sent."""
    field, lines = scenario.battlefield, []
    units = scenario.addressed(who)
    for unit in units:
        words = scenario.orders_of(unit)
        tasks = () if callable(words) else read_orders(words).tasks
        # A place that is not on the map is refused when play begins.
        with suppress(WorkbenchError):
            places = [place for task in tasks if task.do is not Do.HOLD for place in task.places]
            way = [unit.at, *(point_of(field, place) for place in places)]
            lines += [Line(way, palette.INK, 1.5, "dashed", "Ordered to go")] if places else []
    battle_map.lines("orders", lines)
    battle_map.select(*(unit.name for unit in units if who not in scenario.sides))


def draw_losses(battle_map: BattleMap, games: Games) -> None:
    deaths = Counter[str]()
    for (_, cell), count in games.totals.deaths.items():
        deaths[cell] += count
    _draw_deaths(battle_map, {cell: count / len(games) for cell, count in deaths.items()})


def draw_losses_so_far(battle_map: BattleMap, battle: Battle) -> None:
    _draw_deaths(battle_map, Counter(battle.stage.grid.cells[hit.cell] for hit in battle.losses))


def _draw_deaths(battle_map: BattleMap, in_a_game: Mapping[str, float]) -> None:
    battle_map.heat("losses", in_a_game, "Units lost here in a game:", written="{:.2g}".format)


def draw_turn(battle_map: BattleMap, events: list[Event], before: Event) -> None:
    lines = [
        Line(event.line, palette.BAD, 1.5, "dotted", _SHOTS[event.action])
        if event.action in _SHOTS
        else Line(event.line, palette.INK, 2, legend="Move")
        for event in events
        if len(event.line) > 1
    ]
    battle_map.lines("events", lines)
    gone = []
    for event in events:
        left = {unit.name for unit in event.after.units}
        for unit in (unit for unit in before.after.units if unit.name not in left):
            at = event.line[-1] if event.action == "move" and unit.name == event.unit else unit.at
            gone.append(Marker(at, "x", palette.INK, 14, unit.name, "Destroyed, or left the map"))
        before = event
    battle_map.markers("gone", gone)
