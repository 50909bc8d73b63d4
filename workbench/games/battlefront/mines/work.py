"""Sections from turn to turn: what a passage leaves of them, and a unit's turn of laying or breaching."""

from dataclasses import replace
from typing import Annotated, Literal

from workbench.board import Clearance, Effect, Piece, Remains, Severity
from workbench.engine import Input, Play, named_row, rule
from workbench.games.battlefront.engineering import Status, Step, demolition
from workbench.games.battlefront.going import Ground
from workbench.games.battlefront.mines.belts import FLAIL_DAMAGED, Mover, Site, after_passage
from workbench.games.battlefront.mines.breaching import MINE_CLEARING_METHODS, SECTIONS, Clearing
from workbench.games.battlefront.mines.clearing import Flailing, flail_tank, is_open, mark_mine_lane
from workbench.games.battlefront.mines.fields import LAYING, Density, Lane, Minefield, Mines, lay_minefield
from workbench.games.battlefront.mines.passage import dummy_minefield
from workbench.games.battlefront.mines.sections import Section, section_to_lay
from workbench.games.battlefront.night import night_discipline
from workbench.games.battlefront.obstacles.breaching import Method, methods_for, opening_steps
from workbench.games.battlefront.obstacles.crossings import Obstacle
from workbench.games.battlefront.shelter import flat_ground
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.units import Discipline, UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

Turn = Annotated[int, Input("Turns at work here", 1, 9999, usual=(1, 9))]
_TRACKS = (UnitKind.TRACKED, UnitKind.HALF_TRACKED)
_ACTIONS = {Method.CHARGE: Action.ENGINEERING, Method.HAND: Action.OTHER}


def _opened(lane: Lane) -> Remains:
    return Remains(found=True, options=(("lane", lane.value),))


@rule(source=f"{LAYING}; 18. Barbed Wire", example={"unit": {"kind": "tank"}, "site": {}})
def sections_after_entry(
    play: Play,
    unit: Mover,
    site: Site,
    harmed: Annotated[bool, Input("It was halted")] = False,
    visibility: Light = Visibility.DAY,
) -> tuple[Remains, ...]:
    """Mines that go off are known, and a dummy may be exposed and removed. A flail leaves a lane, and tracks
    leave a gap in wire.
    """

    def left_of(section: Section) -> Remains:
        if section.obstacle:
            gap = methods_for(play, section.obstacle).get(Method.DRIVING_THROUGH)
            return Remains(kind=str(gap.leaves) if gap and unit.kind.kind in _TRACKS and not harmed else "")
        if unit.is_flailing and not harmed and not is_open(section.field):
            return _opened(Lane.CLEARED)
        if section.field.mines is not Mines.DUMMY:
            return Remains(found=harmed)
        grade = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)
        return Remains(gone=play.run(dummy_minefield, unit.kind.kind, grade, unit.kind.engineers))

    return tuple(map(left_of, site.mines))


@rule(source=LAYING, example={"unit": {"kind": "engineers"}, "turn": 9})
def turn_laying_section(
    play: Play,
    unit: Mover,
    turn: Turn,
    mines_carried: Annotated[Literal["anti_tank", "anti_personnel"], Input("Mines carried")] = "anti_tank",
) -> Piece | None:
    """An engineer stand has laid a scattered surface section when it has spent {mine_laying_actions: action |
    actions}, at one a turn.
    """
    play.require(unit.kind.engineers, "only engineers lay mines.")
    if turn < play.run(lay_minefield, 1):
        return None
    return play.run(section_to_lay, mines_carried, Density.SCATTERED, surface_laid=True)


def _lane(lane: Lane) -> Clearance:
    return Clearance(True, (_opened(lane),))


def _taking(action: Action, work: Clearance) -> Clearance:
    """The work is all that the unit does this turn."""
    return replace(work, effect=work.effect.setting(actions=0, action=action))


def _on_mines(play: Play, unit: Mover, field: Minefield, grade: Discipline, turn: int) -> Clearance:
    if is_open(field):
        return Clearance(done=True)
    if unit.is_flailing:
        if play.run(flail_tank, field, grade) is Flailing.LANE_CLEARED:
            return _lane(Lane.CLEARED)
        return Clearance(False, (Remains(found=True),), FLAIL_DAMAGED)
    play.require(unit.kind.kind is UnitKind.TROOPS, "only troops or a flail can make a lane through mines.")
    if unit.kind.engineers:
        charge = play.row(MINE_CLEARING_METHODS, Clearing.LINE_CHARGE)
        is_blown = turn % (charge.actions + 1) == 0 and play.run(demolition)
        return _taking(Action.ENGINEERING, _lane(charge.leaves) if is_blown else Clearance())
    if field.lane is Lane.MARKED:
        return Clearance(done=True)
    marked, result = play.run(mark_mine_lane, field, grade)
    if marked:
        return _lane(Lane.MARKED)
    return Clearance(False, (Remains(found=True),), after_passage(play, unit, result).effect)


def _method_for(play: Play, unit: Mover, obstacle: Obstacle) -> Method:
    able = {
        Method.CHARGE: unit.kind.engineers,
        Method.HAND: unit.kind.kind is UnitKind.TROOPS,
        Method.DRIVING_THROUGH: unit.kind.kind in _TRACKS,
    }
    for method in able:
        if able[method] and method in methods_for(play, obstacle):
            return method
    raise play.illegal(f"this unit has no way to open {obstacle.replace('_', ' ')}.")


def _on_obstacle(steps: list[Step], leaves: Obstacle, turn: int) -> Clearance:
    if turn % len(steps):
        return Clearance()
    attempt, setback = steps[-1]
    if attempt is None or attempt() in (True, Status.DONE):
        return Clearance(True, (Remains(kind=str(leaves)),))
    if setback is None:
        return Clearance(effect=Effect(Severity.AFFECTED, "bogged down").setting(bogged=True))
    return Clearance()


@rule(
    source=SECTIONS,
    example={"unit": {"kind": "engineers"}, "site": {}, "turn": 2},
    notes=[
        "Engineers use charges. Other troops mark a lane or work by hand, and tracks flail or drive through."
    ],
)
def turn_breaching(
    play: Play,
    unit: Mover,
    site: Site,
    turn: Turn = 1,
    unit_ground: Ground = named_row("open"),
    visibility: Light = Visibility.DAY,
) -> Clearance:
    """A unit does a turn's work on a section. A charge is rolled for when its actions are spent. Engineers at
    work take no other action, and count as moving for spotting.
    """
    if not site.mines:
        return Clearance(done=True)
    section = site.mines[0]
    grade = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)
    if not section.obstacle:
        return _on_mines(play, unit, section.field, grade, turn)
    if not (methods := methods_for(play, section.obstacle)):
        return Clearance(done=True)
    method = _method_for(play, unit, section.obstacle)
    steps = opening_steps(
        play, methods[method], grade, 0, visibility, flat=play.run(flat_ground, unit_ground)
    )
    work = _on_obstacle(steps, methods[method].leaves, turn)
    return _taking(_ACTIONS[method], work) if method in _ACTIONS else work
