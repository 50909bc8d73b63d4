"""Spotting between units on the table, past its hedges, buildings, smoke and fires."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board.roles.sight import BUILDING, HIGHER_GROUND, Ladder, LineRules, Seen
from workbench.engine import BASE_GAME, Input, Length, Play, Row, Verdict, inches, named_row, rule
from workbench.engine.wording import describe, number
from workbench.games.battlefront.buildings import (
    SECTION,
    Building,
    Level,
    Sector,
    Structure,
    spot_between_buildings,
    spot_over_buildings,
)
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.going import Ground
from workbench.games.battlefront.ladder import (
    DENSE_LIMIT,
    SPOTTING_LADDER,
    Concealment,
    best_concealment,
    spotting_range,
)
from workbench.games.battlefront.lights import is_lit
from workbench.games.battlefront.positions import Position, Works
from workbench.games.battlefront.shelter import (
    Lines,
    Obstacles,
    at_wrecked_aim_point,
    flat_ground,
    shelter_at,
)
from workbench.games.battlefront.sight_lines import DENSE_HEDGE_BLOCKS, EDGE_DEPTH, concealment_on_line
from workbench.games.battlefront.sneaking import Action, FirstAction, SecondAction
from workbench.games.battlefront.spotting import Screen, screen_shift, spot
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density
from workbench.games.battlefront.traits import UnitType
from workbench.games.battlefront.units import UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

HIGHEST_LEVEL = 9
# Whatever conceals is taken to stand at least this high: just over the eye of a unit beside it.
_LEAST_HEIGHT = 0.6
_SCREENS = {describe(screen): screen for screen in Screen}

Height = Annotated[float, Input("Height, in levels", 0, 1000, usual=(0, 4), step=1)]
Terrains = Annotated[tuple[Ground, ...], Input(low=0, high=200)]
Crossed = Annotated[Terrains, Input("Areas crossed, beyond each unit's edge")]
Hedges = Annotated[Terrains, Input("Hedges and walls, away from both")]
Built = Annotated[Structure, Input("Structure")]
Markers = Annotated[tuple[str, ...], Input("Markers over it")]


class Spotter(NamedTuple):
    kind: UnitType = named_row("infantry")
    level: Level = 0
    elevation: Annotated[float, Input("Level of the ground", -1000, 1000, usual=(0, 3), step=1)] = 0
    markers: Markers = ()
    lit: bool = False


class Quarry(NamedTuple):
    kind: UnitType = named_row("infantry")
    ground: Ground = named_row("open")
    level: Level = 0
    elevation: Annotated[float, Input("Level of the ground", -1000, 1000, usual=(0, 3), step=1)] = 0
    markers: Markers = ()
    lit: bool = False
    action: FirstAction = Action.NONE
    second_action: SecondAction = Action.NONE
    fired: Annotated[bool, Input("Has fired")] = False
    position: Works = Position.NONE
    lines: Lines = ()
    obstacles: Obstacles = ()


class Occupant(NamedTuple):
    level: Level = 0
    height: Annotated[Height, Input("Its building's roof")] = 1
    structure: Built = Structure.BLOCK


class Drift(NamedTuple):
    kind: Annotated[str, Input("Marker")] = "smoke"
    covers_an_end: Annotated[bool, Input("One of the units is under it")] = False


def building_of(structure: Structure, height: float) -> Building:
    """A building's height on the map is that of its roof, one more than its top level."""
    return Building(structure, min(max(0, math.ceil(height) - 1), HIGHEST_LEVEL))


def _conceals(terrain: Row) -> bool:
    """Buildings are weighed by their levels, and not as concealment on the way."""
    return bool(terrain.cells["concealment"] != Density.OPEN and terrain.cells["cover"] != Cover.BUILDING)


def _densest(terrains: tuple[Row, ...]) -> Density:
    densities = (Density(terrain.concealment) for terrain in terrains if _conceals(terrain))
    return max(densities, key=list(Density).index, default=Density.OPEN)


def _first_dense(terrains: tuple[Row, ...]) -> str:
    return next((str(terrain) for terrain in terrains if _densest((terrain,)) is Density.DENSE), "")


