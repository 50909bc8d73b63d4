"""What may be put on a game's map: its kinds of unit, their traits, its terrain and its markers."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from workbench.battlefield import Area, Base, Battlefield, Feature, MapFile, Marker, Point, Unit, load_map
from workbench.board.board import MarkerKind
from workbench.board.effects import TraitValue
from workbench.board.finding import board_of
from workbench.board.traits import declared_traits
from workbench.engine import Row, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.names import folded, match, unknown
from workbench.engine.writing.compound_kinds import Parameter, RowOf
from workbench.engine.writing.kinds import plain


class UnitTrait(NamedTuple):
    """What a trait may be, and what it is for one unit."""

    parameter: Parameter
    value: TraitValue


class Pieces:
    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.board = rules, board_of(rules.game)
        self._kinds = RowOf(tuple(table.name for table in self.board.unit_tables()))
        self._traits = declared_traits(self.board.traits)
        self._terrain_names: dict[str, str] = {}

    def map_file(self, name: str) -> MapFile:
        """One of the maps that ship with the game."""
        return _shipped_map(self.rules.game.data_folder / name, self.rules.game.package)

    def battlefield(self) -> Battlefield:
        """The game's own map. A new map takes its scale and its usual heights from this one."""
        return self.map_file(self.board.map).battlefield

    # Units.

    def unit_kinds(self) -> tuple[str, ...]:
        return tuple(str(row) for row in self._kinds.samples(self.rules))

    def kind_of(self, unit: Unit) -> Row:
        """A unit with no kind goes by its symbol, where the game says so."""
        name = unit.kind or self.board.kind_of_symbol.get(unit.symbol)
        if not name:
            raise InputError(f"{unit.name} needs a kind, such as {', '.join(self.unit_kinds()[:3])}.")
        return self._kinds.convert(name, f"the kind of {unit.name}", self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        """A unit with the symbol and the base that suit it."""
        row = self._kinds.convert(kind, f"the kind of {name}", self.rules)
        symbol, width, depth = self.board.counter(self.rules, row)
        return Unit(name, side, at, str(row), symbol, Base(width, depth))

    def trait(self, unit: Unit, name: str) -> TraitValue:
        if name not in self._traits:
            raise unknown(f"trait of {unit.name}:", name, self._traits)
        return self._traits[name].value(self.kind_of(unit), dict(unit.traits), unit.name, self.rules)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        """The traits that apply to this unit. It refuses a value that the game does not allow."""
        kind = self.kind_of(unit)
        return {
            name: UnitTrait(trait.parameter, self.trait(unit, name))
            for name, trait in self._traits.items()
            if trait.applies_to(kind)
        }

    # Terrain.

    @cached_property
    def _terrain(self) -> Mapping[str, Row]:
        return {folded(str(row)): row for row in self.rules[self.board.terrain]}

    def terrain_kinds(self) -> tuple[str, ...]:
        return tuple(str(row) for row in self._terrain.values() if self.board.is_area(row))

    def terrain_names(self) -> tuple[str, ...]:
        """All that `terrain_named` takes."""
        others = (
            name for name, kind in self.board.other_terrain_names.items() if folded(kind) in self._terrain
        )
        return *self._terrain, *others

    def terrain_named(self, kind: str) -> str:
        """The game's name for a kind, such as "woods" for "forest". It refuses one that it lacks."""
        if kind not in self._terrain_names:
            name = kind if folded(kind) in self._terrain else self.board.other_terrain_names.get(folded(kind))
            self._terrain_names[kind] = str(
                match("terrain on the map:", name or kind, self._terrain.values())
            )
        return self._terrain_names[kind]

    def line_kinds(self) -> tuple[str, ...]:
        """The kinds of road, stream and wall."""
        return *self.board.lines, *self.board.hexside_lines

    def usual_height(self, kind: str) -> float:
        field = self.battlefield()
        pieces: list[Area | Feature] = [*field.areas, *field.features]
        heights = (piece.height for piece in pieces if folded(piece.kind) == folded(kind))
        return min(heights, default=self.board.heights.get(folded(kind), 0.0))

    # Markers.

    def marker_kind(self, name: str) -> MarkerKind:
        kinds = {kind.name: kind for kind in self.board.markers}
        return kinds.get(name) or kinds[match("kind of marker", name, kinds)]

    def make_marker(self, kind: str, at: Point, side: str = "") -> Marker:
        declared = self.marker_kind(kind)
        return Marker(declared.name, at, declared.radius, side)

    def marker_option(self, marker: Marker, name: str) -> TraitValue:
        """An option of another kind of marker has its default."""
        for kind in (self.marker_kind(marker.kind), *self.board.markers):
            if declared := declared_traits(kind.options).get(name):
                given = dict(marker.options).get(name, declared.parameter.default)
                where = f"The option {name!r} of the {marker.kind}"
                value: TraitValue = plain(declared.parameter.kind.read(given, where, self.rules))
                return value
        raise unknown(f"option of the {marker.kind}:", name, ())


@cache
def _shipped_map(path: Path, package: str) -> MapFile:
    """A user's game is a new package after each edit, so its map is read again."""
    return load_map(path)
