"""What a counter on the map may have or be, and the fieldworks that a hex may hold."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.board import OnlyFor
from workbench.engine import Input, Row, named_row
from workbench.games.ogre.units import COUNTER_SQUADS, is_infantry, is_ogre, is_sapper

ENTRENCHMENT, REVETMENT = "entrenchment", "revetment"
_SMALL = named_row("small")


class Recovery(StrEnum):
    """When a disabled unit is back in action. One that terrain disabled rolls for it each turn."""

    TURN_AFTER_NEXT = auto()
    NEXT_TURN = auto()
    BY_DIE = auto()


def is_armor(kind: Row) -> bool:
    return not (is_infantry(kind) or is_ogre(kind))


def _has(column: str) -> OnlyFor:
    return OnlyFor(lambda kind: is_ogre(kind) and kind[column])


Lost = Annotated[int, Input("Lost", 0, 999, usual=(0, 2), group="Record sheet")]
TreadsLost = Annotated[Lost, Input("Treads lost", usual=(0, 45))]
MainsLost = Annotated[Lost, Input("Main batteries lost")]
SecondariesLost = Annotated[Lost, Input("Secondary batteries lost")]
ApGunsLost = Annotated[Lost, Input("AP guns lost", usual=(0, 8))]
MissilesLost = Annotated[Lost, Input("Missiles fired or lost")]
RacksLost = Annotated[Lost, Input("Missile racks lost")]
InternalsLost = Annotated[Lost, Input("Internal missiles fired or lost", usual=(0, 15))]
ArmsShotOff = Annotated[Lost, Input("Arms lost")]
Stuck = Annotated[bool, Input("Stuck")]
Unfinished = Annotated[bool, Input("Not yet assembled")]
Recovers = Annotated[Recovery, Input("If disabled, recovers")]
_ThisTurn = Annotated[bool, Input(group="This turn")]
Moved = Annotated[_ThisTurn, Input("Has moved")]
Busy = Annotated[_ThisTurn, Input("Has worked")]
Halted = Annotated[_ThisTurn, Input("Halted by terrain")]
Strafed = Annotated[_ThisTurn, Input("Attacked by AP guns")]
Rams = Annotated[int, Input("Rams made", 0, 99, usual=(0, 2), group="This turn")]


@dataclass(frozen=True)
class Traits:
    """An Ogre's damage is counted as it is ticked off its record sheet."""

    squads: Annotated[int, Input("Squads", 1, COUNTER_SQUADS), OnlyFor(is_infantry)] = 1
    disabled: Annotated[bool, Input("Disabled"), OnlyFor(is_armor)] = False
    recovery: Annotated[Recovers, OnlyFor(is_armor)] = Recovery.TURN_AFTER_NEXT
    stuck: Annotated[Stuck, OnlyFor(lambda kind: not is_infantry(kind) and kind.move)] = False
    unfinished: Annotated[Unfinished, OnlyFor(is_ogre)] = False
    treads_lost: Annotated[TreadsLost, _has("treads")] = 0
    main_batteries_lost: Annotated[MainsLost, _has("main_battery")] = 0
    secondary_batteries_lost: Annotated[SecondariesLost, _has("secondary_battery")] = 0
    ap_guns_lost: Annotated[ApGunsLost, _has("ap_gun")] = 0
    missiles_lost: Annotated[MissilesLost, _has("ogre_missile")] = 0
    missile_racks_lost: Annotated[RacksLost, _has("missile_rack")] = 0
    internal_missiles_lost: Annotated[InternalsLost, _has("internal_missiles")] = 0
    arms_lost: Annotated[ArmsShotOff, _has("manipulator_arm")] = 0
    moved: Annotated[Moved, OnlyFor(is_sapper)] = False
    busy: Annotated[Busy, OnlyFor(is_sapper)] = False
    halted: Annotated[Halted, OnlyFor(lambda kind: kind.cells.get("second_move"))] = False
    strafed: Annotated[Strafed, OnlyFor(is_infantry)] = False
    rams: Annotated[Rams, OnlyFor(lambda kind: not is_infantry(kind) and kind.move)] = 0


@dataclass(frozen=True)
class EntrenchmentOptions:
    room: Annotated[int, Input("Squads that it shelters", 1, 15)] = 1


@dataclass(frozen=True)
class RevetmentOptions:
    size: Annotated[Row, Input("Size", table="revetment_sizes")] = _SMALL
