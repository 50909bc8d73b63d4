"""Sizes, sample units and their weapons."""

from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Length, Play, Row, table

DIE = 6


class Type(StrEnum):
    INFANTRY = auto()
    VEHICLE = auto()
    WALKER = auto()
    SKIMMER = auto()
    GEV = auto()
    FLYER = auto()
    TITAN = auto()
    OGRE = auto()


class Orders(StrEnum):
    FIRST_FIRE = auto()
    ADVANCE = auto()
    CHARGE = auto()


SIZE_TABLE = table(
    "size_table",
    "For each Size: typical units, the squads that can shift its wreck, and the largest Size it crushes.",
    source="Size Table",
    topic="size",
    notes=(
        "A blank means that no number of squads can shift it.",
        "The book asks for engineers at Sizes 4 and 5 only. We ask for them at Size 6 too.",
        "Crushing Units gives limits for Sizes 7 and 9. That for Size 8 is our inference.",
    ),
)
UNIT_STATS = table(
    "unit_stats",
    "Sample units: move in cm, saves, close assault factor (CAF), weapons, riders, and base in mm.",
    source="Army lists",
    provenance=BASE_GAME,
    holds={"type": Type},
    topic="combat",
    notes=(
        "Sizes are those of the Size Table, where it names the unit or its class.",
        "We found no figures for the Ogre universe's units, for riders or for bases: these are stand-ins.",
    ),
)
WEAPON_STATS = table(
    "weapon_stats",
    "Sample weapons: range in cm, dice, to-hit number, modifiers, barrage points and tacnuke template.",
    source="Army lists",
    provenance=BASE_GAME,
    topic="combat",
    notes=(
        "The three tacnukes are stand-ins, one for each template.",
        "A Basilisk fires twice a turn, so its unit lists the gun twice.",
    ),
)

Size = Annotated[int, Input("Size", 1, 9)]
UnitType = Annotated[Row, Input("Unit", table=UNIT_STATS)]
Target = Annotated[UnitType, Input("Target")]
Vehicle = Annotated[UnitType, Input("Vehicle")]
Weapon = Annotated[Row, Input("Weapon", table=WEAPON_STATS)]
GivenOrders = Annotated[Orders, Input("Orders")]
Distance = Annotated[Length, Input("Distance", 0, 1000, usual=(0, 30), unit="cm")]
Range = Annotated[Distance, Input("Range", usual=(0, 150))]


def is_infantry(unit: Row) -> bool:
    return bool(unit.type == Type.INFANTRY)


def has_hit_template(unit: Row) -> bool:
    """Whether damage goes to a hit location, so that one failed save is not the end of the unit."""
    return unit.type in (Type.TITAN, Type.OGRE)


def has_save(unit: Row) -> bool:
    return bool(unit.save or unit.fixed_save)


def weapons_of(play: Play, unit: Row) -> list[Row]:
    return [play.row(WEAPON_STATS, name) for name in (unit.weapon, unit.second_weapon) if name]
