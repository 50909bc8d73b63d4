"""Opening wire, ditches, dragon's teeth, bocage and roadblocks, and making a roadblock."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, Sheet, Worked, rule, setting, table
from workbench.engine.wording import describe
from workbench.games.battlefront.bridges import build_bridge_span
from workbench.games.battlefront.engineering import (
    CARRIES_ON,
    Exposure,
    Factor,
    Fire,
    Job,
    Status,
    Step,
    demolition,
    shelling_wrecks,
    work_through,
)
from workbench.games.battlefront.movement import bog_down
from workbench.games.battlefront.night import night_discipline
from workbench.games.battlefront.obstacles.crossings import SECTIONS, Obstacle, cross_obstacle
from workbench.games.battlefront.obstacles.methods import (
    Check,
    Needs,
    PartyGrade,
    RankBy,
    Ranking,
    Way,
    exposure_of,
    ranked,
    steps_of,
    timing,
    unaided,
)
from workbench.games.battlefront.positions import Flat, Position, improve_position
from workbench.games.battlefront.units import Discipline, Grade, Kind
from workbench.games.battlefront.visibility import Light, Visibility

ROADBLOCKS = "22. Roadblocks"
Wide = Annotated[bool, Input("A wide ditch")]


class Method(StrEnum):
    DRIVING_THROUGH = auto()
    HAND = auto()
    CHARGE = auto()
    CHARGE_AFTER_CUTTER = auto()
    DOZER = auto()
    FASCINE = auto()
    BRIDGELAYER = auto()
    ARK = auto()
    PONTOON = auto()
    CONGER = auto()
    SHELLING = auto()


BREACH_METHODS = table(
    "breach_methods",
    "Each way to open an obstacle: who does it, the actions, the roll that follows, and what it leaves.",
    source=f"{SECTIONS}; 25. Funnies",
    holds={"needs": Needs, "roll": Check, "leaves": Obstacle},
    notes=(
        "Each action takes a turn, as does the roll. Where it may be retried, a failure restarts the work.",
        "A fascine takes an ordinary action, not an engineering one. It stays put, as does an ARK.",
        "A cutter tank's one action at the hedge is taken to have been spent beforehand.",
    ),
)
WIDE_DITCH = setting(
    "wide_ditch",
    2,
    "How many times the usual work a wide ditch takes. The text says only that it is more.",
    source="19. Anti-Tank Ditches",
    provenance=STAND_IN,
    low=1,
    high=6,
)
TREES = setting(
    "roadblock_trees", 1, "The modifier to prepare a roadblock among trees.", source=ROADBLOCKS, high=10
)
NO_TREES = setting(
    "roadblock_no_trees",
    -1,
    "The modifier to prepare a roadblock away from trees. Its minus sign is our repair.",
    source=ROADBLOCKS,
    low=-10,
    high=10,
)


def methods_for(play: Play, obstacle: Obstacle) -> dict[Method, Row]:
    book = play.table(BREACH_METHODS)
    return {method: book[name] for method in Method if (name := f"{obstacle} by {method}") in book}


def method_row(play: Play, obstacle: Obstacle, method: Method) -> Row:
    known = methods_for(play, obstacle)
    others = f"try {', '.join(map(describe, known))}" if known else "it needs no more work"
    play.require(method in known, f"{describe(obstacle)} cannot be opened by {describe(method)}; {others}.")
    return play.row(BREACH_METHODS, known[method].name)


@rule(
    source="18. Barbed Wire",
    example={"factor": 2},
    worked=[Worked("Wire is shelled at -2", {"factor": 2}, dice=[9], gives=False)],
)
def shell_wire(play: Play, factor: Factor) -> bool:
    """Shell wire as troops in a log pill-box, at {indirect_fire_cover[log_pillbox][outside]:+}. Only a
    knock-out, on {fire_results[knocked_out][at_least]} or more, makes a gap.
    """
    return shelling_wrecks(play, Position.LOG_PILLBOX, factor)


def opening_steps(
    play: Play,
    row: Row,
    discipline: Discipline,
    factor: int,
    visibility: Visibility,
    times: int = 1,
    flat: bool = False,
) -> list[Step]:
    """The turns of work in one row of `breach_methods`."""
    rolls: dict[Check, Callable[[], bool]] = {
        Check.DEMOLITION: lambda: play.run(demolition),
        Check.IMPROVE_POSITION: lambda: play.run(improve_position, 0, discipline, flat),
        Check.BRIDGE_SPAN: lambda: play.run(build_bridge_span, discipline),
        Check.BOG_CHECK: lambda: not play.run(bog_down, 0, visibility),
        Check.SHELLING: lambda: play.run(shell_wire, factor),
    }
    play.require(row.roll is None or row.roll in rolls, "only a minefield has a passage roll.")
    return steps_of(row, rolls.get(row.roll), times)


@rule(
    source=f"{SECTIONS}; 25. Funnies",
    example={"obstacle": "bocage", "method": "charge"},
    notes=[
        "The clock starts with the unit conformed to the obstacle.",
        "A vehicle that bogs down, or a Conger that misfires, has failed. Other methods try again.",
        "A disorder destroys an AVRE that still tows its Conger.",
        CARRIES_ON,
    ],
)
def breach_obstacle(
    play: Play,
    obstacle: Obstacle,
    method: Method,
    discipline: PartyGrade = Discipline.EXPERIENCED,
    fire: Fire = None,
    factor: Factor = 2,
    wide: Wide = False,
    visibility: Light = Visibility.DAY,
    night_trained: Annotated[bool, Input("Trained for night combat")] = False,
    flat: Flat = False,
) -> Job:
    """By hand, wire or an earth ditch takes an improve-position roll of {improve_position_target} or more. A
    charge takes {breach_methods[wire by charge][actions]: action | actions} on wire, {breach_methods[ditch by
    charge][actions]} on a ditch, {breach_methods[dragons_teeth by charge][actions]} on dragon's teeth,
    {breach_methods[bocage by charge][actions]} on bocage and {breach_methods[roadblock by charge][actions]}
    on a roadblock, and then a demolition roll of {demolition_target} or more. A dozer takes
    {breach_methods[ditch by dozer][actions]} on a ditch, {breach_methods[dragons_teeth by dozer][actions]} on
    teeth, {breach_methods[bocage by dozer][actions]} on bocage and {breach_methods[roadblock by
    dozer][actions]} on a roadblock.

    A wide ditch takes {wide_ditch} times the work.
    """
    discipline = play.run(night_discipline, visibility, discipline, night_trained)
    row = method_row(play, obstacle, method)
    times = play.setting(WIDE_DITCH) if wide and obstacle in (Obstacle.DITCH, Obstacle.CONCRETE_DITCH) else 1
    steps = opening_steps(play, row, discipline, factor, visibility, times, flat)
    return work_through(play, steps, exposure_of(row, fire, discipline))


@rule(
    source=f"{SECTIONS}; 25. Funnies",
    example={"obstacle": "wire", "unit": "wheeled"},
    notes=[
        "Turns count the work before the unit crosses. All but a tenth of successes come within the slow "
        "turns.",
        "Fire falls on the working party alone. A way that cannot succeed is left out.",
    ],
)
def ways_through(
    play: Play,
    obstacle: Obstacle,
    unit: Annotated[Kind, Input("Unit to get across")],
    rank_by: RankBy = Ranking.TURNS,
    discipline: PartyGrade = Discipline.EXPERIENCED,
    fire: Fire = None,
    factor: Factor = 2,
    wide: Wide = False,
    visibility: Light = Visibility.DAY,
    night_trained: Annotated[bool, Input("Trained for night combat")] = False,
    flat: Flat = False,
) -> Sheet[Way]:
    """Every way to get a unit through an obstacle, ranked by turns or by risk."""

    def ways() -> Iterator[Way]:
        as_it_is = play.odds(cross_obstacle, obstacle, unit, visibility)
        yield unaided("cross as it is", as_it_is.likeliest.crossing, as_it_is.chance(lambda it: it.across))
        for method, row in methods_for(play, obstacle).items():
            job = play.odds(
                breach_obstacle,
                obstacle,
                method,
                discipline,
                fire,
                factor,
                wide,
                visibility,
                night_trained,
                flat,
            )
            if turns := timing(job):
                then = play.odds(cross_obstacle, row.leaves, unit, visibility)
                through = job.chance(lambda it: it.status is Status.DONE) * then.chance(lambda it: it.across)
                lost = job.chance(lambda it: it.status is Status.UNIT_LOST)
                yield Way(
                    describe(method), row.needs, *turns, describe(then.likeliest.crossing), through, lost
                )

    return ranked(ways(), rank_by)


@rule(
    source=ROADBLOCKS,
    example={"trees": True},
    notes=[
        "The improve-position roll prepares the charges, and a demolition then fells the block.",
        CARRIES_ON,
    ],
)
def create_roadblock(
    play: Play,
    trees: Annotated[bool, Input("In a wood or a tree-lined lane")],
    discipline: Grade = Discipline.EXPERIENCED,
    fire: Fire = None,
) -> Job:
    """To block a road with explosives, pass an improve-position roll of {improve_position_target} or more,
    with {roadblock_trees:+} among trees and {roadblock_no_trees:+} away from them. Then make a demolition
    roll of {demolition_target} or more.
    """
    modifier = play.setting(TREES if trees else NO_TREES)
    prepare = Step(lambda: play.run(improve_position, modifier, discipline))
    return work_through(play, [prepare, Step(lambda: play.run(demolition), 1)], Exposure(fire, discipline))
