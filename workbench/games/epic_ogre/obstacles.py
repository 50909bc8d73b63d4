"""Minefields, craters, rubble and wrecks on the table: laying them, getting past, and clearing the road."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from workbench.board import Clearance, Crossing, Effect, Piece, Purchase, Remains, Severity
from workbench.engine import (
    STAND_IN,
    Input,
    Length,
    Play,
    Row,
    Verdict,
    allowed,
    centimetres,
    refused,
    rule,
    setting,
)
from workbench.engine.wording import counted
from workbench.games.epic_ogre import clearing
from workbench.games.epic_ogre.clearing import Wreck, clear_by_fire, remove_rubble, ways_to_clear_road
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.engineering import CRATER_DIAMETER, crater_road
from workbench.games.epic_ogre.hulks import overrun_hulk
from workbench.games.epic_ogre.mines import cross_minefields
from workbench.games.epic_ogre.roads import Way, road_blocked, road_passage
from workbench.games.epic_ogre.terrain import Ground, Lines, Terrain, has_line
from workbench.games.epic_ogre.traits import InState, State, suffered
from workbench.games.epic_ogre.units import UNIT_STATS, WEAPON_STATS, UnitType

MINEFIELD, CRATER, RUBBLE = "minefield", "road crater", "road rubble"
BY_HAND, DIG_OUT, LIFT_MINES = "clear it by hand", "dig out the rubble", "clear mines"
_LAY, _BLOCKING = "To lay", "Blocking and Damaging Roads"
_CLEARING = "Clearing Roads by Fire; Clearing Roads by Shoving; Infantry and Engineers Clearing Roads"
_USUAL_WIDTH, _MOST_WAYS = centimetres(6), 5

ROAD_WIDTH = setting(
    "road_width",
    centimetres(3),
    "How wide a road on the map is.",
    source=_BLOCKING,
    provenance=STAND_IN,
    high=30,
)
BLOCK_LENGTH = setting(
    "road_block_length",
    centimetres(4),
    "How near each other obstacles on a road must lie to count as one block.",
    source=_BLOCKING,
    provenance=STAND_IN,
    high=30,
)
RUBBLE_MARKER = setting(
    "rubble_marker", centimetres(2), "The width of a rubble marker.", source="Damage to Roads", high=30
)

Laid = Annotated[Literal["minefield", "road crater", "road rubble"], Input("Type")]
Roadway = Annotated[Lines, Input("Road that it is on", help="Such as highway and bridge")]


class Model(NamedTuple):
    kind: UnitType
    state: InState = State.ACTIVE
    side: Annotated[str, Input("Side")] = ""

    def __str__(self) -> str:
        return str(self.kind) if self.state is State.ACTIVE else f"{self.kind} ({self.state})"


class Place(NamedTuple):
    roadway: Roadway = ()


class Site(NamedTuple):
    """A minefield, or all that lies together on a road."""

    mines: Annotated[tuple[Laid, ...], Input("Pieces", 0, 100, usual=(0, 2))] = ()
    wrecks: Annotated[tuple[Model, ...], Input("Hulks and disabled vehicles", 0, 100, usual=(0, 2))] = ()
    ground: Ground = Terrain.OPEN
    roadway: Roadway = ()
    starts: Annotated[bool, Input("The unit starts in it")] = False

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(wreck.kind.size for wreck in self.wrecks)

    @property
    def on_bridge(self) -> bool:
        return has_line(self.roadway, "bridge") or self.ground == Terrain.WATER

    def __str__(self) -> str:
        things = " and ".join(map(str, (*self.wrecks, *self.mines)))
        return (
            things if MINEFIELD in self.mines else f"{things} on a {' '.join(self.roadway[::-1]) or 'road'}"
        )


Route = Annotated[tuple[Site, ...], Input("What it meets, in order", 0, 200, usual=(1, 3))]
Friends = Annotated[tuple[Model, ...], Input("Its side's units", 0, 1000, usual=(1, 4))]
Order = Annotated[str, Input("Way", help="Such as: dig out the rubble")]

_BLOCK = {"mines": [RUBBLE], "wrecks": [{"kind": "Rhino", "state": "hulk"}], "roadway": ["bridge", "highway"]}
_ROUTE = {"unit": {"kind": "Leman Russ"}, "sites": [_BLOCK, {"mines": [MINEFIELD]}]}
_HELPED = {**_ROUTE, "friends": [{"kind": "Combat Engineer"}]}


class RoadMeasures(NamedTuple):
    width: Length
    block_length: Length


@rule(source=_BLOCKING, topic="roads")
def road_measures(play: Play) -> RoadMeasures:
    """How wide a road on the map is, and how near each other obstacles lie that block it together."""
    return RoadMeasures(play.setting(ROAD_WIDTH), play.setting(BLOCK_LENGTH))


@rule(source="Damage to Roads; Cratering the Road", topic="roads")
def obstacle_to_lay(
    play: Play,
    obstacle: Annotated[Laid, Input(group=_LAY)] = "minefield",
    width: Annotated[
        Length,
        Input("Field's width", 1, 30, usual=(2, 12), step=1, unit="cm", help="Yours to choose.", group=_LAY),
    ] = _USUAL_WIDTH,
    known: Annotated[bool, Input("Known to both sides", group=_LAY)] = False,
) -> Piece:
    """A minefield may be hidden, and of any size. Craters and rubble are in plain sight, and of one size."""
    if obstacle != MINEFIELD:
        width = play.setting(CRATER_DIAMETER if obstacle == CRATER else RUBBLE_MARKER)
    return Piece(obstacle, obstacle == MINEFIELD and not known, size=(width, width))


@rule(source="Damage to Roads; Cratering the Road", topic="roads", example={"piece": RUBBLE, "cells": [{}]})
def obstacle_site(
    play: Play, piece: Laid, cells: Annotated[tuple[Place, ...], Input("Ground under it", 1, usual=(1, 4))]
) -> Verdict:
    """Craters and rubble lie on a road. No source forbids mines on any ground."""
    if piece != MINEFIELD and not any(cell.roadway for cell in cells):
        return refused("There is no road there.")
    return allowed("It may lie there.")


@rule(
    source="Cratering the Road",
    topic="roads",
    example={"piece": CRATER, "pieces": 2},
    notes=["No source gives minefields a cost, a size or a laying time, so they are only counted."],
)
def obstacles_laid(
    play: Play, piece: Laid, pieces: Annotated[int, Input("How many", 0, usual=(1, 6))]
) -> Purchase:
    """Minefields count against a scenario's allowance. Each crater takes a charge, and quiet turns."""
    name = counted(pieces, piece, RUBBLE if piece == RUBBLE else "")
    if piece != CRATER:
        return Purchase(name, pieces if piece == MINEFIELD else None)
    turns = pieces * play.run(crater_road).turn
    return Purchase(name, None, turns, f"{counted(pieces, 'charge')} and {counted(turns, 'quiet turn')}")


