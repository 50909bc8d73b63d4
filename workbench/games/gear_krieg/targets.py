"""A unit under attack, as it stands on the map: its Defense, its cover and its Armor."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.combat import CANNOT_DODGE, AttackFrom, Direction, defense_modifier
from workbench.games.gear_krieg.damage import (
    Armor,
    ExtraStamina,
)
from workbench.games.gear_krieg.engineering.works import POSITION_TYPES, defensive_position
from workbench.games.gear_krieg.heroes.hiring import abilities_of, ability_bonus
from workbench.games.gear_krieg.infantry.zombies import ZOMBIE_PROFILE
from workbench.games.gear_krieg.kit import unit_hindrance, unit_outfit
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.terrain import Terrain
from workbench.games.gear_krieg.traits import (
    Capacity,
    Count,
    Headcount,
    HeroList,
    KitList,
    MusMoved,
    SandbagRows,
    UnitQuality,
    UnitType,
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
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


BUNKER_COVER = setting(
    "bunker_cover",
    ["takes_every_hit", "as_dug_in"],
    "Whether a bunker takes every hit on those inside until it falls, or serves as a foxhole or revetment.",
    source="Bunkers/Emplacements",
    provenance=STAND_IN,
)
MP_LOST_FROM = setting(
    "mp_lost_from",
    ["top_speed", "combat_speed"],
    "Which of a card's two speeds loses the Movement Points that damage takes. The other follows it.",
    source="Systems Damage",
)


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
    kit: KitList = ""
    sickness: Count = 0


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


def hindrance(play: Play, unit: Target) -> int:
    return play.run(
        unit_hindrance, unit.kind, unit.quality, unit.kit, unit.troopers, unit.encumbrance, unit.sickness
    )


def listed_speeds(card: Row, walking: bool) -> tuple[int, int]:
    """Its Combat Speed and its Top Speed."""
    mode = "walk" if walking else "ground"
    return int(card[f"{mode}_combat"] or 0), int(card[f"{mode}_top"] or 0)


def loses_top_speed(play: Play) -> bool:
    return play.setting(MP_LOST_FROM) == "top_speed"


def movement_left(play: Play, card: Row, walking: bool, mp_lost: int = 0) -> int:
    """The Movement Points that damage can still take from a vehicle."""
    combat, top = listed_speeds(card, walking)
    return max(0, (top if loses_top_speed(play) else combat) - mp_lost)


def crew_of(play: Play, kind: Row) -> int:
    return play.setting(GUN_CREW) if is_gun(kind) else int(kind.crew)


def as_trained(play: Play, target: Target) -> Target:
    """Zombies have the Quality that goes with their Skill, whatever their counter says."""
    if not is_zombie(target.kind):
        return target
    skill = play.cell(ZOMBIE_PROFILE, "zombie", "skill")
    return target._replace(quality=play.row_up_to(QUALITY_LEVELS, skill, "skill"))


def stamina_bonus(play: Play, target: Target) -> int:
    """The damage points that each trooper has beyond those of his Quality."""
    extra = target.extra_stamina + play.run(unit_outfit, target.kind, target.kit, target.troopers).stamina
    if is_zombie(target.kind):
        extra += play.cell(ZOMBIE_PROFILE, "zombie", "stamina") - target.quality.stamina
    return extra


@rule(
    source="Defensive Positions; Bunkers/Emplacements",
    topic="engineering",
    example={"target": {"kind": "T34/76A", "markers": [{"kind": "revetment", "sandbag_rows": 1}]}},
    notes=[
        "A position has one reinforced side, so we count its protection only against fire from the front.",
        "Each unit in a bunker keeps its own tally of the damage.",
    ],
)
def unit_shelter(
    play: Play, target: Target, direction: AttackFrom = Direction.FRONT, overhead: Overhead = False
) -> Shelter:
    """A foxhole gives a squad {position_types[foxhole][defense]:+} Defense. Being hull down takes
    {hull_down_protection} off each hit, a revetment {position_types[revetment][protection]} more, and each
    row of sandbags {position_types[revetment][sandbag_row]}. A bunker {bunker_cover: takes every hit on a
    squad or gun inside until it falls | serves as a foxhole or a revetment}.
    """
    works = {marker.kind: marker for marker in target.markers}
    bunker = works.get("bunker")
    name = "foxhole" if is_squad(target.kind) else "revetment"
    if bunker and not is_vehicle(target.kind) and bunker.capacity > target.cover_damage:
        if play.setting(BUNKER_COVER) == "takes_every_hit":
            return Shelter(bunker=bunker.capacity - target.cover_damage)
        works.setdefault(name, bunker)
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
    terms["Load and sickness"] = hindrance(play, target)
    if not is_squad(target.kind):
        maneuver = target.kind.maneuver - target.maneuver_lost
        terms["Vehicle"] = play.run(defense_modifier, maneuver, target.moved, direction)
    return Defense(as_trained(play, target).quality.skill, play.add("Defense", terms))


@rule(source="Damage vs. Armor", topic="core", example={"target": {"kind": "KV-1C", "armor_lost": 2}})
def unit_armor(play: Play, target: Target, direction: AttackFrom = Direction.FRONT) -> int:
    """The Armor that a vehicle has left against an attack from one side. A towed gun starts with
    {towed_gun_armor}.
    """
    play.require(not is_squad(target.kind), "a squad has no Armor.")
    if is_gun(target.kind):
        whole: int = play.setting(GUN_ARMOR)
    else:
        whole = play.run(facing_armor, target.kind, direction, target.armor)
    return max(0, whole - target.armor_lost)
