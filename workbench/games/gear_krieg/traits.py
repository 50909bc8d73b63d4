"""The kinds of unit on a map, what each may have or be, and the markers for field works."""

from dataclasses import dataclass
from typing import Annotated

from workbench.board import MarkerKind, OnlyFor, Usually
from workbench.engine import Input, Row, named_row, table
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.equipment.tables import ANTI_TANK_GUNS
from workbench.games.gear_krieg.infantry.costs import SQUAD_ROSTER
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.vehicles import SCENARIO_DATACARDS, VEHICLE_DATACARDS, has_perk, is_walker

SQUAD_TYPES = table(
    "squad_types",
    "The plain kinds of squad that may be put on a map, with their usual troopers, Quality and kit.",
    source="Infantry; Snipers; Zombies",
    topic="infantry",
    holds={"kit": str},
    notes=("Plain infantry and engineers stand in with the kit of a Commonwealth squad.",),
)
UNIT_TABLES = SQUAD_TYPES, VEHICLE_DATACARDS, SQUAD_ROSTER, ANTI_TANK_GUNS, SCENARIO_DATACARDS
UnitType = Annotated[Row, Input("Unit", table=UNIT_TABLES)]


def is_vehicle(kind: Row) -> bool:
    return "maneuver" in kind.cells


def is_squad(kind: Row) -> bool:
    return "troopers" in kind.cells


def is_gun(kind: Row) -> bool:
    """A towed gun, which fights as an emplacement."""
    return not is_vehicle(kind) and not is_squad(kind)


def is_engineer(kind: Row) -> bool:
    return bool(kind.cells.get("engineers"))


def is_zombie(kind: Row) -> bool:
    return bool(kind.cells.get("zombies"))


def is_sniper(kind: Row) -> bool:
    return bool(kind.cells.get("snipers"))


def has_legs(kind: Row) -> bool:
    return is_vehicle(kind) and is_walker(kind)


_VEHICLE, _SQUAD = OnlyFor(is_vehicle), OnlyFor(is_squad)
_ARMORED, _MOBILE = OnlyFor(lambda kind: not is_squad(kind)), OnlyFor(lambda kind: not is_gun(kind))
_MORE, _DAMAGE, _SIGHT = Input(group="More"), Input(group="Damage"), Input(group="Detection")

Count = Annotated[int, Input(low=0, high=999, usual=(0, 5))]
UnitQuality = Annotated[Row, Input("Quality", table=QUALITY_LEVELS)]
MusMoved = Annotated[int, Input("MUs moved", 0, 999, usual=(0, 20))]
OwnSpeed = Annotated[
    Speed, Input("Speed", help="Top Speed is kept for every move. Otherwise the MUs moved may raise it.")
]
Headcount = Annotated[int, Input("Troopers", 1, 100, usual=(1, 20))]
Stealth = Annotated[
    int, Input("Stealth Rating", 0, 10, usual=(0, 3), help="Snipers have theirs besides this.")
]
SensorRating = Annotated[int, Input("Sensor Rating", -10, 10, usual=(-3, 3))]
SensorsUsed = Annotated[int, Input("Sensor Range, if used this turn", 0, 100, usual=(0, 5), unit="km")]
PinnedDown = Annotated[bool, Input("Pinned by shellfire", help="It may fire, but not move.")]
KitList = Annotated[str, Input("Weapons and kit", help="Its usual kit, if blank. As in: SMG; 7 Rifle")]
HeroList = Annotated[str, Input("Hero's abilities", help="As in: Crack Shot; Unpinnable")]


