"""Moving on the map: a unit's Movement Points, what each step costs, and what may stop it."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity, Step, barred
from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting
from workbench.engine.errors import InputError, UnknownNameError
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.engineering.obstacles import OBSTACLE_TYPES, obstacles
from workbench.games.gear_krieg.engineering.wire import WIRE_FIGURES, wire_clearing, wire_crossing
from workbench.games.gear_krieg.engineering.works import POSITION_TYPES
from workbench.games.gear_krieg.infantry.airborne import HOP_POINTS
from workbench.games.gear_krieg.infantry.costs import Carried, kit_of
from workbench.games.gear_krieg.infantry.zombies import ZOMBIE_PROFILE
from workbench.games.gear_krieg.scales import GroundScale, Scale, map_scale
from workbench.games.gear_krieg.skirmish.ground import STRUCTURE_TYPES, building_capacity, walls
from workbench.games.gear_krieg.targets import Target, combat_speed, load_modifier, unit_damage
from workbench.games.gear_krieg.terrain import (
    TERRAIN_COSTS,
    Movement,
    Terrain,
    dangerous_terrain_test,
    movement_cost,
)
from workbench.games.gear_krieg.traits import (
    Count,
    DamageTaken,
    KitList,
    MusMoved,
    OwnSpeed,
    SizeCapacity,
    UnitType,
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
)
from workbench.games.gear_krieg.vehicles import VEHICLE_ARMAMENT, has_perk

INFANTRY_MP = setting(
    "infantry_mp",
    2,
    "The Movement Points of a squad on foot. The figure is in the Rulebook; the rule for zombies hints at 2.",
    source="Zombies",
    provenance=STAND_IN,
    low=1,
    high=20,
)
SLOPE_STEPS = setting(
    "slope_steps",
    ["uphill", "both_ways"],
    "Which steps between two levels of the map count as a 30° slope.",
    source="Terrain Costs",
    provenance=STAND_IN,
)
WRECK_GROUND = setting(
    "wreck_ground",
    ["rough", "no_effect"],
    "Whether the ground under a wreck costs at least as much as Rough. The Companion has no rule for wrecks.",
    source="Terrain Costs",
    provenance=STAND_IN,
)


class Mover(NamedTuple):
    kind: UnitType
    walking: bool = False
    amphibious: bool = False
    speed: OwnSpeed = Speed.STATIONARY
    kit: KitList = ""


class Underfoot(NamedTuple):
    """A marker over the ground that a unit enters."""

    kind: Annotated[str, Input("Marker", help="bridge, barbed wire, tank traps, ditch, revetment or wreck")]
    size_capacity: SizeCapacity = 12
    damage: DamageTaken = 0


Markers = Annotated[tuple[Underfoot, ...], Input("Markers there")]


def equipment_of(play: Play, kind: Row, kit: str = "") -> tuple[Carried, ...]:
    """A unit's weapons and gear: those listed for it, or else those of its kind."""
    if kit or is_squad(kind):
        return kit_of(play, kit or kind.kit)
    if is_gun(kind):
        return (Carried(kind),)
    armament = play.table(VEHICLE_ARMAMENT)
    try:
        return kit_of(play, armament.cell(kind, "weapons") if kind in armament else kind.weapons)
    except UnknownNameError as error:
        raise InputError(
            f"The weapons of the {kind} are not all in the weapon tables. {error} List them in the table "
            "vehicle_armament or in the unit's kit, and add any new one to vehicle_weapons."
        ) from None


def _gear(play: Play, kind: Row, kit: str) -> dict[str, Row]:
    """Read without flagging a guessed kit, whose weapons have no bearing on a move."""
    listed = kit or kind.cells.get("kit") if is_squad(kind) else ""
    return {str(carried.item): carried.item for carried in kit_of(play, listed)}


def _motorcycle_mp(gear: dict[str, Row]) -> int:
    return max((item.cells.get("ground_mp") or 0 for item in gear.values()), default=0)


def movement_type(play: Play, kind: Row, walking: bool = False, kit: str = "") -> Movement:
    """The unit's column of the terrain table. Zombies use a walker's, and motorcycles the Ground one."""
    if walking or is_zombie(kind):
        return Movement.WALK
    on_foot = is_squad(kind) and not _motorcycle_mp(_gear(play, kind, kit))
    return Movement.INFANTRY if on_foot else Movement.GROUND


