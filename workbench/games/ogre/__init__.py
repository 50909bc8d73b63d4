"""Ogre, with the draft rules for Vulcans and Combat Engineers."""

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Ogre",
    publication="Vulcans and Combat Engineers (draft of 8-25)",
    base_game="Ogre Designer's Edition",
)
