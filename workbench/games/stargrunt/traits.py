"""What a squad, a vehicle or a building on the table may have or be."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.board import OnlyFor, Usually
from workbench.engine import BASE_GAME, Input, Row, named_row, table
from workbench.games.stargrunt.ambush import Mover
from workbench.games.stargrunt.casualties import ARMOUR
from workbench.games.stargrunt.detection import Counter, Sensors
from workbench.games.stargrunt.dice import Grade, Motivation
from workbench.games.stargrunt.fire import SUPPORT_WEAPONS, WEAPONS
from workbench.games.stargrunt.heavy_weapons import GunSize, HeavyWeapon
from workbench.games.stargrunt.morale import MOST_MARKERS
from workbench.games.stargrunt.reaction import Confidence, HasAbandoned
from workbench.games.stargrunt.vehicles import POINT_TARGETS

SQUAD_TYPES = table(
    "squad_types",
    "The kinds of squad that may be put on the table, and their usual number of figures.",
    source="Squads",
    provenance=BASE_GAME,
    topic="fire",
)
UnitType = Annotated[Row, Input("Unit", table=(SQUAD_TYPES, POINT_TARGETS))]
ACTIONS = 2
_INSIDE = 3
_STATE, _TURN = "State", "This turn"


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
    counter: Annotated[Counter, Input("If hidden, really", group="More")] = "unit"
    hatches: Annotated[Literal["unknown", "closed", "open"], Input("Hatches and doors", group="More")] = (
        "unknown"
    )
    armour_class: Annotated[
        int, Input("Front armour class", 0, 5), _POINT_TARGET, Usually(lambda kind: kind.armour_class)
    ] = 0
    motivation: Annotated[Motivation, Input("Motivation", group="More")] = Motivation.MEDIUM
    support_weapons: Annotated[int, Input("Support weapons", 0, 4, group="More"), _SQUAD] = 0
    support: Annotated[Row, Input("Support weapon", table=SUPPORT_WEAPONS, group="More"), _SQUAD] = named_row(
        "Conventional SAW"
    )
    gun_size: Annotated[
        GunSize,
        Input("Gun's size, or 0", 0, group="More"),
        _POINT_TARGET,
        Usually(lambda kind: kind.gun_size),
    ] = 0
    gun: Annotated[
        HeavyWeapon, Input(group="More"), _POINT_TARGET, Usually(lambda kind: kind.gun or "RFAC")
    ] = named_row("RFAC")
    fire_control: Annotated[Sensors, Input("Fire control", group="More"), _POINT_TARGET] = Sensors.BASIC
    in_column: Annotated[bool, Input("In travel column", group="More"), _SQUAD] = False
    combat_move: Annotated[bool, Input("Makes combat moves", group="More")] = False

    confidence: Annotated[Confidence, Input(group=_STATE)] = "confident"
    suppression: Annotated[int, Input("Suppression markers", 0, MOST_MARKERS, group=_STATE), _SQUAD] = 0
    under_fire: Annotated[bool, Input("Has been suppressed before", group=_STATE), _SQUAD] = False
    untreated: Annotated[int, Input("Untreated casualties", 0, 12, group=_STATE), _SQUAD] = 0
    abandoned: Annotated[HasAbandoned, Input(group=_STATE), _SQUAD] = False
    immobilised: Annotated[bool, Input("Immobilised", group=_STATE), _POINT_TARGET] = False
    systems_hit: Annotated[bool, Input("Has a systems hit", group=_STATE), _POINT_TARGET] = False
    overwatch: Annotated[bool, Input("Has an Overwatch counter", group=_STATE)] = False

    activated: Annotated[bool, Input("Activated", group=_TURN)] = False
    actions: Annotated[int, Input("Actions left", 0, ACTIONS, group=_TURN)] = ACTIONS
    moves: Annotated[int, Input("Move actions declared", 0, ACTIONS, group=_TURN)] = 0
    just_lost: Annotated[int, Input("Casualties not yet tested for", 0, 12, group=_TURN), _SQUAD] = 0
    shelled: Annotated[bool, Input("Shelled, and not yet tested", group=_TURN), _SQUAD] = False
