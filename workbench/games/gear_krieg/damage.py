"""What damage points do to a vehicle, and to a squad."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.quality import Quality


class Damage(StrEnum):
    NONE = auto()
    LIGHT = auto()
    HEAVY = auto()
    OVERKILL = auto()

    @property
    def label(self) -> str:
        names = {Damage.NONE: "No Effect", Damage.OVERKILL: "Overkill"}
        return names.get(self, f"{self.capitalize()} Damage")


class Along(StrEnum):
    """Down the roster is toward the higher numbers."""

    DOWN = auto()
    UP = auto()


Points = Annotated[int, Input("Damage points", 0, usual=(0, 60))]
DamageMultiplier = Annotated[int, Input("Damage Multiplier", 0, 200, usual=(1, 30))]
Armor = Annotated[int, Input("Armor", 0, 200, usual=(1, 25), help="The first of the card's three figures.")]
Troopers = Annotated[int, Input("Troopers", 1, 100, usual=(1, 16))]
ExtraStamina = Annotated[
    int, Input("Extra damage points each", 0, 10, usual=(0, 4), help="From body armor or drugs.")
]

DAMAGE_LEVELS = table(
    "damage_levels",
    "The multiple of Armor at which each level of damage begins, and the Armor that it strips.",
    source="Damage vs. Armor",
    topic="core",
    notes=("Overkill destroys the vehicle, so it has no figure for Armor lost.",),
)
MOVEMENT_SYSTEM_DAMAGE = table(
    "movement_system_damage",
    "A hit on the Movement system: Movement Points lost, the share of the rest kept, and Maneuver's change.",
    source="Systems Damage",
    topic="core",
    holds={"mp_share_kept": Fraction},
)
HIT_LOCATIONS = table(
    "hit_locations",
    "The first trooper hit, and the way that further damage runs along the roster.",
    source="Infantry Hit Location",
    topic="core",
    holds={"direction": Along},
    notes=("A roll of 6 is printed as trooper 0, which we read as 10.",),
)


@dataclass(frozen=True)
class Casualties:
    """Troopers by their number on the roster. The `wounded` one has taken `wounds` points, and fights on."""

    lost: tuple[int, ...] = ()
    wounded: int | None = None
    wounds: int = 0

    def __str__(self) -> str:
        lost = f"lost {', '.join(f'#{each}' for each in self.lost)}" if self.lost else "none lost"
        return f"{lost}; #{self.wounded} takes {counted(self.wounds, 'point')}" if self.wounded else lost


@rule(
    source="Damage vs. Armor",
    topic="core",
    example={"points": 30, "armor": 14},
    notes=["Damage grows in step with the Damage Multiplier; that x10 is four times x5 is not a rule."],
)
def damage_vs_armor(play: Play, points: Points, armor: Armor) -> Damage:
    """Damage of {damage_levels[light][times_armor]} x Armor is Light, {damage_levels[heavy][times_armor]} x
    Armor is Heavy, and {damage_levels[overkill][times_armor]} x Armor is Overkill.
    """
    for damage in (Damage.OVERKILL, Damage.HEAVY, Damage.LIGHT) if points else ():
        needed = armor * play.table(DAMAGE_LEVELS).cell(damage, "times_armor")
        if points >= needed:
            play.note(f"{counted(points, 'point')} against Armor {armor}: {damage} begins at {needed}.")
            return damage
    play.note(f"{counted(points, 'point')} against Armor {armor}: no effect.")
    return Damage.NONE


@rule(source="Damage vs. Armor", topic="core", example={"points": 30, "armor": 14})
def armor_left(play: Play, points: Points, armor: Armor) -> int:
    """Light Damage strips {damage_levels[light][armor_lost]} from a vehicle's Armor, Heavy strips
    {damage_levels[heavy][armor_lost]}, and Overkill leaves nothing.
    """
    damage = play.run(damage_vs_armor, points, armor)
    if damage == Damage.NONE:
        return armor
    lost: int | None = play.cell(DAMAGE_LEVELS, damage, "armor_lost")
    return 0 if lost is None else max(0, armor - lost)


def armor_stripped(play: Play, damage: Damage, armor: int) -> int:
    """The Armor that a hit of a known level takes away."""
    least = max(1, armor * play.table(DAMAGE_LEVELS).cell(damage, "times_armor"))
    return armor - play.run(armor_left, ceil(least), armor)


def _stamina(play: Play, quality: Quality, extra_stamina: int) -> int:
    stamina: int = play.add("Damage points a trooper", {"Stamina": quality.stamina, "Extra": extra_stamina})
    play.require(stamina > 0, "a trooper must have at least one damage point.")
    return stamina


@rule(source="Infantry damage", provenance=BASE_GAME, topic="core", example={"quality": "qualified"})
def squad_damage_capacity(
    play: Play, quality: Quality, troopers: Troopers = 10, extra_stamina: ExtraStamina = 0
) -> int:
    """The damage points that wipe out a fresh squad. A Rookie has {quality_levels[rookie][stamina]}, a
    Qualified trooper {quality_levels[qualified][stamina]}, a Veteran {quality_levels[veteran][stamina]}, an
    Elite {quality_levels[elite][stamina]} and a Legendary one {quality_levels[legendary][stamina]}.
    """
    return troopers * _stamina(play, quality, extra_stamina)


@rule(
    source="Infantry damage",
    provenance=BASE_GAME,
    topic="core",
    example={"points": 8, "quality": "qualified"},
)
def troopers_lost(
    play: Play, points: Points, quality: Quality, troopers: Troopers = 10, extra_stamina: ExtraStamina = 0
) -> int:
    """How many of a fresh squad fall: each trooper soaks up his damage points, and the rest pass on."""
    return min(troopers, points // _stamina(play, quality, extra_stamina))


@rule(
    source="Infantry Hit Location",
    topic="core",
    example={"points": 8, "quality": "qualified"},
    notes=["The table is for ten men. In other squads damage skips absent numbers, and wraps round."],
)
def infantry_hit_location(
    play: Play, points: Points, quality: Quality, troopers: Troopers = 10, extra_stamina: ExtraStamina = 0
) -> Casualties:
    """One die picks the first trooper hit, and which way the damage runs along the roster from him."""
    if points == 0:
        return Casualties()
    hit = play.row(HIT_LOCATIONS, play.d(6, "Hit location"))
    roster = range(1, troopers + 1)
    if hit.direction == Along.DOWN:
        order = sorted(roster, key=lambda trooper: (trooper < hit.trooper, trooper))
    else:
        order = sorted(roster, key=lambda trooper: (trooper > hit.trooper, -trooper))
    play.note(f"Damage runs {hit.direction} the roster from trooper {order[0]}.")
    fallen = play.run(troopers_lost, points, quality, troopers, extra_stamina)
    lost = tuple(sorted(order[:fallen]))
    wounds = points - play.run(squad_damage_capacity, quality, fallen, extra_stamina)
    return Casualties(lost, order[fallen], wounds) if wounds > 0 and fallen < troopers else Casualties(lost)
