"""One battlefield under one ruleset: it measures the facts, and puts them to the board's rules."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TypeVar

from workbench.battlefield import (
    Battlefield,
    Cell,
    Graze,
    Grid,
    HexGrid,
    Marker,
    Minefield,
    Point,
    SightLine,
    SightRules,
    Table,
    Terrain,
    Unit,
    bearing,
    sight_line,
)
from workbench.battlefield.ground import Ground
from workbench.battlefield.types import TOLERANCE
from workbench.board.binding import Binding, bind, cached
from workbench.board.board import Board
from workbench.board.facts import (
    ActingFacts,
    Facts,
    LineFacts,
    MarkerFacts,
    PlaceFacts,
    ScreenFacts,
    StretchFacts,
    UnitFacts,
    tenths,
)
from workbench.board.pieces import Pieces
from workbench.board.questions import Question, settled
from workbench.board.roles.role import AnyRule, Role
from workbench.board.roles.sight import LineRules
from workbench.board.sweeps import Sweep
from workbench.engine import Length, Rule, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.names import folded
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.definitions import Definition

T = TypeVar("T")
Line = TypeVar("Line", bound=LineFacts)


class Scene:
    """`controls` holds the inputs that are not facts, such as the weather, by name.

    `units`, `markers` and `minefields` start as the map's. A playtest replaces them as it goes.
    """

    def __init__(
        self, rules: Ruleset, field: Battlefield, controls: Mapping[str, Hashable] | None = None
    ) -> None:
        self.rules, self.field, self.controls = rules, field, dict(controls or {})
        self.pieces = Pieces(rules)
        self.board = self.pieces.board
        self.markers: tuple[Marker, ...] = field.markers
        self.minefields: tuple[Minefield, ...] = field.minefields
        self._bindings: dict[tuple[str, type[Facts]], tuple[AnyRule, Binding]] = {}
        self._terrain: dict[Point, Terrain] = {}
        self._lines: dict[Point, tuple[str, ...]] = {}
        self._distances: dict[tuple[Point, Point], float] = {}
        self._sight_lines: dict[Hashable, SightLine] = {}
        self._sweeps: dict[Hashable, Sweep] = {}

    # Asking.

    def binding(self, rule: AnyRule, source: type[Facts]) -> tuple[AnyRule, Binding]:
        """The rule in force, which may be a house rule, and where its inputs come from."""
        if (key := (rule.name, source)) not in self._bindings:
            in_force = self.rules[rule]
            self._bindings[key] = in_force, _bound(in_force.definition, source, self.board)
        return self._bindings[key]

    def ask(self, rule: Rule[..., T], facts: Facts) -> Question[T]:
        in_force, (readers, controls) = self.binding(rule, type(facts))
        measured = [(name, read(facts)) for name, read in readers.items()]
        chosen = [(name, self.controls[name]) for name in controls if name in self.controls]
        return Question(in_force, (*measured, *chosen))

    def controls_of(self, *roles: Role | None) -> dict[str, Parameter]:
        """The inputs of these roles' rules that are not facts. Those of one name are one control."""
        controls: dict[str, Parameter] = {}
        for role in filter(None, roles):
            for duty in role.duties():
                for name, parameter in self.binding(duty.rule, duty.facts)[1].controls.items():
                    controls.setdefault(name, parameter)
        return controls

    def check_unit(self, unit: Unit) -> None:
        """Refuse a unit that the game cannot have."""
        self.pieces.traits(unit)
        if self.board.may_stand and not (
            verdict := self.ask(self.board.may_stand, self.unit(unit)).outcome()
        ):
            raise InputError(f"{unit.name}: {verdict.reason}")

    # Facts.

    @cached_property
    def units(self) -> list[UnitFacts]:
        return [self.unit(unit) for unit in self.field.units if unit.symbol != "marker"]

    def unit(self, unit: Unit) -> UnitFacts:
        """A unit keeps its level only as far as the ground where it stands allows."""
        facts = self._unit(unit)
        if unit.level and (role := self.board.sight) and role.footing:
            level = float(settled(self.ask(role.footing, facts)))
            return facts if level == unit.level else self._unit(replace(unit, level=level))
        return facts

    def _unit(self, unit: Unit) -> UnitFacts:
        return UnitFacts(
            self,
            _unit=unit,
            _at=unit.at,
            _traits={},
            name=unit.name,
            side=unit.side,
            kind=str(self.pieces.kind_of(unit)),
            facing=unit.facing,
            level=unit.level,
            hidden=unit.hidden,
        )

    def place(self, at: Point) -> PlaceFacts:
        return PlaceFacts(self, _at=at)

    def acting(self, unit: UnitFacts, phase: str = "") -> ActingFacts:
        return ActingFacts(self, unit=unit, phase=phase)

    def line(self, kind: type[Line], start: UnitFacts, end: UnitFacts, /, **given: object) -> Line:
        return kind(self, _start=start, _end=end, **given)

    def marker(self, marker: Marker) -> MarkerFacts:
        return MarkerFacts(self, _marker=marker, kind=self._marker_kind(marker), side=marker.side)

    # Measurements, for the facts.

    def cell_at(self, at: Point) -> Cell:
        return _cell_at(self.field.grid, at)

    def terrain_at(self, at: Point) -> Terrain:
        if at not in self._terrain:
            self._terrain[at] = _terrain_at(self.field.ground, at)
        return self._terrain[at]

    def lines_at(self, at: Point) -> tuple[str, ...]:
        if at not in self._lines:
            self._lines[at] = _lines_at(self.field.ground, at)
        return self._lines[at]

    def markers_at(self, at: Point) -> tuple[MarkerFacts, ...]:
        return tuple(self.marker(marker) for marker in self.markers if marker.covers(at))

    def stack_of(self, unit: UnitFacts) -> tuple[UnitFacts, ...]:
        cell = self.cell_at(unit._at)
        friends = (other for other in self.units if other.side == unit.side and other.name != unit.name)
        return unit, *(friend for friend in friends if self.cell_at(friend._at) == cell)

    def distance(self, start: Point, end: Point) -> float:
        if (found := self._distances.get((start, end))) is None:
            found = self._distances[start, end] = self.field.grid.distance(start, end)
        return found

    def length(self, distance: float) -> Length:
        """A distance on the map as a length on the tabletop."""
        return self.field.scale.to_length(round(distance, 6))

    def bearing(self, unit: UnitFacts, other: UnitFacts) -> float:
        return bearing(unit._at, other._at, unit.facing)

    def map_units(self, distance: float | Length) -> float:
        return self.field.scale.to_units(distance) if isinstance(distance, Length) else distance

    @cached_property
    def line_rules(self) -> LineRules:
        role = self.board.sight
        return settled(self.ask(role.lines, Facts(self))) if role and role.lines else LineRules()

    def _on_the_map(self, names: Iterable[str]) -> frozenset[str]:
        """The map's own names for these kinds of terrain and wall."""
        wanted, field = set(map(folded, names)), self.field
        kinds = {area.kind for area in field.areas if area.kind} | {field.open_ground}
        found = {kind for kind in kinds if folded(self.pieces.terrain_named(kind)) in wanted}
        return frozenset(found | {line.kind for line in field.features if folded(line.kind) in wanted})

    @cached_property
    def cover_kinds(self) -> frozenset[str]:
        return self._on_the_map(self.line_rules.see_through)

    @cached_property
    def building_kinds(self) -> frozenset[str]:
        return self._on_the_map(self.line_rules.buildings)

    @cached_property
    def sight_field(self) -> Battlefield:
        """The terrain over which lines are drawn."""
        least = self.line_rules.least_height
        return _with_cover_raised(self.field.ground, self.cover_kinds, least) if least else self.field

    @cached_property
    def sight_rules(self) -> SightRules:
        read, clear = self.line_rules, set(self.cover_kinds)
        if not read.solid:
            clear |= {area.kind for area in self.field.areas if area.height}
            clear |= {line.kind for line in self.field.features}
        graze = Graze(str(self.controls.get("graze", Graze.CLEARER_SIDE)))
        return SightRules(clear, graze, read.eye, self.map_units(read.clear_within), read.clear_at)

    def sight_line(self, start: UnitFacts, end: UnitFacts) -> SightLine:
        if (key := (start._at, start.level, end._at, end.level)) not in self._sight_lines:
            self._sight_lines[key] = sight_line(self.sight_field, start._unit, end._unit, self.sight_rules)
        return self._sight_lines[key]

    def sweep(self, start: UnitFacts, end: UnitFacts) -> Sweep:
        """The one line between two units, for what is measured in bulk."""
        if (key := (start._at, start.level, end._at, end.level)) not in self._sweeps:
            self._sweeps[key] = Sweep(self, start._unit, end._unit)
        return self._sweeps[key]

    def stretches(self, line: SightLine) -> tuple[StretchFacts, ...]:
        depths: dict[str, float] = defaultdict(float)
        for stretch in line.stretches:
            if stretch.depth:
                depths[self.pieces.terrain_named(stretch.kind)] += stretch.depth
        rounded = ((kind, tenths(depth)) for kind, depth in sorted(depths.items()))
        return tuple(StretchFacts(self, kind=kind, depth=depth) for kind, depth in rounded if depth)

    def screens(self, start: Point, end: Point) -> tuple[ScreenFacts, ...]:
        return tuple(
            self.screen(marker, depth, marker.covers(start) or marker.covers(end))
            for marker, depth in _chords(self.markers, start, end)
            if depth
        )

    def screen(self, marker: Marker, depth: float, covers_an_end: bool) -> ScreenFacts:
        kind = self._marker_kind(marker)
        return ScreenFacts(
            self, _marker=marker, kind=kind, side=marker.side, depth=depth, covers_an_end=covers_an_end
        )

    def _marker_kind(self, marker: Marker) -> str:
        return self.pieces.marker_kind(marker.kind).name


