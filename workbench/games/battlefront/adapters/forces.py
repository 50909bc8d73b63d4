"""A battlefield's units, terrain and scale in Battlefront's terms.

A unit's `kind` is one of `unit_kinds`, and its `level` is that of the sector which it occupies.
These traits are read here:

    discipline      elite, veteran, experienced, trained or raw; experienced if left out
    state           good_order, suppressed or disordered; good_order
    position        a row of `position_properties`; none
    action          its first manoeuvre action this turn, such as move or sneak; none
    second_action   its second; none
    fired           whether it has fired; false
    night_trained   whether it keeps its discipline at night; false
    strength        its weapon's strength, from its card; 0
    armour          its armour, from its card; 0

The kind of an area or a feature names a row of `terrain_chart`. A building's `height` is that of its roof,
one more than its top level, and one with "tower" or "continuous" in its name is such a structure.
"""

import math
from functools import cache
from typing import Any, NamedTuple

from workbench.battlefield import Area, Base, Battlefield, Place, Point, Symbol, Unit, load_map
from workbench.battlefield.types import Trait
from workbench.engine import Length, Row, Ruleset, inches, millimetres
from workbench.engine.errors import InputError
from workbench.engine.names import folded, match
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch
from workbench.games.battlefront import GAME
from workbench.games.battlefront.buildings import Building, Structure
from workbench.games.battlefront.ladder import TargetClass
from workbench.games.battlefront.night import night_discipline
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.terrain import TERRAIN_CHART
from workbench.games.battlefront.units import BASE_SIZES, Discipline, State, UnitKind
from workbench.games.battlefront.visibility import Visibility


class _Pattern(NamedTuple):
    """`base` is a row of `base_sizes`. Vehicles have none, so theirs is a 15 mm model's width and length."""

    unit: UnitKind
    size: TargetClass
    symbol: Symbol
    base: str | tuple[int, int]


_PATTERNS = {
    "infantry": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "troops"),
    "engineers": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "engineer", "troops"),
    "commander": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "command"),
    "observer": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "small_team"),
    "lmg": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "small_team"),
    "mmg": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "troops"),
    "hmg": _Pattern(UnitKind.TROOPS, TargetClass.TROOPS, "infantry", "troops"),
    "light_gun": _Pattern(UnitKind.GUN, TargetClass.SMALL, "gun", "light_gun"),
    "medium_gun": _Pattern(UnitKind.GUN, TargetClass.MEDIUM, "gun", "medium_gun"),
    "heavy_gun": _Pattern(UnitKind.GUN, TargetClass.LARGE, "gun", "heavy_gun"),
    "jeep": _Pattern(UnitKind.WHEELED, TargetClass.SMALL, "truck", (16, 34)),
    "truck": _Pattern(UnitKind.WHEELED, TargetClass.MEDIUM, "truck", (23, 60)),
    "half_track": _Pattern(UnitKind.HALF_TRACKED, TargetClass.MEDIUM, "truck", (22, 60)),
    "carrier": _Pattern(UnitKind.TRACKED, TargetClass.SMALL, "tank", (21, 37)),
    "tank": _Pattern(UnitKind.TRACKED, TargetClass.MEDIUM, "tank", (27, 59)),
    "heavy_tank": _Pattern(UnitKind.TRACKED, TargetClass.LARGE, "tank", (36, 64)),
}
_BY_SYMBOL = {
    "infantry": "infantry",
    "engineer": "engineers",
    "gun": "medium_gun",
    "tank": "tank",
    "truck": "truck",
}
TRAITS: dict[str, Kind] = {
    "discipline": Choice(tuple(Discipline)),
    "state": Choice(tuple(State)),
    "position": Choice(tuple(Position)),
    "action": Choice(tuple(Action)),
    "second_action": Choice(tuple(Action)),
    "fired": Switch(),
    "night_trained": Switch(),
    "strength": Amount(int, low=-10, high=20),
    "armour": Amount(int, low=0, high=20),
}
_OTHER_TERRAIN_NAMES = {
    "clear": "open",
    "woods": "thick_woods",
    "forest": "thick_woods",
    "town": "stone_building",
    "building": "stone_building",
    "rough": "rocky_ground",
    "swamp": "marsh",
    "river": "stream",
}


