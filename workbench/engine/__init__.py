"""The rules engine. These are the names with which a game's modules are written."""

from workbench.engine.definitions import Worked
from workbench.engine.dice import Die
from workbench.engine.games import Game
from workbench.engine.inputs import Input
from workbench.engine.lengths import Length, centimetres, inches, metres, millimetres
from workbench.engine.odds import Odds
from workbench.engine.play import Ending, Play
from workbench.engine.provenance import Provenance
from workbench.engine.rules import Rule, rule
from workbench.engine.rulesets import Ruleset
from workbench.engine.settings import setting
from workbench.engine.sheets import RankedSheet, Sheet
from workbench.engine.tables import Row, Table, table
from workbench.engine.verdicts import Verdict, allowed, refused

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
    "refused",
    "rule",
    "setting",
    "table",
]
