"""A unit under attack, as it stands on the map: its Defense, its cover, and what damage does to it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting, table
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.attacks import SquadHit, squad_hit
from workbench.games.gear_krieg.combat import CANNOT_DODGE, AttackFrom, Direction, defense_modifier
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    ExtraStamina,
    Points,
    armor_stripped,
    damage_vs_armor,
)
from workbench.games.gear_krieg.engineering.works import POSITION_TYPES, defensive_position
from workbench.games.gear_krieg.heroes.hiring import abilities_of, ability_bonus, has_ability
from workbench.games.gear_krieg.infantry.squads import encumbrance
from workbench.games.gear_krieg.infantry.zombies import ZOMBIE_PROFILE
from workbench.games.gear_krieg.systems import SYSTEM_HARMS, System, harmed_vehicle, systems_damage
from workbench.games.gear_krieg.terrain import Terrain
from workbench.games.gear_krieg.traits import (
    Capacity,
    Count,
    Headcount,
    HeroList,
    MusMoved,
    SandbagRows,
    UnitQuality,
    UnitType,
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
)

WEAPON_HARMS = table(
    "weapon_harms",
    "What each harm takes off all weapons or one, the weapons that it destroys, and the Actions lost.",
    source="Systems Damage",
    topic="core",
    notes=("A blank for the weapons destroyed means all of them.",),
)
HULL_DOWN_PROTECTION = setting(
    "hull_down_protection",
    10,
    "The damage that the terrain takes off a hit on a hull-down unit. The figures are in the Rulebook alone.",
    source="Defensive Positions",
    provenance=STAND_IN,
    high=100,
)
GUN_ARMOR = setting(
    "towed_gun_armor",
    5,
    "A towed gun's Armor, for which the table of Anti-Tank Guns has no column.",
    source="Anti-Tank Guns",
    provenance=STAND_IN,
    low=1,
    high=50,
)
GUN_CREW = setting(
    "towed_gun_crew", 2, "A towed gun's crew.", source="Anti-Tank Guns", provenance=STAND_IN, low=1, high=20
)

_ALL_WEAPONS = 99


class Cover(NamedTuple):
    """A marker over a unit."""

    kind: Annotated[str, Input("Marker", help="foxhole, revetment or bunker")]
    sandbag_rows: SandbagRows = 0
    capacity: Capacity = 40


class Target(NamedTuple):
    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    moved: MusMoved = 0
    ground: Terrain = named_row("clear")
    markers: tuple[Cover, ...] = ()
    hull_down: bool = False
    walking: bool = False
    hero: HeroList = ""
    troopers: Headcount = 10
    extra_stamina: ExtraStamina = 0
    wounds: Count = 0
    armor: Armor | None = None
    armor_lost: Count = 0
    mp_lost: Count = 0
    maneuver_lost: Count = 0
    crew_lost: Count = 0
    cover_damage: Count = 0
    encumbrance: Count = 0


@dataclass(frozen=True)
class Defense:
    skill: int
    modifier: int

    def __str__(self) -> str:
        return (
            "always 0" if self.modifier <= CANNOT_DODGE else f"Skill {self.skill} at {signed(self.modifier)}"
        )


@dataclass(frozen=True)
class Shelter:
    """`protection` comes off each hit. While a `bunker` has points left, it takes the hits instead."""

    defense: int = 0
    protection: int = 0
    bunker: int = 0

    def __str__(self) -> str:
        if self.bunker:
            return f"in a bunker with {counted(self.bunker, 'point')} left"
        return f"Defense {signed(self.defense)}, protection {self.protection}"


Overhead = Annotated[bool, Input("The attack comes from above or below", help="A shell or a mine.")]


def load_modifier(play: Play, quality: Row, points: int) -> int:
    return play.run(encumbrance, quality, (), points) if points else 0


def combat_speed(card: Row, walking: bool) -> int:
    return int(card["walk_combat" if walking else "ground_combat"] or 0)


def crew_of(play: Play, kind: Row) -> int:
    return play.setting(GUN_CREW) if is_gun(kind) else int(kind.crew)


def stamina_bonus(play: Play, target: Target) -> int:
    """The damage points that each trooper has beyond those of his Quality."""
    if not is_zombie(target.kind):
        return target.extra_stamina
    return int(target.extra_stamina + play.cell(ZOMBIE_PROFILE, "zombie", "stamina") - target.quality.stamina)


@rule(
    source="Defensive Positions; Bunkers/Emplacements",
    topic="engineering",
    example={"target": {"kind": "T34/76A", "markers": [{"kind": "revetment", "sandbag_rows": 1}]}},
    notes=[
        "A position has one reinforced side, so we count its protection only against fire from the front.",
        "A bunker takes every hit on a squad or a gun inside until it falls. Each keeps its own tally.",
    ],
)
def unit_shelter(
    play: Play, target: Target, direction: AttackFrom = Direction.FRONT, overhead: Overhead = False
) -> Shelter:
    """What a unit gains from a foxhole, a revetment, a hull-down position or a bunker."""
    works = {marker.kind: marker for marker in target.markers}
    bunker = works.get("bunker")
    if bunker and not is_vehicle(target.kind) and bunker.capacity > target.cover_damage:
        return Shelter(bunker=bunker.capacity - target.cover_damage)
    name = "foxhole" if is_squad(target.kind) else "revetment"
    defense, terms = 0, {}
    if name in works:
        dug = play.run(
            defensive_position, play.row(POSITION_TYPES, name), target.ground, works[name].sandbag_rows
        )
        defense, terms[name.capitalize()] = dug.defense, dug.protection
    if overhead or direction != Direction.FRONT:
        return Shelter(defense)
    if not is_squad(target.kind) and (target.hull_down or name in works):
        terms["Hull down"] = play.setting(HULL_DOWN_PROTECTION)
    return Shelter(defense, play.add("Protection", terms) if terms else 0)


@rule(source="Defense Roll", topic="core", example={"target": {"kind": "T34/76A", "moved": 3}})
def unit_defense(play: Play, target: Target, direction: AttackFrom = Direction.FRONT) -> Defense:
    """The Skill and the modifier of a unit's Defense roll. A gun or a bunker does not dodge."""
    shelter = play.run(unit_shelter, target, direction)
    if is_gun(target.kind) or shelter.bunker:
        return Defense(target.quality.skill, CANNOT_DODGE)
    terms = {"Position": shelter.defense, "Hero": ability_bonus(abilities_of(play, target.hero), "defense")}
    if is_squad(target.kind):
        terms["Encumbrance"] = load_modifier(play, target.quality, target.encumbrance)
    else:
        maneuver = target.kind.maneuver - target.maneuver_lost
        terms["Vehicle"] = play.run(defense_modifier, maneuver, target.moved, direction)
    return Defense(target.quality.skill, play.add("Defense", terms))


