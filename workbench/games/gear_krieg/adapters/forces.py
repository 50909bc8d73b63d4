"""A battlefield's units, terrain and scale in Gear Krieg's terms.

A unit's `kind` is "infantry", "engineers" or a row of `vehicle_datacards`. These traits are read here:

    quality        a row of `quality_levels`; qualified if left out
    moved          MUs moved this turn; 0
    troopers       a squad's headcount; 10
    extra_stamina  damage points that body armor adds to each trooper; 0
    walking        whether a walker is in Walk mode; true
    armor          a vehicle's present Armor; that of its card

An area's kind names a row of `terrain_costs`. The book gives roads and streams no effect.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from workbench.battlefield import Base, Battlefield, Place, Point, Symbol, Unit, bearing, load_map
from workbench.battlefield.types import Trait
from workbench.engine import Odds, Row, Ruleset, metres, millimetres
from workbench.engine.errors import InputError
from workbench.engine.names import folded, match
from workbench.engine.wording import counted
from workbench.engine.writing.kinds import Amount, Kind, Switch
from workbench.games.gear_krieg import GAME, combat, damage
from workbench.games.gear_krieg.combat import Direction
from workbench.games.gear_krieg.damage import Damage
from workbench.games.gear_krieg.detection import INFANTRY_SIZE
from workbench.games.gear_krieg.dice import SkillRoll
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement
from workbench.games.gear_krieg.vehicles import VEHICLE_DATACARDS, is_walker

INFANTRY, ENGINEERS = "infantry", "engineers"

TRAITS: dict[str, Kind] = {
    "moved": Amount(float, low=0, high=999, usual=(0, 20)),
    "troopers": Amount(int, low=1, high=100),
    "extra_stamina": Amount(int, low=0, high=10),
    "walking": Switch(),
    "armor": Amount(int, low=0, high=200),
}
_BASES: dict[Symbol, Base] = {
    "infantry": Base(millimetres(30)),
    "engineer": Base(millimetres(30)),
    "walker": Base(millimetres(25)),
    "tank": Base(millimetres(20), millimetres(35)),
    "truck": Base(millimetres(15), millimetres(25)),
}
_TRUCKS = ("Scout car", "Artillery tractor")
_OTHER_TERRAIN_NAMES = {"rubble": "rough", "dust": "sand", "forest": "woods", "town": "urban"}


@dataclass(frozen=True)
class Harm:
    """What a hit does: `damage` to a vehicle, or `troopers_lost` and `wounded` in a squad."""

    damage: Damage = Damage.NONE
    troopers_lost: int = 0
    wounded: bool = False
    destroyed: bool = False

    @property
    def harmed(self) -> bool:
        return self != Harm()

    def __str__(self) -> str:
        if self.damage != Damage.NONE:
            return self.damage.label
        if self.troopers_lost:
            return "wiped out" if self.destroyed else f"{counted(self.troopers_lost, 'trooper')} lost"
        return "a trooper wounded" if self.wounded else "unharmed"


class Force:
    """A unit as a squad, or as a vehicle with its `card`.

    Figures are read when asked for, so that a result is flagged only for the stand-ins that it uses.
    """

    def __init__(self, rules: Ruleset, unit: Unit) -> None:
        self.rules, self.unit = rules, unit
        self.kind = match(f"kind for {unit.name}:", unit.kind or _kind_from_symbol(unit), unit_kinds(rules))
        self.is_squad, self.engineers = self.kind in (INFANTRY, ENGINEERS), self.kind == ENGINEERS
        self.card = None if self.is_squad else rules[VEHICLE_DATACARDS].row(self.kind)
        self.quality = rules[QUALITY_LEVELS].row(
            unit.trait("quality", "qualified"), f"quality for {unit.name}:"
        )
        self._traits = {
            name: TRAITS[name].read(value, f"The trait {name!r} of {unit.name}")
            for name, value in unit.traits
            if name in TRAITS
        }
        self.moved: int = math.ceil(self._traits.get("moved", 0))
        self.troopers: int = self._traits.get("troopers", 10) if self.is_squad else 0
        self.extra_stamina: int = self._traits.get("extra_stamina", 0)
        has_legs = self.card is not None and is_walker(self.card)
        self.walking: bool = self._traits.get("walking", has_legs)
        if self.walking and not has_legs:
            raise InputError(f"{unit.name} cannot be in Walk mode: {self.kind} is not a walker.")

    @property
    def skill(self) -> int:
        return int(self.quality.skill)

    @property
    def movement(self) -> Movement:
        return Movement.INFANTRY if self.is_squad else Movement.WALK if self.walking else Movement.GROUND

    @property
    def size(self) -> int:
        """Size before any doubling for Walk mode."""
        if self.is_squad:
            return int(self.rules[INFANTRY_SIZE].row_from(self.troopers).size)
        return self._figure("size")

    @property
    def armor(self) -> int:
        """0 for a squad."""
        return int(self._traits["armor"]) if "armor" in self._traits else self._figure("armor")

    @property
    def maneuver(self) -> int:
        """0 for a squad."""
        return self._figure("maneuver")

    @property
    def sensors(self) -> int | None:
        """The Sensor Rating, if there are sensors."""
        rating: int | None = None if self.card is None else self.card.sensors
        return rating

    @property
    def large_sensor_profile(self) -> int:
        return self._figure("large_sensor_profile")

    @property
    def damage_capacity(self) -> int:
        """The damage points that wipe out a squad, or that are Overkill for a vehicle."""
        if self.is_squad:
            return self.rules[damage.squad_damage_capacity](**self._squad)
        return self.armor * int(self.rules[damage.DAMAGE_LEVELS].cell(Damage.OVERKILL, "times_armor"))

    def direction_of(self, attacker: Point) -> Direction:
        """The arc in which an attack from that position falls. Squads have no arcs."""
        if self.is_squad or attacker == self.unit.at:
            return Direction.FRONT
        return self.rules[combat.attack_direction](bearing(self.unit.at, attacker, self.unit.facing))

    def defense_modifier(self, direction: Direction = Direction.FRONT) -> int:
        """What is added to `skill` dice in a Defense roll."""
        if self.is_squad:
            return 0
        return self.rules[combat.defense_modifier](self.maneuver, self.moved, direction)

    def defense(self, direction: Direction = Direction.FRONT) -> Odds[SkillRoll]:
        """The odds of its Defense roll. A Fumble totals 0."""
        if self.is_squad:
            return self.rules[combat.defense_roll].odds(self.skill)
        return self.rules[combat.defense_roll].odds(self.skill, self.maneuver, self.moved, direction)

    def harm(self, points: int) -> Harm:
        """What one hit of so many damage points does."""
        if not self.is_squad:
            level = self.rules[damage.damage_vs_armor](points, self.armor)
            return Harm(level, destroyed=level == Damage.OVERKILL)
        lost = self.rules[damage.troopers_lost](points, **self._squad)
        destroyed = lost >= self.troopers
        wounded = not destroyed and points * self.troopers > lost * self.damage_capacity
        return Harm(troopers_lost=lost, wounded=wounded, destroyed=destroyed)

    @property
    def _squad(self) -> dict[str, Any]:
        return {"quality": self.quality, "troopers": self.troopers, "extra_stamina": self.extra_stamina}

    def _figure(self, column: str) -> int:
        return 0 if self.card is None else int(self.card[column])


def _kind_from_symbol(unit: Unit) -> str:
    if unit.symbol not in ("infantry", "engineer"):
        raise InputError(f"{unit.name} needs a kind: infantry, engineers or a row of vehicle_datacards.")
    return INFANTRY if unit.symbol == "infantry" else ENGINEERS


def unit_kinds(rules: Ruleset) -> tuple[str, ...]:
    return INFANTRY, ENGINEERS, *(str(card) for card in rules[VEHICLE_DATACARDS])


def make_unit(
    rules: Ruleset, kind: str, name: str, side: str, at: Point, *, facing: float = 0, **traits: Trait
) -> Unit:
    """A squad or a vehicle, with the symbol and the base that suit it."""
    force = Force(rules, Unit(name, side, at, kind, traits=tuple(traits.items())))
    symbol = _symbol(force)
    return Unit(name, side, at, force.kind, symbol, _BASES[symbol], facing, traits=force.unit.traits)


def _symbol(force: Force) -> Symbol:
    if force.card is None:
        return "engineer" if force.engineers else "infantry"
    return "walker" if is_walker(force.card) else "truck" if force.kind in _TRUCKS else "tank"


@cache
def crossroads() -> Battlefield:
    """The Tactical map on which the panels open. It has terrain only."""
    return load_map(GAME.data_folder / "crossroads.json").battlefield


def scale_of(rules: Ruleset, field: Battlefield) -> Scale:
    """Tactical or Skirmish, by the ground that the map's unit stands for."""
    # A map drawn to the book's scales still opens under a house rule that changes them.
    for table in (rules[GAME_SCALES], GAME.table(GAME_SCALES.name)):
        for scale in Scale:
            if field.scale.ground == metres(table.cell(scale, "metres")):
                return scale
    wanted = (f"{rules[GAME_SCALES].cell(scale, 'metres')} m ({scale.capitalize()})" for scale in Scale)
    raise InputError(
        f"A Gear Krieg map's scale needs a ground length of {' or '.join(wanted)}; "
        f"this one has {field.scale.ground or 'none'}."
    )


def terrain_kinds(rules: Ruleset) -> tuple[str, ...]:
    """The kinds that an area may have. A slope is not one: it only adds to another."""
    return tuple(str(row) for row in rules[TERRAIN_COSTS] if not row.surcharge)


def terrain_row(rules: Ruleset, kind: str) -> Row:
    """The row of `terrain_costs` for an area's kind."""
    table = rules[TERRAIN_COSTS]
    if all(folded(str(row)) != folded(kind) for row in table):
        kind = _OTHER_TERRAIN_NAMES.get(folded(kind), kind)
    return table.row(kind, "terrain on the map:")


def terrain_of(rules: Ruleset, field: Battlefield, place: Place) -> Row:
    """The row of `terrain_costs` for the ground at a place."""
    return terrain_row(rules, field.terrain(place).kind)
