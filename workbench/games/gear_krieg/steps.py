"""One step on the map: what it costs a unit, and what may stop it."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity, Step, barred
from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.engineering.obstacles import OBSTACLE_TYPES, obstacles
from workbench.games.gear_krieg.engineering.wire import WIRE_FIGURES, wire_clearing, wire_crossing
from workbench.games.gear_krieg.engineering.works import POSITION_TYPES
from workbench.games.gear_krieg.harm import unit_damage
from workbench.games.gear_krieg.kit import gear_of
from workbench.games.gear_krieg.movement import Mover, movement_points, movement_type
from workbench.games.gear_krieg.scales import GroundScale, Scale, map_scale
from workbench.games.gear_krieg.scenario.craters import CraterFate, Wader, shell_crater
from workbench.games.gear_krieg.skirmish.ground import build_of, building_capacity, walls
from workbench.games.gear_krieg.targets import Target, hindrance
from workbench.games.gear_krieg.terrain import (
    TERRAIN_COSTS,
    Movement,
    Terrain,
    dangerous_terrain_test,
    movement_cost,
)
from workbench.games.gear_krieg.traits import (
    DamageTaken,
    SizeCapacity,
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
)
from workbench.games.gear_krieg.vehicles import has_perk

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


class Underfoot(NamedTuple):
    """A marker over the ground that a unit enters."""

    kind: Annotated[
        str, Input("Marker", help="bridge, barbed wire, tank traps, ditch, crater, revetment or wreck")
    ]
    size_capacity: SizeCapacity = 12
    damage: DamageTaken = 0


Markers = Annotated[tuple[Underfoot, ...], Input("Markers there")]


def _is_bridged(kind: Row, markers: tuple[Underfoot, ...]) -> bool:
    bridges = (marker for marker in markers if marker.kind == "bridge")
    return any(is_squad(kind) or bridge.size_capacity >= kind.size for bridge in bridges)


def _footing(play: Play, kind: Row, ground: Row, markers: tuple[Underfoot, ...]) -> Row:
    """A bridge that bears the unit is Clear ground."""
    return play.table(TERRAIN_COSTS).row("clear") if _is_bridged(kind, markers) else ground


def _barrier_cost(play: Play, kind: Row, movement: Movement, marker: Underfoot) -> int | None:
    """What an MU costs at the least under this marker, or none if it is impassable."""
    if marker.kind in ("tank traps", "ditch"):
        obstacle, off_road = play.table(OBSTACLE_TYPES).row(marker.kind), has_perk(kind, "Improved Off-Road")
        return play.run(obstacles, obstacle, movement, 1, off_road, marker.damage).cost
    if marker.kind == "wreck" and play.setting(WRECK_GROUND) == "rough":
        return play.run(movement_cost, play.table(TERRAIN_COSTS).row("rough"), movement).points
    return 0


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
    """An MU costs a unit its terrain's Movement Points, or Clear's on a bridge that bears it. Wire costs a
    squad {wire_figures[extra_mp][value]} more, and a vehicle parks in a revetment for
    {position_types[revetment][mp_to_enter]}. Tank traps and ditches bar Ground vehicles, and only Amphibious
    units and divers enter water.

    A step {slope_steps: up a level | between levels} is a slope, and a wreck {wreck_ground: costs at least as
    much as Rough | has no effect}.
    """
    if is_gun(unit.kind):
        return barred("A towed gun cannot be moved within a scenario.")
    gear, movement = (
        gear_of(play, unit.kind, unit.kit),
        movement_type(play, unit.kind, unit.walking, unit.kit),
    )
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
    if _is_bridged(unit.kind, markers):
        markers = tuple(marker for marker in markers if marker.kind != "ditch")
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
    if indoors and not play.run(building_capacity, build_of(play, footing)).admits_vehicles:
        return barred("A vehicle cannot enter a standing building.")
    on_foot = Movement.INFANTRY if is_squad(unit.kind) else movement
    if not all(play.run(walls, build_of(play, line), on_foot).passable for line in met):
        return barred("A vehicle cannot cross a standing wall.")
    return replace(step, halts=step.halts or bool(met))


def _in_crater(play: Play, unit: Target, modifier: int) -> Effect:
    wader: Wader = "infantry" if is_squad(unit.kind) else "walker" if unit.walking else "tank"
    fate = play.run(shell_crater, wader, unit.quality, modifier)
    if fate == CraterFate.LOSES_A_TURN:
        return Effect(Severity.AFFECTED, "swims out of a crater").adding(actions_lost=1)
    return UNHARMED if fate == CraterFate.CLIMBS_OUT else Effect(Severity.LOST, "sunk in a crater")


@rule(
    source="Terrain Costs; Barbed Wire; Hard Landing",
    topic="core",
    example={"unit": {"kind": "Shiki 38", "walking": True}, "ground": "woods"},
    notes=[
        "What a failed Dangerous Terrain test does is in the Rulebook. We end the move, as for a landing.",
        "Wire and craters are tested in each MU of them, and so is a hop, where the book tests once a move.",
    ],
)
def step_hazard(play: Play, unit: Target, ground: Terrain, markers: Markers = ()) -> Effect:
    """A unit that enters Dangerous Terrain tests against {landing_threshold} plus its cost, and a squad in
    wire against {wire_figures[threshold][value]} plus the terrain's. A failure ends the move. A crater costs
    a squad a turn, and may sink a vehicle.
    """
    skill, on_foot, bridged = unit.quality.skill, is_squad(unit.kind), _is_bridged(unit.kind, markers)
    movement = movement_type(play, unit.kind, unit.walking, unit.kit)
    footing = _footing(play, unit.kind, ground, markers)

    def modifier() -> int:
        return hindrance(play, unit) + (
            unit.kind.maneuver - unit.maneuver_lost if is_vehicle(unit.kind) else 0
        )

    for marker in markers:
        if marker.kind == "crater" and not bridged:
            return _in_crater(play, unit, modifier())
        if marker.kind == "tank traps" or (marker.kind == "ditch" and not bridged):
            obstacle = play.table(OBSTACLE_TYPES).row(marker.kind)
            if play.run(
                obstacles, obstacle, movement, improved_off_road=True, damage=marker.damage
            ).dangerous:
                footing = play.table(TERRAIN_COSTS).row(obstacle.crossed_as)
        elif marker.kind == "barbed wire" and on_foot and not ground.amphibious_only:
            wire = play.run(wire_crossing, skill, ground, marker.damage, modifier())
            if wire.wounds:
                return play.run(unit_damage, unit._replace(markers=()), wire.wounds)
            if not wire.moves:
                return Effect(Severity.AFFECTED, "held up by wire")
    if "Rocket Pack" in gear_of(play, unit.kind, unit.kit):
        movement = Movement.WALK
    if is_gun(unit.kind) or not play.run(movement_cost, footing, movement, amphibious=True).dangerous:
        return UNHARMED
    test = play.run(dangerous_terrain_test, footing, movement, skill, modifier())
    return UNHARMED if test is None or test.passed else Effect(Severity.AFFECTED, "bogged down")
