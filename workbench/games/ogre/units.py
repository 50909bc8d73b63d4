"""The figures on the counters and on the Ogres' record sheets."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Row, table


class TerrainClass(StrEnum):
    """How a unit moves, which decides what terrain does to it."""

    INFANTRY = "infantry"
    GEV = "gev"
    LIGHT_TRACKED = "light_tracked"
    HEAVY_TRACKED = "heavy_tracked"
    OGRE = "ogre"
    WHEELED = "wheeled"
    IMMOBILE = "immobile"


UNIT_STATS = table(
    "unit_stats",
    "Attack, range, defense, move, size and worth of each unit; for infantry, of one squad.",
    source="Unit counters and Size Table",
    supplement_rows={"Combat Engineers": "3.02.3", "Heavy Drone": "14.01.3"},
    provenance=BASE_GAME,
    holds={"terrain_class": TerrainClass, "armor_units": Fraction},
    notes=(
        "Combat Engineers fight as ordinary infantry. Their price is that of the published rules.",
        "A Heavy Drone moves and defends as a Heavy Tank. Its size and its ram treads are our guesses.",
        "A Superheavy crosses terrain as an Ogre does, and may split its attack in two.",
        "A Missile Crawler's points leave out its missile.",
        "A scenario may give a command post a higher defense.",
        "A marine unit is at home in water. The draft has none.",
        "Spillover defense is the least that a unit has against spillover.",
        "Ram treads are what an Ogre pays to ram the unit. A blank means as many as its defense.",
    ),
)
OGRE_SHEETS = table(
    "ogre_sheets",
    "Each Ogre's weapons, treads, move, size and worth, and the modifier to dice rolled against it.",
    source="Ogre record sheets",
    supplement_rows={"Vulcan": "14.01"},
    provenance=BASE_GAME,
    notes=("A scenario may price a Ninja or a Vulcan higher.",),
)
OGRE_WEAPONS = table(
    "ogre_weapons",
    "Attack, range and defense of each part of an Ogre that can be shot at, treads aside.",
    source="Ogre record sheets",
    supplement_rows={"Manipulator Arm": "14.01"},
    provenance=BASE_GAME,
    notes=(
        "An Ogre Missile is an external one, and fires once. A rack fires one internal missile a turn.",
        "The draft does not say whether a Vulcan's arm can be repaired.",
    ),
)

UnitType = Annotated[Row, Input("Unit", table=UNIT_STATS)]
OgreType = Annotated[Row, Input("Ogre", table=OGRE_SHEETS)]
UnitOrOgre = Annotated[Row, Input("Unit", table=(UNIT_STATS, OGRE_SHEETS))]
UnitOrWeapon = Annotated[Row, Input("Unit or Ogre weapon", table=(UNIT_STATS, OGRE_WEAPONS))]
COUNTER_SQUADS = 3
CounterSquads = Annotated[int, Input("Squads, if infantry", 1, COUNTER_SQUADS)]


def is_ogre(row: Row) -> bool:
    return "treads" in row.cells


def is_weapon(row: Row) -> bool:
    return "antipersonnel" in row.cells


def is_vulcan(row: Row) -> bool:
    return is_ogre(row) and bool(row.manipulator_arm)


def is_sapper(row: Row) -> bool:
    """Engineers, Vulcans and Heavy Drones are all Sappers."""
    return is_vulcan(row) or bool(row.cells.get("sapper"))


def is_marine(row: Row) -> bool:
    return bool(row.cells.get("marine"))


def terrain_class(row: Row) -> TerrainClass:
    """The class of a unit, an Ogre, or the Ogre that carries a weapon."""
    return TerrainClass.OGRE if is_ogre(row) or is_weapon(row) else TerrainClass(row.terrain_class)


def is_infantry(row: Row) -> bool:
    return terrain_class(row) is TerrainClass.INFANTRY


def is_drone(row: Row) -> bool:
    return is_sapper(row) and not (is_infantry(row) or is_vulcan(row))
