"""Roads that are blocked or damaged, and getting past."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Length, Play, Worked, centimetres, rule, setting, table
from workbench.games.epic_ogre.damage import SaveModifier
from workbench.games.epic_ogre.tacnuke_zones import halved
from workbench.games.epic_ogre.terrain import Ground, Terrain, movement_cost
from workbench.games.epic_ogre.units import DIE, Distance, Size, Type, UnitType, has_hit_template, is_infantry

_BLOCKING = "Blocking and Damaging Roads"
_USUAL_DETOUR = centimetres(5)
Wrecks = Annotated[tuple[Size, ...], Input("Sizes of hulks and disabled vehicles", 0, 10)]
Rubble = Annotated[int, Input("Rubble markers", 0, 20, usual=(0, 4))]
Highway = Annotated[bool, Input("Large road or highway")]
Roadside = Annotated[Ground, Input("Beside the road")]
OnBridge = Annotated[bool, Input("On a bridge")]
Stretch = Annotated[Distance, Input("Distance to get past")]

ROAD_SAVES = table("road_saves", "The D6s that a road rolls, and their save.", source="Damage to Roads")
OGRE_SIZED_BLOCK = setting(
    "ogre_sized_block",
    5,
    "The least Size that blocks a highway alone. We take that of the smallest Ogre.",
    source=_BLOCKING,
    provenance=STAND_IN,
    low=1,
    high=9,
)
HIGHWAY_BLOCKERS = setting("highway_blockers", 2, "Obstacles that block a highway.", source=_BLOCKING, low=1)
DETOUR_TERRAIN = setting(
    "detour_terrain",
    ["paid", "ignored"],
    "Whether a detour pays for roadside terrain. The book says to ignore it, but its example pays.",
    source=_BLOCKING,
)


class Way(StrEnum):
    ALONG_THE_ROAD = auto()
    OVER_THE_CRATER = auto()
    AROUND = auto()
    OFF_THE_BRIDGE = auto()
    STOPPED = auto()


class Passage(NamedTuple):
    """`cost` is the movement spent, or none for a unit that is stopped."""

    way: Way
    cost: Length | None
    road_bonus: bool = False

    def __str__(self) -> str:
        if self.cost is None:
            return "stopped"
        bonus = "keeping" if self.road_bonus else "losing"
        fall = ", and a fall" if self.way == Way.OFF_THE_BRIDGE else ""
        return f"{self.way.replace('_', ' ')} for {self.cost}{fall}, {bonus} the road bonus"


@rule(
    source=f"{_BLOCKING}; Damage to Roads",
    example={"wrecks": [3], "highway": True},
    notes=["A rubble marker counts as one hulk."],
)
def road_blocked(play: Play, wrecks: Wrecks = (), rubble: Rubble = 0, highway: Highway = False) -> bool:
    """One obstacle blocks a small road. A highway takes two, or one as big as an Ogre."""
    obstacles = len(wrecks) + rubble
    if not highway:
        return obstacles > 0
    return obstacles >= play.setting(HIGHWAY_BLOCKERS) or max(wrecks, default=0) >= play.setting(
        OGRE_SIZED_BLOCK
    )


@rule(
    source=_BLOCKING,
    example={"unit": "Land Raider", "roadside": "woods"},
    notes=["Flyers pass over a block."],
    worked=[
        Worked(
            "A Land Raider takes to the trees",
            {"unit": "Land Raider", "roadside": "woods"},
            gives={"way": "around", "road_bonus": False},
        )
    ],
)
def road_detour(
    play: Play,
    unit: UnitType,
    roadside: Roadside = Terrain.OPEN,
    on_bridge: OnBridge = False,
    distance: Stretch = _USUAL_DETOUR,
) -> Passage:
    """Infantry walks through a block. Others go around, but only Ogres and Titans leave a bridge."""
    if is_infantry(unit) or unit.type == Type.FLYER:
        return Passage(Way.ALONG_THE_ROAD, distance, road_bonus=is_infantry(unit))
    if on_bridge:
        return Passage(Way.OFF_THE_BRIDGE, distance) if has_hit_template(unit) else Passage(Way.STOPPED, None)
    cost = play.run(movement_cost, unit, roadside)
    if cost is None:
        return Passage(Way.STOPPED, None)
    return Passage(Way.AROUND, distance * cost if play.setting(DETOUR_TERRAIN) == "paid" else distance)


@rule(
    source=f"{_BLOCKING}; Cratering the Road",
    example={"unit": "Rhino", "cratered": True},
    notes=["A demolition crater cuts the road but is passable: we let units cross without the road bonus."],
)
def road_passage(
    play: Play,
    unit: UnitType,
    wrecks: Wrecks = (),
    rubble: Rubble = 0,
    cratered: Annotated[bool, Input("Cut by a crater")] = False,
    highway: Highway = False,
    roadside: Roadside = Terrain.OPEN,
    on_bridge: OnBridge = False,
    distance: Stretch = _USUAL_DETOUR,
) -> Passage:
    """How a unit gets along a stretch of road, given all that lies on it."""
    passage = Passage(Way.ALONG_THE_ROAD, distance, road_bonus=True)
    if play.run(road_blocked, wrecks, rubble, highway):
        passage = play.run(road_detour, unit, roadside, on_bridge, distance)
    return Passage(Way.OVER_THE_CRATER, distance) if cratered and passage.road_bonus else passage


@rule(
    source="Damage to Roads",
    example={"save_modifier": -2},
    notes=["No roll to hit is needed, and spillover halves the modifier."],
)
def road_damage(
    play: Play,
    reinforced: Annotated[bool, Input("Reinforced road")] = False,
    save_modifier: SaveModifier = 0,
    spillover: Annotated[bool, Input("Only in the spillover zone")] = False,
) -> bool:
    """Whether a road under a template fails its save, and so gets a 2 cm rubble marker."""
    road = play.row(ROAD_SAVES, "reinforced" if reinforced else "ordinary")
    modifier = halved(save_modifier) if spillover else save_modifier
    roll = play.add("Save", {"Dice": play.total(road.save_dice, DIE, "The road saves"), "Weapon": modifier})
    return bool(roll < road.save)
