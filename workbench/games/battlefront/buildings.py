"""Built-up sectors of several levels: their height, and moving, fighting and seeing among them.

The rules about neighbours take a terrace, seen from the side, with its buildings numbered from 1.
"""

import math
from enum import StrEnum
from typing import Annotated, NamedTuple

from workbench.engine import (
    Input,
    Length,
    Play,
    Verdict,
    Worked,
    allowed,
    inches,
    refused,
    rule,
    setting,
    table,
)
from workbench.games.battlefront.units import Kind, UnitKind

SECTION = "5. Multi-Level BUS"
REDRAWN = "The text's diagram is missing, so its examples run on a layout rebuilt from the prose."

Level = Annotated[int, Input("Level", 0, 9, usual=(0, 4))]


class Structure(StrEnum):
    """An ordinary sector is a block whose top level is 0."""

    BLOCK = "block"
    CONTINUOUS = "continuous"
    TOWER = "tower"


class Building(NamedTuple):
    structure: Annotated[Structure, Input("Structure")] = Structure.BLOCK
    top_level: Annotated[Level, Input("Top level")] = 0

    @property
    def levels(self) -> tuple[int, ...]:
        """Those that can be occupied, lowest first. A tower has nothing between its foot and its top."""
        every = range(self.top_level + 1)
        return tuple(n for n in every if self.structure != Structure.TOWER or n in (0, self.top_level))

    def __str__(self) -> str:
        return f"level {self.top_level} {self.structure}"


class Sector(NamedTuple):
    building: Annotated[int, Input("Building", 1, 20, usual=(1, 5))] = 1
    level: Level = 0

    def __str__(self) -> str:
        return f"level {self.level} of building {self.building}"


Terrace = Annotated[tuple[Building, ...], Input("Buildings, side by side", 1, 20, group="Buildings")]
Sectors = Annotated[tuple[Sector, ...], Input("Sectors", 0, 20)]

BUILDING_LEVEL_EFFECTS = table(
    "building_level_effects",
    "The height that each level sees from and obstructs to, and whether guns and improved cover count there.",
    source=SECTION,
    notes=("The paragraph on level 1 denies improved cover at level 0. We take that as a slip for level 1.",),
)
LEVEL_HEIGHT = setting(
    "building_level_height", Length.of(45, "ft"), "The real height of one level.", source=SECTION, low=1
)
LEVEL_FLOORS = setting("building_level_floors", 3, "The real floors in one level.", source=SECTION, low=1)
ASSAULT_REACH = setting(
    "building_assault_reach", inches(1), "How near a building its attackers must start.", source=SECTION
)

_UNMEASURED, _AN_INCH = Length.of(0, "ft"), inches(1)
_CONTINUOUS = Building(Structure.CONTINUOUS, 1)
_FIGHT = (Building(Structure.BLOCK, 1), _CONTINUOUS, _CONTINUOUS)  # W over X, A over B, Y over Z
_VIEW = (*[_CONTINUOUS] * 4, Building())  # W over X, Y over Z, A over B, C over D, and E


def _building_of(play: Play, terrace: tuple[Building, ...], sector: Sector) -> Building:
    exists = sector.building <= len(terrace) and sector.level in terrace[sector.building - 1].levels
    play.require(exists, f"there is no {sector} to occupy.")
    return terrace[sector.building - 1]


