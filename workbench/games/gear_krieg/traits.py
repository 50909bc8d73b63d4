"""What a squad or a vehicle on the map may have or be."""

from dataclasses import dataclass
from typing import Annotated

from workbench.board import OnlyFor, Usually
from workbench.engine import Input, Row, named_row, table
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.vehicles import VEHICLE_DATACARDS, is_walker

SQUAD_TYPES = table(
    "squad_types",
    "The kinds of squad that may be put on a map, and whether they are engineers.",
    source="Infantry",
    topic="infantry",
)
UnitType = Annotated[Row, Input("Unit", table=(SQUAD_TYPES, VEHICLE_DATACARDS))]


def is_vehicle(kind: Row) -> bool:
    return "maneuver" in kind.cells


def is_squad(kind: Row) -> bool:
    return not is_vehicle(kind)


def has_legs(kind: Row) -> bool:
    return is_vehicle(kind) and is_walker(kind)


_VEHICLE, _SQUAD, _MORE = OnlyFor(is_vehicle), OnlyFor(is_squad), Input(group="More")


@dataclass(frozen=True)
class Traits:
    quality: Annotated[Row, Input("Quality", table=QUALITY_LEVELS)] = named_row("qualified")
    moved: Annotated[float, Input("MUs moved", 0, 999, usual=(0, 20))] = 0
    troopers: Annotated[int, Input("Troopers", 1, 100, usual=(1, 20)), _SQUAD, _MORE] = 10
    extra_stamina: Annotated[int, Input("Extra Stamina", 0, 10), _SQUAD, _MORE] = 0
    armor: Annotated[int, Input("Armor", 0, 200), _VEHICLE, Usually(lambda card: card.armor), _MORE] = 0
    walking: Annotated[bool, Input("In Walk mode"), OnlyFor(has_legs), Usually(has_legs), _MORE] = False
