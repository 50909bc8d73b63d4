"""Roads that are blocked or damaged, and getting past."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Length, Play, Worked, centimetres, rule, setting, table
from workbench.games.epic_ogre.barrages import BARRAGE_TABLE, Guns
from workbench.games.epic_ogre.combat import roll_to_hit
from workbench.games.epic_ogre.damage import SaveModifier
from workbench.games.epic_ogre.falling import FALLING_TABLE
from workbench.games.epic_ogre.tacnuke_zones import halved
from workbench.games.epic_ogre.terrain import Ground, Terrain, movement_cost
from workbench.games.epic_ogre.units import (
    DIE,
    Distance,
    Size,
    Type,
    UnitType,
    Weapon,
    has_hit_template,
    is_infantry,
)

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
RUBBLE_ON_HIGHWAY = setting(
    "missing_heading",
    ["as_one_hulk", "blocks_any_road"],
    "How much of a road a rubble marker blocks. The book refers to a heading that it does not have.",
    source="Damage to Roads",
)
CUT_BUT_PASSABLE = setting(
    "cut_but_passable",
    ["crossed", "driven_around"],
    "Whether units cross a demolition crater without the road bonus, or must go around it.",
    source="Cratering the Road",
)
DRIVING_OFF_BRIDGE = setting(
    "driving_off_bridge",
    ["ogres_and_titans", "any_that_may_survive"],
    "Who may choose to drive off a bridge: Ogres and Titans, or any Size on the Falling Table.",
    source=_BLOCKING,
)
ROAD_SPILLOVER = setting(
    "road_spillover",
    ["save_only", "hit_first"],
    "Whether a road under a template just makes its save, or the weapon must first roll to hit it.",
    source="Damage to Roads",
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
    notes=["A rubble marker {missing_heading: counts as one hulk | blocks even a highway alone}."],
)
def road_blocked(play: Play, wrecks: Wrecks = (), rubble: Rubble = 0, highway: Highway = False) -> bool:
    """One hulk, disabled vehicle or rubble marker blocks a small road. A highway takes {highway_blockers}, or
    one of Size {ogre_sized_block} or more.
    """
    obstacles = len(wrecks) + rubble
    if not highway or (rubble and play.setting(RUBBLE_ON_HIGHWAY) == "blocks_any_road"):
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
    """Infantry walks through a block. Others go around, lose the road bonus, and {detour_terrain: pay for |
    ignore} the terrain beside the road, unless it is prohibited. Only {driving_off_bridge: Ogres and Titans |
    units large enough to survive a fall} may drive off a bridge.
    """
    if is_infantry(unit) or unit.type == Type.FLYER:
        return Passage(Way.ALONG_THE_ROAD, distance, road_bonus=is_infantry(unit))
    if on_bridge:
        may_leap = has_hit_template(unit) or (
            unit.size in play.table(FALLING_TABLE)
            and play.setting(DRIVING_OFF_BRIDGE) == "any_that_may_survive"
        )
        return Passage(Way.OFF_THE_BRIDGE, distance) if may_leap else Passage(Way.STOPPED, None)
    cost = play.run(movement_cost, unit, roadside)
    if cost is None:
        return Passage(Way.STOPPED, None)
    return Passage(Way.AROUND, distance * cost if play.setting(DETOUR_TERRAIN) == "paid" else distance)


@rule(
    source=f"{_BLOCKING}; Cratering the Road",
    example={"unit": "Rhino", "cratered": True},
    notes=[
        "A demolition crater cuts the road, but is not impassable. Units {cut_but_passable: cross it "
        "without the road bonus | go around it, as they would a hulk}."
    ],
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
    if play.run(road_blocked, wrecks, rubble, highway) or (
        cratered and play.setting(CUT_BUT_PASSABLE) == "driven_around"
    ):
        passage = play.run(road_detour, unit, roadside, on_bridge, distance)
    return Passage(Way.OVER_THE_CRATER, distance) if cratered and passage.road_bonus else passage


@rule(source="Damage to Roads", example={"save_modifier": -2}, notes=["Spillover halves the modifier."])
def road_damage(
    play: Play,
    reinforced: Annotated[bool, Input("Reinforced road")] = False,
    save_modifier: SaveModifier = 0,
    spillover: Annotated[bool, Input("Only in the spillover zone")] = False,
) -> bool:
    """A road under a template saves on {road_saves[ordinary][save]} or more on
    {road_saves[ordinary][save_dice]: die | dice}, or if reinforced on {road_saves[reinforced][save]} or more
    on {road_saves[reinforced][save_dice]: die | dice}, with the weapon's modifier. If it fails, it gets a
    rubble marker {rubble_marker} wide.
    """
    road = play.row(ROAD_SAVES, "reinforced" if reinforced else "ordinary")
    modifier = halved(save_modifier) if spillover else save_modifier
    roll = play.add("Save", {"Dice": play.total(road.save_dice, DIE, "The road saves"), "Weapon": modifier})
    return bool(roll < road.save)


@rule(source="Damage to Roads", example={"weapon": "Medium Tacnuke"})
def template_on_road(
    play: Play,
    weapon: Weapon,
    reinforced: Annotated[bool, Input("Reinforced road")] = False,
    spillover: Annotated[bool, Input("Only in a tacnuke's spillover zone")] = False,
    guns: Guns = 1,
) -> bool:
    """A tacnuke or a barrage that attacks a unit on a road may damage the road too. {road_spillover: The road
    just makes its save | The weapon rolls to hit the road, which then saves}.
    """
    play.require(weapon.template or weapon.barrage_points, f"the {weapon} has no template.")
    spillover = spillover and bool(weapon.template)
    if play.setting(ROAD_SPILLOVER) == "hit_first":
        needed = (
            weapon.to_hit
            if weapon.template
            else play.row_from(BARRAGE_TABLE, guns * weapon.barrage_points).to_hit
        )
        if not play.run(roll_to_hit, needed, max(weapon.attack_dice // (2 if spillover else 1), 1)):
            return False
    return play.run(road_damage, reinforced, weapon.save_modifier, spillover)
