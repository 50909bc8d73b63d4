"""What a squad, a vehicle or a building on the table may have or be."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.board import OnlyFor, Usually
from workbench.engine import BASE_GAME, Input, Row, named_row, table
from workbench.games.stargrunt.ambush import Mover
from workbench.games.stargrunt.casualties import ARMOUR
from workbench.games.stargrunt.detection import Sensors
from workbench.games.stargrunt.dice import Grade
from workbench.games.stargrunt.fire import WEAPONS
from workbench.games.stargrunt.vehicles import POINT_TARGETS

SQUAD_TYPES = table(
    "squad_types",
    "The kinds of squad that may be put on the table, and their usual number of figures.",
    source="Squads",
    provenance=BASE_GAME,
    topic="fire",
)
UnitType = Annotated[Row, Input("Unit", table=(SQUAD_TYPES, POINT_TARGETS))]
_INSIDE = 3


def is_squad(kind: Row) -> bool:
    return "figures" in kind.cells


_SQUAD, _POINT_TARGET = OnlyFor(is_squad), OnlyFor(lambda kind: not is_squad(kind))


@dataclass(frozen=True)
class Traits:
    quality: Annotated[Grade, Input("Quality")] = Grade.REGULAR
    leadership: Annotated[int, Input("Leadership", 1, 3, group="More")] = 2
    figures: Annotated[
        int, Input("Figures", 1, 12), Usually(lambda kind: kind.figures if is_squad(kind) else _INSIDE)
    ] = 8
    armour: Annotated[Row, Input("Armour", table=ARMOUR)] = named_row("partial_light")
    sensors: Annotated[Sensors, Input("Sensors")] = Sensors.EYES
    weapon: Annotated[Row, Input("Weapon", table=WEAPONS), _SQUAD] = named_row("Advanced assault rifle")
    mover: Annotated[Mover, Input("Moves as"), _SQUAD] = Mover.FOOT
    in_position: Annotated[bool, Input("In position"), _SQUAD] = False
    hatches: Annotated[Literal["unknown", "closed", "open"], Input("Hatches"), _POINT_TARGET] = "unknown"
    armour_class: Annotated[
        int, Input("Front armour class", 0, 5), _POINT_TARGET, Usually(lambda kind: kind.armour_class)
    ] = 0
