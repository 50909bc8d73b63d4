"""The rules that answer what-if questions about Ogre's combat."""

from workbench.adapters.tactics import TacticsAdapter
from workbench.games.ogre import tactics
from workbench.games.ogre.combat import attack


class OgreTactics(TacticsAdapter):
    opening = attack, "X"
    duel = tactics.duel
    plans = tactics.attack_plans


ADAPTER = OgreTactics
