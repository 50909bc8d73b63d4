"""A model's move over the table: its allowance, each centimetre, and driving into an enemy."""

from fractions import Fraction
from typing import Annotated

from workbench.board import UNHARMED, Clash, Effect, Severity, Step, barred
from workbench.engine import BASE_GAME, Input, Length, Play, Row, centimetres, rule
from workbench.engine.wording import counted, describe
from workbench.games.epic_ogre import ramming
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.hulks import overrun_hulk
from workbench.games.epic_ogre.overruns import can_overrun, overrun_attack
from workbench.games.epic_ogre.roads import Way, road_passage
from workbench.games.epic_ogre.terrain import (
    Ground,
    Lines,
    Terrain,
    footing,
    has_line,
    move_allowance,
    movement_cost,
)
from workbench.games.epic_ogre.traits import CLEARED, HULK, InState, Obstacle, State, suffered
from workbench.games.epic_ogre.units import GivenOrders, Orders, Target, Type, UnitType, is_infantry
from workbench.games.epic_ogre.water import GEV_SHORELINE, can_reach

_ONE_CM = centimetres(1)


@rule(source="Orders", provenance=BASE_GAME, topic="terrain", example={"unit": "Rhino"})
def move_this_turn(
    play: Play, unit: UnitType, unit_orders: GivenOrders = Orders.ADVANCE, unit_state: InState = State.ACTIVE
) -> Length:
    """How far a unit may move on its orders, off the road. A disabled vehicle or a hulk stays put."""
    return play.run(move_allowance, unit, unit_orders) if unit_state is State.ACTIVE else centimetres(0)


@rule(
    source="Blocking and Damaging Roads; Water",
    topic="terrain",
    example={"unit": "Land Raider", "ground": "woods"},
    notes=["No route chooses to drive off a bridge."],
)
def take_step(
    play: Play,
    unit: UnitType,
    ground: Ground,
    ground_left: Annotated[Ground, Input("Terrain left")] = Terrain.OPEN,
    along: Annotated[Lines, Input("Lines followed")] = (),
    markers: Annotated[tuple[Obstacle, ...], Input("Hulks there", 0, 30)] = (),
    unit_orders: GivenOrders = Orders.ADVANCE,
) -> Step:
    """An open road ignores the terrain, and a blocked one forces a detour. A GEV treats water as a road, but
    halts {gev_shoreline: at either shore | where it enters}.
    """
    if unit.type == Type.FLYER:
        return Step(play.run(movement_cost, unit, ground))
    if has_line(along, "road", "highway", "bridge"):
        hulks = tuple(marker.size for marker in markers if marker.kind == HULK)
        on_bridge = has_line(along, "bridge") or ground == Terrain.WATER
        highway = has_line(along, "highway")
        passage = play.run(
            road_passage, unit, hulks, highway=highway, roadside=ground, on_bridge=on_bridge, distance=_ONE_CM
        )
        if passage.cost is None or passage.way is Way.OFF_THE_BRIDGE:
            return barred("The road is blocked, and there is no way around.")
        bonus = _road_bonus(play, unit, unit_orders) if passage.road_bonus else 0
        return Step(passage.cost / _ONE_CM, bonus=bonus)
    cost = play.run(movement_cost, unit, ground)
    if cost is None:
        return barred(f"{unit} cannot enter {describe(ground)}.")
    if unit.type != Type.GEV or Terrain.WATER not in (ground, ground_left):
        return Step(cost)
    halts = ground != ground_left and (ground == Terrain.WATER or play.setting(GEV_SHORELINE) == "both_ways")
    return Step(cost, first_only=halts, bonus=_road_bonus(play, unit, unit_orders))


def _road_bonus(play: Play, unit: Row, orders: Orders) -> Fraction:
    return (play.run(move_allowance, unit, orders, True) - play.run(move_allowance, unit, orders)) / _ONE_CM


@rule(
    source="Overrun Attacks; Ramming; Destroyed Units",
    topic="ramming",
    example={"unit": "Land Raider", "target": "Predator", "unit_orders": "charge"},
    notes=["We have no Ogre's record sheet, so the treads that it loses do not slow it."],
)
def charge_home(
    play: Play,
    unit: UnitType,
    target: Target,
    unit_orders: GivenOrders = Orders.ADVANCE,
    target_state: InState = State.ACTIVE,
    target_ground: Ground = Terrain.OPEN,
    target_lines: Lines = (),
    unit_ground: Annotated[Ground, Input("Its own terrain")] = Terrain.OPEN,
    unit_lines: Lines = (),
    unit_has_rammed: ramming.HasRammed = False,
) -> Clash:
    """A vehicle moves into contact: it overruns infantry or a hulk, and rams anything else. An Ogre moves
    on, and {ogre_ram_movement: may ram again | rams no more in that turn}.
    """
    ground, own_ground = footing(target_ground, target_lines), footing(unit_ground, unit_lines)
    play.require(can_reach(play, target, ground, "direct", unit, own_ground))
    if target_state is State.HULK:
        play.require(can_overrun(unit), f"only ground vehicles overrun, and {unit} is not one.")
        play.require(
            unit_orders == Orders.CHARGE or unit.type == Type.OGRE, "an overrun needs Charge orders."
        )
        return Clash(UNHARMED, CLEARED if play.run(overrun_hulk, unit.caf) else UNHARMED)
    if is_infantry(target) and unit.type != Type.FLYER:
        overrun = play.run(overrun_attack, unit, target, unit_orders, ground)
        return Clash(suffered(play, overrun.vehicle, unit), suffered(play, overrun.infantry, target), True)
    ram = play.run(ramming.ram_attack, unit, target, unit_orders, has_rammed=unit_has_rammed)
    ours = _rammed(play, unit, ram.rammer, ram.treads_lost, own_ground)
    if unit.type == Type.OGRE and play.setting(ramming.OGRE_RAM_MOVEMENT) == "one_ram_a_turn":
        ours = ours.setting(has_rammed=True)
    theirs = _rammed(play, target, ram.target, ram.treads_lost, ground, ram.crushed)
    return Clash(ours, theirs, goes_on=unit.type == Type.OGRE, toll=ram.move_lost / _ONE_CM)


def _rammed(
    play: Play, unit: Row, state: ramming.State, treads: int, ground: Terrain, crushed: bool = False
) -> Effect:
    if state is not ramming.State.UNDAMAGED:
        return suffered(play, Fate(state.value), unit, crushed, on_water=ground == Terrain.WATER)
    if unit.type == Type.OGRE and treads:
        return Effect(Severity.HARMED, f"loses {counted(treads, 'tread')}")
    return UNHARMED
