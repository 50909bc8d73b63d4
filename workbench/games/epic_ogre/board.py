"""Epic Ogre on the table."""

from workbench.battlefield import Symbol
from workbench.board import Board, Counter, MarkerKind, Move, Tactics
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.epic_ogre import maneuver, tactics, traits
from workbench.games.epic_ogre.combat import shoot
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Terrain
from workbench.games.epic_ogre.units import UNIT_STATS, Type

_SYMBOLS: dict[Type, Symbol] = {
    Type.INFANTRY: "infantry",
    Type.VEHICLE: "tank",
    Type.WALKER: "walker",
    Type.SKIMMER: "hover",
    Type.GEV: "hover",
    Type.FLYER: "aircraft",
    Type.TITAN: "walker",
    Type.OGRE: "ogre",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    symbol = "engineer" if kind.engineer else _SYMBOLS[kind.type]
    return Counter(symbol, millimetres(kind.base_width), millimetres(kind.base_depth))


BOARD = Board(
    map="bridge_town.json",
    units=UNIT_STATS,
    terrain=TERRAIN_EFFECTS,
    traits=traits.Traits,
    counter=counter,
    other_terrain_names={
        "clear": Terrain.OPEN,
        "forest": Terrain.WOODS,
        "swamp": Terrain.MARSH,
        "rough": Terrain.RUBBLE,
        "ruins": Terrain.RUBBLE,
        "town": Terrain.BUILDING,
    },
    lines=("road", "highway", "bridge"),
    markers=(MarkerKind(traits.HULK, "wreck", 1.5, traits.HulkOptions),),
    may_stand=traits.may_be_on_table,
    move=Move(step=maneuver.take_step, allowance=maneuver.move_this_turn, contact=maneuver.charge_home),
    tactics=Tactics(duel=tactics.duel, plans=tactics.attack_plans, what_if=(shoot, "destroyed")),
)