@rule(
    source="Vehicle Datacards: Movement; Mobility Devices; Zombies",
    topic="core",
    example={"unit": {"kind": "T34/76A"}},
    notes=[
        "Damage is counted against Combat Speed, and Top Speed is at most twice what is left.",
        "A towed gun cannot be limbered within a scenario. Rocket troops hop; their flights are left out.",
    ],
)
def movement_points(
    play: Play,
    unit: Mover,
    unit_mp_lost: Annotated[Count, Input("Combat Speed lost")] = 0,
    unit_pinned: Annotated[Count, Input("Pinned markers")] = 0,
    unit_shaken: Annotated[Count, Input("Actions forgone this turn")] = 0,
    unit_mp_saved: Annotated[Count, Input("Zombies' points paid so far")] = 0,
) -> int:
    """The Movement Points that a unit may spend in a turn."""
    if is_gun(unit.kind) or unit_pinned or (unit_shaken and is_squad(unit.kind)):
        return 0
    if is_zombie(unit.kind):
        return int(play.cell(ZOMBIE_PROFILE, "zombie", "movement_points")) + unit_mp_saved
    if is_squad(unit.kind):
        gear = _gear(play, unit.kind, unit.kit)
        return _motorcycle_mp(gear) or play.setting(HOP_POINTS if "Rocket Pack" in gear else INFANTRY_MP)
    left = max(0, combat_speed(unit.kind, unit.walking) - unit_mp_lost)
    if unit.speed != Speed.TOP or not left:
        return left
    top: int = unit.kind["walk_top" if unit.walking else "ground_top"]
    return min(top, 2 * left) if unit_mp_lost else top


@rule(source="Attack Roll", topic="core", example={"unit": {"kind": "BT-7"}, "moved": 2})
def attacker_speed(play: Play, unit: Mover, moved: Annotated[MusMoved, Input("MUs or MPs")] = 0) -> Speed:
    """The speed that counts for a unit's attacks: the one declared, or a higher one if it moved farther."""
    if not moved or is_gun(unit.kind):
        return Speed.STATIONARY
    combat = play.run(movement_points, unit._replace(speed=Speed.COMBAT))
    if moved > combat and is_vehicle(unit.kind):
        return Speed.TOP
    needed = Speed.HALF_COMBAT if 2 * moved <= combat else Speed.COMBAT
    return max(needed, unit.speed, key=list(Speed).index)


@rule(
    source="Attack Roll; Defense Roll",
    topic="core",
    example={"unit": {"kind": "BT-7"}, "distance": 3, "spent": 4},
)
def record_move(
    play: Play,
    unit: Mover,
    distance: Annotated[MusMoved, Input("MUs covered")],
    spent: Annotated[MusMoved, Input("Movement Points spent")],
) -> Effect:
    """Note a unit's move, for its own attacks and for its Defense. One that moves leaves its cover behind."""
    speed = unit.speed
    if speed != Speed.TOP:
        allowed = play.run(movement_points, unit)
        speed = play.run(attacker_speed, unit._replace(speed=Speed.STATIONARY), min(spent, allowed))
    effect = Effect(Severity.UNHARMED, "moved" if distance else "stood still").setting(
        moved=distance, speed=speed
    )
    return effect.setting(hull_down=False, cover_damage=0, mp_saved=0) if distance else effect


def _footing(play: Play, kind: Row, ground: Row, markers: tuple[Underfoot, ...]) -> Row:
    """A bridge that bears the unit is Clear ground."""
    size = 0 if is_squad(kind) else kind.size if any(m.kind == "bridge" for m in markers) else 0
    bridged = any(marker.kind == "bridge" and marker.size_capacity >= size for marker in markers)
    return play.table(TERRAIN_COSTS).row("clear") if bridged else ground


def _barrier_cost(play: Play, kind: Row, movement: Movement, marker: Underfoot) -> int | None:
    """What an MU costs at the least under this marker, or none if it is impassable."""
    if marker.kind in ("tank traps", "ditch"):
        obstacle, off_road = play.table(OBSTACLE_TYPES).row(marker.kind), has_perk(kind, "Improved Off-Road")
        return play.run(obstacles, obstacle, movement, 1, off_road, marker.damage).cost
    if marker.kind == "wreck" and play.setting(WRECK_GROUND) == "rough":
        return play.run(movement_cost, play.table(TERRAIN_COSTS).row("rough"), movement).points
    return 0


def _build(play: Play, name: object) -> Row:
    return play.table(STRUCTURE_TYPES).row("dense" if "dense" in str(name) else "standard")


