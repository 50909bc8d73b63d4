"""What a stand or a vehicle on the table may have or be."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Row, table
from workbench.games.battlefront.ladder import TargetClass
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.units import Discipline, State, UnitKind

UNIT_TYPES = table(
    "unit_types",
    "The kinds of stand and vehicle that may be put on the table, their size as targets, and their bases.",
    source="Unit cards",
    provenance=BASE_GAME,
    topic="basing",
    holds={"kind": UnitKind, "target_class": TargetClass},
    notes=("A vehicle has no base, so its width and depth in millimetres are those of a 15 mm model.",),
)
UnitType = Annotated[Row, Input("Unit", table=UNIT_TYPES)]


@dataclass(frozen=True)
class Traits:
    discipline: Annotated[Discipline, Input("Discipline")] = Discipline.EXPERIENCED
    state: Annotated[State, Input("State")] = State.GOOD_ORDER
    position: Annotated[Position, Input("Position", group="More")] = Position.NONE
    action: Annotated[Action, Input("Action")] = Action.NONE
    second_action: Annotated[Action, Input("Second action", group="More")] = Action.NONE
    fired: Annotated[bool, Input("Has fired", group="More")] = False
    night_trained: Annotated[bool, Input("Trained for night", group="More")] = False
    strength: Annotated[int, Input("Strength", -10, 20, help="Its weapon's, from its card.")] = 0
    armour: Annotated[int, Input("Armour", 0, 20, help="From its card.")] = 0
