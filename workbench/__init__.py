"""Wargame Workbench: exact odds, traced rolls and live panels for tabletop wargame rules."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from workbench.analysis.compare.comparison import compare
from workbench.analysis.exercises import check
from workbench.analysis.what_if.questions import what_if
from workbench.analysis.what_if.tactics import duel, rank_attacks
from workbench.board import (
    UNHARMED,
    Action,
    Aiming,
    Blast,
    Board,
    Breach,
    Clash,
    Clearance,
    Cloud,
    Crossing,
    Effect,
    Fighter,
    Fire,
    Landing,
    LineRules,
    MarkerKind,
    Mines,
    Move,
    OnlyFor,
    Opener,
    Pattern,
    Phase,
    Piece,
    Player,
    Purchase,
    Remains,
    Seen,
    Severity,
    Sight,
    Step,
    Tactics,
    Turn,
    Usually,
    Victor,
    Zone,
    barred,
    fight,
)
from workbench.board.finding import find_board
from workbench.engine import (
    BASE_GAME,
    STAND_IN,
    Die,
    Input,
    Length,
    Odds,
    Play,
    Row,
    Verdict,
    Worked,
    allowed,
    refused,
    rule,
    setting,
    table,
)
from workbench.engine.errors import UnknownNameError, WorkbenchError
from workbench.engine.paths import PathLike
from workbench.engine.ruleset.rulesets import Ruleset, by_the_book
from workbench.engine.ruleset.stacking import stacked
from workbench.files.exports import export
from workbench.files.table_reading import read_table
from workbench.games import GAMES, ruleset

if TYPE_CHECKING:
    from workbench.analysis.forces.armies import read_army
    from workbench.analysis.playtest.balance import balance
    from workbench.analysis.playtest.results import playtest
    from workbench.analysis.playtest.scenario import Scenario, load_scenario, scenario, scenarios
    from workbench.analysis.playtest.victory import Count, Victory
    from workbench.battlefield import Battlefield
    from workbench.project import Project, load_project
else:
    # These need a map, and so numpy and shapely, which are slow to load.
    _LOADED_WHEN_USED = {
        "project": ("Project", "load_project"),
        "analysis.forces.armies": ("read_army",),
        "analysis.playtest.balance": ("balance",),
        "analysis.playtest.results": ("playtest",),
        "analysis.playtest.scenario": ("Scenario", "load_scenario", "scenario", "scenarios"),
        "analysis.playtest.victory": ("Count", "Victory"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LOADED_WHEN_USED.items():
            if name in names:
                return getattr(import_module(f"workbench.{module}"), name)
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")


__all__ = [
    "BASE_GAME",
    "GAMES",
    "STAND_IN",
    "UNHARMED",
    "Action",
    "Aiming",
    "Blast",
    "Board",
    "Breach",
    "Clash",
    "Clearance",
    "Cloud",
    "Count",
    "Crossing",
    "Die",
    "Effect",
    "Fighter",
    "Fire",
    "Input",
    "Landing",
    "Length",
    "LineRules",
    "MarkerKind",
    "Mines",
    "Move",
    "Odds",
    "OnlyFor",
    "Opener",
    "Pattern",
    "Phase",
    "Piece",
    "Play",
    "Player",
    "Project",
    "Purchase",
    "Remains",
    "Row",
    "Ruleset",
    "Scenario",
    "Seen",
    "Severity",
    "Sight",
    "Step",
    "Tactics",
    "Turn",
    "Usually",
    "Verdict",
    "Victor",
    "Victory",
    "WorkbenchError",
    "Worked",
    "Zone",
    "allowed",
    "balance",
    "barred",
    "check",
    "compare",
    "duel",
    "export",
    "fight",
    "load_game",
    "load_project",
    "load_scenario",
    "load_variant",
    "playtest",
    "rank_attacks",
    "read_army",
    "read_map",
    "read_table",
    "refused",
    "rule",
    "ruleset",
    "scenario",
    "scenarios",
    "setting",
    "stack",
    "table",
    "what_if",
]


def load_game(folder: PathLike) -> Ruleset:
    """Open a game of your own: a folder with a game.toml, modules of rules, and a CSV file for each table.

    This runs the folder's Python files. Call it again after editing them.
    """
    from workbench.files.own_games import open_game

    rules = by_the_book(open_game(folder, taken=GAMES))
    if find_board(rules.game):
        from workbench.board.checking import check_board

        check_board(rules)
    return rules


def load_variant(path: PathLike) -> Ruleset:
    """Open a house-rule file. If it is for a game of your own, open that first with `load_game`."""
    from workbench.files import house_rule_files

    def game_named(name: str) -> Ruleset:
        try:
            return ruleset(name)
        except UnknownNameError as error:
            raise UnknownNameError(f"{error} Open a game of your own first, with wb.load_game.") from None

    return house_rule_files.load_variant(path, game_named)


def read_map(
    path: PathLike,
    game: str | Ruleset | None = None,
    *,
    terrain: Mapping[str, str] | None = None,
    squares: float | None = None,
) -> "Battlefield":
    """Open a saved map, a Tiled map, or a spreadsheet with a terrain's name in each cell.

    `game` gives the last two their scale and kinds of terrain, and `terrain` says what other names stand for.
    A spreadsheet's cells are hexes, unless `squares` gives their side in the game's measure.
    """
    from workbench.maps import open_map

    return open_map(path, None if game is None else ruleset(game), terrain, squares).battlefield


def stack(*variants: Ruleset | PathLike, name: str = "", later_wins: bool = False) -> Ruleset:
    """One variant with the changes of several variants or house-rule files of a game.

    Two that give one setting, cell or rule different values are an error, or with `later_wins` a warning.
    """
    opened = [each if isinstance(each, Ruleset) else load_variant(each) for each in variants]
    return stacked(opened, name, later_wins)
