"""Epic Ogre, with its optional rules for roads, ramming, riders and tacnukes."""

from workbench.engine import Game

GAME = Game(
    __name__,
    title="Epic Ogre",
    publication="Epic Ogre: Optional Rules",
    base_game="NetEpic 5.0",
)
