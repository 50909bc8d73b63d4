"""The rules that answer what-if questions about Battlefront's combat."""

from workbench.adapters.tactics import TacticsAdapter
from workbench.games.battlefront import tactics
from workbench.games.battlefront.combat import fire_combat


class BattlefrontTactics(TacticsAdapter):
    opening = fire_combat, "knocked_out"
    duel = tactics.duel
    plans = "each unit makes its own fire roll."


ADAPTER = BattlefrontTactics