def _along(play: Play, unit: Row, sites: Route, work: Callable[[Site], Site]) -> Crossing:
    def meet(so_far: Crossing, site: Site) -> Crossing:
        if so_far.stopped or so_far.barred:
            return so_far
        if MINEFIELD in site.mines:
            fate = play.run(cross_minefields, unit, site.mines.count(MINEFIELD))
            stopped = fate in (Fate.DISABLED, Fate.DESTROYED)
            return so_far if fate is Fate.UNHARMED else Crossing(suffered(play, fate, unit), stopped)
        left, highway = work(site), has_line(site.roadway, "highway")
        pieces = left.mines.count(RUBBLE), CRATER in left.mines
        way = play.run(road_passage, unit, left.sizes, *pieces, highway, site.ground, site.on_bridge).way
        if way is Way.STOPPED:
            return Crossing(Effect(Severity.UNHARMED, "blocked"), barred=True)
        return (
            Crossing(Effect(Severity.HARMED, "drops off the bridge")) if way is Way.OFF_THE_BRIDGE else so_far
        )

    return play.fold(meet, (site for site in sites if not site.starts), Crossing())


@rule(source=_BLOCKING, topic="roads", example=_ROUTE)
def pass_obstacles(play: Play, unit: Model, sites: Route) -> Crossing:
    """Each minefield attacks a unit that enters it, and each block on a road forces it around or stops it."""
    return _along(play, unit.kind, sites, lambda site: site)


def _is_blocked(play: Play, site: Site) -> bool:
    highway = has_line(site.roadway, "highway")
    return not site.starts and play.run(road_blocked, site.sizes, site.mines.count(RUBBLE), highway)


def _state_of(wreck: Model, unit: Model) -> Wreck:
    if wreck.state is State.DISABLED:
        return Wreck.DISABLED_FRIEND if wreck.side == unit.side else Wreck.DISABLED_ENEMY
    return Wreck.HULK


def _ways(
    play: Play, unit: Model, friends: Friends, site: Site, wreck: Model
) -> dict[str, clearing.Clearance]:
    """The ways that might shift a wreck, surest first, by the order that each is given."""
    helpers = tuple(friend.kind for friend in friends if friend.state is State.ACTIVE)
    ways = play.run(ways_to_clear_road, wreck.kind, helpers, _state_of(wreck, unit), site.on_bridge)
    orders = {"move it by hand": BY_HAND, "shove": "have {who} shove it"}
    return {
        orders.get(way.way, "have {who} {way}").format(**way._asdict()): way for way in ways if way.chance
    }


