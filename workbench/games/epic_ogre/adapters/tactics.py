"""The rules that answer what-if questions about Epic Ogre's combat."""

from workbench.adapters.tactics import TacticsAdapter
from workbench.games.epic_ogre import tactics
from workbench.games.epic_ogre.combat import shoot


class EpicOgreTactics(TacticsAdapter):
    opening = shoot, "destroyed"
    duel = tactics.duel
    plans = tactics.attack_plans


ADAPTER = EpicOgreTactics
