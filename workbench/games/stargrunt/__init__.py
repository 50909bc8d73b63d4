"""Stargrunt II, with house rules for ambushes, cross training, fuel-air explosives and overwatch."""

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Stargrunt II",
    publication="New Stargrunt II Rules",
    base_game="Stargrunt II",
)
