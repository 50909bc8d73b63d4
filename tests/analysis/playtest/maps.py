from dataclasses import replace
from functools import cache
from pathlib import Path

import workbench as wb
from workbench.battlefield import Battlefield, HexGrid, Table
from workbench.board.pieces import Pieces


@cache
def rules_of(game):
    folder = Path(__file__).parents[3] / "notebooks" / game
    return wb.ruleset(game) if game in wb.GAMES else wb.load_game(folder)


def open_ground(game, *units, size=(9, 13)):
    """Each unit is (name, side, kind, place), and then perhaps a dict of its fields."""
    pieces = Pieces(rules_of(game))
    model = pieces.battlefield()
    grid = HexGrid(*size) if isinstance(model.grid, HexGrid) else Table(*size)
    field = Battlefield(grid, model.scale, open_ground=model.open_ground)
    for name, side, kind, place, *changes in units:
        unit = pieces.make_unit(kind, name, side, field.point(place))
        field = field.add_unit(replace(unit, **(changes[0] if changes else {})))
    return field


def play(game, field, games=1, rules=None, **terms):
    return wb.playtest(wb.Scenario(rules or rules_of(game), field, **terms), games, seed=1)


def told(games, action, game=0):
    return [event for event in games.replay(game).events if event.action == action]