@rule(
    source=SECTION,
    example={"height": 100, "top_floor": 4},
    notes=[
        "A height that is exactly at the top of an upper level belongs to that level. If height and floors "
        "differ, the higher counts."
    ],
)
def building_level(
    play: Play,
    height: Annotated[Length, Input("Real height", 0, 2000, usual=(0, 250), unit="ft")] = _UNMEASURED,
    top_floor: Annotated[int, Input("Top floor (ground is 0)", 0, 200, usual=(0, 15))] = 0,
) -> int:
    """A building's top level is one more for every {building_level_height} of its height, or for every
    {building_level_floors: floor | floors} above ground, the ground floor included.
    """
    steps = height / play.setting(LEVEL_HEIGHT)
    by_height = 0 if steps < 1 else max(1, math.ceil(steps) - 1)
    return max(by_height, (top_floor + 1) // play.setting(LEVEL_FLOORS))


@rule(source=SECTION, example={"terrace": _FIGHT, "start": Sector(3, 1), "end": Sector(2, 1)})
def building_movement(
    play: Play,
    terrace: Terrace,
    end: Annotated[Sector, Input("To")],
    start: Annotated[Sector | None, Input("From", help="None if it starts outside.")] = None,
    unit: Kind = UnitKind.TROOPS,
    enemies: Annotated[Sectors, Input("Sectors that the enemy holds")] = (),
) -> Verdict:
    """A unit picks its level on entering a building, and may pass through friends but not enemies. Only
    troops go upstairs. Upper floors connect only between continuous buildings that share a side, at the same
    level.
    """
    building = _building_of(play, terrace, end)
    origin = None if start is None else _building_of(play, terrace, start)
    if unit.is_vehicle or (unit is UnitKind.GUN and not play.cell(BUILDING_LEVEL_EFFECTS, end.level, "guns")):
        return refused("vehicles stay outside, and only troops go upstairs unless the scenario allows it.")
    if end in enemies:
        return refused(f"the enemy holds {end}.")
    if start is not None and origin is not None and start.building != end.building and start.level > 0:
        if {origin.structure, building.structure} != {Structure.CONTINUOUS}:
            return refused("from upstairs, the way to or from a block or tower is by the ground.")
        if abs(start.building - end.building) > 1 or start.level != end.level:
            return refused("upper floors connect only at the same level, across a shared side.")
        return allowed("continuous buildings connect upstairs.")
    entry = start.level if start is not None and start.building == end.building else 0
    for level in range(min(entry, end.level), max(entry, end.level) + 1):
        if (passed := Sector(end.building, level)) in enemies:
            return refused(f"the way leads through the enemy on {passed}.")
    return allowed(f"the way to {end} is clear.")


def _fight(title: str, attacker: Sector, defender: Sector, may: bool, *others: Sector) -> Worked:
    inputs = {"terrace": _FIGHT, "attacker": attacker, "defender": defender, "other_defenders": others}
    return Worked(title, inputs, gives={"allowed": may})


@rule(
    source=SECTION,
    example={"terrace": _FIGHT, "defender": Sector(2, 1), "attacker": Sector(3, 1)},
    notes=[REDRAWN],
    worked=[
        _fight("Y attacks A, with B held", Sector(3, 1), Sector(2, 1), True, Sector(2, 0)),
        _fight("W cannot attack A", Sector(1, 1), Sector(2, 1), False),
        _fight("X cannot attack A, with B held", Sector(1, 0), Sector(2, 1), False, Sector(2, 0)),
        _fight("X attacks A, with B empty", Sector(1, 0), Sector(2, 1), True),
        _fight("Z attacks B", Sector(3, 0), Sector(2, 0), True),
        _fight("A attacks B", Sector(2, 1), Sector(2, 0), True),
    ],
)
def building_close_combat(
    play: Play,
    terrace: Terrace,
    defender: Annotated[Sector, Input("Defender")],
    attacker: Annotated[Sector | None, Input("Attacker's sector", help="None if it is outside.")] = None,
    distance: Annotated[
        Length, Input("Distance, if outside", 0, group="More", usual=(0, 3), step=0.25, unit="in")
    ] = _AN_INCH,
    unit: Annotated[Kind, Input("Attacking unit", group="More")] = UnitKind.TROOPS,
    other_defenders: Annotated[Sectors, Input("Other sectors defended", group="More")] = (),
    suspected: Annotated[bool, Input("The defender is at least suspected", group="More")] = True,
) -> Verdict:
    """To declare close combat on a sector, a unit must be within {building_assault_reach} of it, at least
    suspect that it is held, and be able to move in if it wins.
    """
    play.require(attacker != defender, "the two sides cannot share a sector.")
    others = tuple(sector for sector in other_defenders if sector != defender)
    way = play.run(building_movement, terrace, defender, attacker, unit, others)
    if not suspected:
        return refused("the attackers must at least suspect that the sector is held.")
    if attacker is None and distance > (reach := play.setting(ASSAULT_REACH)):
        return refused(f"the attackers must start within {reach} of the building.")
    if attacker is not None and abs(attacker.building - defender.building) > 1:
        return refused("another building stands between them.")
    return way


@rule(
    source=SECTION,
    example={"spotter_level": 2, "building_level": 0},
    notes=[
        "The text works through the lowest roofs only. We ask for the same advantage over any other.",
        "We let the higher end of the line count, so that sight runs both ways.",
        "The base game's dead zones behind a building are not applied.",
    ],
    worked=[
        Worked(
            "Level 1 behind a low roof", {"spotter_level": 1, "building_level": 0}, gives={"allowed": False}
        ),
        Worked(
            "Level 2 behind a low roof", {"spotter_level": 2, "building_level": 0}, gives={"allowed": True}
        ),
    ],
    topic="spotting",
)
def spot_over_buildings(
    play: Play,
    spotter_level: Annotated[Level, Input("Spotter's level")],
    building_level: Annotated[Level, Input("Top level of the building between")],
    target_level: Annotated[Level, Input("Target's level")] = 0,
) -> Verdict:
    """Sight clears a building only from above its roof. A level 0 building obstructs to height
    {building_level_effects[0][obstructs_to]}, and each further level adds to that. A unit on level 1 sees
    from height {building_level_effects[1][sees_from]}, and on level 2 from
    {building_level_effects[2][sees_from]}.
    """
    eye = play.cell(BUILDING_LEVEL_EFFECTS, max(spotter_level, target_level), "sees_from")
    roof = play.cell(BUILDING_LEVEL_EFFECTS, building_level, "obstructs_to")
    if eye > roof:
        return allowed(f"height {eye} looks over a roof of height {roof}.")
    return refused(f"a roof of height {roof} blocks sight from height {eye}.")


def _view(title: str, spotter: Sector, target: Sector, sees: bool) -> Worked:
    return Worked(title, {"terrace": _VIEW, "spotter": spotter, "target": target}, gives={"allowed": sees})


@rule(
    source=SECTION,
    example={"terrace": _VIEW, "spotter": Sector(4, 1), "target": Sector(5, 0)},
    notes=[REDRAWN, "The diagonal runs downwards only, so the lower unit cannot look back along it."],
    worked=[
        _view("A sees Y", Sector(3, 1), Sector(2, 1), True),
        _view("A sees B", Sector(3, 1), Sector(3, 0), True),
        _view("A does not see D", Sector(3, 1), Sector(4, 0), False),
        _view("C sees E", Sector(4, 1), Sector(5, 0), True),
        _view("W sees X", Sector(1, 1), Sector(1, 0), True),
    ],
    topic="spotting",
)
def spot_between_buildings(
    play: Play,
    terrace: Terrace,
    spotter: Annotated[Sector, Input("Spotter")],
    target: Annotated[Sector, Input("Target")],
) -> Verdict:
    """Among buildings, sight runs one sector up, down or along. It runs diagonally only down onto a neighbour
    that has no sector on the spotter's level.
    """
    home, other = _building_of(play, terrace, spotter), _building_of(play, terrace, target)
    apart = abs(spotter.building - target.building)
    if apart == 0 and abs(home.levels.index(spotter.level) - home.levels.index(target.level)) <= 1:
        return allowed("it is no more than one sector up or down.")
    if apart == 1 and spotter.level == target.level:
        return allowed("it is next door, on the same level.")
    lower = [level for level in other.levels if level <= spotter.level]
    if apart == 1 and target.level == lower[-1]:
        return allowed("next door has no sector on the spotter's level, and this is the first below it.")
    return refused("sight among buildings reaches only one sector up, down or along.")
