"""Finding a game's chart."""

import importlib
import importlib.util

from workbench.board.chart import Chart
from workbench.board.charting.rule_chart import rule_chart
from workbench.board.finding import has_role
from workbench.board.own_table import table_in
from workbench.board.own_table.chart import table_chart
from workbench.engine import Game, Ruleset
from workbench.engine.errors import RuleError
from workbench.files.own_games import OwnGame


def _has_module(game: Game) -> bool:
    return bool(game.package) and importlib.util.find_spec(f"{game.package}.chart") is not None


def has_chart(game: Game) -> bool:
    return _has_module(game) or (isinstance(game, OwnGame) and bool(game.attack)) or has_role(game, "fire")


def chart_of(rules: Ruleset) -> Chart:
    """The `CHART` of the game's `chart.py`. A user's game may name its attack, or have only fire on a map."""
    game = rules.game
    if table := table_in(rules):
        return table_chart(table)
    if _has_module(game):
        chart = getattr(importlib.import_module(f"{game.package}.chart"), "CHART", None)
        if not isinstance(chart, Chart):
            raise RuleError(f"chart.py of {game.title} must end with CHART = Chart(...).")
        return chart
    return rule_chart(rules, game) if isinstance(game, OwnGame) and game.attack else Chart({})
