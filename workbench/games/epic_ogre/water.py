"""Moving and fighting on and under water."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Length, Play, Row, Verdict, allowed, centimetres, refused, rule, setting
from workbench.games.epic_ogre.terrain import Terrain, move_allowance, movement_cost
from workbench.games.epic_ogre.units import Distance, GivenOrders, Orders, Target, Type, UnitType

KindOfFire = Literal["direct", "artillery", "cruise_missile"]
_AFLOAT = centimetres(0)

SUBMERGED_PENALTY = setting(
    "submerged_penalty", 3, "Artillery's to-hit penalty against a submerged unit.", source="Water"
)
GEV_SHORELINE = setting(
    "gev_shoreline",
    ["both_ways", "on_entering"],
    "Whether a GEV halts at the shore as it leaves the water, as well as when it enters.",
    source="GEVs",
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
    notes=[
        "The book does not stop submerged units, Ogres aside, from firing at those ashore.",
        "Submerged units may attack each other, but the book expressly denies that to Ogres.",
    ],
)
def underwater(
    play: Play,
    attacker: Annotated[UnitType | None, Input("Attacker")],
    target: Target,
    fire: Annotated[KindOfFire, Input("Kind of fire")] = "direct",
    attacker_submerged: Annotated[bool, Input("Attacker submerged")] = False,
    target_submerged: Annotated[bool, Input("Target submerged")] = True,
) -> Verdict:
    """A submerged unit can be attacked only by another, by a cruise missile, or by artillery, which takes
    {submerged_penalty} from its roll to hit. A submerged Ogre makes no attack.
    """
    for unit, submerged in ((attacker, attacker_submerged), (target, target_submerged)):
        if submerged and unit and not unit.submerges:
            return refused(f"{unit} cannot submerge.")
    if attacker_submerged and attacker and attacker.type == Type.OGRE:
        return refused("An Ogre cannot attack from under water.")
    if not target_submerged:
        return allowed("The target is not submerged.")
    if fire == "artillery":
        return allowed(f"Artillery reaches it at -{play.setting(SUBMERGED_PENALTY)} to hit.")
    if fire == "cruise_missile":
        return allowed("A cruise missile that lands nearby reaches it.")
    return allowed("Both are submerged.") if attacker_submerged else refused("Direct fire cannot reach it.")


def is_submerged(unit: Row, terrain: Terrain) -> bool:
    """A unit that can go under water is under it whenever it is in it."""
    return terrain == Terrain.WATER and bool(unit.submerges)


def can_reach(
    play: Play,
    target: Row,
    terrain: Terrain,
    fire: KindOfFire = "direct",
    firer: Row | None = None,
    firer_terrain: Terrain = Terrain.OPEN,
) -> Verdict:
    """Whether water lets an attack through."""
    submerged = firer is not None and is_submerged(firer, firer_terrain), is_submerged(target, terrain)
    if not any(submerged):
        return allowed("Neither is under water.")
    return play.run(underwater, firer, target, fire, *submerged)


@rule(
    source="Ogres; GEVs; Battlesuits",
    example={"unit": "GEV", "to_shore": 30},
    notes=["We read Marine battlesuits as amphibious ones, not Space Marines."],
)
def water_surface(
    play: Play,
    unit: UnitType,
    to_shore: Annotated[Distance, Input("Water ahead", usual=(0, 100))],
    orders: GivenOrders = Orders.ADVANCE,
    to_water: Annotated[Distance, Input("Open ground before the water", usual=(0, 40))] = _AFLOAT,
) -> WaterMove:
    """A GEV treats water as a road, but halts {gev_shoreline: at either shore | where it enters}. An Ogre
    crawls along the bottom, paying {terrain_effects[water][ogre]} cm of its move for each. Battlesuits skim
    the surface, unless they are Marines.
    """
    cost = play.run(movement_cost, unit, Terrain.WATER)
    if cost is None:
        raise play.illegal(f"{unit} cannot enter water.")
    hovers = unit.type == Type.GEV
    allowance = play.run(move_allowance, unit, orders, on_road=hovers and not to_water)
    if to_water and (hovers or allowance <= to_water):
        return WaterMove(min(allowance, to_water), Depth.SURFACE, hovers and allowance >= to_water)
    reach = (allowance - to_water) * (1 / Fraction(cost))
    depth = Depth.SUBMERGED if is_submerged(unit, Terrain.WATER) else Depth.SURFACE
    halts = hovers and reach >= to_shore and play.setting(GEV_SHORELINE) == "both_ways"
    return WaterMove(to_water + min(reach, to_shore), depth, halts)
