"""A battlefield's units and terrain in Ogre's terms.

A unit's `kind` names a row of `unit_stats` or `ogre_sheets`, and an infantry counter has the trait `squads`.
An area's kind names a row of `terrain_effects`. Features are roads, rails, streams and ridges.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from workbench.battlefield import Base, Battlefield, Place, Point, Symbol, Unit, load_map
from workbench.engine import Row, Ruleset, millimetres
from workbench.engine.names import folded
from workbench.engine.writing.compound_kinds import RowOf
from workbench.engine.writing.kinds import Amount
from workbench.games.ogre import GAME
from workbench.games.ogre.terrain import TERRAIN_EFFECTS
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    UNIT_STATS,
    TerrainClass,
    is_infantry,
    is_ogre,
    is_sapper,
    is_vulcan,
    terrain_class,
)

ENGINEERS, VULCAN, HEAVY_DRONE = "Combat Engineers", "Vulcan", "Heavy Drone"

_KINDS = RowOf((UNIT_STATS.name, OGRE_SHEETS.name))
SQUADS = Amount(int, low=1, high=3)
_COUNTER = Base(millimetres(25))
_SYMBOL_OF_KIND: dict[str, Symbol] = {
    "Command Post": "building",
    "Mobile Howitzer": "gun",
}
_SYMBOL_OF_CLASS: dict[TerrainClass, Symbol] = {
    TerrainClass.INFANTRY: "infantry",
    TerrainClass.GEV: "hover",
    TerrainClass.WHEELED: "truck",
    TerrainClass.IMMOBILE: "gun",
}


class Sappers(NamedTuple):
    """Those in a group who can do engineering work."""

    squads: int
    vulcans: int
    drones: int


@cache
def river_line() -> Battlefield:
    """The map on which the panels open. It has terrain only."""
    return load_map(GAME.data_folder / "river_line.json").battlefield


def unit_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(str(row) for row in _KINDS.samples(rules))


def terrain_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(str(row) for row in rules[TERRAIN_EFFECTS])


def make_unit(
    rules: Ruleset, kind: str, name: str, side: str, at: Point, *, squads: int = 1, facing: float = 0
) -> Unit:
    """A counter of that kind. Only infantry has `squads`."""
    row = _KINDS.read(kind, f"the kind of {name}", rules)
    traits = (("squads", SQUADS.read(squads, f"The squads of {name}")),) if is_infantry(row) else ()
    return Unit(name, side, at, str(row), _symbol(row), _COUNTER, facing, traits=traits)


def _symbol(row: Row) -> Symbol:
    if is_ogre(row):
        return "ogre"
    if is_infantry(row) and is_sapper(row):
        return "engineer"
    return _SYMBOL_OF_KIND.get(row.name) or _SYMBOL_OF_CLASS.get(terrain_class(row), "tank")


def stats_of(rules: Ruleset, unit: Unit) -> Row:
    """The unit's row of `unit_stats`, or an Ogre's of `ogre_sheets`."""
    return _KINDS.convert(unit.kind, f"the kind of {unit.name}", rules)


def squads_of(rules: Ruleset, unit: Unit) -> int:
    """The squads in an infantry counter; 0 for any other unit."""
    if not is_infantry(stats_of(rules, unit)):
        return 0
    return int(SQUADS.read(unit.trait("squads", 1), f"The squads of {unit.name}"))


def sappers_among(rules: Ruleset, units: Iterable[Unit]) -> Sappers:
    kinds = [(stats_of(rules, unit), unit) for unit in units]
    return Sappers(
        squads=sum(squads_of(rules, unit) for kind, unit in kinds if is_sapper(kind)),
        vulcans=sum(is_vulcan(kind) for kind, _ in kinds),
        drones=sum(kind.name == HEAVY_DRONE for kind, _ in kinds),
    )


def stack_at(field: Battlefield, place: Place) -> tuple[Unit, ...]:
    """Every unit in that hex, of any side."""
    cell = field.cell(place)
    return tuple(unit for unit in field.units if field.cell(unit) == cell)


def terrain_of(rules: Ruleset, field: Battlefield, place: Place) -> Row:
    """The row of `terrain_effects` for that hex."""
    return rules[TERRAIN_EFFECTS].row(field.terrain(place).kind, f"terrain in hex {field.cell(place)}:")


def has_road(field: Battlefield, place: Place) -> bool:
    return _has_feature(field, place, "road")


def has_rail(field: Battlefield, place: Place) -> bool:
    return _has_feature(field, place, "rail")


def _has_feature(field: Battlefield, place: Place, kind: str) -> bool:
    return any(folded(feature.kind).startswith(kind) for feature in field.features_in(field.cell(place)))
