"""A unit on the table and a belt of mines, wire and obstacles: crossing it, or following a breach."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import Crossing, Effect, Severity
from workbench.engine import Input, Play, Row, rule
from workbench.engine.wording import describe
from workbench.games.battlefront.combat import FireResult
from workbench.games.battlefront.engineering import Factor, Fire, Status, end_of_work
from workbench.games.battlefront.mines.breaching import (
    MINE_CLEARING_METHODS,
    SECTIONS,
    Clearing,
    Party,
    breach_and_cross,
    breach_minefields,
    sections_at_once,
    ways_through_mines,
)
from workbench.games.battlefront.mines.clearing import Flailing, flail_tank, is_open
from workbench.games.battlefront.mines.fields import RULES, Lane, Minefield
from workbench.games.battlefront.mines.passage import Passage, cross_minefields
from workbench.games.battlefront.mines.sections import Section
from workbench.games.battlefront.night import may_rush, night_discipline
from workbench.games.battlefront.obstacles import crossings
from workbench.games.battlefront.obstacles.breaching import (
    Method,
    breach_obstacle,
    methods_for,
    opening_steps,
)
from workbench.games.battlefront.obstacles.crossings import Obstacle, cross_obstacle
from workbench.games.battlefront.obstacles.methods import exposure_of, timing
from workbench.games.battlefront.results import fire_effect, state_after
from workbench.games.battlefront.traits import Fitted, UnitType
from workbench.games.battlefront.units import Discipline, Grade, State
from workbench.games.battlefront.vehicles import Equipment
from workbench.games.battlefront.visibility import Light, Visibility

_PARTY = "More: the breaching party"
RUSH = "rush across"


class Plan(NamedTuple):
    """What is done to the mines on a route, and to its other obstacles."""

    mines: Clearing | None
    obstacles: Method | None


PLANS = {
    RUSH: Plan(None, None),
    "follow a marked lane": Plan(Clearing.MARKING, Method.HAND),
    "follow the engineers' lane": Plan(Clearing.MARKING_BY_ENGINEERS, Method.HAND),
    "follow a line charge": Plan(Clearing.LINE_CHARGE, Method.CHARGE),
    "follow a flail": Plan(Clearing.FLAIL, Method.DRIVING_THROUGH),
    "follow a Conger": Plan(Clearing.CONGER, Method.CONGER),
    "shell, then cross": Plan(Clearing.SHELLING, Method.SHELLING),
    "open a gap by hand": Plan(None, Method.HAND),
    "blow a gap": Plan(None, Method.CHARGE),
    "follow a tank": Plan(None, Method.DRIVING_THROUGH),
    "follow a dozer": Plan(None, Method.DOZER),
    "cross a fascine": Plan(None, Method.FASCINE),
    "cross a laid bridge": Plan(None, Method.BRIDGELAYER),
    "cross an ARK": Plan(None, Method.ARK),
}


class Mover(NamedTuple):
    kind: UnitType
    discipline: Grade = Discipline.EXPERIENCED
    night_trained: Annotated[bool, Input("Trained for night")] = False
    state: State = State.GOOD_ORDER
    equipment: Fitted = "none"
    prone_to_burn: Annotated[int, Input("Prone to burn", 0, 2)] = 0

    @property
    def is_flailing(self) -> bool:
        return self.equipment == Equipment.FLAIL_WORKING.value

    def __str__(self) -> str:
        return f"{self.discipline} {str(self.kind).replace('_', ' ')}"


class Site(NamedTuple):
    mines: Annotated[tuple[Section, ...], Input("Sections", 0, 10, usual=(1, 1))] = (Section(),)

    def __str__(self) -> str:
        return " and ".join(map(str, self.mines))


Route = Annotated[tuple[Site, ...], Input("Sections met, in order", 0, 200, usual=(1, 3))]
Order = Annotated[str, Input("Way", help="Such as: follow a flail")]
PartyGrade = Annotated[Grade, Input(group=_PARTY)]
PartyFire = Annotated[Fire, Input(group=_PARTY)]
PartyFactor = Annotated[Factor, Input(group=_PARTY)]

THROUGH = Crossing(Effect(Severity.UNHARMED, "traverses"))
FLAIL_DAMAGED = Effect(Severity.HARMED, "flail damaged").setting(
    state=State.DISORDERED, equipment=Equipment.FLAIL_DAMAGED.value
)
_BREACHED = replace(THROUGH, halts=True)
_HELD_UP = Crossing(Effect(Severity.AFFECTED, "held up"), stopped=True)
_A_UNIT_LOST = Crossing(Effect(Severity.LOST, "a unit lost"), stopped=True)
_BELT = {"unit": {"kind": "tank"}, "sites": [{"mines": [{"kind": "wire"}]}, {}]}


def _sorted(sites: Route) -> tuple[tuple[Minefield, ...], list[Obstacle]]:
    sections = [section for site in sites for section in site.mines]
    fields = tuple(section.field for section in sections if not section.obstacle)
    return fields, [section.obstacle for section in sections if section.obstacle]


def after_passage(play: Play, unit: Mover, result: Passage) -> Crossing:
    if result is Passage.TRAVERSES:
        return THROUGH
    effect = play.run(
        fire_effect,
        FireResult(result.value),
        unit.kind,
        unit.state,
        "direct_fire",
        unit_equipment=unit.equipment,
        unit_prone_to_burn=unit.prone_to_burn,
    )
    return Crossing(effect, stopped=True)


def _is_through(crossing: Crossing) -> bool:
    return not (crossing.stopped or crossing.barred)


def _over(play: Play, unit: Mover, obstacle: Obstacle, visibility: Visibility) -> Crossing:
    crossed = play.run(cross_obstacle, obstacle, unit.kind.kind, visibility)
    if crossed.crossing is crossings.Crossing.IMPASSABLE:
        return Crossing(Effect(Severity.UNHARMED, "blocked"), barred=True)
    if not crossed.across:
        return Crossing(Effect(Severity.AFFECTED, "bogged down").setting(bogged=True), stopped=True)
    return THROUGH if crossed.crossing is crossings.Crossing.FREE else _BREACHED


def _through_mines(play: Play, unit: Mover, field: Minefield, grade: Discipline) -> Crossing:
    if unit.is_flailing and not is_open(field):
        cleared = play.run(flail_tank, field, grade) is Flailing.LANE_CLEARED
        return THROUGH if cleared else Crossing(FLAIL_DAMAGED, stopped=True)
    result = play.run(cross_minefields, (field,), unit.kind.kind, grade, unit.kind.engineers).result
    by_lane = result is Passage.TRAVERSES and field.lane in (Lane.MARKED, Lane.CLEARED)
    return _BREACHED if by_lane else after_passage(play, unit, result)


@rule(
    source=f"{RULES}; {crossings.SECTIONS}",
    example=_BELT,
    notes=["A vehicle that mines knock out rolls for its wreck, as it does for direct fire."],
)
def cross_belt(play: Play, unit: Mover, sites: Route, visibility: Light = Visibility.DAY) -> Crossing:
    """A unit rolls for passage in each minefield, and crosses each obstacle as it stands, until one stops it.
    A working flail clears its own way. Following a lane or breaching an obstacle ends the unit's move.
    """
    grade = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)

    def enter(so_far: Crossing, section: Section) -> Crossing:
        if not _is_through(so_far):
            return so_far
        if section.obstacle:
            return _over(play, unit, section.obstacle, visibility)
        return _through_mines(play, unit, section.field, grade)

    return play.fold(enter, (section for site in sites for section in site.mines), THROUGH)


@rule(source=SECTIONS, example=_BELT)
def breach_choices(
    play: Play,
    unit: Mover,
    sites: Route,
    discipline: PartyGrade = Discipline.EXPERIENCED,
    fire: PartyFire = None,
    factor: PartyFactor = 2,
    visibility: Light = Visibility.DAY,
) -> tuple[str, ...]:
    """The ways that can get the unit through a belt's mines, best first, and then those for its obstacles."""
    (fields, obstacles), kind = _sorted(sites), unit.kind
    methods = {method for obstacle in obstacles for method in methods_for(play, obstacle)}
    opening = [name for name, plan in PLANS.items() if plan.obstacles in methods]
    if not fields:
        return tuple(
            name for name in opening if PLANS[name].mines in (None, Clearing.CONGER, Clearing.SHELLING)
        )
    party = Party(play.run(night_discipline, visibility, discipline), fire, factor)
    ranked = play.run(
        ways_through_mines,
        fields,
        kind.kind,
        discipline=play.run(night_discipline, visibility, unit.discipline, unit.night_trained),
        engineers=kind.engineers,
        party=party,
    )
    names = {describe(plan.mines): name for name, plan in PLANS.items() if plan.mines}
    if may_rush(play, visibility):
        names["rapid advance"] = RUSH
    on_mines = [names[way.way] for way in ranked if way.way in names]
    return *on_mines, *(name for name in opening if not PLANS[name].mines)


