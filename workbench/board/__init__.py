"""The map measures, and rules decide: the names with which a game's board and its rules are written."""

from workbench.board.board import Board, Counter, MarkerKind
from workbench.board.duels import Fighter, Opener, Victor, fight
from workbench.board.effects import UNHARMED, Effect, Severity
from workbench.board.roles.blast import AimAid, Aiming, Blast, Cloud, Landing, Pattern, Zone
from workbench.board.roles.fire import Fire
from workbench.board.roles.mines import Breach, Clearance, Crossing, Mines, Piece, Purchase, Remains
from workbench.board.roles.move import Clash, Move, Step, barred
from workbench.board.roles.sight import LineRules, Seen, Sight
from workbench.board.roles.tactics import Tactics
from workbench.board.roles.turn import Action, Phase, Player, Turn
from workbench.board.traits import OnlyFor, Usually

__all__ = [
    "UNHARMED",
    "Action",
    "AimAid",
    "Aiming",
    "Blast",
    "Board",
    "Breach",
    "Clash",
    "Clearance",
    "Cloud",
    "Counter",
    "Crossing",
    "Effect",
    "Fighter",
    "Fire",
    "Landing",
    "LineRules",
    "MarkerKind",
    "Mines",
    "Move",
    "OnlyFor",
    "Opener",
    "Pattern",
    "Phase",
    "Piece",
    "Player",
    "Purchase",
    "Remains",
    "Seen",
    "Severity",
    "Sight",
    "Step",
    "Tactics",
    "Turn",
    "Usually",
    "Victor",
    "Zone",
    "barred",
    "fight",
]
