"""Finding a game's chart."""

import importlib
import importlib.util

from workbench.board.chart import Chart
from workbench.board.charting.rule_chart import rule_chart
from workbench.board.finding import has_role
from workbench.board.own_table import TableGame, table_in
from workbench.board.own_table.chart import table_chart
from workbench.engine import Game, Ruleset
from workbench.engine.errors import RuleError
from workbench.files.own_games import OwnGame


def _declared_chart(game: Game) -> Chart | None:
    """A `chart.py` with no chart in it is a module of rules like any other."""
    module = f"{game.package}.chart"
    if not game.package or importlib.util.find_spec(module) is None:
        return None
    declared = vars(importlib.import_module(module))
    if isinstance(chart := declared.get("CHART"), Chart):
        return chart
    if any(isinstance(value, Chart) for value in declared.values()):
        raise RuleError(f"chart.py of {game.title} must end with CHART = Chart(...).")
    return None


def has_chart(game: Game) -> bool:
    names_one = isinstance(game, OwnGame) and game.attack
    return bool(isinstance(game, TableGame) or _declared_chart(game) or names_one or has_role(game, "fire"))


def chart_of(rules: Ruleset) -> Chart:
    """The `CHART` of the game's `chart.py`. A user's game may name its attack, or have only fire on a map."""
    game = rules.game
    if table := table_in(rules):
        return table_chart(table)
    if chart := _declared_chart(game):
        return chart
    return rule_chart(rules, game) if isinstance(game, OwnGame) and game.attack else Chart({})