def _within_levels(level: int) -> int:
    return min(max(level, 0), HIGHEST_LEVEL)


@rule(source="Spotting", provenance=BASE_GAME, topic="spotting")
def sight_line_reading(play: Play) -> LineRules:
    """A unit sees out of its own cover from within {concealment_edge_depth} of the edge, and lines any hedge
    or wall that is as near.
    """
    chart, edge = play.table(TERRAIN_CHART), play.setting(EDGE_DEPTH)
    return LineRules(
        see_through=tuple(str(terrain) for terrain in chart if _conceals(terrain)),
        solid=False,
        least_height=_LEAST_HEIGHT,
        clear_within=edge,
        lining_reach=edge,
        buildings=tuple(str(terrain) for terrain in chart if terrain.cells["cover"] == Cover.BUILDING),
    )


@rule(source=SECTION, topic="spotting", example={"ground": "stone_building", "level": 2, "height": 2})
def level_held(
    play: Play,
    ground: Ground,
    level: Annotated[Height, Input("Level that it wants")],
    height: Annotated[Height, Input("The building's roof")] = 1,
    structure: Built = Structure.BLOCK,
) -> int:
    """A unit keeps its level as far as the building that it is in allows."""
    floors = building_of(structure, height).levels if ground.cells["cover"] == Cover.BUILDING else (0,)
    return max(floor for floor in floors if floor <= level)


@rule(source="Spotting", provenance=BASE_GAME, topic="spotting", example={"target_ground": "orchard"})
def concealment_between(
    play: Play,
    target_ground: Ground,
    crossed: Crossed = (),
    walls: Hedges = (),
    lining: Annotated[Terrains, Input("Hedges and walls just before the target")] = (),
) -> Concealment | None:
    """A target's concealment from the densest of each sort of terrain on the line; none if it is blocked."""
    return play.run(concealment_on_line, target_ground, _densest(lining), _densest(crossed), _densest(walls))


@rule(
    source="5. Night Rules: Fires; 8. Knocked Out Vehicle Table",
    topic="spotting",
    example={"screens": [{"kind": "smoke"}]},
    notes=["Of several kinds of smoke on one line, only the thickest counts."],
)
def screen_between(
    play: Play,
    screens: Annotated[tuple[Drift, ...], Input("Markers on the line")] = (),
    screen: Annotated[Screen, Input("Across every line", group="More")] = Screen.NOTHING,
) -> Screen:
    """The worst of the smoke and fire on a line. A fire blocks sight through it, but not into it or out."""
    met = [(_SCREENS.get(marker.kind, Screen.NOTHING), marker.covers_an_end) for marker in screens]
    found = [screen, *(kind for kind, at_an_end in met if not (kind is Screen.FIRE and at_an_end))]
    return Screen.FIRE if Screen.FIRE in found else min(found, key=lambda kind: screen_shift(play, kind))


@rule(
    source=SECTION,
    topic="spotting",
    example={"observer": {"level": 1, "height": 2}, "target": {"height": 2}, "next_door": True},
)
def sectors_in_view(
    play: Play,
    observer: Occupant,
    target: Occupant,
    next_door: Annotated[bool, Input("Their buildings adjoin")] = False,
    same_building: Annotated[bool, Input("They are in one building")] = False,
) -> bool:
    """Between units in one building, or in two that adjoin, sight reaches only to the next sector."""
    if not (next_door or same_building):
        return True
    homes = tuple(building_of(unit.structure, unit.height) for unit in (observer, target))
    there = Sector(1 if same_building else 2, target.level)
    view: Verdict = play.run(spot_between_buildings, homes, Sector(1, observer.level), there)
    return bool(view)