def _shifts(play: Play, way: clearing.Clearance | None, wreck: Model, unit: Model) -> bool:
    if way is None or way.chance == 1:
        return way is not None
    if way.way == "overrun":
        return play.run(overrun_hulk, play.table(UNIT_STATS).row(way.who).caf)
    weapon = play.table(WEAPON_STATS).row(way.way.removeprefix("fire "))
    return play.run(clear_by_fire, weapon, wreck.kind, _state_of(wreck, unit))


def _engineers(friends: Friends) -> int:
    return sum(bool(friend.kind.engineer) for friend in friends if friend.state is State.ACTIVE)


@rule(
    source=_CLEARING,
    topic="roads",
    example={**_HELPED, "way": DIG_OUT},
    notes=["Any of the side's units may try, whatever its range. It gets one try at each wreck."],
)
def clear_and_pass(play: Play, unit: Model, sites: Route, friends: Friends, way: Order) -> Crossing:
    """Its side works on each block in one way, and the unit then goes along the road."""
    play.require(way != LIFT_MINES, "no source gives a way to clear mines.")
    play.require(way != DIG_OUT or _engineers(friends), "only Combat Engineers remove rubble.")

    def work(site: Site) -> Site:
        if not _is_blocked(play, site):
            return site
        if way == DIG_OUT:
            return site._replace(mines=tuple(piece for piece in site.mines if piece != RUBBLE))

        def try_on(left: tuple[Model, ...], wreck: Model) -> tuple[Model, ...]:
            gone = _shifts(play, _ways(play, unit, friends, site, wreck).get(way), wreck, unit)
            return left if gone else (*left, wreck)

        return site._replace(wrecks=play.fold(try_on, site.wrecks, ()))

    return _along(play, unit.kind, sites, work)


@rule(source=_CLEARING, topic="roads", example=_HELPED)
def clearing_choices(play: Play, unit: Model, sites: Route, friends: Friends) -> tuple[str, ...]:
    """The five ways that are likeliest to get a unit along a blocked road."""
    blocks = [site for site in sites if _is_blocked(play, site)]
    ways = [
        way for site in blocks for wreck in site.wrecks for way in _ways(play, unit, friends, site, wreck)
    ]
    closed = [LIFT_MINES] if any(MINEFIELD in site.mines for site in sites) else []
    if any(RUBBLE in site.mines for site in blocks):
        (ways if _engineers(friends) else closed).append(DIG_OUT)

    def held_up(way: str) -> float:
        odds = play.odds(clear_and_pass, unit, sites, friends, way)
        return float(odds.chance(lambda end: end.stopped or end.barred))

    return *sorted(dict.fromkeys(ways), key=held_up)[:_MOST_WAYS], *closed


@rule(source=f"{_CLEARING}; Damage to Roads", topic="roads", example={**_HELPED, "way": DIG_OUT})
def clearing_turns(play: Play, unit: Model, sites: Route, friends: Friends, way: Order) -> int:
    """The turns that it takes to dig out a road's rubble, or to have one try at each of its wrecks."""
    blocks = [site for site in sites if _is_blocked(play, site)]
    if way == DIG_OUT:
        return sum(play.run(remove_rubble, site.mines.count(RUBBLE), _engineers(friends)) for site in blocks)
    return sum(way in _ways(play, unit, friends, site, wreck) for site in blocks for wreck in site.wrecks)


@rule(source=_BLOCKING, topic="roads", example={"site": {"mines": [MINEFIELD]}})
def obstacles_after_entry(play: Play, site: Site) -> tuple[Remains, ...]:
    """A minefield that has been entered is known to both sides, and stays live."""
    return (Remains(found=True),) * len(site.mines)


@rule(
    source=f"{_CLEARING}; Damage to Roads",
    topic="roads",
    example={"unit": {"kind": "Baneblade"}, "site": _BLOCK},
)
def turn_clearing_road(play: Play, unit: Model, site: Site) -> Clearance:
    """Engineers remove a rubble marker. Otherwise a unit has its best try at the first wreck."""
    play.require(MINEFIELD not in site.mines, "no source gives a way to clear mines.")
    if not _is_blocked(play, site._replace(starts=False)):
        return Clearance(done=True, whole=True)
    if RUBBLE in site.mines and (unit.kind.engineer or not site.wrecks):
        play.run(remove_rubble, 1, _engineers((unit,)))
        first = site.mines.index(RUBBLE)
        left = site._replace(mines=site.mines[:first] + site.mines[first + 1 :], starts=False)
        return Clearance(not _is_blocked(play, left), (*[Remains()] * first, Remains(gone=True)), whole=True)
    ways = list(_ways(play, unit, (unit,), site, site.wrecks[0]).values())
    play.require(ways, f"{unit.kind} has no way to shift the wreck.")
    gone = int(_shifts(play, ways[0], site.wrecks[0], unit))
    left = site._replace(wrecks=site.wrecks[gone:], starts=False)
    return Clearance(not _is_blocked(play, left), wrecks_gone=gone, whole=True)
