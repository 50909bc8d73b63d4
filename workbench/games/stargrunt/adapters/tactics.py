"""The rules that answer what-if questions about Stargrunt's combat."""

from workbench.adapters.tactics import TacticsAdapter
from workbench.games.stargrunt import tactics
from workbench.games.stargrunt.casualties import hits_on_squad


class StargruntTactics(TacticsAdapter):
    opening = hits_on_squad, {"killed": "at least 1"}
    duel = tactics.duel
    plans = tactics.attack_plans


ADAPTER = StargruntTactics