class Force:
    """A stand or a vehicle, with its traits read and checked."""

    def __init__(self, rules: Ruleset, unit: Unit) -> None:
        self.rules, self.unit = rules, unit
        if not unit.kind and unit.symbol not in _BY_SYMBOL:
            raise InputError(f"{unit.name} needs a kind, such as infantry, mmg, medium_gun or tank.")
        self.kind = match(f"kind for {unit.name}:", unit.kind or _BY_SYMBOL[unit.symbol], unit_kinds(rules))
        self.unit_kind, self.target_class, self.symbol, self._base = _PATTERNS[self.kind]
        self.engineers = self.kind == "engineers"
        traits = {
            name: TRAITS[name].read(value, f"The trait {name!r} of {unit.name}")
            for name, value in unit.traits
            if name in TRAITS
        }
        self.discipline: Discipline = traits.get("discipline", Discipline.EXPERIENCED)
        self.state: State = traits.get("state", State.GOOD_ORDER)
        self.position: Position = traits.get("position", Position.NONE)
        self.action: Action = traits.get("action", Action.NONE)
        self.second_action: Action = traits.get("second_action", Action.NONE)
        self.fired: bool = traits.get("fired", False)
        self.night_trained: bool = traits.get("night_trained", False)
        self.strength: int = traits.get("strength", 0)
        self.armour: int = traits.get("armour", 0)
        self.level = int(unit.level)

    @property
    def base(self) -> Base:
        if isinstance(self._base, tuple):
            return Base(*map(millimetres, self._base))
        row = self.rules[BASE_SIZES].row(self._base)
        return Base(millimetres(row.width), millimetres(row.depth))

    @property
    def as_target(self) -> dict[str, Any]:
        """The inputs of `spot` that the unit itself settles."""
        names = ("action", "second_action", "fired", "position")
        return {
            "target": self.target_class,
            "target_level": self.level,
            **{n: getattr(self, n) for n in names},
        }

    def discipline_in(self, visibility: Visibility) -> Discipline:
        return self.rules[night_discipline](visibility, self.discipline, self.night_trained)


def unit_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(_PATTERNS)


def make_unit(
    rules: Ruleset,
    kind: str,
    name: str,
    side: str,
    at: Point,
    *,
    facing: float = 0,
    level: int = 0,
    **traits: Trait,
) -> Unit:
    """A stand or a vehicle, with the symbol and the base that suit it."""
    force = Force(rules, Unit(name, side, at, kind, traits=tuple(traits.items())))
    return Unit(name, side, at, force.kind, force.symbol, force.base, facing, level, traits=force.unit.traits)


@cache
def bocage_village() -> Battlefield:
    """The table on which the panels open, measured in inches. It has terrain only."""
    return load_map(GAME.data_folder / "bocage_village.json").battlefield


def on_the_table(field: Battlefield, distance: float) -> Length:
    """A distance in the map's own unit, as the inches that the rules take."""
    return inches((field.scale.length * distance).to("in"))


def terrain_kinds(rules: Ruleset) -> tuple[str, ...]:
    """The kinds that an area may have."""
    return tuple(str(row) for row in rules[TERRAIN_CHART] if not row.linear)


def feature_kinds(rules: Ruleset) -> tuple[str, ...]:
    """The kinds that a line may have."""
    return tuple(str(row) for row in rules[TERRAIN_CHART] if row.linear)


def terrain_row(rules: Ruleset, kind: str) -> Row:
    """The row of `terrain_chart` for the kind of an area or a feature."""
    chart = rules[TERRAIN_CHART]
    if all(folded(str(row)) != folded(kind) for row in chart):
        kind = _OTHER_TERRAIN_NAMES.get(folded(kind), kind)
    return chart.row(kind, "terrain on the map:")


def terrain_of(rules: Ruleset, field: Battlefield, place: Place) -> Row:
    """The row of `terrain_chart` for the ground at a place."""
    return terrain_row(rules, field.terrain(place).kind)


def building_of(area: Area) -> Building:
    """The structure and top level of an area that is a building."""
    named = (each for each in Structure if each in area.name.casefold())
    return Building(next(named, Structure.BLOCK), max(0, math.ceil(area.height) - 1))