@rule(source="Damage vs. Armor", topic="core", example={"target": {"kind": "KV-1C", "armor_lost": 2}})
def unit_armor(play: Play, target: Target, direction: AttackFrom = Direction.FRONT) -> int:
    """The Armor that a vehicle or a gun has left against an attack from one side."""
    play.require(not is_squad(target.kind), "a squad has no Armor.")
    if is_gun(target.kind):
        whole: int = play.setting(GUN_ARMOR)
    else:
        whole = play.run(facing_armor, target.kind, direction, target.armor)
    return max(0, whole - target.armor_lost)


def _after_harm(play: Play, target: Target, name: str, effect: Effect) -> Effect:
    """The effect of a hit, with its result of Systems Damage."""
    speed = combat_speed(target.kind, target.walking) if is_vehicle(target.kind) else 0
    speed = max(0, speed - target.mp_lost)
    crew = max(1, crew_of(play, target.kind) - target.crew_lost)
    left = play.run(harmed_vehicle, play.table(SYSTEM_HARMS).row(name), speed, 0, crew)
    if left.destroyed or not left.crew:
        return _wrecked("destroyed" if left.destroyed else "crew lost")
    losses = {
        "mp_lost": speed - left.movement_points,
        "maneuver_lost": -left.maneuver,
        "crew_lost": crew - left.crew,
    }
    if name in play.table(WEAPON_HARMS):
        harm = play.table(WEAPON_HARMS).row(name)
        destroyed = _ALL_WEAPONS if harm.weapons_destroyed is None else harm.weapons_destroyed
        losses |= {
            "attack_penalty": harm.all_weapons,
            "weapon_penalty": harm.one_weapon,
            "weapons_lost": destroyed,
            "actions_lost": harm.actions_lost,
        }
        effect = effect.setting(weapon_penalty=0) if destroyed else effect
    return effect.adding(**{trait: lost for trait, lost in losses.items() if lost})


