"""Mines on the map: where they may lie, and a counter's route through them."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.board import Crossing, Piece, Purchase, Remains
from workbench.engine import BASE_GAME, Input, Play, Verdict, allowed, refused, rule
from workbench.engine.wording import counted
from workbench.games.ogre import traits
from workbench.games.ogre.combat import State
from workbench.games.ogre.crews import Squads, Vulcans
from workbench.games.ogre.maneuver import Along, movement_points, take_step
from workbench.games.ogre.mine_routes import Crew, Mine, MinedHex, Plan, cross_mined_hexes, work_on
from workbench.games.ogre.mines import place_mine
from workbench.games.ogre.record_sheets import DESTROYED, suffered
from workbench.games.ogre.terrain import CLEAR, Lines, Terrain, track_among
from workbench.games.ogre.units import (
    UNIT_STATS,
    CounterSquads,
    UnitOrOgre,
    is_infantry,
    is_ogre,
)

ROAD_MINE, OFF_ROAD_MINE = "road mine", "off-road mine"
PLANS = {"search and escort": Plan.ESCORT, "search and disarm": Plan.DISARM}
_MINES, _SAPPERS, _MORE = "Mines to lay", "Sappers who go ahead", "More: Sappers and roads"


class LaidMine(NamedTuple):
    kind: Annotated[Literal["road mine", "off-road mine"], Input("Type")] = "off-road mine"
    hidden: bool = True
    friendly: Annotated[bool, Input("Laid by its own side")] = False

    def __str__(self) -> str:
        return f"{'own' if self.friendly else 'hidden' if self.hidden else 'detected'} {self.kind}"


LaidMines = Annotated[tuple[LaidMine, ...], Input("Mines in it", 0, 10, usual=(1, 2))]


class Hex(NamedTuple):
    ground: Terrain = CLEAR
    lines: Lines = ()


class WorkHex(NamedTuple):
    mines: LaidMines = (LaidMine(),)
    lines: Lines = ()
    along: Along = ()


class RouteHex(NamedTuple):
    """Hexes of one `number` are one hex, entered again."""

    number: Annotated[int, Input("Hex number", 0, 999_999, usual=(1, 9))] = 0
    mines: LaidMines = (LaidMine(),)
    ground: Terrain = CLEAR
    along: Along = ()
    across: Annotated[Lines, Input("Lines crossed")] = ()
    starts: Annotated[bool, Input("The unit starts in it")] = False

    def __str__(self) -> str:
        way = f", by {track}" if (track := track_among(self.along)) else ""
        return f"{' and '.join(map(str, self.mines))} in {self.ground}{way}"


class Counter(NamedTuple):
    kind: UnitOrOgre
    squads: CounterSquads = 1
    treads_lost: traits.TreadsLost = 0

    def __str__(self) -> str:
        squads = f", {counted(self.squads, 'squad')}" if is_infantry(self.kind) else ""
        return f"{self.kind}{squads}" + (f", {self.treads_lost} treads lost" if self.treads_lost else "")


Route = Annotated[tuple[RouteHex, ...], Input("Mined hexes, in order", 0, 500, usual=(1, 3))]
SapperPlan = Annotated[Literal["search and escort", "search and disarm"], Input("Plan")]
Searchers = Annotated[Squads, Input(group=_SAPPERS)]
Turns = Annotated[int, Input("Turns of work a hex", 1, 12, usual=(1, 4), group=_SAPPERS)]
VulcansAhead = Annotated[Vulcans, Input("Vulcans going ahead", group=_MORE)]
Searched = Annotated[int, Input("Hexes searched at once", 1, 6, group=_MORE)]
FollowsRoads = Annotated[
    bool, Input("Follows roads", help="If not, it uses one only where it must.", group=_MORE)
]

_ROUTE = {"unit": {"kind": "Mark III"}, "sites": [{"number": 1}, {"number": 2}]}


@rule(source="14.02.1", topic="mines")
def mine_to_lay(
    play: Play,
    on_road: Annotated[bool, Input("On the road or rail", group=_MINES)] = False,
    known: Annotated[bool, Input("Already detected", group=_MINES)] = False,
) -> Piece:
    """A mine lies on a hex's road or rail, or off it. Its place is secret until it is detected."""
    return Piece(ROAD_MINE if on_road else OFF_ROAD_MINE, hidden=not known)


@rule(
    source="14.02.1", topic="mines", example={"piece": {"kind": "road mine"}, "cells": [{"lines": ["road"]}]}
)
def mine_site(
    play: Play, piece: LaidMine, cells: Annotated[tuple[Hex, ...], Input("Hexes", 1, 10)]
) -> Verdict:
    """A mine may go in any hex that a Sapper can stand in, and on a road only where there is one."""
    engineers = play.table(UNIT_STATS)["Combat Engineers"]
    for ground, lines in cells:
        if piece.kind == ROAD_MINE and not track_among(lines):
            return refused("There is no road or rail in that hex.")
        if play.run(take_step, engineers, ground, ground, lines).cost is None:
            return refused(f"A Sapper must stand in the hex, and cannot enter {ground}.")
    return allowed("A Sapper can lay a mine here.")


