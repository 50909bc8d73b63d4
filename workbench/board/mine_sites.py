"""The mined places on a map, which of them a path enters, and their facts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from workbench.battlefield import (
    Battlefield,
    Cell,
    Grid,
    HexGrid,
    Marker,
    Minefield,
    Point,
    Unit,
    cells_along,
)
from workbench.battlefield.routes import neighbour_steps
from workbench.battlefield.types import TOLERANCE, Floats
from workbench.board.facts import Facts, UnitFacts
from workbench.board.pieces import Pieces
from workbench.board.roles.mines import MineFacts, Mines, Piece, RouteFacts, SiteFacts
from workbench.board.scene import Scene
from workbench.engine.errors import InputError
from workbench.engine.names import match


class Site(NamedTuple):
    """What a unit meets all at once. `at` is where its ground is read."""

    cells: frozenset[Cell]
    at: Point
    mines: tuple[Minefield, ...] = ()
    wrecks: tuple[Unit, ...] = ()


class Encounter(NamedTuple):
    """A site, met on the step into `cell`. `left` is None where the path starts in it."""

    site: Site
    left: Cell | None
    cell: Cell


class Layout:
    """With a `reach`, each site is a counter that is met by all who come within that of its centre."""

    def __init__(self, grid: Grid, sites: Iterable[Site], reach: float | None = None) -> None:
        self.grid, self.sites, self.reach = grid, tuple(sites), reach
        self.by_cell: dict[Cell, list[Site]] = {}
        for site in self.sites:
            for cell in site.cells:
                self.by_cell.setdefault(cell, []).append(site)

    @cached_property
    def centres(self) -> Floats:
        return np.array([site.at for site in self.sites], dtype=float).reshape(-1, 2)

    @cached_property
    def watched(self) -> frozenset[Cell]:
        """The cells that end every step which can meet a site. A diagonal one cuts a neighbour's corner."""
        grid = self.grid
        if self.reach is not None:
            reach = self.reach + 1.5 * grid.spacing
            return frozenset(cell for site in self.sites for cell in grid.within(site.at, reach))
        if isinstance(grid, HexGrid):
            return frozenset(self.by_cell)
        left, entered = neighbour_steps(grid)
        beside = entered[np.isin(left, grid.indices(self.by_cell))]
        return frozenset(self.by_cell).union(grid.cells[cell] for cell in beside.tolist())

    @cached_property
    def mined(self) -> frozenset[Cell]:
        """The cells that a site covers or reaches into."""
        if self.reach is None:
            return frozenset(self.by_cell)
        reach = self.reach + self.grid.spacing / 2
        return frozenset(cell for site in self.sites for cell in self.grid.within(site.at, reach))

    def site_in(self, cell: Cell) -> Site:
        """The site that covers or reaches into a cell, which is an empty one if none does."""
        at = self.grid.centre(cell)
        if cell not in self.mined:
            return Site(frozenset([cell]), at)
        if self.reach is None:
            return self.by_cell[cell][-1]
        return min(self.sites, key=lambda site: math.dist(site.at, at))

    def on_step(self, left: Cell | None, cell: Cell) -> Iterator[Encounter]:
        sites = self.by_cell.get(cell, ())
        return (Encounter(site, left, cell) for site in sites if left not in site.cells)

    def along(self, path: Sequence[Point]) -> list[Encounter]:
        """All that a path meets, in order, starting with the sites in which it begins."""
        if self.reach is None:
            cells = cells_along(self.grid, path)
            return [met for step in zip((None, *cells), cells, strict=False) for met in self.on_step(*step)]
        inside = np.hypot(*(self.centres - path[0]).T) <= self.reach + TOLERANCE
        met = [self._counter(number, None) for number in np.flatnonzero(inside).tolist()]
        for start, end in pairwise(path):
            entries = entry_distances(np.array(start), np.array(end), self.centres, self.reach)
            order = np.argsort(entries, kind="stable")[: np.isfinite(entries).sum()]
            met += [self._counter(number, self.grid.cell_at(start)) for number in order]
        return met

    def _counter(self, number: int, left: Cell | None) -> Encounter:
        site = self.sites[number]
        return Encounter(site, left, min(site.cells))


def entry_distances(starts: Floats, ends: Floats, centres: Floats, reach: float) -> Floats:
    """How far each leg runs before it comes within reach of a centre, from outside; or infinity."""
    legs, offsets, reach = ends - starts, centres - starts, reach + TOLERANCE
    length, away = np.maximum(np.linalg.norm(legs, axis=-1), 1e-12), np.linalg.norm(offsets, axis=-1)
    ahead = (offsets * legs).sum(axis=-1) / length
    depth = reach**2 - away**2 + ahead**2
    entry = ahead - np.sqrt(np.maximum(depth, 0))
    return np.where((away > reach) & (depth >= 0) & (ahead > 0) & (entry <= length), entry, np.inf)


def role_of(scene: Scene) -> Mines:
    if scene.board.mines is None:
        raise InputError(f"{scene.rules.game.title} has no rules for mines.")
    return scene.board.mines


