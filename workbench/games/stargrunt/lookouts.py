"""Sight, spotting and ambushes between units on the table."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board.roles.sight import HIGHER_GROUND, Beginning, LineRules, Seen, Sprung
from workbench.engine import BASE_GAME, STAND_IN, Input, Length, Play, inches, named_row, rule, setting
from workbench.engine.wording import describe
from workbench.games.stargrunt import ambush
from workbench.games.stargrunt.ambush import Ending, Mover
from workbench.games.stargrunt.casualties import TERRAIN, Cover, InPosition
from workbench.games.stargrunt.detection import TROOPS, Counter, Revealed, Sensors, spot_counter
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.movement import can_move
from workbench.games.stargrunt.sight import EDGE_DEPTH, Crossed, line_of_sight
from workbench.games.stargrunt.traits import UnitType, is_squad

_SIGHT, _AMBUSH = "Line of sight", "Complex Ambush"
_MOST_TURNS = 60
_CLEAR = Seen(True, "the line is clear")
_HOW: dict[Ending, Beginning] = {
    Ending.SPOTTED: "spotted",
    Ending.SPRUNG_EARLY: "early",
    Ending.AS_PLANNED: "as planned",
}

SMOKE_BLOCKS = setting(
    "smoke_blocks_sight", True, "Whether smoke blocks a line of sight.", source=_SIGHT, provenance=STAND_IN
)
COLUMN_GAP = setting(
    "widest_column_gap",
    12,
    "On the table, a unit follows in column if it is within this many inches of the one ahead.",
    source=_AMBUSH,
    provenance=STAND_IN,
    high=120,
)

Apart = Annotated[Length, Input("Distance", 0, usual=(0, 36), unit="in")]
Line = Annotated[Seen, Input("The line between them")]
Hidden = Annotated[bool, Input("Hidden, as a counter")]


class Lookout(NamedTuple):
    quality: Quality = Grade.REGULAR
    sensors: Sensors = Sensors.EYES
    hidden: Hidden = False
    counter: Counter = "unit"


class Lurker(NamedTuple):
    ground: Crossed = named_row("scrub")
    in_position: InPosition = False
    counter: Counter = "unit"


class Leader(NamedTuple):
    kind: UnitType = named_row("squad")
    mover: Annotated[Mover, Input("Moves as")] = Mover.FOOT

    @property
    def pace(self) -> Mover:
        return self.mover if is_squad(self.kind) else Mover.VEHICLE


class Follower(NamedTuple):
    quality: Quality = Grade.REGULAR
    sensors: Sensors = Sensors.EYES
    gap: Annotated[Apart, Input("Gap ahead")] = inches(4)


class Waiting(NamedTuple):
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    hidden: Hidden = True
    counter: Counter = "unit"


class Outlook(NamedTuple):
    along: Annotated[Apart, Input("Along the route", -1000)] = inches(6)
    distance: Apart = inches(12)
    in_sight: bool = True


def _is_manned(hidden: bool, counter: str) -> bool:
    return not hidden or counter in TROOPS


def _tenths(length: Length) -> Fraction:
    return round(length.to("in"), 1)


@rule(source=_SIGHT, provenance=BASE_GAME, topic="detection")
def sight_line_reading(play: Play) -> LineRules:
    """A line of sight leaves out {cover_edge_depth: inch | inches} at the edge of any cover that either unit
    stands in.
    """
    blocking = tuple(str(terrain) for terrain in play.table(TERRAIN) if terrain.cells["blocks_sight"])
    return LineRules(see_through=blocking, solid=False, clear_within=inches(play.setting(EDGE_DEPTH)))


@rule(source=_SIGHT, provenance=BASE_GAME, topic="detection", example={"crossed": ["scrub", "woods"]})
def clear_line(
    play: Play,
    blocked: Annotated[bool, Input("Higher ground between them")] = False,
    crossed: Annotated[tuple[Crossed, ...], Input("Terrain between them", 0, 20)] = (),
    walls: Annotated[tuple[str, ...], Input("High walls between them")] = (),
    screens: Annotated[tuple[str, ...], Input("Markers between them")] = (),
) -> Seen:
    """Hills, blocking terrain and high walls stop a line of sight. Smoke {smoke_blocks_sight: does too | does
    not}.
    """
    if not (verdict := play.run(line_of_sight, crossed, blocked)):
        kinds = (str(terrain) for terrain in crossed if terrain.blocks_sight and not blocked)
        return Seen(False, verdict.reason.rstrip("."), blocked_by=next(kinds, HIGHER_GROUND))
    smoke = ("smoke",) if "smoke" in screens and play.setting(SMOKE_BLOCKS) else ()
    for obstacle in (*walls, *smoke):
        return Seen(False, f"the line is blocked by the {obstacle}", blocked_by=obstacle)
    return _CLEAR


@rule(source=_SIGHT, provenance=BASE_GAME, topic="detection")
def in_sight(
    play: Play, clear_line: Line = _CLEAR, observer_hidden: Hidden = False, observer_counter: Counter = "unit"
) -> Seen:
    """A unit that is not hidden is seen wherever the line is clear. A dummy or a mine sees nothing."""
    if not clear_line:
        return clear_line
    if not _is_manned(observer_hidden, observer_counter):
        return Seen(False, "there is nobody there to look")
    return Seen(True, "it is in sight and not hidden, so no die is rolled")


@rule(
    source="Spotting hidden units",
    provenance=BASE_GAME,
    topic="detection",
    example={"observer": {}, "target": {}, "inches_apart": 18},
)
def spot_hidden_unit(
    play: Play,
    observer: Lookout,
    target: Lurker,
    inches_apart: Annotated[float, Input("Range, inches", 0, 1000, usual=(0, 60), step=0.5)],
    clear_line: Line = _CLEAR,
) -> Seen:
    """A unit gets one try at a counter that is in sight. It succeeds if it reveals anything."""
    if not (view := play.run(in_sight, clear_line, observer.hidden, observer.counter)):
        return view
    looking = observer.quality, Fraction(inches_apart), observer.sensors
    revealed = play.run(
        spot_counter, target.counter, *looking, Cover(target.ground.cover), target.in_position
    )
    if revealed is Revealed.NOTHING:
        return Seen(False, "nothing is revealed")
    return Seen(True, f"the counter is {describe(revealed)}")


@rule(source=_AMBUSH, topic="ambush", example={"kind": "squad", "gap": 4})
def follows_in_column(
    play: Play, kind: UnitType, gap: Apart, hidden: Hidden = False, counter: Counter = "unit"
) -> bool:
    """On the table, a unit is part of the column if it can move, and is within {widest_column_gap: inch |
    inches} of the one ahead.
    """
    return can_move(kind) and _is_manned(hidden, counter) and gap <= inches(play.setting(COLUMN_GAP))


@rule(source=_AMBUSH, topic="ambush", example={"leader": {}, "route_length": 20})
def column_halts(play: Play, leader: Leader, route_length: Apart) -> tuple[Length, ...]:
    """How far along its route the lead unit is after each turn, if nothing disturbs it."""
    play.require(can_move(leader.kind), "choose a squad or a vehicle to lead the column.")
    halts: list[int | Fraction] = []
    end = _tenths(route_length)
    while not halts or halts[-1] < end:
        play.require(len(halts) < _MOST_TURNS, f"the march would take over {_MOST_TURNS} turns.")
        halts.append(play.run(ambush.ambush_column_move, halts[-1] if halts else 0, end, leader.pace))
    return tuple(map(inches, halts))


@rule(
    source=_AMBUSH,
    topic="ambush",
    example={
        "leader": {},
        "column": [{}],
        "target": {},
        "ambushers": [{}],
        "route_length": 12,
        "views": [{}],
    },
)
def ambush_on_route(
    play: Play,
    leader: Leader,
    column: Annotated[tuple[Follower, ...], Input("Column, leader first", 1, 12)],
    target: Annotated[Lurker, Input("The unit that they may spot")],
    ambushers: tuple[Waiting, ...],
    route_length: Apart,
    views: Annotated[tuple[Outlook, ...], Input("Measured views", 1)],
) -> Sprung:
    """A complex ambush that is planned for the end of a route, with ranges and sight from the table."""
    seen = tuple(ambush.View(_tenths(view.along), view.distance.to("in"), view.in_sight) for view in views)
    cover = Cover(target.ground.cover)
    troops = (unit for unit in ambushers if _is_manned(unit.hidden, unit.counter))
    began = play.run(
        ambush.complex_ambush,
        tuple(ambush.Ambushers(unit.quality, unit.leadership) for unit in troops),
        tuple(ambush.Marcher(unit.quality, _tenths(unit.gap), unit.sensors) for unit in column),
        _tenths(route_length),
        leader.pace,
        ambush.Hide(cover=cover, in_position=target.in_position, counter=target.counter, views=seen),
    )
    return Sprung(_HOW[began.ending], began.turn)
