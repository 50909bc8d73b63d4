"""A battlefield's units and terrain in Stargrunt's terms.

A unit's `kind` is "squad" or a row of `point_targets`. These traits are read here:

    quality       untrained, green, regular, veteran or elite; regular if left out
    leadership    1 to 3; 2
    figures       a squad's headcount, or those inside a vehicle or building; 8, or 3 inside
    armour        their row of `armour`; partial_light
    weapon        their row of `weapons`; Advanced assault rifle
    sensors       eyes, basic, enhanced or superior; eyes
    mover         a squad's row of `movement`; foot
    in_position   false
    hatches       unknown, closed or open; unknown
    armour_class  a vehicle's or building's front armour; that of its row

An area's kind names a row of `terrain`. A feature of the kind "blast wall" stops a fuel-air blast.
"""

from functools import cache
from typing import Any

from workbench.battlefield import Base, Battlefield, Place, Point, Symbol, Unit, load_map
from workbench.battlefield.types import Trait
from workbench.engine import Row, Ruleset, inches, millimetres
from workbench.engine.names import folded, match
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch
from workbench.games.stargrunt import GAME
from workbench.games.stargrunt.ambush import Mover
from workbench.games.stargrunt.casualties import ARMOUR, TERRAIN, Cover
from workbench.games.stargrunt.detection import Sensors
from workbench.games.stargrunt.dice import Grade
from workbench.games.stargrunt.fire import WEAPONS
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET
from workbench.games.stargrunt.vehicles import POINT_TARGETS, SUSPENSION, weakest_armour

SQUAD, BLAST_WALL = "squad", "blast wall"

TRAITS: dict[str, Kind] = {
    "quality": Choice(tuple(Grade)),
    "leadership": Amount(int, low=1, high=3),
    "figures": Amount(int, low=1, high=12),
    "sensors": Choice(tuple(Sensors)),
    "mover": Choice(tuple(Mover)),
    "in_position": Switch(),
    "hatches": Choice(("unknown", "closed", "open")),
    "armour_class": Amount(int, low=0, high=5),
}
# A squad's base is the ground that its figures stand on, in close order. Models are of 25 mm scale.
_BASES: dict[Symbol, Base] = {
    "infantry": Base(inches(3)),
    "truck": Base(millimetres(40), millimetres(80)),
    "tank": Base(millimetres(55), millimetres(100)),
    "building": Base(inches(4), inches(4)),
}
_ENCLOSED = ("building", "bunker")
_OTHER_TERRAIN_NAMES = {
    "forest": "woods",
    "rough": "rocks",
    "rubble": "rocks",
    "town": "building",
    "open": "clear",
}


class Force:
    """A unit as a squad, or as a vehicle or building with its `card` and those inside it.

    Cells are read when asked for, so that a result is flagged only for the stand-ins that it uses.
    """

    def __init__(self, rules: Ruleset, unit: Unit) -> None:
        self.rules, self.unit = rules, unit
        self.kind = match(f"kind for {unit.name}:", unit.kind or SQUAD, unit_kinds(rules))
        self.is_squad = self.kind == SQUAD
        self.card = None if self.is_squad else rules[POINT_TARGETS].row(self.kind)
        self._traits: dict[str, Any] = {
            name: TRAITS[name].read(value, f"The trait {name!r} of {unit.name}")
            for name, value in unit.traits
            if name in TRAITS
        }
        self.quality: Grade = self._traits.get("quality", Grade.REGULAR)
        self.leadership: int = self._traits.get("leadership", 2)
        self.figures: int = self._traits.get("figures", 8 if self.is_squad else 3)
        self.sensors: Sensors = self._traits.get("sensors", Sensors.EYES)
        self.in_position: bool = self._traits.get("in_position", False)
        self.hatches: str = self._traits.get("hatches", "unknown")
        self.armour = rules[ARMOUR].row(unit.trait("armour", "partial_light"), f"armour for {unit.name}:")
        self.weapon = rules[WEAPONS].row(
            unit.trait("weapon", "Advanced assault rifle"), f"weapon for {unit.name}:"
        )

    @property
    def target(self) -> Row | None:
        """Its row of `airtight_target`; None for a squad."""
        return None if self.card is None else self.rules[AIRTIGHT_TARGET].row(self.card.type)

    @property
    def is_vehicle(self) -> bool:
        return self.target is not None and bool(self.target.vehicle)

    @property
    def open_topped(self) -> bool:
        return self.card is not None and self.card.type == "open_topped_vehicle"

    @property
    def suspension(self) -> Row | None:
        """Its row of `suspension`; None unless it is a vehicle."""
        name = None if self.card is None else self.card.suspension
        return None if name is None else self.rules[SUSPENSION].row(name)

    @property
    def armour_class(self) -> int:
        """At the front; 0 for a squad."""
        if self.card is None:
            return 0
        given = self._traits.get("armour_class")
        return int(self.card.armour_class if given is None else given)

    @property
    def weakest_armour_class(self) -> int:
        """The class that faces artillery and fuel-air."""
        return self.rules[weakest_armour](self.armour_class) if self.is_vehicle else self.armour_class

    @property
    def mover(self) -> Mover | None:
        """None for a building."""
        if self.is_squad:
            return Mover(self._traits.get("mover", Mover.FOOT))
        return Mover.VEHICLE if self.is_vehicle else None


def unit_kinds(rules: Ruleset) -> tuple[str, ...]:
    return SQUAD, *(str(row) for row in rules[POINT_TARGETS])


def make_unit(
    rules: Ruleset, kind: str, name: str, side: str, at: Point, *, facing: float = 0, **traits: Trait
) -> Unit:
    """A squad, vehicle or building, with the symbol and the base that suit it."""
    force = Force(rules, Unit(name, side, at, kind, traits=tuple(traits.items())))
    symbol = _symbol(force)
    return Unit(name, side, at, force.kind, symbol, _BASES[symbol], facing, traits=force.unit.traits)


def _symbol(force: Force) -> Symbol:
    if force.target is None:
        return "infantry"
    return "building" if not force.is_vehicle else "tank" if force.target.airtight else "truck"


@cache
def outpost_road() -> Battlefield:
    """The table on which the panels open. It has terrain only."""
    return load_map(GAME.data_folder / "outpost_road.json").battlefield


def terrain_kinds(rules: Ruleset) -> tuple[str, ...]:
    return tuple(str(row) for row in rules[TERRAIN])


def terrain_row(rules: Ruleset, kind: str) -> Row:
    """The row of `terrain` for an area's kind."""
    if all(folded(known) != folded(kind) for known in terrain_kinds(rules)):
        kind = _OTHER_TERRAIN_NAMES.get(folded(kind), kind)
    return rules[TERRAIN].row(kind, "terrain on the map:")


def terrain_of(rules: Ruleset, field: Battlefield, place: Place) -> Row:
    return terrain_row(rules, field.terrain(place).kind)


def cover_at(rules: Ruleset, field: Battlefield, place: Place) -> Cover:
    return Cover(terrain_of(rules, field, place).cover)


def is_enclosed(rules: Ruleset, field: Battlefield, place: Place) -> bool:
    """Whether a fuel-air round that bursts here is indoors."""
    return is_enclosure(rules, field.terrain(place).kind)


def is_enclosure(rules: Ruleset, kind: str) -> bool:
    return terrain_row(rules, kind).name in _ENCLOSED
