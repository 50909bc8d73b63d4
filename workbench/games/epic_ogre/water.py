"""Moving and fighting on and under water."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Length, Play, Verdict, allowed, refused, rule, setting
from workbench.games.epic_ogre.terrain import Terrain, move_allowance, movement_cost
from workbench.games.epic_ogre.units import Distance, GivenOrders, Orders, Target, Type, UnitType

SUBMERGED_PENALTY = setting(
    "submerged_penalty", 3, "Artillery's to-hit penalty against a submerged unit.", source="Water"
)


class Depth(StrEnum):
    SURFACE = auto()
    SUBMERGED = auto()


class WaterMove(NamedTuple):
    distance: Length
    depth: Depth
    stops_at_shore: bool

    def __str__(self) -> str:
        where = "on the surface" if self.depth == Depth.SURFACE else "submerged"
        return f"{self.distance} {where}{', stopping at the shore' if self.stops_at_shore else ''}"


@rule(
    source="Water; Ogres",
    example={"attacker": "Basilisk", "target": "Mk III Ogre", "fire": "artillery"},
    notes=["The book does not stop submerged units, Ogres aside, from firing at those ashore."],
)
def underwater(
    play: Play,
    attacker: Annotated[UnitType, Input("Attacker")],
    target: Target,
    fire: Annotated[Literal["direct", "artillery", "cruise_missile"], Input("Kind of fire")] = "direct",
    attacker_submerged: Annotated[bool, Input("Attacker submerged")] = False,
    target_submerged: Annotated[bool, Input("Target submerged")] = True,
) -> Verdict:
    """Whether an attack can be made when either unit is under water. A submerged Ogre makes none."""
    for unit, submerged in ((attacker, attacker_submerged), (target, target_submerged)):
        if submerged and not unit.submerges:
            return refused(f"{unit} cannot submerge.")
    if attacker_submerged and attacker.type == Type.OGRE:
        return refused("An Ogre cannot attack from under water.")
    if not target_submerged:
        return allowed("The target is not submerged.")
    if fire == "artillery":
        return allowed(f"Artillery reaches it at -{play.setting(SUBMERGED_PENALTY)} to hit.")
    if fire == "cruise_missile":
        return allowed("A cruise missile that lands nearby reaches it.")
    return allowed("Both are submerged.") if attacker_submerged else refused("Direct fire cannot reach it.")


@rule(
    source="Ogres; GEVs; Battlesuits",
    example={"unit": "GEV", "to_shore": 30},
    notes=[
        "A GEV stops at the shore whether it is entering the water or leaving it.",
        "We read Marine battlesuits as amphibious ones, not Space Marines.",
    ],
)
def water_surface(
    play: Play,
    unit: UnitType,
    to_shore: Annotated[Distance, Input("Water ahead", usual=(0, 100))],
    orders: GivenOrders = Orders.ADVANCE,
) -> WaterMove:
    """How far a unit crosses water this turn. A GEV treats it as a road, and an Ogre crawls at half speed."""
    cost = play.run(movement_cost, unit, Terrain.WATER)
    if cost is None:
        raise play.illegal(f"{unit} cannot enter water.")
    hovers = unit.type == Type.GEV
    reach = play.run(move_allowance, unit, orders, on_road=hovers) * (1 / Fraction(cost))
    depth = Depth.SUBMERGED if unit.submerges else Depth.SURFACE
    return WaterMove(min(reach, to_shore), depth, hovers and reach >= to_shore)