@rule(
    source="5 to 7. Multi-Level BUS, Night and Dusk",
    topic="spotting",
    example={"observer": {}, "target": {}, "tape": 8},
    notes=["A hill lifts the spotter by as much as it stands above the target's ground."],
)
def spot_unit(
    play: Play,
    observer: Spotter,
    target: Quarry,
    tape: Annotated[float, Input("Range, inches", 0, usual=(0, 40), step=0.5)],
    blocked: Annotated[bool, Input("Higher ground is in the way")] = False,
    concealment_between: Annotated[Concealment | None, Input("Concealment")] = Concealment.OPEN,
    dense_between: Annotated[str, Input("Dense terrain on the line")] = "",
    roof_between: Annotated[int, Input("Top level of a building between, or -1", -1, HIGHEST_LEVEL)] = -1,
    sectors_in_view: Annotated[bool, Input("The sectors are in view of each other")] = True,
    across_street: Annotated[bool, Input("In buildings, straight across a street")] = False,
    screen_between: Annotated[Screen, Input("Across the line")] = Screen.NOTHING,
    visibility: Light = Visibility.DAY,
) -> Seen:
    """A unit spots another within the distance for its class and concealment, unless a hill, a roof, a dense
    hedge or a fire blocks the line. Sight through dense concealment ends at {dense_spotting_limit}.
    """
    if blocked:
        return Seen(False, "higher ground blocks the line", blocked_by=HIGHER_GROUND)
    heights = [unit.level + round(unit.elevation) for unit in (observer, target)]
    if roof_between >= 0:
        over = play.run(
            spot_over_buildings, _within_levels(heights[0]), roof_between, _within_levels(heights[1])
        )
        if not over:
            return Seen(False, over.reason.rstrip("."), blocked_by=BUILDING)
    if concealment_between is None:
        return Seen(False, "a dense hedge blocks the line", blocked_by=dense_between)
    if screen_between is Screen.FIRE:
        return Seen(False, "a fire blocks the line", blocked_by=Screen.FIRE.value)
    if not sectors_in_view:
        return Seen(False, "sight among buildings reaches only one sector up, down or along")
    face_to_face = across_street and observer.kind.kind == target.kind.kind == UnitKind.TROOPS
    if dense_between and not face_to_face and inches(tape) > (limit := play.setting(DENSE_LIMIT)):
        return Seen(False, f"sight through dense concealment ends at {limit}", blocked_by=dense_between)
    place = target.ground, target.position, target.lines, target.markers, target.obstacles
    shelter, size = play.run(shelter_at, target.kind, *place), target.kind.target_class
    concealment = best_concealment(concealment_between, shelter.concealment)
    found = play.run(
        spot,
        inches(tape),
        size,
        concealment,
        target.action,
        target.second_action,
        target.fired,
        shelter.position,
        visibility,
        target_lit=is_lit(play, target.markers, target.lit),
        spotter_lit=is_lit(play, observer.markers, observer.lit),
        spotter_level=_within_levels(heights[0] - round(target.elevation)),
        target_level=target.level,
        in_street=shelter.in_street,
        across_street=face_to_face,
        screen=screen_between,
        flat=play.run(flat_ground, target.ground),
        on_rubble=at_wrecked_aim_point(target.ground, target.markers),
    )
    if face_to_face:
        return Seen(found.spotted, found.reason.rstrip("."))
    if shelter.in_street:
        concealment = best_concealment(concealment, Concealment.DENSE_EDGE)
    return Seen(
        found.spotted,
        f"a {describe(size)} target ({describe(concealment)}) is seen within {found.within}",
        remark=f"{'within' if found.spotted else 'seen only within'} {found.within}",
        ladder=_ladder(play, play.run(spotting_range, size, concealment), found.within),
    )


@rule(source="Spotting", provenance=BASE_GAME, topic="spotting", example={"crossed": ["thick_woods"]})
def dense_between(play: Play, crossed: Crossed = (), walls: Hedges = ()) -> str:
    """The dense terrain that may stop a line: a hedge that blocks it, or else an area on it."""
    hedge = _first_dense(walls)
    return hedge if hedge and play.setting(DENSE_HEDGE_BLOCKS) else _first_dense(crossed)


def _ladder(play: Play, start: Length, end: Length) -> Ladder:
    ends: tuple[Fraction, Fraction] = start.to("in"), end.to("in")
    rungs = sorted({*(rung.cells["inches"] for rung in play.table(SPOTTING_LADDER)), *ends})
    return Ladder("Inches", tuple(map(number, rungs)), rungs.index(ends[0]), rungs.index(ends[1]))
