"""A battlefield's units and terrain in Epic Ogre's terms.

A unit's `kind` names a row of `unit_stats`, and its trait `state` is active (if left out), disabled or hulk.
A stand with a `level` above 0 is on top of its building. An area's kind is a row of `terrain_effects`, and
one level of height is the setting `level_height`. Features are roads, highways and bridges.
"""

from enum import StrEnum, auto
from functools import cache

from workbench.battlefield import Base, Battlefield, Place, Point, Symbol, Unit, load_map
from workbench.engine import Length, Row, Ruleset, millimetres
from workbench.engine.errors import InputError
from workbench.engine.names import folded
from workbench.engine.writing.kinds import Choice
from workbench.games.epic_ogre import GAME, hulks, sight
from workbench.games.epic_ogre.buildings import Level
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Terrain
from workbench.games.epic_ogre.units import UNIT_STATS, Type, is_infantry


class State(StrEnum):
    ACTIVE = auto()
    DISABLED = auto()
    HULK = auto()


_STATES, _TERRAINS, _LEVELS = Choice(tuple(State)), Choice(tuple(Terrain)), Choice(tuple(Level))
_SYMBOLS: dict[Type, Symbol] = {
    Type.INFANTRY: "infantry",
    Type.VEHICLE: "tank",
    Type.WALKER: "walker",
    Type.SKIMMER: "hover",
    Type.GEV: "hover",
    Type.FLYER: "aircraft",
    Type.TITAN: "walker",
    Type.OGRE: "ogre",
}
_OTHER_TERRAIN_NAMES = {
    "clear": Terrain.OPEN,
    "forest": Terrain.WOODS,
    "swamp": Terrain.MARSH,
    "rough": Terrain.RUBBLE,
    "ruins": Terrain.RUBBLE,
    "town": Terrain.BUILDING,
}


@cache
def bridge_town() -> Battlefield:
    """The table on which the panels open, in centimetres. It has terrain only."""
    return load_map(GAME.data_folder / "bridge_town.json").battlefield


def unit_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(str(row) for row in rules[UNIT_STATS])


def terrain_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(str(row).replace("_", " ") for row in rules[TERRAIN_EFFECTS])


def make_unit(
    rules: Ruleset,
    kind: str,
    name: str,
    side: str,
    at: Point,
    *,
    facing: float = 0,
    state: str = State.ACTIVE,
) -> Unit:
    """A model with the symbol and the base that suit it."""
    row = rules[UNIT_STATS].row(kind, f"kind for {name}:")
    base = Base(millimetres(row.base_width), millimetres(row.base_depth))
    symbol = "engineer" if row.engineer else _SYMBOLS[row.type]
    traits = () if state == State.ACTIVE else (("state", str(state)),)
    unit = Unit(name, side, at, str(row), symbol, base, facing, traits=traits)
    state_of(rules, unit)
    return unit


def stats_of(rules: Ruleset, unit: Unit) -> Row:
    return rules[UNIT_STATS].row(unit.kind, f"kind for {unit.name}:")


def state_of(rules: Ruleset, unit: Unit) -> State:
    state = State(_STATES.read(unit.trait("state", State.ACTIVE), f"The state of {unit.name}"))
    if state == State.HULK and not rules[hulks.leaves_hulk](stats_of(rules, unit)):
        raise InputError(f"{unit.name} cannot be a hulk: {unit.kind} leaves none.")
    if state == State.DISABLED and is_infantry(stats_of(rules, unit)):
        raise InputError(f"{unit.name} cannot be disabled: only vehicles can.")
    return state


def wrecks(rules: Ruleset, field: Battlefield) -> tuple[Unit, ...]:
    """The hulks and disabled vehicles, which may block a road."""
    return tuple(unit for unit in field.units if state_of(rules, unit) != State.ACTIVE)


def terrain_named(kind: str) -> Terrain:
    """The terrain that an area's kind stands for."""
    return _OTHER_TERRAIN_NAMES.get(folded(kind)) or Terrain(_TERRAINS.read(kind, "Terrain on the map"))


def terrain_of(field: Battlefield, place: Place) -> Terrain:
    return terrain_named(field.terrain(place).kind)


def level_of(unit: Unit) -> Level:
    return Level.TOP if unit.level else Level.GROUND


def on_level(rules: Ruleset, field: Battlefield, unit: Unit, level: str) -> Battlefield:
    """The battlefield with a stand moved to the ground or the top of the building that it is in."""
    wanted = Level(_LEVELS.read(level, f"The level of {unit.name}"))
    indoors = rules[TERRAIN_EFFECTS].cell(terrain_of(field, unit), "structure_save") is not None
    if wanted == Level.TOP and not (indoors and is_infantry(stats_of(rules, unit))):
        raise InputError(f"{unit.name} cannot go to the top level: only infantry in a building can.")
    return field.change_unit(unit.name, level=rules[sight.sight_height](wanted, field.terrain(unit).height))


def length_of(field: Battlefield, distance: float) -> Length:
    """A distance on the map as a length on the tabletop, to 0.1 mm."""
    return Length(round(field.scale.to_length(distance).to("mm"), 1), "cm")


def has_road(field: Battlefield, place: Place) -> bool:
    return _has_feature(field, place, "road", "highway", "bridge")


def has_highway(field: Battlefield, place: Place) -> bool:
    """Whether the road there is a large, reinforced one."""
    return _has_feature(field, place, "highway")


def has_bridge(field: Battlefield, place: Place) -> bool:
    return _has_feature(field, place, "bridge")


def _has_feature(field: Battlefield, place: Place, *kinds: str) -> bool:
    return any(folded(feature.kind).startswith(kinds) for feature in field.features_in(field.cell(place)))
