"""Gear Krieg on the map."""

from workbench.board import Board, Counter, MarkerKind, Tactics
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.gear_krieg import tactics
from workbench.games.gear_krieg.attacks import attack_vehicle
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS
from workbench.games.gear_krieg.traits import SQUAD_TYPES, Traits, has_legs, is_squad
from workbench.games.gear_krieg.vehicles import VEHICLE_DATACARDS


def counter(rules: Ruleset, kind: Row) -> Counter:
    if is_squad(kind):
        return Counter("engineer" if kind.engineers else "infantry", millimetres(30))
    if has_legs(kind):
        return Counter("walker", millimetres(25))
    if kind.name in ("Scout car", "Artillery tractor"):
        return Counter("truck", millimetres(15), millimetres(25))
    return Counter("tank", millimetres(20), millimetres(35))


BOARD = Board(
    map="crossroads.json",
    units=(SQUAD_TYPES, VEHICLE_DATACARDS),
    terrain=TERRAIN_COSTS,
    traits=Traits,
    counter=counter,
    kind_of_symbol={"infantry": "infantry", "engineer": "engineers"},
    other_terrain_names={"rubble": "rough", "dust": "sand", "forest": "woods", "town": "urban"},
    is_area=lambda terrain: not terrain.surcharge,
    heights={"jungle": 1.0},
    lines=("road", "stream"),
    markers=(
        MarkerKind("smoke", "smoke", 2),
        MarkerKind("illumination", "light", 2),
    ),
    tactics=Tactics(
        duel=tactics.duel,
        plans="each attack is rolled and read against Armor by itself.",
        what_if=(attack_vehicle, {"damage": "at least light"}),
    ),
)