@rule(
    source="Terrain Costs; Bridges; Walls; Urban Terrain; Barbed Wire; Ditches; Diving Equipment",
    topic="core",
    example={"unit": {"kind": "T34/76A"}, "ground": "woods"},
    notes=[
        "The Companion gives roads and streams no effect. Walls and buildings count only in a Skirmish.",
        "Zombies pay for an MU over several turns. Any other unit may spend a whole move on one MU.",
        "A vehicle rams through barbed wire at no cost; ramming damage is in the Rulebook alone.",
    ],
)
def step_cost(
    play: Play,
    unit: Mover,
    ground: Terrain,
    ground_left: Annotated[Terrain, Input("Coming from")] = named_row("clear"),
    climb: Annotated[float, Input("Levels climbed", -100, 100, usual=(-1, 1), step=1)] = 0,
    across: Annotated[tuple[str, ...], Input("Lines crossed", help="Such as a wall.")] = (),
    markers: Markers = (),
    ground_scale: GroundScale = None,
) -> Step:
    """The Movement Points that one MU costs a unit, with slopes, bridges and obstacles, or what bars it."""
    if is_gun(unit.kind):
        return barred("A towed gun cannot be moved within a scenario.")
    gear, movement = _gear(play, unit.kind, unit.kit), movement_type(play, unit.kind, unit.walking, unit.kit)
    footing, fast = _footing(play, unit.kind, ground, markers), unit.speed == Speed.TOP
    if footing.amphibious_only and "Diving Equipment" in gear:
        return Step(cost=max(1, play.run(movement_points, unit)), minimum=True)
    if footing.amphibious_only and not unit.amphibious:
        return barred("Only Amphibious units may enter water, unless a bridge bears them.")
    if "Rocket Pack" in gear:
        return Step(cost=1)
    # The map cannot say whether the water left was under a bridge, which only an Amphibious unit may not be.
    afloat = unit.amphibious and ground_left.amphibious_only and footing is ground
    if fast and footing.amphibious_only != afloat:
        return barred("Water cannot be entered or left at Top Speed.")
    costs = [_barrier_cost(play, unit.kind, movement, marker) for marker in markers]
    if None in costs:
        return barred(f"A Ground vehicle cannot cross the {markers[costs.index(None)].kind}.")
    level = play.run(movement_cost, footing, movement, amphibious=True).points
    parked = is_vehicle(unit.kind) and any(marker.kind == "revetment" for marker in markers)
    base = play.cell(POSITION_TYPES, "revetment", "mp_to_enter") if parked else None
    cost = max([base or level, *filter(None, costs)])
    for marker in markers:
        if (
            marker.kind == "barbed wire"
            and is_squad(unit.kind)
            and play.run(wire_clearing, marker.damage).size
        ):
            cost += play.cell(WIRE_FIGURES, "extra_mp", "value")
            break
    sloped = climb > 0 or (climb < 0 and play.setting(SLOPE_STEPS) == "both_ways")
    toll = play.run(movement_cost, footing, movement, True, True).points - level if sloped else 0
    shambles = is_zombie(unit.kind)
    step = Step(cost, toll, halts=shambles, minimum=not shambles)
    met = [line for line in across if "wall" in line]
    indoors = "urban" in str(footing) and is_vehicle(unit.kind)
    if not (met or indoors) or map_scale(play, ground_scale) == Scale.TACTICAL:
        return step
    if indoors and not play.run(building_capacity, _build(play, footing)).admits_vehicles:
        return barred("A vehicle cannot enter a standing building.")
    on_foot = Movement.INFANTRY if is_squad(unit.kind) else movement
    if not all(play.run(walls, _build(play, line), on_foot).passable for line in met):
        return barred("A vehicle cannot cross a standing wall.")
    return replace(step, halts=step.halts or bool(met))


@rule(
    source="Terrain Costs; Barbed Wire",
    topic="core",
    example={"unit": {"kind": "Shiki 38", "walking": True}, "ground": "woods"},
    notes=[
        "What a failed Dangerous Terrain test does is in the Rulebook. We end the move, as for a landing.",
        "Wire is tested on entering each MU of it, where the book tests before each turn's move.",
    ],
)
def step_hazard(
    play: Play, unit: Target, ground: Terrain, markers: Markers = (), unit_kit: KitList = ""
) -> Effect:
    """Whether Dangerous Terrain or barbed wire holds up a unit that has just entered it."""
    skill, on_foot = unit.quality.skill, is_squad(unit.kind)
    movement, footing = movement_type(play, unit.kind, unit.walking, unit_kit), ground
    for marker in markers:
        if marker.kind == "bridge":
            footing = _footing(play, unit.kind, ground, markers)
        elif marker.kind in ("tank traps", "ditch"):
            obstacle = play.table(OBSTACLE_TYPES).row(marker.kind)
            if play.run(obstacles, obstacle, movement, 1, True, marker.damage).dangerous:
                footing = play.table(TERRAIN_COSTS).row(obstacle.crossed_as)
        elif marker.kind == "barbed wire" and on_foot and not ground.amphibious_only:
            wire = play.run(wire_crossing, skill, ground, marker.damage)
            if wire.wounds:
                return play.run(unit_damage, unit._replace(markers=()), wire.wounds)
            if not wire.moves:
                return Effect(Severity.AFFECTED, "held up by wire")
    if "Rocket Pack" in _gear(play, unit.kind, unit_kit):
        movement = Movement.WALK
    if is_gun(unit.kind) or not play.run(movement_cost, footing, movement, amphibious=True).dangerous:
        return UNHARMED
    if on_foot:
        modifier = load_modifier(play, unit.quality, unit.encumbrance)
    else:
        modifier = unit.kind.maneuver - unit.maneuver_lost
    test = play.run(dangerous_terrain_test, footing, movement, skill, modifier)
    return UNHARMED if test is None or test.passed else Effect(Severity.AFFECTED, "bogged down")
