"""Sections of mines, wire and obstacles on the table: where they may lie, and what the enemy sees of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.board import Piece, Purchase
from workbench.engine import (
    Input,
    Length,
    Play,
    Verdict,
    allowed,
    inches,
    millimetres,
    named_row,
    refused,
    rule,
)
from workbench.engine.wording import describe
from workbench.games.battlefront.buildings import spot_over_buildings
from workbench.games.battlefront.going import Ground, Names, going_row
from workbench.games.battlefront.ladder import DENSE_LIMIT, Concealment
from workbench.games.battlefront.lights import is_lit
from workbench.games.battlefront.lookouts import HIGHEST_LEVEL
from workbench.games.battlefront.mines.fields import (
    LAYING,
    MOST_LAYERS,
    RULES,
    Density,
    Lane,
    Layers,
    MinedGround,
    Minefield,
    Mines,
    minefield_effort,
    minefield_legality,
    spot_minefield,
)
from workbench.games.battlefront.obstacles.crossings import SECTIONS, Obstacle
from workbench.games.battlefront.shelter import flat_ground
from workbench.games.battlefront.spotting import Screen
from workbench.games.battlefront.units import BASE_SIZES
from workbench.games.battlefront.visibility import Light, Visibility

UNIDENTIFIED = "unidentified"
KINDS = (*map(str, Mines), UNIDENTIFIED, *map(str, Obstacle))
_LAY, _MORE = "Sections to lay", "More: laying"

Layable = Literal[
    "mixed", "anti_tank", "anti_personnel", "dummy", "wire", "ditch", "dragons_teeth", "roadblock"
]
Over = Annotated[Names, Input("Markers over it, such as a flare")]
AntiTankDensity = Annotated[
    Density | None, Input("Anti-tank density", help="For a mixed field whose two densities differ.")
]


class Lie(StrEnum):
    UP_AND_DOWN = auto()
    ACROSS = auto()


@dataclass(frozen=True)
class SectionOptions:
    density: Density = Density.NORMAL
    anti_tank_density: AntiTankDensity = None
    surface_laid: bool = False
    lane: Lane = Lane.NONE


class Section(NamedTuple):
    kind: Annotated[str, Input("Type", help="Of mines, or an obstacle such as wire.")] = "mixed"
    density: Density = Density.NORMAL
    anti_tank_density: AntiTankDensity = None
    surface_laid: bool = False
    lane: Lane = Lane.NONE

    @property
    def obstacle(self) -> Obstacle | None:
        return Obstacle(self.kind) if self.kind in tuple(Obstacle) else None

    @property
    def field(self) -> Minefield:
        """Unless the owner says otherwise, a field is mixed."""
        return Minefield(Mines(self.kind) if self.kind in tuple(Mines) else Mines.MIXED, *self[1:])

    def __str__(self) -> str:
        if self.kind == UNIDENTIFIED:
            return f"unidentified, taken for {self.field}"
        return describe(self.obstacle or self.field)


class Spot(NamedTuple):
    ground: Ground = named_row("open")
    lines: Annotated[Names, Input("Lines through it, such as a road")] = ()


class Watcher(NamedTuple):
    markers: Over = ()
    lit: bool = False


class Spotter(NamedTuple):
    distance: Annotated[Length, Input("Distance", 0, usual=(0, 12), unit="in")]
    blocked: Annotated[bool, Input("Higher ground is in the way")] = False
    rise: Annotated[float, Input("Levels up to the section", -99, 99, usual=(-2, 2))] = 0
    concealment_between: Annotated[Concealment | None, Input(help="None if a hedge blocks the line.")] = (
        Concealment.OPEN
    )
    dense_between: Annotated[str, Input("Dense terrain on the line")] = ""
    roof_between: Annotated[int, Input("Top level of a building between, or -1", -1, HIGHEST_LEVEL)] = -1
    screen_between: Annotated[Screen, Input("Across the line")] = Screen.NOTHING
    observer: Annotated[Watcher, Input("The unit that looks")] = Watcher()


def _has_a_line(play: Play, spotter: Spotter) -> bool:
    level = min(max(round(-spotter.rise), 0), HIGHEST_LEVEL)
    if spotter.roof_between >= 0 and not play.run(spot_over_buildings, level, spotter.roof_between, 0):
        return False
    too_deep = spotter.dense_between and spotter.distance > play.setting(DENSE_LIMIT)
    return not (spotter.blocked or spotter.concealment_between is None or too_deep)


def is_mined(kind: str) -> bool:
    return kind in tuple(Mines) and kind != Mines.DUMMY


@rule(source=f"{RULES}; {SECTIONS}", notes=["A ditch has no printed base, so we give it that of wire."])
def section_to_lay(
    play: Play,
    mine: Annotated[Layable, Input("Type", group=_LAY)] = "mixed",
    density: Annotated[Density, Input(group=_LAY)] = Density.NORMAL,
    anti_tank_density: Annotated[AntiTankDensity, Input(group=_LAY)] = None,
    lie: Annotated[Lie, Input("Long side runs", group=_LAY)] = Lie.UP_AND_DOWN,
    surface_laid: Annotated[bool, Input("Surface laid", help="Buried mines are hidden.", group=_LAY)] = False,
) -> Piece:
    """Mines and obstacles go down a base at a time: {base_sizes[minefield][width]} by
    {base_sizes[minefield][depth]} mm for mines, and {base_sizes[wire][width]} by {base_sizes[wire][depth]}
    for wire. Buried mines and dummies are secret.
    """
    base = play.row(
        BASE_SIZES, {"wire": "wire", "ditch": "wire", "roadblock": "roadblock"}.get(mine, "minefield")
    )
    width, depth = millimetres(base.width), millimetres(base.depth)
    size = (width, depth) if lie is Lie.ACROSS else (depth, width)
    if not is_mined(mine):
        return Piece(mine, mine == "dummy", size=size)
    options: dict[str, str | bool] = {"density": density.value, "surface_laid": surface_laid}
    if mine == "mixed" and anti_tank_density not in (None, density):
        options["anti_tank_density"] = str(anti_tank_density)
    return Piece(mine, not surface_laid, tuple(options.items()), size)


def _grounds(play: Play, spot: Spot, paved: bool) -> list[MinedGround]:
    """Streets and rubble are part of a built-up area."""
    terrain = spot.ground.name
    cases: Mapping[MinedGround, object] = {
        MinedGround.BUILT_UP: going_row(play, spot.ground).built_up,
        MinedGround.MARSH: "marsh" in terrain,
        MinedGround.STREAM: terrain == "water" or "stream" in spot.lines,
        MinedGround.PAVED_ROAD: paved and "road" in spot.lines,
    }
    return [ground for ground, applies in cases.items() if applies] or [MinedGround.OPEN]


@rule(source=f"{RULES}; {SECTIONS}", example={"piece": {}, "cells": [{"ground": "street"}]})
def section_site(
    play: Play,
    piece: Section,
    cells: Annotated[tuple[Spot, ...], Input("Ground under it", 1, 1000, usual=(1, 2))],
    overlaps: Annotated[bool, Input("Another section lies there")] = False,
    during_play: Annotated[bool, Input("Laid during play", group=_MORE)] = False,
    paved: Annotated[bool, Input("Roads are paved", group=_MORE)] = True,
) -> Verdict:
    """All the ground under a section of mines must allow them. A roadblock needs a road, and no other
    obstacle can be built during play.
    """
    if overlaps:
        return refused("it would overlap another section.")
    if piece.obstacle is Obstacle.ROADBLOCK and not any("road" in spot.lines for spot in cells):
        return refused("there is no road there.")
    if piece.obstacle:
        if during_play and piece.obstacle is not Obstacle.ROADBLOCK:
            return refused("the rules give no way to build it during play.")
        return allowed("the rules forbid it no ground.")
    grounds = (ground for spot in cells for ground in _grounds(play, spot, paved))
    verdicts = [play.run(minefield_legality, piece.field, ground, during_play) for ground in grounds]
    return min(verdicts, key=bool)


@rule(
    source=LAYING,
    example={"piece": {"kind": "dummy"}, "pieces": 2},
    notes=["The rules give sections no price, so they are only counted."],
)
def sections_laid(
    play: Play,
    piece: Section,
    pieces: Annotated[int, Input("Sections", 0, 2000, usual=(1, 6))],
    stands: Annotated[Layers, Input(group=_MORE)] = 3,
) -> Purchase:
    """What it takes to lay some like sections, if they may be laid during play. Spare stands do not help."""
    field, name = piece.field, str(piece)
    if is_mined(piece.kind) and len(set(field.densities.values())) == 1:
        name = f"{'buried' if field.is_buried else 'surface'} {piece.kind.replace('_', '-')}, {field.density}"
    if piece.obstacle or not play.run(minefield_legality, field, during_play=True):
        return Purchase(name, pieces, laying="before the game")
    effort = play.run(minefield_effort, (field,) * pieces, min(stands, play.setting(MOST_LAYERS)))
    return Purchase(name, pieces, effort.turns, str(effort))


@rule(source=LAYING, example={"piece": {"kind": "dummy"}})
def section_spotting_limit(
    play: Play,
    piece: Section,
    ground: Ground = named_row("open"),
    markers: Over = (),
    visibility: Light = Visibility.DAY,
) -> Length:
    """The furthest that a minefield could be spotted, by a higher spotter with nothing in the way."""
    if piece.obstacle:
        return inches(0)
    flat = play.run(flat_ground, ground)
    return play.run(
        spot_minefield, piece.field, MinedGround.OPEN, visibility, True, is_lit(play, markers), flat=flat
    )


@rule(
    source=LAYING,
    example={"piece": {"kind": "dummy"}, "spotters": [{"distance": 1}]},
    notes=["Wire and other obstacles are always in plain sight."],
)
def section_as_seen(
    play: Play,
    piece: Section,
    spotters: Annotated[tuple[Spotter, ...], Input("The enemy's units", 0, 1000, usual=(1, 3))],
    piece_hidden: Annotated[bool, Input("Not yet set off")] = True,
    ground: Ground = named_row("open"),
    markers: Over = (),
    visibility: Light = Visibility.DAY,
) -> Piece | None:
    """What the enemy knows of a section. Of a field that is spotted or set off, he learns only the size."""
    field = piece.field
    if piece.obstacle:
        return Piece(piece.kind, hidden=False)
    known = Piece(UNIDENTIFIED, False, (("lane", field.lane.value), ("surface_laid", not field.is_buried)))
    if field.is_buried or field.lane is not Lane.NONE:
        return None if piece_hidden and field.is_buried else known
    cover = MinedGround.OPEN if ground.concealment == "open" else MinedGround.CONCEALING
    lit, flat = is_lit(play, markers), play.run(flat_ground, ground)
    for spotter in spotters:
        within = play.run(
            spot_minefield,
            field,
            cover,
            visibility,
            higher=spotter.rise < 0,
            lit=lit,
            spotter_lit=is_lit(play, spotter.observer.markers, spotter.observer.lit),
            screen=spotter.screen_between,
            flat=flat,
        )
        if spotter.distance <= within and _has_a_line(play, spotter):
            return known
    return None
