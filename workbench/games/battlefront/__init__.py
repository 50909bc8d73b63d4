"""Battlefront: WWII, with Richard and Paddy's house rules."""

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Battlefront: WWII",
    publication="Richard & Paddy's House Rules for BFWWII",
    base_game="Battlefront: WWII",
)
