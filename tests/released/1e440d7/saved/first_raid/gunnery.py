"""Ships trade broadsides until one sinks."""

from enum import StrEnum, auto
from typing import Annotated

import workbench as wb


class Damage(StrEnum):
    MISS = auto()
    HOLED = auto()
    SUNK = auto()


SHIPS = wb.table("ships", "Each ship's guns and hull.", source="1")
DAMAGE = wb.table("damage", "The least score for each result.", source="2", holds={"damage": Damage})
LONG_RANGE = wb.setting("long_range_penalty", 2, "What long range takes off the score.", source="2")
HOLES = wb.setting("holes_to_sink", 2, "The holes that sink a ship.", source="3", low=1, high=10)

Ship = Annotated[wb.Row, wb.Input(table="ships")]


@wb.rule(source="2", example={"firer": "Brig", "target": "Cutter"})
def broadside(play, firer: Ship, target: Ship, long_range: bool = False) -> Damage:
    """Roll a die, add the firer's guns, and take off the target's hull."""
    penalty = play.setting(LONG_RANGE) if long_range else 0
    modifier = play.add("Modifier", {"Guns": firer.guns, "Hull": -target.hull, "Long range": -penalty})
    score = play.d(6, "Broadside") + modifier
    return play.row_from(DAMAGE, max(0, score)).damage


@wb.rule(source="3", example={"firer": "Brig", "target": "Cutter"})
def broadsides_to_sink(play, firer: Ship, target: Ship) -> int:
    """Fire at close range until the target is sunk outright, or has too many holes."""
    limit = play.setting(HOLES)

    def fire(holes: int) -> int:
        damage = play.run(broadside, firer, target)
        return limit if damage is Damage.SUNK else holes + (damage is Damage.HOLED)

    return play.turns_until(fire, 0, until=lambda holes: holes >= limit)
