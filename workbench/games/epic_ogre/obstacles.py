"""Minefields, craters, rubble and wrecks on the table: laying them, and getting past."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from workbench.board import Crossing, Effect, Piece, Purchase, Remains, Severity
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
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.engineering import CRATER_DIAMETER, crater_road
from workbench.games.epic_ogre.falling import falling
from workbench.games.epic_ogre.mines import cross_minefields
from workbench.games.epic_ogre.roads import Way, road_passage
from workbench.games.epic_ogre.terrain import Ground, Lines, Terrain, footing, has_line
from workbench.games.epic_ogre.traits import InState, State, suffered
from workbench.games.epic_ogre.units import UnitType

MINEFIELD, CRATER, RUBBLE = "minefield", "road crater", "road rubble"
_LAY, _BLOCKING = "To lay", "Blocking and Damaging Roads"
_USUAL_WIDTH = centimetres(6)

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
BRIDGE_HEIGHT = setting(
    "bridge_height",
    centimetres(2),
    "How far a unit falls from a bridge on the map.",
    source="Falling",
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

BLOCK_EXAMPLE = {
    "mines": [RUBBLE],
    "wrecks": [{"kind": "Rhino", "state": "hulk"}],
    "roadway": ["bridge", "highway"],
}
ROUTE_EXAMPLE = {"unit": {"kind": "Leman Russ"}, "sites": [BLOCK_EXAMPLE, {"mines": [MINEFIELD]}]}


class RoadMeasures(NamedTuple):
    width: Length
    block_length: Length


@rule(source=_BLOCKING, topic="roads")
def road_measures(play: Play) -> RoadMeasures:
    """A road on the map is {road_width} wide, and obstacles within {road_block_length} of each other block it
    together.
    """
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
    """A minefield may be hidden, and of any size. A crater is {crater_diameter} wide and a rubble marker
    {rubble_marker}, and both are in plain sight.
    """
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
    """Minefields count against a scenario's allowance. Each crater takes a charge, and {demolition_turns:
    quiet turn}.
    """
    name = counted(pieces, piece, RUBBLE if piece == RUBBLE else "")
    if piece != CRATER:
        return Purchase(name, pieces if piece == MINEFIELD else None)
    turns = pieces * play.run(crater_road).turn
    return Purchase(name, None, turns, f"{counted(pieces, 'charge')} and {counted(turns, 'quiet turn')}")


def _off_the_bridge(play: Play, unit: Row, so_far: Crossing) -> Crossing:
    fate, treads = play.run(falling, unit, play.setting(BRIDGE_HEIGHT))
    effect, lost = suffered(play, fate, unit), so_far.lost + treads
    stopped = fate in (Fate.DISABLED, Fate.DESTROYED)
    if not stopped:
        name = "drops off the bridge" + ("" if fate is Fate.UNHARMED else f", with a {effect}")
        effect = replace(effect, severity=Severity.HARMED, name=name)
    return Crossing(effect, stopped, lost=lost, of="tread" if lost else "")


def go_along(play: Play, unit: Row, sites: Route, work: Callable[[Site], Site]) -> Crossing:
    def meet(so_far: Crossing, site: Site) -> Crossing:
        if so_far.stopped or so_far.barred:
            return so_far
        if MINEFIELD in site.mines:
            fate = play.run(cross_minefields, unit, site.mines.count(MINEFIELD))
            stopped = fate in (Fate.DISABLED, Fate.DESTROYED)
            effect = suffered(play, fate, unit, on_water=footing(site.ground, site.roadway) is Terrain.WATER)
            return so_far if fate is Fate.UNHARMED else replace(so_far, effect=effect, stopped=stopped)
        left, highway = work(site), has_line(site.roadway, "highway")
        pieces = left.mines.count(RUBBLE), CRATER in left.mines
        way = play.run(road_passage, unit, left.sizes, *pieces, highway, site.ground, site.on_bridge).way
        if way is Way.STOPPED:
            return Crossing(Effect(Severity.UNHARMED, "blocked"), barred=True)
        return _off_the_bridge(play, unit, so_far) if way is Way.OFF_THE_BRIDGE else so_far

    return play.fold(meet, (site for site in sites if not site.starts), Crossing())


@rule(
    source=_BLOCKING,
    topic="roads",
    example=ROUTE_EXAMPLE,
    notes=["A unit that drives off a blocked bridge falls {bridge_height}."],
)
def pass_obstacles(play: Play, unit: Model, sites: Route) -> Crossing:
    """Each minefield attacks a unit that enters it, and each block on a road forces it around or stops it."""
    return go_along(play, unit.kind, sites, lambda site: site)


@rule(source=_BLOCKING, topic="roads", example={"site": {"mines": [MINEFIELD]}})
def obstacles_after_entry(play: Play, site: Site) -> tuple[Remains, ...]:
    """A minefield that has been entered is known to both sides, and stays live."""
    return (Remains(found=True),) * len(site.mines)