def _work(play: Play, sites: Route, way: str, party: Party) -> list[tuple[Obstacle, Row | None]]:
    """Each obstacle, with the method that opens it if this plan has one."""
    play.require(way in PLANS, f"the ways are to {'; '.join(PLANS)}.")
    (fields, obstacles), method = _sorted(sites), PLANS[way].obstacles
    work = [(obstacle, methods_for(play, obstacle).get(method) if method else None) for obstacle in obstacles]
    if method is not Method.CONGER:
        return work
    blown = [job for job in work if job[1]]
    span = sections_at_once(play, play.row(MINE_CLEARING_METHODS, Clearing.CONGER), party)
    play.require(len(fields) + len(blown) <= span, "a Conger fires once, and its lane is too short.")
    # One blast clears them all, so it is rolled for only once.
    return [job for job in work if not job[1]] + ([] if fields else blown[:1])


@rule(
    source=SECTIONS,
    example={**_BELT, "way": "follow a line charge"},
    notes=[
        "The unit lost may be the working party. It opens any wire or obstacles before it turns to the mines."
    ],
)
def follow_breach(
    play: Play,
    unit: Mover,
    sites: Route,
    way: Order,
    discipline: PartyGrade = Discipline.EXPERIENCED,
    fire: PartyFire = None,
    factor: PartyFactor = 2,
    visibility: Light = Visibility.DAY,
) -> Crossing:
    """A working party opens the belt by one method, however long it takes, and the unit follows."""
    play.require(way != RUSH or may_rush(play, visibility), "at night, a rapid advance must keep to roads.")
    party = Party(play.run(night_discipline, visibility, discipline), fire, factor)
    grade = play.run(night_discipline, visibility, unit.discipline, unit.night_trained)

    def open_and_cross(so_far: Crossing, job: tuple[Obstacle, Row | None]) -> Crossing:
        obstacle, method = job
        if so_far != THROUGH:
            return so_far
        if method:
            steps = opening_steps(play, method, party.discipline, factor, visibility)
            status = end_of_work(play, steps, exposure_of(method, fire, party.discipline))
            if status is not Status.DONE:
                return _A_UNIT_LOST if status is Status.UNIT_LOST else _HELD_UP
        crossed = _over(play, unit, method.leaves if method else obstacle, visibility)
        return THROUGH if _is_through(crossed) else _HELD_UP

    so_far = play.fold(open_and_cross, _work(play, sites, way, party), THROUGH)
    fields, who = _sorted(sites)[0], (unit.kind.kind, grade, unit.kind.engineers)
    if so_far != THROUGH or not fields:
        return so_far
    if clearing := PLANS[way].mines:
        breach, result = play.run(breach_and_cross, fields, clearing, *who, party)
    else:
        breach, result = Status.DONE, play.run(cross_minefields, fields, *who, way == RUSH).result
    if result is None:
        return _A_UNIT_LOST if breach is Status.UNIT_LOST else _HELD_UP
    if result is Passage.TRAVERSES:
        return THROUGH
    survives = play.run(state_after, FireResult(result.value), unit.state, unit.equipment)
    return _HELD_UP if survives else _A_UNIT_LOST


@rule(source=SECTIONS, example={"sites": _BELT["sites"], "way": "follow a line charge"})
def breach_turns(
    play: Play,
    sites: Route,
    way: Order,
    discipline: PartyGrade = Discipline.EXPERIENCED,
    fire: PartyFire = None,
    factor: PartyFactor = 2,
    visibility: Light = Visibility.DAY,
) -> float:
    """How many turns a breach takes on average, when it succeeds."""
    party, fields = Party(play.run(night_discipline, visibility, discipline), fire, factor), _sorted(sites)[0]
    opened = [obstacle for obstacle, row in _work(play, sites, way, party) if row]
    clearing, method = PLANS[way]
    jobs = [
        play.odds(breach_obstacle, obstacle, method, discipline, fire, factor, False, visibility)
        for obstacle in opened
        if method
    ]
    if clearing and fields:
        jobs.append(play.odds(breach_minefields, fields, clearing, party))
    return float(sum(turns[0] for job in jobs if (turns := timing(job))))
