"""Wargame Workbench: exact odds, traced rolls and live panels for tabletop wargame rules."""

from workbench.analysis.comparison import compare
from workbench.analysis.exercises import check
from workbench.engine import Die, Input, Length, Odds, Play, Row, Verdict, rule
from workbench.engine.errors import WorkbenchError
from workbench.engine.files import PathLike
from workbench.engine.rulesets import Ruleset
from workbench.games import GAMES, ruleset

__all__ = [
    "GAMES",
    "Die",
    "Input",
    "Length",
    "Odds",
    "Play",
    "Row",
    "Ruleset",
    "Verdict",
    "WorkbenchError",
    "check",
    "compare",
    "load_variant",
    "rule",
    "ruleset",
]


def load_variant(path: PathLike) -> Ruleset:
    """Open a house-rule file."""
    from workbench.engine import house_rule_files

    return house_rule_files.load_variant(path, ruleset)
