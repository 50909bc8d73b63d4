"""A counter's move over the map: its allowance, each step, bad going, and driving into an enemy."""

from enum import StrEnum
from typing import Annotated, Literal

from workbench.board import UNHARMED, Clash, Effect, Severity, Step, barred
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, rule, setting
from workbench.games.ogre import traits
from workbench.games.ogre.combat import State
from workbench.games.ogre.engineering import Armament, finish_ogre
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.mines import mine_escort
from workbench.games.ogre.movement import Going, Guide, enter_hex, terrain_navigation
from workbench.games.ogre.ramming import entrenched_vs_ogre, ram, ram_by_armor
from workbench.games.ogre.record_sheets import (
    AP_GUN,
    DESTROYED,
    DISABLED,
    Armed,
    Arsenal,
    suffered,
    treads_left,
    weapons_left,
)
from workbench.games.ogre.terrain import CLEAR, HEXSIDE_EFFECTS, Lines, Terrain, footing, track_among
from workbench.games.ogre.treads import ogre_move
from workbench.games.ogre.units import (
    CounterSquads,
    TerrainClass,
    UnitOrOgre,
    is_infantry,
    is_ogre,
    is_sapper,
    terrain_class,
)


class TurnPhase(StrEnum):
    RECOVERY = "recovery"
    MOVEMENT = "movement"
    FIRE = "fire"
    SECOND_MOVEMENT = "second movement"


InPhase = Annotated[TurnPhase | None, Input("Phase")]
Along = Annotated[Lines, Input("Lines followed", help="Such as road or rail")]

ROAD_BONUS = setting(
    "road_bonus",
    1,
    "The extra hexes for a whole movement phase on a road.",
    source="Terrain Effects Table",
    provenance=STAND_IN,
    high=6,
)
RAMS_PER_TURN = setting(
    "rams_per_turn",
    2,
    "The rams allowed in a turn. One on an Ogre takes them all.",
    source="Ramming",
    provenance=BASE_GAME,
    high=9,
)


@rule(source="Terrain Effects Table; 14.02.3", provenance=BASE_GAME, topic="terrain", example={"unit": "GEV"})
def track_bonus(
    play: Play,
    unit: UnitOrOgre,
    track: Annotated[Literal["road", "rail"], Input("The whole phase along a")] = "road",
    mined: Annotated[bool, Input("Guided past a mine on it")] = False,
) -> int:
    """The extra hexes for a whole phase on a road. Rail gives them only to GEVs and infantry.

    A unit that a Sapper guides past a mine loses them.
    """
    if mined or (track == "rail" and terrain_class(unit) not in (TerrainClass.GEV, TerrainClass.INFANTRY)):
        return 0
    return play.setting(ROAD_BONUS)


@rule(source="Movement", provenance=BASE_GAME, topic="terrain", example={"unit": "GEV"})
def movement_points(
    play: Play,
    unit: UnitOrOgre,
    phase: InPhase = None,
    unit_treads_lost: traits.TreadsLost = 0,
    unit_disabled: Disabled = False,
    unit_stuck: traits.Stuck = False,
    unit_halted: traits.Halted = False,
    unit_unfinished: traits.Unfinished = False,
) -> int:
    """The movement points that a unit has in a phase. A disabled, stuck or unfinished one has none.

    Only a GEV moves again after firing, and not if terrain halted its first move.
    """
    if unit_disabled or unit_stuck or unit_unfinished:
        return 0
    if phase is TurnPhase.SECOND_MOVEMENT:
        return 0 if is_ogre(unit) or unit_halted else int(unit.second_move)
    return play.run(ogre_move, unit, treads_left(unit, unit_treads_lost)) if is_ogre(unit) else int(unit.move)


@rule(source="14.02.3", topic="mines", example={"unit": "Heavy Tank", "escort": "Combat Engineers"})
def road_move(
    play: Play,
    unit: UnitOrOgre,
    escort: Annotated[UnitOrOgre | None, Input("Sapper by a mine on the road")] = None,
    treads_lost: traits.TreadsLost = 0,
) -> int:
    """The hexes that a unit covers in a phase along a road. Being guided past a mine costs it the bonus."""
    if escort:
        play.require(play.run(mine_escort, escort))
    points = play.run(movement_points, unit, None, treads_lost)
    return points and points + play.run(track_bonus, unit, "road", escort is not None)


@rule(
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    topic="terrain",
    example={"unit": "GEV", "ground": "forest"},
    notes=["The map has no beaches, so a GEV halts at every shore."],
)
def take_step(
    play: Play,
    unit: UnitOrOgre,
    ground: Terrain,
    ground_left: Annotated[Terrain, Input("Terrain left")] = CLEAR,
    along: Along = (),
    across: Annotated[Lines, Input("Lines crossed", help="Such as ridge or stream")] = (),
) -> Step:
    """A step from one hex into the next. Along a road or a rail line, terrain and hexsides are ignored."""
    track, shore = track_among(along), ground.submerges != ground_left.submerges
    hexsides: list[Row | None] = [
        hexside for hexside in play.table(HEXSIDE_EFFECTS) if hexside.name in across
    ]
    first_only = False
    for hexside in hexsides or [None]:
        entry = play.run(enter_hex, unit, ground, hexside, bool(track), True, shore)
        if entry.cost is None:
            return barred(f"{entry.barred_by[0].upper()}{entry.barred_by[1:]}.")
        if hexside:
            first_only |= play.run(enter_hex, unit, ground, hexside, bool(track), False, shore).cost is None
    bonus = play.run(track_bonus, unit, track) if track else 0
    return Step(entry.cost, halts=entry.ends_move, first_only=first_only, bonus=bonus, minimum=True)


