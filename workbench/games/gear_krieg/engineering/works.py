"""Field works: prepared positions, emplacements, demolition and landing zones."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.attacks import AttackModifier, Firers, RateOfFire, attack_margin, hit_damage
from workbench.games.gear_krieg.blast import AreaEffect
from workbench.games.gear_krieg.combat import ATTACKER_MOVEMENT, CANNOT_DODGE, Gunnery, Speed
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    DamageMultiplier,
    Points,
    armor_left,
    damage_vs_armor,
)
from workbench.games.gear_krieg.scales import Scale, scale_conversion
from workbench.games.gear_krieg.skirmish.ground import Build
from workbench.games.gear_krieg.systems import systems_damage
from workbench.games.gear_krieg.terrain import Movement, Terrain

POSITION_TYPES = table(
    "position_types",
    "What a revetment or foxhole adds, and its damage points for each MP of the terrain's lowest cost.",
    source="Defensive Positions; Construction Material",
    topic="engineering",
)
LANDING_GROUNDS = table(
    "landing_grounds",
    "The turns to prepare an MU of each terrain, or the damage at each scale that turns it into another.",
    source="Landing Zones",
    topic="engineering",
)
ANY_SQUAD_DEMOLISHES = setting(
    "any_squad_demolishes",
    False,
    "Whether other infantry may rig a structure too, in double the time, as they may do most engineering.",
    source="Demolition; Combat Engineer Training and Equipment",
)
RUNWAY_FACTOR = setting(
    "landing_strip_factor",
    4,
    "How many times longer a strip takes than a pad.",
    source="Landing Zones",
    low=1,
)


@dataclass(frozen=True)
class Position:
    """`protection` is added to the terrain's own, which is in the Rulebook alone."""

    protection: int
    defense: int
    mp_to_enter: int
    capacity: int
    usable: bool

    def __str__(self) -> str:
        gives = f"protection {signed(self.protection)}, Defense {signed(self.defense)}"
        return f"{gives}; takes {self.capacity} points" if self.usable else "unusable"


@dataclass(frozen=True)
class EmplacementHit:
    """`left` is a gun's Armor, or a plain structure's damage points."""

    effect: str
    left: int
    destroyed: bool

    def __str__(self) -> str:
        return self.effect if self.destroyed else f"{self.effect}; {self.left} left"


@dataclass(frozen=True)
class Demolition:
    turns: int
    earliest_blast: int
    leaves: str

    def __str__(self) -> str:
        return f"{counted(self.turns, 'turn')} to rig, ready in turn {self.earliest_blast}"


@dataclass(frozen=True)
class LandingZone:
    """`hits` is how many blows of the given damage fell the trees, before the `turns` of work."""

    damage_needed: int
    hits: int | None
    turns: int

    def __str__(self) -> str:
        hits = f" ({counted(self.hits, 'hit')})" if self.hits else ""
        felling = f"{self.damage_needed} damage{hits}, then "
        return f"{felling if self.damage_needed else ''}{counted(self.turns, 'turn')} of work"


@rule(
    source="Defensive Positions; Construction Material",
    topic="engineering",
    example={"position": "revetment", "terrain": "sand", "sandbag_rows": 2},
)
def defensive_position(
    play: Play,
    position: Annotated[Row, Input("Position", table=POSITION_TYPES)],
    terrain: Terrain,
    sandbag_rows: Annotated[int, Input("Rows of sandbags", 0, 100, usual=(0, 4))] = 0,
    damage: Annotated[Points, Input("Damage taken", usual=(0, 150))] = 0,
) -> Position:
    """A revetment gives hull-down cover with {position_types[revetment][protection]} more protection, and a
    foxhole {position_types[foxhole][defense]:+} to Defense. Each row of sandbags adds
    {position_types[revetment][sandbag_row]} protection to a revetment, or
    {position_types[foxhole][sandbag_row]} to a foxhole.

    For each MP of the terrain's lowest cost, a revetment takes {position_types[revetment][points_per_mp]}
    damage points, and a foxhole {position_types[foxhole][points_per_mp]}.
    """
    capacity = position.points_per_mp * min(terrain[movement] for movement in Movement)
    entry = position.mp_to_enter or terrain[Movement.INFANTRY]
    if damage >= capacity:
        return Position(0, 0, entry, capacity, usable=False)
    terms = {"Position": position.protection, "Sandbags": sandbag_rows * position.sandbag_row}
    return Position(play.add("Protection", terms), position.defense, entry, capacity, usable=True)


