"""Gear Krieg on the map."""

from workbench.board import Board, Counter, MarkerKind, Move, Tactics
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.gear_krieg import movement, tactics
from workbench.games.gear_krieg.attacks import attack_vehicle
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS
from workbench.games.gear_krieg.traits import FIELD_WORKS, UNIT_TABLES, Traits, has_legs, is_gun, is_squad


def counter(rules: Ruleset, kind: Row) -> Counter:
    if is_squad(kind):
        return Counter("engineer" if kind.engineers else "infantry", millimetres(30))
    if is_gun(kind):
        return Counter("gun", millimetres(25))
    if "aircraft" in kind.name:
        return Counter("aircraft", millimetres(35))
    if has_legs(kind):
        return Counter("walker", millimetres(25))
    if any(word in kind.name for word in ("car", "tractor", "truck", "jeep", "251")):
        return Counter("truck", millimetres(15), millimetres(25))
    return Counter("tank", millimetres(20), millimetres(35))


BOARD = Board(
    map="crossroads.json",
    units=UNIT_TABLES,
    terrain=TERRAIN_COSTS,
    traits=Traits,
    counter=counter,
    kind_of_symbol={"infantry": "infantry", "engineer": "engineers"},
    other_terrain_names={"rubble": "rough", "dust": "sand", "forest": "woods", "town": "urban"},
    is_area=lambda terrain: not terrain.surcharge,
    heights={"jungle": 1.0, "wall": 1.0, "dense wall": 1.0},
    lines=("road", "stream", "wall", "dense wall"),
    markers=(
        *FIELD_WORKS,
        MarkerKind("smoke", "smoke", 2),
        MarkerKind("illumination", "light", 2),
    ),
    move=Move(
        step=movement.step_cost,
        allowance=movement.movement_points,
        hazard=movement.step_hazard,
        moved=movement.record_move,
    ),
    tactics=Tactics(
        duel=tactics.duel,
        plans="each attack is rolled and read against Armor by itself.",
        what_if=(attack_vehicle, {"damage": "at least light"}),
    ),
)
