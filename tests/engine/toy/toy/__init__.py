"""A small game with what the shipped ones lack. conftest.py mounts it as workbench.games.toy."""

from pathlib import Path

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Toy",
    publication="The Toy Supplement",
    base_game="Toy Soldiers",
    data=Path(__file__).parents[1] / "data",
)
