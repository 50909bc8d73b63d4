"""Battlefront on the table."""

from workbench.battlefield import Symbol
from workbench.board import Board, Counter, MarkerKind, Move, Tactics
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.battlefront import going, tactics
from workbench.games.battlefront.combat import fire_combat
from workbench.games.battlefront.terrain import TERRAIN_CHART
from workbench.games.battlefront.traits import UNIT_TYPES, Traits
from workbench.games.battlefront.units import BASE_SIZES, UnitKind

_SYMBOLS: dict[UnitKind, Symbol] = {
    UnitKind.TROOPS: "infantry",
    UnitKind.GUN: "gun",
    UnitKind.TRACKED: "tank",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    base = rules[BASE_SIZES].row(kind.base) if kind.base else kind
    symbol = "engineer" if kind.engineers else _SYMBOLS.get(kind.kind, "truck")
    return Counter(symbol, millimetres(base.width), millimetres(base.depth))


BOARD = Board(
    map="bocage_village.json",
    units=UNIT_TYPES,
    terrain=TERRAIN_CHART,
    traits=Traits,
    counter=counter,
    kind_of_symbol={
        "infantry": "infantry",
        "engineer": "engineers",
        "gun": "medium_gun",
        "tank": "tank",
        "truck": "truck",
    },
    other_terrain_names={
        "clear": "open",
        "woods": "thick_woods",
        "forest": "thick_woods",
        "town": "stone_building",
        "building": "stone_building",
        "rough": "rocky_ground",
        "swamp": "marsh",
        "river": "stream",
    },
    is_area=lambda terrain: not terrain.linear,
    lines=("road", "stream", "hedge", "bocage", "wall"),
    markers=(
        MarkerKind("smoke", "smoke", 1.25),
        MarkerKind("thinning smoke", "smoke", 1.25),
        MarkerKind("flare", "light", 1.5),
        MarkerKind("fire", "fire", 0.75),
        MarkerKind("wreck", "wreck", 0.75),
        MarkerKind("smoking wreck", "wreck", 0.75),
        MarkerKind("burning wreck", "fire", 0.75),
        MarkerKind(going.RUBBLE_STRIP, "obstacle", 0.75),
        MarkerKind(going.GAP, "fieldwork", 0.75),
    ),
    move=Move(
        step=going.terrain_cost,
        allowance=going.move_allowance,
        hazard=going.terrain_hazard,
        moved=going.after_moving,
    ),
    tactics=Tactics(
        duel=tactics.duel, plans="each unit makes its own fire roll.", what_if=(fire_combat, "knocked_out")
    ),
)
