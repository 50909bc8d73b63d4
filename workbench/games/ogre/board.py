"""Ogre on the map."""

from workbench.battlefield import Symbol
from workbench.board import Board, Counter, MarkerKind, Move, Tactics
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.ogre import maneuver, measuring, record_sheets, tactics, traits
from workbench.games.ogre.combat import attack
from workbench.games.ogre.terrain import TERRAIN_EFFECTS
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    UNIT_STATS,
    TerrainClass,
    is_infantry,
    is_sapper,
    terrain_class,
)

_SYMBOLS: dict[str, Symbol] = {
    "Command Post": "building",
    "Mobile Howitzer": "gun",
    TerrainClass.OGRE: "ogre",
    TerrainClass.INFANTRY: "infantry",
    TerrainClass.GEV: "hover",
    TerrainClass.WHEELED: "truck",
    TerrainClass.IMMOBILE: "gun",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    if is_infantry(kind) and is_sapper(kind):
        return Counter("engineer", millimetres(25))
    return Counter(_SYMBOLS.get(kind.name) or _SYMBOLS.get(terrain_class(kind), "tank"), millimetres(25))


BOARD = Board(
    map="river_line.json",
    units=(UNIT_STATS, OGRE_SHEETS),
    terrain=TERRAIN_EFFECTS,
    traits=traits.Traits,
    counter=counter,
    lines=("road", "rail"),
    hexside_lines=("stream", "ridge"),
    markers=(
        MarkerKind(traits.ENTRENCHMENT, "fieldwork", 0.4, traits.EntrenchmentOptions),
        MarkerKind(traits.REVETMENT, "fieldwork", 0.4, traits.RevetmentOptions),
    ),
    measures=(measuring.entrenched, measuring.revetment),
    may_stand=record_sheets.sheet_legality,
    move=Move(
        step=maneuver.take_step,
        allowance=maneuver.movement_points,
        hazard=maneuver.bad_going,
        moved=maneuver.end_move,
        contact=maneuver.enter_enemy_hex,
    ),
    tactics=Tactics(duel=tactics.duel, plans=tactics.attack_plans, what_if=(attack, "X")),
)
