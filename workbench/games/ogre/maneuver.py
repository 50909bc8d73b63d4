"""A counter's move over the map: its allowance, each step, and bad going."""

from enum import StrEnum
from typing import Annotated, Literal

from workbench.board import UNHARMED, Effect, Severity, Step, barred
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, rule, setting
from workbench.games.ogre import traits
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.mines import mine_escort
from workbench.games.ogre.movement import Going, Guide, enter_hex, terrain_navigation
from workbench.games.ogre.record_sheets import (
    DISABLED,
    treads_left,
)
from workbench.games.ogre.terrain import CLEAR, HEXSIDE_EFFECTS, Lines, Terrain, track_among
from workbench.games.ogre.treads import ogre_move
from workbench.games.ogre.units import (
    TerrainClass,
    UnitOrOgre,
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


@rule(
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    topic="terrain",
    example={"unit": "GEV"},
    notes=["The loss of the bonus at a mine is from 14.02.3 of the supplement."],
)
def track_bonus(
    play: Play,
    unit: UnitOrOgre,
    track: Annotated[Literal["road", "rail"], Input("The whole phase along a")] = "road",
    mined: Annotated[bool, Input("Guided past a mine on it")] = False,
) -> int:
    """A whole phase on a road adds {road_bonus: hex | hexes} to a move. Rail does so only for GEVs and
    infantry. A unit that a Sapper guides past a mine gets none.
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
    """Along a road a unit covers its move and {road_bonus: hex | hexes} more. Being guided past a mine costs
    it that bonus.
    """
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
        entry = play.run(enter_hex, unit, ground, hexside, bool(track), starts_beside=True, shore=shore)
        if entry.cost is None:
            return barred(f"{entry.barred_by[0].upper()}{entry.barred_by[1:]}.")
        if hexside:
            first_only |= play.run(enter_hex, unit, ground, hexside, bool(track), shore=shore).cost is None
    bonus = play.run(track_bonus, unit, track) if track else 0
    return Step(entry.cost, halts=entry.ends_move, first_only=first_only, bonus=bonus, minimum=True)


@rule(source="14.04.1", topic="terrain", example={"unit": "GEV", "ground": "forest"})
def bad_going(
    play: Play, unit: UnitOrOgre, ground: Terrain, along: Along = (), guide: Guide = None
) -> Effect:
    """Bad going disables the unit that enters it, or leaves it stuck, on {hazard_up_to} or less. A GEV that
    it halts has no second move.
    """
    if play.run(enter_hex, unit, ground, by_road=bool(track_among(along))).hazard is None:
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