@rule(
    source="14.02.1",
    topic="mines",
    example={"piece": {}, "pieces": 3},
    notes=["The scenario allots the mines, so they are only counted."],
)
def mines_laid(
    play: Play,
    piece: LaidMine,
    pieces: Annotated[int, Input("Mines", 0, usual=(1, 12))],
    laying_squads: Annotated[int, Input("Squads laying mines", 1, 60, usual=(1, 9), group=_MINES)] = 2,
) -> Purchase:
    """How long one crew takes, on average, to lay so many mines."""
    name = piece.kind if piece.hidden else f"{piece.kind}, detected"
    if not (chance := Fraction(play.odds(place_mine, laying_squads).chance(True))):
        return Purchase(name, pieces, laying="never")
    turns = pieces / chance
    return Purchase(name, pieces, turns, f"{counted(round(float(turns), 1), 'turn')} on average")


def _mines_in(laid: tuple[LaidMine, ...]) -> tuple[Mine, ...]:
    """A road mine comes first, since it goes off first."""
    mines = (Mine(mine.kind == ROAD_MINE, mine.friendly or not mine.hidden, mine.friendly) for mine in laid)
    return tuple(sorted(mines, reverse=True))


def _through(
    play: Play, unit: Counter, sites: Route, follows_roads: bool, plan: Plan, crew: Crew
) -> Crossing:
    def by_road(site: RouteHex) -> bool:
        return bool(track_among(site.along)) and (
            follows_roads or play.run(take_step, unit.kind, site.ground, across=site.across).cost is None
        )

    entered = (site for site in sites if site.mines and not site.starts)
    hexes = tuple(MinedHex(site.number, _mines_in(site.mines), by_road(site)) for site in entered)
    lost, stopped = play.run(cross_mined_hexes, unit.kind, hexes, unit.squads, plan, crew, unit.treads_lost)
    if not lost:
        return Crossing()
    if is_infantry(unit.kind):
        return Crossing(
            DESTROYED if stopped else suffered(State.REDUCED, lost), stopped, lost=lost, of="squad"
        )
    if not is_ogre(unit.kind):
        return Crossing(DESTROYED, stopped)
    before, after = (
        play.run(movement_points, unit.kind, None, unit.treads_lost + more) for more in (0, lost)
    )
    name = "immobilized" if stopped else "slowed" if after < before else "loses treads"
    return Crossing(replace(suffered(State.REDUCED, 0, lost), name=name), stopped, lost=lost, of="tread")


@rule(source="13.04", provenance=BASE_GAME, topic="mines", example=_ROUTE)
def drive_through_mines(
    play: Play, unit: Counter, sites: Route, follows_roads: FollowsRoads = True
) -> Crossing:
    """A counter enters each mined hex unaided. An Ogre that loses enough treads is slowed."""
    return _through(play, unit, sites, follows_roads, Plan.DRIVE_ON, Crew())


@rule(source="14.02.2 to 14.02.4", topic="mines", example={**_ROUTE, "way": "search and disarm"})
def follow_sappers(
    play: Play,
    unit: Counter,
    sites: Route,
    way: SapperPlan,
    squads: Searchers = 1,
    turns: Turns = 2,
    vulcans: VulcansAhead = 0,
    searched: Searched = 3,
    follows_roads: FollowsRoads = True,
) -> Crossing:
    """Sappers search each mined hex, and stand by its mines or disarm them, before the counter enters."""
    return _through(play, unit, sites, follows_roads, PLANS[way], Crew(squads, vulcans, searched, turns))


@rule(
    source="14.02.2 to 14.02.4", topic="mines", example={"sites": _ROUTE["sites"], "way": "search and disarm"}
)
def sappers_turns(
    play: Play,
    sites: Route,
    way: SapperPlan,
    squads: Searchers = 1,
    turns: Turns = 2,
    vulcans: VulcansAhead = 0,
    searched: Searched = 3,
) -> int:
    """The turns that Sappers work on a route's mined hexes, one after another."""
    crew = Crew(squads, vulcans, searched, turns)
    hexes = {site.number: site for site in sites if not site.starts}

    def work(so_far: int, site: RouteHex) -> int:
        return so_far + work_on(play, _mines_in(site.mines), PLANS[way], crew).turns

    return play.fold(work, hexes.values(), 0)


@rule(source="13.04", provenance=BASE_GAME, topic="mines", example={"site": {}, "harmed": True})
def mines_after_entry(play: Play, site: WorkHex, harmed: bool = False) -> tuple[Remains, ...]:
    """The mine that went off is spent. One that was rolled for, and did not, is known to both players."""
    at_risk = [mine.kind != ROAD_MINE or bool(track_among(site.along)) for mine in site.mines]
    order = sorted(range(len(at_risk)), key=lambda place: site.mines[place].kind != ROAD_MINE)
    spent = next((place for place in order if at_risk[place]), None) if harmed else None
    return tuple(Remains(place == spent, found=risked and not harmed) for place, risked in enumerate(at_risk))
