"""What a stand or a vehicle on the table may have or be."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal

from workbench.board import OnlyFor, Usually
from workbench.engine import BASE_GAME, Input, Row, named_row, table
from workbench.games.battlefront.combat import Armour, CloseCombatRating, Strength
from workbench.games.battlefront.forts import Fort
from workbench.games.battlefront.ladder import TargetClass
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.units import Discipline, State, UnitKind

UNIT_TYPES = table(
    "unit_types",
    "The kinds of stand and vehicle that may be put on the table: their size, base and usual card.",
    source="Unit cards",
    provenance=BASE_GAME,
    topic="basing",
    holds={"kind": UnitKind, "target_class": TargetClass},
    notes=(
        "A vehicle has no base, so its width and depth in millimetres are those of a 15 mm model.",
        "Speed and range are in inches, and a range of 0 means that it has no weapon.",
        "The cards are stand-ins. A unit on the map can be given the ratings of its real card.",
    ),
)
UnitType = Annotated[Row, Input("Unit", table=UNIT_TYPES)]
ACTIONS = 2
Actions = Annotated[int, Input("Actions left", 0, ACTIONS)]
Dug = Annotated[int, Input("Rolls passed towards a better position", 0, 99, usual=(0, 3))]
Fitted = Annotated[
    Literal[
        "none",
        "flail_working",
        "flail_damaged",
        "bobbin_carried",
        "bobbin_laying",
        "swimming",
        "ark_emplaced",
        "conger_in_tow",
    ],
    Input("Special equipment"),
]

_VEHICLE = OnlyFor(lambda unit: unit.kind.is_vehicle)
_CARD, _TURN = "Card", "This turn"


def _card(column: str) -> Usually:
    return Usually(attrgetter(column))


@dataclass(frozen=True)
class Traits:
    discipline: Annotated[Discipline, Input("Discipline")] = Discipline.EXPERIENCED
    state: Annotated[State, Input("State")] = State.GOOD_ORDER
    position: Annotated[Position, Input("Position", group="More")] = Position.NONE
    action: Annotated[Action, Input("Action")] = Action.NONE
    second_action: Annotated[Action, Input("Second action", group="More")] = Action.NONE
    fired: Annotated[bool, Input("Has fired", group="More")] = False
    lit: Annotated[bool, Input("Lit", help="Whether or not a flare or a fire on the table covers it.")] = (
        False
    )
    night_trained: Annotated[bool, Input("Trained for night", group="More")] = False
    bogged: Annotated[bool, Input("Bogged down", group="More")] = False
    equipment: Annotated[Fitted, Input(group="More"), _VEHICLE] = "none"

    strength: Annotated[
        Strength,
        Input("Strength", help="Against troops, guns and soft vehicles.", group=_CARD),
        _card("strength"),
    ] = 0
    anti_armour: Annotated[Strength, Input("Strength against armour", group=_CARD), _card("anti_armour")] = 0
    armour: Annotated[Armour, Input("Armour", group=_CARD), _card("armour")] = 0
    close_combat: Annotated[CloseCombatRating, Input(group=_CARD), _card("close_combat")] = 0
    flank_armour: Annotated[Armour, Input("Flank armour", group=_CARD), _VEHICLE, _card("flank_armour")] = 0
    large_calibre: Annotated[bool, Input("Gun of 88 mm or more", group=_CARD)] = False
    prone_to_burn: Annotated[int, Input("Prone to burn", 0, 2, group=_CARD), _VEHICLE] = 0
    cutter: Annotated[bool, Input("Has a hedgerow cutter", group=_CARD), _VEHICLE] = False

    in_fort: Annotated[bool, Input("In a fort", group="More")] = False
    fort: Annotated[Fort, Input(group="More")] = named_row("small concrete bunker")

    actions: Annotated[Actions, Input(group=_TURN)] = ACTIONS
    fired_defensively: Annotated[bool, Input("Fired in the enemy's turn", group=_TURN)] = False
    dug: Annotated[Dug, Input(group=_TURN)] = 0
    panicked: Annotated[bool, Input("Panicked on its last roll", group=_TURN)] = False