@rule(source="14.04.1", topic="terrain", example={"unit": "GEV", "ground": "forest"})
def bad_going(
    play: Play, unit: UnitOrOgre, ground: Terrain, along: Along = (), guide: Guide = None
) -> Effect:
    """What the hex just entered does to a unit: it may be disabled or stuck, or lose its second move."""
    if play.run(enter_hex, unit, ground, None, bool(track_among(along))).hazard is None:
        return UNHARMED
    going = play.run(terrain_navigation, unit, ground, guide)
    if going is Going.STUCK:
        return Effect(Severity.HARMED, "stuck").setting(stuck=True)
    if going is Going.DISABLED:
        return DISABLED.setting(recovery=traits.Recovery.BY_DIE)
    return UNHARMED.setting(halted=True) if unit.cells.get("second_move") else UNHARMED


@rule(source="14.02", topic="engineering", example={"unit": "Combat Engineers"})
def end_move(play: Play, unit: UnitOrOgre) -> Effect:
    """A Sapper that has moved can try no task this turn."""
    return UNHARMED.setting(moved=True) if is_sapper(unit) else UNHARMED


@rule(
    source="Ramming; 14.02.5 and 14.02.8",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": {"kind": "Mark III"}, "target": {"kind": "Heavy Tank"}},
    notes=["This is for games that use ramming, not overruns."],
)
def enter_enemy_hex(
    play: Play,
    unit: Armed,
    target: Annotated[Armed, Input("Enemy")],
    unit_rams: traits.Rams = 0,
    unit_squads: CounterSquads = 1,
    target_squads: Annotated[CounterSquads, Input("Enemy's squads")] = 1,
    target_entrenched: Entrenched = 0,
    target_disabled: Disabled = False,
    target_stuck: traits.Stuck = False,
    target_treads_lost: traits.TreadsLost = 0,
    target_ground: Terrain = CLEAR,
    target_lines: Lines = (),
) -> Clash:
    """A unit moves into an enemy's hex.

    An Ogre cuts down infantry with its AP guns, and rams anything else. Armor may ram too. A Sapper may plant
    a charge on a crippled Ogre.
    """
    mover, victim, ground = unit.kind, target.kind, footing(play, target_ground, target_lines)
    if is_ogre(victim) and is_sapper(mover) and (not is_ogre(mover) or _is_crippled(play, target)):
        mobile = bool(treads_left(victim, target_treads_lost)) and not target_stuck
        return _plant_charge(play, unit, unit_squads, target, mobile)
    if is_ogre(mover) and is_infantry(victim):
        guns = sum(count for weapon, count in weapons_left(play, unit).items() if weapon.name == AP_GUN)
        lost = play.run(entrenched_vs_ogre, target_squads, target_entrenched, 0, guns, ground)
        return Clash(UNHARMED, DESTROYED if lost == target_squads else suffered(State.UNHARMED, lost), True)
    most = play.setting(RAMS_PER_TURN)
    rams = max(most, 1) if is_ogre(victim) else 1
    play.require(unit_rams + rams <= most, "It has no ram left this turn.")
    if not is_ogre(mover):
        crash = play.run(ram_by_armor, mover, victim, ground, target_squads, target_disabled)
        harm = suffered(crash.state, crash.squads_lost, crash.treads_lost)
        return Clash(suffered(crash.rammer).adding(rams=rams), harm, False)
    rammed = play.run(ram, victim, mover, target_disabled or target_stuck)
    paid = suffered(State.UNHARMED, treads_lost=rammed.treads_paid).adding(rams=rams)
    return Clash(paid, suffered(rammed.state, treads_lost=rammed.treads_lost), not is_ogre(victim))


def _armament(play: Play, ogre: Arsenal) -> Armament:
    weapons: list[Row] = [weapon for weapon in weapons_left(play, ogre) if weapon.attack]
    if not weapons:
        return Armament.DISARMED
    return Armament.AP_ONLY if all(weapon.antipersonnel for weapon in weapons) else Armament.HEAVIER


def _is_crippled(play: Play, ogre: Arsenal) -> bool:
    return _armament(play, ogre) is not Armament.HEAVIER


def _plant_charge(play: Play, sapper: Arsenal, squads: int, ogre: Arsenal, mobile: bool) -> Clash:
    play.require(is_infantry(sapper.kind) or is_ogre(sapper.kind), "A drone cannot plant a charge unguided.")
    crew = (squads, 0) if is_infantry(sapper.kind) else (0, 1)
    done = play.run(finish_ogre, *crew, 0, _armament(play, ogre), mobile, sapper.arms_lost, True)
    return Clash(UNHARMED.setting(busy=True), DESTROYED if done else UNHARMED, False)