def opening_mines(pieces: Pieces) -> Battlefield:
    """The role's own units and mines, if it has any, on the terrain of the game's map."""
    field, role = pieces.battlefield(), pieces.board.mines
    if not (role and role.opening):
        return field
    laid = pieces.map_file(role.opening).battlefield
    return replace(field, sides=laid.sides, units=laid.units, minefields=laid.minefields)


def layout_of(scene: Scene) -> Layout:
    role, grid = role_of(scene), scene.field.grid
    if role.sites:
        return _measured(grid, tuple(role.sites(scene)))
    return _layout(grid, scene.minefields, role.in_pieces, reach_of(scene), obstacles_of(scene))


def obstacles_of(scene: Scene) -> tuple[Marker, ...]:
    kinds = role_of(scene).obstacles
    return tuple(marker for marker in scene.markers if scene.marker(marker).kind in kinds) if kinds else ()


@lru_cache(maxsize=1024)
def cells_under(grid: Grid, marker: Marker) -> tuple[Cell, ...]:
    """Those whose centres it covers, as the move role finds them."""
    under = np.hypot(*(grid.centres - marker.at).T) <= marker.radius
    return tuple(grid.cells[index] for index in np.flatnonzero(under))


def reach_of(scene: Scene) -> float | None:
    rule = role_of(scene).reach
    return scene.field.scale.to_units(scene.ask(rule, Facts(scene)).outcome()) if rule else None


@lru_cache(maxsize=64)
def _measured(grid: Grid, sites: tuple[Site, ...]) -> Layout:
    return Layout(grid, sites)


@lru_cache(maxsize=64)
def _layout(
    grid: Grid,
    minefields: tuple[Minefield, ...],
    in_pieces: bool,
    reach: float | None,
    obstacles: tuple[Marker, ...],
) -> Layout:
    if in_pieces:
        return Layout(grid, (piece_site(grid, mines) for mines in minefields if mines.cells))
    laid: dict[Cell, list[Minefield]] = defaultdict(list)
    for mines in minefields:
        for cell in sorted(mines.cells):
            laid[cell].append(mines)
    laid |= {cell: laid[cell] for marker in obstacles for cell in cells_under(grid, marker)}
    groups = [(cell, tuple(mines)) for cell, mines in laid.items()]
    if reach is not None:
        groups = [(cell, (counter,)) for cell, mines in groups for counter in mines]
    return Layout(grid, (Site(frozenset([cell]), grid.centre(cell), mines) for cell, mines in groups), reach)


@lru_cache(maxsize=4096)
def piece_site(grid: Grid, mines: Minefield) -> Site:
    x, y = grid.centres[grid.indices(sorted(mines.cells))].mean(axis=0)
    return Site(mines.cells, (float(x), float(y)), (mines,))


def placed(scene: Scene, piece: Piece, cell: Cell, side: str) -> Minefield:
    """A piece on a cell, rounded to whole cells and kept on the map."""
    grid, spans = scene.field.grid, []
    places = divmod(grid.index(cell), grid.shape[1])
    sizes = [scene.field.scale.to_units(length) / grid.spacing for length in piece.size or ()] or [1, 1]
    for middle, most, size in zip(places, grid.shape, sizes, strict=True):
        count = min(max(round(size), 1), most)
        first = min(max(middle - math.floor((count - 1) / 2), 0), most - count)
        spans.append(range(first, first + count))
    cells = frozenset(grid.cells[column * grid.shape[1] + row] for column, row in product(*spans))
    return Minefield(piece.kind, cells, side, piece.options, piece.hidden)


def kinds_of(scene: Scene) -> list[str]:
    groups = ([kind] if isinstance(kind, str) else scene.rules[kind] for kind in role_of(scene).kinds)
    return [str(kind) for group in groups for kind in group]


def mine_facts(scene: Scene, mines: Minefield, side: str = "") -> MineFacts:
    """It refuses a kind that the game lacks. `side` is that of the unit in question."""
    kinds, kind = kinds_of(scene), role_of(scene).other_kind_names.get(mines.kind, mines.kind)
    return MineFacts(
        scene,
        _mines=mines,
        _options=role_of(scene).options,
        kind=kind if kind in kinds else match("type of mine on the map:", kind, kinds),
        hidden=mines.hidden,
        friendly=bool(side) and mines.side == side,
    )


def site_facts(scene: Scene, unit: UnitFacts, met: Encounter, number: int = 0) -> SiteFacts:
    site, centre = met.site, scene.field.grid.centre
    return SiteFacts(
        scene,
        _at=site.at,
        _step=(centre(met.left or met.cell), centre(met.cell)),
        number=number,
        starts=met.left is None,
        mines=tuple(mine_facts(scene, mines, unit.side) for mines in site.mines),
        wrecks=tuple(map(scene.unit, site.wrecks)),
    )


def route_facts(scene: Scene, unit: UnitFacts, met: Sequence[Encounter]) -> RouteFacts:
    """Sites are numbered along the route, so that like routes ask the same question."""
    numbers = {site: number for number, site in enumerate(dict.fromkeys(step.site for step in met))}
    sites = tuple(site_facts(scene, unit, step, numbers[step.site]) for step in met)
    return RouteFacts(scene, unit=unit, sites=sites, way="")