@rule(
    source="Bunkers/Emplacements",
    topic="engineering",
    example={"gunnery": 2, "attack_modifier": -1, "damage_multiplier": 8, "strength": 15},
    notes=["A building loses points, and a gun mounted on it loses Armor; attack one or the other."],
)
def emplacement(
    play: Play,
    gunnery: Annotated[Gunnery, Input("Attacker's Gunnery")],
    attack_modifier: AttackModifier,
    damage_multiplier: DamageMultiplier,
    strength: Annotated[
        Armor, Input("Gun's Armor, or structure's points", 1, 10_000, usual=(1, 100), help="")
    ],
    gun: Annotated[bool, Input("Target is a gun emplacement")] = True,
    from_emplacement: Annotated[bool, Input("Attacker is an emplacement too")] = False,
    rof: RateOfFire = 0,
    firers: Firers = 1,
) -> EmplacementHit:
    """An emplacement's Defense is always 0, and it always attacks as Stationary, at
    {attacker_movement[stationary][modifier]:+}. A gun loses Armor but ignores harm to its movement. A plain
    structure just loses points.
    """
    if from_emplacement:
        attack_modifier += play.cell(ATTACKER_MOVEMENT, Speed.STATIONARY, "modifier")
    margin = play.run(attack_margin, gunnery, attack_modifier, 1, CANNOT_DODGE)
    if not margin:
        return EmplacementHit("miss", strength, False)
    points = play.run(hit_damage, margin, damage_multiplier, rof, firers)
    if not gun:
        left = max(0, strength - points)
        return EmplacementHit("hit" if left else "destroyed", left, not left)
    damage = play.run(damage_vs_armor, points, strength)
    if damage != Damage.NONE and play.run(systems_damage, damage, emplacement=True).destroyed:
        return EmplacementHit("destroyed", 0, True)
    return EmplacementHit(damage.label, play.run(armor_left, points, strength), False)


@rule(source="Demolition", topic="engineering", example={"build": "dense"})
def demolition_time(
    play: Play,
    build: Build,
    engineers: Annotated[bool, Input("Engineering squad")] = True,
    bridge_over_water: bool = False,
    first_turn: Annotated[int, Input("First turn of work", 1, usual=(1, 20))] = 1,
    scale: Scale = Scale.TACTICAL,
) -> Demolition:
    """Engineers rig a structure in {structure_types[standard][demolition_turns]} Tactical turns, or
    {structure_types[dense][demolition_turns]} if Dense. Other infantry {any_squad_demolishes: take double the
    time | cannot}. In a later turn, an Action blows it.
    """
    play.require(engineers or play.setting(ANY_SQUAD_DEMOLISHES), "only engineers can rig a structure.")
    work = build.demolition_turns * (1 if engineers else 2)
    turns = ceil(play.run(scale_conversion, 0, work, to_scale=scale).turns)
    return Demolition(turns, first_turn + turns, "water" if bridge_over_water else "rough")


@rule(
    source="Landing Zones",
    topic="engineering",
    example={"terrain": "jungle", "damage": 60, "area_effect": 1},
    notes=[
        "A Skirmish zone is one MU across, and takes as many turns of its scale as a Tactical one does.",
        "Damage left over from felling jungle counts toward the woods that remain.",
    ],
)
def landing_zone(
    play: Play,
    terrain: Annotated[Row, Input("Terrain", table=LANDING_GROUNDS)],
    aerodyne: Annotated[bool, Input("For a helical aerodyne", help="Others need a strip.")] = True,
    damage: Annotated[Points, Input("Damage of each hit on the trees", usual=(0, 100))] = 0,
    area_effect: AreaEffect = None,
    scale: Scale = Scale.TACTICAL,
) -> LandingZone:
    """An MU of Clear ground is ready in {landing_grounds[clear][turns]: turn | turns}, Sand in
    {landing_grounds[sand][turns]} and Rough in {landing_grounds[rough][turns]}; a strip takes
    {landing_strip_factor} times as long. First, {landing_grounds[jungle][tactical]} damage turns Jungle to
    Woods and {landing_grounds[woods][tactical]} turns Woods to Rough; in a Skirmish,
    {landing_grounds[jungle][skirmish]} and {landing_grounds[woods][skirmish]}. Damage counts AE + 1 times.
    """
    felling: dict[str, int] = {}
    while terrain.becomes:
        play.require(str(terrain) not in felling, f"{terrain} never becomes open ground.")
        felling[str(terrain)] = terrain[scale]
        terrain = play.table(LANDING_GROUNDS).row(terrain.becomes)
    needed, blow = play.add("Damage needed", felling), damage * ((area_effect or 0) + 1)
    turns = terrain.turns * (1 if aerodyne else play.setting(RUNWAY_FACTOR))
    return LandingZone(needed, ceil(needed / blow) if blow else None, turns)