@cached
def _bound(rule: Definition, source: type[Facts], board: Board) -> Binding:
    return bind(rule.name, rule.inputs, source, board)


def kinds_among(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(folded, names))))


# A panel makes a new scene for each update, in which most units stand where they stood.
_terrain_at = lru_cache(maxsize=4096)(Ground.at)
_cell_at = lru_cache(maxsize=4096)(Grid.cell_at)


@lru_cache(maxsize=4096)
def _lines_at(ground: Ground, at: Point) -> tuple[str, ...]:
    return kinds_among(line.kind for line in ground.features_in(ground.grid.cell_at(at)))


@lru_cache(maxsize=4)
def _with_cover_raised(ground: Ground, kinds: frozenset[str], least: float) -> Battlefield:
    assert isinstance(ground.grid, HexGrid | Table)
    areas = (replace(a, height=max(a.height, least)) if a.kind in kinds else a for a in ground.areas)
    lines = (replace(f, height=max(f.height, least)) if f.kind in kinds else f for f in ground.features)
    return Battlefield(ground.grid, open_ground=ground.open.kind, areas=tuple(areas), features=tuple(lines))


def _chords(markers: Iterable[Marker], start: Point, end: Point) -> Iterator[tuple[Marker, float]]:
    """How much of a line lies under each marker that it may meet, to a tenth of the map's unit."""
    length = max(math.dist(start, end), TOLERANCE)
    (x, y), east, south = start, end[0] - start[0], end[1] - start[1]
    for marker in markers:
        across, down = marker.at[0] - x, marker.at[1] - y
        along = (across * east + down * south) / length
        if (squared := marker.radius**2 - (across * across + down * down - along * along)) > 0:
            half = math.sqrt(squared)
            yield marker, tenths(max(min(along + half, length) - max(along - half, 0), 0.0))
