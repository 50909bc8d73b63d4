"""Gear Krieg, with its Wargaming Companion."""

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Gear Krieg",
    publication="Gear Krieg Wargaming Companion",
    base_game="Gear Krieg's Silhouette rules",
)
