"""Getting a unit through a belt of several sections, by each method."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import partial
from typing import Annotated, NamedTuple

from workbench.engine import Input, Length, Play, Row, Sheet, inches, millimetres, rule, setting, table
from workbench.engine.wording import describe
from workbench.games.battlefront.engineering import (
    CARRIES_ON,
    Factor,
    Fire,
    Job,
    Status,
    Step,
    demolition,
    end_of_work,
    work_through,
)
from workbench.games.battlefront.mines.clearing import (
    Flailing,
    can_be_thinned,
    flail_tank,
    is_open,
    mark_mine_lane,
    shell_minefield,
    thinned,
)
from workbench.games.battlefront.mines.fields import (
    CLEARING,
    Fields,
    Lane,
    Minefield,
    minefield_legality,
)
from workbench.games.battlefront.mines.passage import Engineers, Passage, cross_minefields
from workbench.games.battlefront.obstacles.methods import (
    Check,
    Needs,
    RankBy,
    Ranking,
    Way,
    exposure_of,
    ranked,
    steps_of,
    timing,
    unaided,
)
from workbench.games.battlefront.units import BASE_SIZES, Discipline, Grade, Kind
from workbench.games.battlefront.vehicles import FUNNIES, Equipment, special_vehicle_limits

SECTIONS = f"{CLEARING}; {FUNNIES}"
BELT = [{"mines": "anti_tank", "density": "dense"}, {"mines": "mixed"}]
Follower = Annotated[Kind, Input("Unit to get across")]


class Clearing(StrEnum):
    MARKING = auto()
    MARKING_BY_ENGINEERS = auto()
    LINE_CHARGE = auto()
    FLAIL = auto()
    CONGER = auto()
    SHELLING = auto()


class Party(NamedTuple):
    """Those who do the clearing, and what they face."""

    discipline: Grade = Discipline.EXPERIENCED
    fire: Fire = None
    factor: Factor = 2
    tank_speed: Annotated[Length, Input("Flail tank's cross-country speed", 1, 30, unit="in")] = inches(8)


class BeltCrossing(NamedTuple):
    """The unit follows only if the breach is done."""

    breach: Status
    result: Passage | None

    def __str__(self) -> str:
        if self.result:
            return f"breached; the unit: {describe(self.result)}"
        return "the breach fails" if self.breach is Status.FAILED else "the working party is lost"


WorkingParty = Annotated[Party, Input("Working party", group="More...")]
UNOPPOSED = Party()

MINE_CLEARING_METHODS = table(
    "mine_clearing_methods",
    "Each way to deal with mines: who does it, the actions, the roll, and the lane that it leaves.",
    source=SECTIONS,
    holds={"needs": Needs, "roll": Check, "leaves": Lane},
    notes=("The number of actions for a line charge is missing from the text. One is our repair.",),
)
LINE_CHARGE_DEPTH = setting(
    "line_charge_depth", millimetres(30), "The length of a line charge's lane.", source=CLEARING, low=1
)
CONGER_LANE = setting("conger_lane", inches(3), "The length of a Conger's lane.", source=FUNNIES, low=1)


def sections_at_once(play: Play, method: Row, party: Party) -> int:
    if method.needs is Needs.FLAIL:
        reach = play.run(special_vehicle_limits, Equipment.FLAIL_WORKING, party.tank_speed).speed
    elif method.roll is Check.DEMOLITION:
        reach = play.setting(CONGER_LANE if method.needs is Needs.CONGER else LINE_CHARGE_DEPTH)
    else:
        return 1
    return max(1, int(reach / millimetres(play.cell(BASE_SIZES, "minefield", "depth"))))


def _thinnings(play: Play, field: Minefield) -> Iterator[Minefield]:
    """The field before each hit that it takes to make it scattered."""
    while can_be_thinned(field):
        yield field
        field = thinned(play, field)


def _steps(play: Play, fields: Sequence[Minefield], method: Row, party: Party) -> list[Step]:
    def attempt(stretch: tuple[Minefield, ...]) -> bool | Status:
        if method.roll is Check.SHELLING:
            return play.run(shell_minefield, stretch[0], party.factor) != stretch[0]
        if method.roll is not Check.MINE_PASSAGE:
            return method.roll is None or play.run(demolition)
        if method.needs is Needs.FLAIL:
            return all(
                play.run(flail_tank, each, party.discipline) is Flailing.LANE_CLEARED for each in stretch
            )
        marking = play.run(mark_mine_lane, stretch[0], party.discipline, method.needs is Needs.ENGINEERS)
        return Status.UNIT_LOST if marking.result is Passage.KNOCKED_OUT else marking.marked

    for field in fields:
        play.require(play.run(minefield_legality, field))
    if method.roll is Check.SHELLING:
        left = [stage for field in fields if not is_open(field) for stage in _thinnings(play, field)]
    else:
        left = [field for field in fields if not is_open(field) and field.lane is not method.leaves]
    at_once = sections_at_once(play, method, party)
    stretches = [tuple(left[start : start + at_once]) for start in range(0, len(left), at_once)]
    if method.needs is Needs.CONGER and len(stretches) > 1:
        play.note("A Conger fires once, and its lane is too short for this belt.")
        return steps_of(method, lambda: False)
    return [step for stretch in stretches for step in steps_of(method, partial(attempt, stretch))]


def _afterwards(play: Play, field: Minefield, method: Row) -> Minefield:
    if is_open(field):
        return field
    if method.roll is not Check.SHELLING:
        return field._replace(lane=method.leaves)
    while can_be_thinned(field):
        field = thinned(play, field)
    return field


@rule(
    source=SECTIONS,
    example={"fields": BELT, "method": "line_charge"},
    notes=[
        "The sections lie back to back. One party takes them in order, dummies included.",
        "A flail makes one move a turn. A Conger fails on a belt that is deeper than its lane.",
        "Shelling makes one attack a turn, until every section is scattered.",
        CARRIES_ON,
    ],
)
def breach_minefields(play: Play, fields: Fields, method: Clearing, party: WorkingParty = UNOPPOSED) -> Job:
    """Troops mark a lane by passing through. Engineers blow {line_charge_depth} of lane with
    {mine_clearing_methods[line_charge][actions]: action | actions} and a demolition roll of
    {demolition_target} or more. A Conger blows {conger_lane}, once only. A flail clears as it moves, and
    shelling only thins the mines.
    """
    row = play.row(MINE_CLEARING_METHODS, method)
    return work_through(
        play, _steps(play, fields, row, party), exposure_of(row, party.fire, party.discipline)
    )


@rule(source=SECTIONS, example={"fields": BELT, "method": "marking_by_engineers", "unit": "tracked"})
def breach_and_cross(
    play: Play,
    fields: Fields,
    method: Clearing,
    unit: Follower,
    discipline: Grade = Discipline.EXPERIENCED,
    engineers: Engineers = False,
    party: WorkingParty = UNOPPOSED,
) -> BeltCrossing:
    """Breach a belt of mines, however long it takes, and then send a unit through what is left."""
    row = play.row(MINE_CLEARING_METHODS, method)
    breach = end_of_work(
        play, _steps(play, fields, row, party), exposure_of(row, party.fire, party.discipline)
    )
    if breach is not Status.DONE:
        return BeltCrossing(breach, None)
    left = tuple(_afterwards(play, field, row) for field in fields)
    return BeltCrossing(breach, play.run(cross_minefields, left, unit, discipline, engineers).result)


@rule(
    source=SECTIONS,
    example={"fields": BELT, "unit": "tracked"},
    notes=[
        "Turns count the work before the unit crosses. All but a tenth of successes come within the slow "
        "turns."
    ],
)
def ways_through_mines(
    play: Play,
    fields: Fields,
    unit: Follower,
    rank_by: RankBy = Ranking.RISK,
    discipline: Grade = Discipline.EXPERIENCED,
    engineers: Engineers = False,
    party: WorkingParty = UNOPPOSED,
) -> Sheet[Way]:
    """Every way to get a unit through a belt of mines, ranked by risk or by turns."""

    def ways() -> Iterator[Way]:
        for name, rapid in (("cross as it is", False), ("rapid advance", True)):
            fate = play.odds(cross_minefields, fields, unit, discipline, engineers, rapid).marginal("result")
            yield unaided(name, "no new lane", fate[Passage.TRAVERSES], fate[Passage.KNOCKED_OUT])
        for method in Clearing:
            if turns := timing(play.odds(breach_minefields, fields, method, party)):
                row = play.table(MINE_CLEARING_METHODS)[method]
                end = play.odds(breach_and_cross, fields, method, unit, discipline, engineers, party)
                through = end.chance(lambda it: it.result is Passage.TRAVERSES)
                lost = end.chance(
                    lambda it: it.breach is Status.UNIT_LOST or it.result is Passage.KNOCKED_OUT
                )
                then = "scattered mines" if row.leaves is Lane.NONE else f"{row.leaves} lane"
                yield Way(describe(method), row.needs, *turns, then, through, lost)

    return ranked(ways(), rank_by)
