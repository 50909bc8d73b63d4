"""The rules that answer what-if questions about Gear Krieg's combat."""

from workbench.adapters.tactics import TacticsAdapter
from workbench.games.gear_krieg import tactics
from workbench.games.gear_krieg.attacks import attack_vehicle


class GearKriegTactics(TacticsAdapter):
    opening = attack_vehicle, {"damage": "at least light"}
    duel = tactics.duel
    plans = "each attack is rolled and read against Armor by itself."


ADAPTER = GearKriegTactics
