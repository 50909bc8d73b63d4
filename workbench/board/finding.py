"""Finding a game's board, and one of its roles."""

import importlib
import importlib.util

from workbench.board.board import Board
from workbench.engine import Game
from workbench.engine.errors import InputError, RuleError


def find_board(game: Game) -> Board | None:
    """The `BOARD` of the game's `board.py`, if it has one."""
    module = f"{game.package}.board"
    if not game.package or importlib.util.find_spec(module) is None:
        return None
    declared = vars(importlib.import_module(module))
    if isinstance(board := declared.get("BOARD"), Board):
        return board
    if any(isinstance(value, Board) for value in declared.values()):
        raise RuleError(f"board.py of {game.title} must end with BOARD = wb.Board(...).")
    return None  # It is a module of rules like any other.


def board_of(game: Game) -> Board:
    if board := find_board(game):
        return board
    raise InputError(f"{game.title} has no map. To give it one, add a board.py to its folder.")


def has_role(game: Game, role: str) -> bool:
    return getattr(find_board(game), role, None) is not None