def _wrecked(name: str) -> Effect:
    return Effect(Severity.LOST, name, leaves="wreck")


@rule(
    source="Damage vs. Armor; Systems Damage",
    topic="core",
    example={"target": {"kind": "T34/76A"}, "hits": ["light"]},
    notes=[
        "Of several harms from one attack, as after a Roll Twice, only the worst is kept.",
        "Harm to a single weapon falls on the first that the unit has left, which is its main gun.",
    ],
)
def vehicle_damage(
    play: Play,
    target: Target,
    hits: Annotated[tuple[Damage, ...], Input("Level of each hit", 0, 20)],
    system_rolls: Annotated[int, Input("Systems Damage rolls a hit", 1, 5, usual=(1, 2))] = 1,
    movement_only: Annotated[bool, Input("Aimed at the Movement system")] = False,
) -> Effect:
    """What Light or Heavy Damage leaves of a vehicle or a gun: less Armor, and harm to its systems."""
    play.require(not is_squad(target.kind), "a squad has no systems to harm.")
    harmful = [level for level in hits if level != Damage.NONE]
    if not harmful:
        return UNHARMED
    worst = max(harmful, key=list(Damage).index)
    if worst == Damage.OVERKILL:
        return _wrecked(worst.label)

    aim, harms = System.MOVEMENT if movement_only else None, play.table(SYSTEM_HARMS)

    def worse(so_far: str, level: Damage) -> str:
        harm = play.run(systems_damage, level, is_gun(target.kind), aim).worst
        return max(so_far, harm, key=lambda name: harms.cell(name, "severity"))

    armor, stripped = play.run(unit_armor, target, Direction.REAR), 0
    for level in harmful:
        stripped += armor_stripped(play, level, armor - stripped)
    rolls = harmful * system_rolls
    harm = play.fold(worse, rolls, "no_effect") if len(rolls) > 1 else worse("no_effect", worst)
    return _after_harm(play, target, harm, Effect(Severity.HARMED, worst.label).adding(armor_lost=stripped))


def squad_losses(target: Target, hit: SquadHit) -> Effect:
    lost, wounds = hit.troopers_lost, hit.wounds
    if lost >= target.troopers:
        return Effect(Severity.LOST, "wiped out")
    if not lost and wounds <= target.wounds:
        return UNHARMED
    name = f"{counted(lost, 'trooper')} lost" if lost else "a trooper wounded"
    return Effect(Severity.HARMED, name).setting(troopers=target.troopers - lost, wounds=wounds)


def bunker_losses(points: int, left: int) -> Effect:
    if not points:
        return UNHARMED
    name = "bunker destroyed" if points >= left else "bunker damaged"
    return Effect(Severity.HARMED, name).adding(cover_damage=min(points, left))


@rule(
    source="Damage vs. Armor; Infantry damage",
    topic="core",
    example={"target": {"kind": "BT-7"}, "points": 15},
)
def unit_damage(
    play: Play,
    target: Target,
    points: Points,
    direction: AttackFrom = Direction.FRONT,
    overhead: Overhead = False,
    movement_only: Annotated[bool, Input("Aimed at the Movement system")] = False,
) -> Effect:
    """What one hit of so many damage points does to a unit, through its cover."""
    shelter = play.run(unit_shelter, target, direction, overhead)
    if shelter.bunker:
        return bunker_losses(points, shelter.bunker)
    points = max(0, points - shelter.protection)
    if not is_squad(target.kind):
        level = play.run(damage_vs_armor, points, play.run(unit_armor, target, direction))
        return play.run(vehicle_damage, target, (level,), movement_only=movement_only)
    if not points:
        return UNHARMED
    extra = stamina_bonus(play, target)
    return squad_losses(
        target, squad_hit(play, points, target.quality, target.troopers, extra, target.wounds)
    )


@rule(
    source="Heroic Abilities; Zombies", topic="core", example={"target": {"kind": "infantry"}, "markers": 2}
)
def pinning(
    play: Play, target: Target, markers: Annotated[int, Input("Pinned markers", 0, 10)] = 1
) -> Effect:
    """A squad takes Pinned markers, unless it is a mob of zombies or has an Unpinnable Hero."""
    immune = is_zombie(target.kind) or has_ability(abilities_of(play, target.hero), "Unpinnable")
    if immune or not markers or not is_squad(target.kind):
        return UNHARMED
    return Effect(Severity.AFFECTED, "Pinned").adding(pinned=markers)