@dataclass(frozen=True)
class Traits:
    quality: Annotated[UnitQuality, Usually(lambda kind: kind.cells.get("quality", "qualified"))] = named_row(
        "qualified"
    )
    moved: Annotated[float, Input("MUs moved", 0, 999, usual=(0, 20))] = 0
    hull_down: Annotated[bool, Input("Hull down"), _ARMORED] = False
    speed: Annotated[OwnSpeed, _MOBILE, _MORE] = Speed.STATIONARY
    troopers: Annotated[Headcount, _SQUAD, Usually(lambda squad: squad.troopers), _MORE] = 10
    extra_stamina: Annotated[
        int, Input("Extra Stamina", 0, 10, help="Besides any armor in its kit."), _SQUAD, _MORE
    ] = 0
    encumbrance: Annotated[Count, Input("Encumbrance", help="Besides that of its kit."), _SQUAD, _MORE] = 0
    armor: Annotated[int, Input("Armor", 0, 200), _VEHICLE, Usually(lambda card: card.armor), _MORE] = 0
    walking: Annotated[bool, Input("In Walk mode"), OnlyFor(has_legs), Usually(has_legs), _MORE] = False
    amphibious: Annotated[bool, _VEHICLE, Usually(lambda card: has_perk(card, "Amphibious")), _MORE] = False
    ap_rounds: Annotated[bool, Input("Fires AP rounds"), _ARMORED, _MORE] = False
    kit: Annotated[KitList, _MORE] = ""
    hero: Annotated[HeroList, _MORE] = ""

    camouflaged: Annotated[bool, Input("Camouflaged", help="Counts while it keeps still in cover.")] = False
    stealth: Annotated[Stealth, _SIGHT] = 0
    binoculars: Annotated[bool, Input(help="A pair in its kit counts too."), _SIGHT] = False
    rof_used: Annotated[int, Input("ROF points used", 0, 20, usual=(0, 4)), _SIGHT] = 0
    improved_rear_defense: Annotated[bool, Input("Improved Rear Defense"), _VEHICLE, _SIGHT] = False
    sensors: Annotated[
        bool, Input("Has sensors"), _VEHICLE, Usually(lambda card: card.sensors is not None), _SIGHT
    ] = False
    sensor_rating: Annotated[SensorRating, _VEHICLE, Usually(lambda card: card.sensors or 0), _SIGHT] = 0
    sensor_range: Annotated[SensorsUsed, _VEHICLE, _SIGHT] = 0

    pinned: Annotated[Count, Input("Pinned markers"), _SQUAD, _DAMAGE] = 0
    pinned_down: Annotated[PinnedDown, _SQUAD, _DAMAGE] = False
    sickness: Annotated[Count, Input("Penalty from germs"), _DAMAGE] = 0
    wounds: Annotated[Count, Input("Wounds on the next trooper"), _SQUAD, _DAMAGE] = 0
    armor_lost: Annotated[Count, Input("Armor lost"), _ARMORED, _DAMAGE] = 0
    mp_lost: Annotated[Count, Input("Movement Points lost"), _VEHICLE, _DAMAGE] = 0
    maneuver_lost: Annotated[Count, Input("Maneuver lost"), _VEHICLE, _DAMAGE] = 0
    crew_lost: Annotated[Count, Input("Crew lost"), _ARMORED, _DAMAGE] = 0
    actions_lost: Annotated[Count, Input("Stunned: Actions to lose"), _DAMAGE] = 0
    shaken: Annotated[Count, Input("Actions forgone this turn"), _DAMAGE] = 0
    attack_penalty: Annotated[Count, Input("Penalty on all weapons"), _ARMORED, _DAMAGE] = 0
    weapon_penalty: Annotated[Count, Input("Penalty on the first weapon"), _ARMORED, _DAMAGE] = 0
    weapons_lost: Annotated[Count, Input("Weapons destroyed"), _ARMORED, _DAMAGE] = 0
    mp_saved: Annotated[Count, Input("Movement Points paid so far"), OnlyFor(is_zombie), _MORE] = 0
    cover_damage: Annotated[Count, Input("Damage to its bunker", usual=(0, 40)), _DAMAGE] = 0


SandbagRows = Annotated[int, Input("Rows of sandbags", 0, 100, usual=(0, 4))]
Capacity = Annotated[int, Input("Damage Point Capacity", 1, 999, usual=(10, 100))]
SizeCapacity = Annotated[int, Input("Size Capacity", 0, 100, usual=(1, 16))]
DamageTaken = Annotated[int, Input("Damage taken", 0, 999, usual=(0, 45))]


@dataclass(frozen=True)
class Dugout:
    sandbag_rows: SandbagRows = 0


@dataclass(frozen=True)
class Bunker:
    capacity: Capacity = 40


@dataclass(frozen=True)
class Bridge:
    size_capacity: SizeCapacity = 12


@dataclass(frozen=True)
class Barrier:
    damage: DamageTaken = 0


FIELD_WORKS = (
    MarkerKind("foxhole", "fieldwork", options=Dugout),
    MarkerKind("revetment", "fieldwork", options=Dugout),
    MarkerKind("bunker", "fieldwork", options=Bunker),
    MarkerKind("bridge", "fieldwork", radius=1.5, options=Bridge),
    MarkerKind("barbed wire", "obstacle", options=Barrier),
    MarkerKind("tank traps", "obstacle", options=Barrier),
    MarkerKind("ditch", "obstacle"),
    MarkerKind("crater", "obstacle", radius=1),
    MarkerKind("wreck", "wreck"),
)
