"""What the ground does to movement."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Length, Play, centimetres, rule, setting, table
from workbench.games.epic_ogre.units import GivenOrders, Orders, Type, UnitType, is_infantry


class Terrain(StrEnum):
    OPEN = auto()
    WOODS = auto()
    MARSH = auto()
    RUBBLE = auto()
    CRATER = auto()
    TRENCH = auto()
    LIGHT_BUILDING = auto()
    BUILDING = auto()
    BUNKER = auto()
    WATER = auto()


Ground = Annotated[Terrain, Input("Terrain")]
Lines = Annotated[tuple[str, ...], Input("Lines under it", 0, 9, help="Road, highway or bridge")]

TERRAIN_EFFECTS = table(
    "terrain_effects",
    "Cover, a structure's save on 2D6, and the cost of 1 cm to each type of unit, where 0 is prohibited.",
    source="Terrain",
    provenance=BASE_GAME,
    notes=("Movement costs are stand-ins, except in the open and for Ogres and GEVs in water.",),
)
ORDER_MOVES = table(
    "order_moves",
    "How many times its move a unit may go on each order.",
    source="Orders",
    provenance=BASE_GAME,
)
ROAD_BONUS = setting(
    "road_bonus_percent", 20, "Extra distance for a move by road.", source="Terrain", provenance=BASE_GAME
)


def has_line(lines: tuple[str, ...], *kinds: str) -> bool:
    return any(line.startswith(kinds) for line in lines)


def is_building(play: Play, terrain: str) -> bool:
    return play.table(TERRAIN_EFFECTS).cell(terrain, "structure_save") is not None


def footing(ground: Terrain, lines: tuple[str, ...]) -> Terrain:
    """The terrain that a unit stands in. Where a road crosses water, it is on the bridge."""
    return (
        Terrain.OPEN if ground == Terrain.WATER and has_line(lines, "road", "highway", "bridge") else ground
    )


@rule(
    source="Terrain",
    provenance=BASE_GAME,
    example={"unit": "Land Raider", "terrain": "woods"},
    notes=["Battlesuits cross water at their usual speed, since the book gives no other."],
)
def movement_cost(play: Play, unit: UnitType, terrain: Ground) -> int | Fraction | None:
    """The centimetres of movement that 1 cm of this terrain costs a unit; none where it is prohibited."""
    skims = terrain == Terrain.WATER and is_infantry(unit) and unit.power_armor and unit.jump_packs
    swims = terrain == Terrain.WATER and is_infantry(unit) and unit.submerges
    if unit.type == Type.FLYER or skims or swims:
        return 1
    cost: int | Fraction = play.cell(TERRAIN_EFFECTS, terrain, unit.type)
    return cost or None


@rule(
    source="Orders",
    provenance=BASE_GAME,
    example={"unit": "Rhino", "on_road": True},
    notes=["An Ogre needs no orders, and always has its one full move."],
)
def move_allowance(
    play: Play,
    unit: UnitType,
    orders: GivenOrders = Orders.ADVANCE,
    on_road: Annotated[bool, Input("Wholly on a road")] = False,
) -> Length:
    """A unit's move is multiplied by {order_moves[first_fire][moves]} on First Fire,
    {order_moves[advance][moves]} on Advance and {order_moves[charge][moves]} on Charge orders. A move wholly
    by road goes {road_bonus_percent}% farther.
    """
    moves = 1 if unit.type == Type.OGRE else play.cell(ORDER_MOVES, orders, "moves")
    bonus = Fraction(play.setting(ROAD_BONUS), 100) if on_road else 0
    return centimetres(unit.move * moves * (1 + bonus))
