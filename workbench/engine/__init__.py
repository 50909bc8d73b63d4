"""The rules engine. These are the names with which a game's modules are written."""

from workbench.engine.ruleset.games import Game
from workbench.engine.ruleset.rulesets import Ruleset
from workbench.engine.ruleset.tables import Row, Table, named_row, table
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import Provenance
from workbench.engine.writing.definitions import Worked
from workbench.engine.writing.dice import Die
from workbench.engine.writing.inputs import Input
from workbench.engine.writing.lengths import Length, centimetres, inches, metres, millimetres
from workbench.engine.writing.play import Ending, Play
from workbench.engine.writing.rankings import RankedSheet, Sheet
from workbench.engine.writing.rules import Rule, rule
from workbench.engine.writing.settings import setting
from workbench.engine.writing.verdicts import Verdict, allowed, refused

BASE_GAME = Provenance.BASE_GAME
STAND_IN = Provenance.STAND_IN

__all__ = [
    "BASE_GAME",
    "STAND_IN",
    "Die",
    "Ending",
    "Game",
    "Input",
    "Length",
    "Odds",
    "Play",
    "RankedSheet",
    "Row",
    "Rule",
    "Ruleset",
    "Sheet",
    "Table",
    "Verdict",
    "Worked",
    "allowed",
    "centimetres",
    "inches",
    "metres",
    "millimetres",
    "named_row",
    "refused",
    "rule",
    "setting",
    "table",
]
