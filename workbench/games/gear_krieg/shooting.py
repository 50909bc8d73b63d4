"""One unit's fire on another, from where they stand on the map."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import STAND_IN, Input, Play, Row, named_row, rule, setting, table
from workbench.engine.names import match
from workbench.games.gear_krieg.attacks import attack_margin, hit_damage
from workbench.games.gear_krieg.combat import AttackFrom, Direction, Obscurement, Speed, attack_direction
from workbench.games.gear_krieg.equipment.aiming import (
    WEAPON_TABLES,
    weapon_modifier,
    weapon_reach,
    weapon_readiness,
)
from workbench.games.gear_krieg.equipment.shots import Shot, shot_at_squad, shot_at_vehicle, with_traits
from workbench.games.gear_krieg.equipment.sights import SIGHT_BONUSES, Light, Sky
from workbench.games.gear_krieg.equipment.traits import traits_of
from workbench.games.gear_krieg.heroes.feats import InAction, Role, heroes_in_action
from workbench.games.gear_krieg.heroes.hiring import abilities_of, has_ability
from workbench.games.gear_krieg.infantry.zombies import claws
from workbench.games.gear_krieg.morale import morale_test
from workbench.games.gear_krieg.movement import Mover, attacker_speed, equipment_of
from workbench.games.gear_krieg.scales import Scale
from workbench.games.gear_krieg.scenario.weather import Condition, weather_effects
from workbench.games.gear_krieg.sight_lines import InPlay
from workbench.games.gear_krieg.sighting import DAYLIGHT, Blizzard, Markers, Night, is_dark
from workbench.games.gear_krieg.targets import (
    Target,
    bunker_losses,
    crew_of,
    load_modifier,
    pinning,
    squad_losses,
    stamina_bonus,
    unit_armor,
    unit_defense,
    unit_shelter,
    vehicle_damage,
)
from workbench.games.gear_krieg.traits import (
    Count,
    Headcount,
    HeroList,
    KitList,
    MusMoved,
    OwnSpeed,
    UnitQuality,
    UnitType,
    is_sniper,
    is_squad,
    is_vehicle,
    is_zombie,
)

CREW_ACTIONS = table(
    "crew_actions",
    "A vehicle's or a gun's Actions a turn, by the least crew.",
    source="Vehicle Datacards: Crew",
    provenance=STAND_IN,
    topic="core",
    notes=("The table is in the Rulebook alone. The Companion's Panzer IIIE has 2 Actions.",),
)
REPEAT_FIRE = setting(
    "repeat_fire",
    ["each_weapon_once", "main_gun_again"],
    "Whether a crew fires each of its weapons in turn, or spends every Action on its main gun.",
    source="Action Examples",
    provenance=STAND_IN,
)

CLAWS = "Claws"
_SKIES = {"rain": Sky.RAIN_OR_FOG, "heavy_rain": Sky.RAIN_OR_FOG, "fog": Sky.RAIN_OR_FOG}


class Firer(NamedTuple):
    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    moved: MusMoved = 0
    speed: OwnSpeed = Speed.STATIONARY
    walking: bool = False
    kit: KitList = ""
    hero: HeroList = ""
    ap_rounds: bool = False
    troopers: Headcount = 10
    encumbrance: Count = 0
    crew_lost: Count = 0
    attack_penalty: Count = 0
    weapon_penalty: Count = 0
    weapons_lost: Count = 0


class Outlook(NamedTuple):
    """What the air and the light do to a shot."""

    obscurement: Obscurement = 0
    light: Light = Light.DAY
    sky: Sky = Sky.CLEAR


@dataclass(frozen=True)
class AimedShot:
    """A shot that is `overhead` passes over cover, and one that `unnerves` calls for a Morale test."""

    shot: Shot
    overhead: bool = False
    unnerves: bool = False

    def __str__(self) -> str:
        return str(self.shot)


Range = Annotated[int, Input("Distance", 0, 10_000, usual=(0, 40), unit="MU")]
WeaponName = Annotated[str, Input("Weapon", help="Its first, if blank.")]


def _weapons_left(play: Play, unit: Firer) -> list[Row]:
    """One entry for each weapon. Of a squad, those with the commonest weapon fall first."""
    carried = equipment_of(play, unit.kind, unit.kit)
    weapons = [item for item, number in carried for _ in range(number) if _is_fired(item)]
    if not is_squad(unit.kind):
        return weapons[unit.weapons_lost :]
    while len(weapons) > unit.troopers:
        weapons.remove(Counter(weapons).most_common(1)[0][0])
    return weapons


def _is_fired(item: Row) -> bool:
    """Explosives are set by hand."""
    return "damage_multiplier" in item.cells and "fumble_kills" not in item.cells


def _hero(play: Play, unit: Firer) -> InAction:
    if not unit.hero:
        return InAction(unit.quality.skill, 0, 0, 0, 0, 0)
    lone = Role.ALONE if unit.troopers == 1 else Role.FIRES_WITH_SQUAD
    role = lone if is_squad(unit.kind) else Role.VEHICLE_CREW
    return play.run(heroes_in_action, unit.quality, abilities_of(play, unit.hero), role, unit.quality.skill)


@rule(source="Vehicle Datacards: Crew; Heroic Abilities", topic="core", example={"unit": {"kind": "T34/76A"}})
def unit_actions(play: Play, unit: Firer) -> int:
    """A unit's Actions a turn: one for a squad, and more for a larger crew or a Two Fisted Hero."""
    if is_squad(unit.kind):
        return 1 + _hero(play, unit).actions
    crew = max(1, crew_of(play, unit.kind) - unit.crew_lost)
    terms = {"Crew": int(play.row_from(CREW_ACTIONS, crew).actions), "Hero": _hero(play, unit).actions}
    return play.add("Actions", terms)


@rule(
    source="Action Examples; Infantry ROF; Weapon Characteristics",
    topic="core",
    example={"unit": {"kind": "T34/76A"}},
    notes=[
        "A squad's Action fires each kind of weapon that it has, once. That is our reading.",
        "No crew takes extra Actions at a penalty, except to fire a Power-hungry weapon.",
    ],
)
def unit_weapons(
    play: Play,
    unit: Firer,
    unit_pinned: Annotated[Count, Input("Pinned markers")] = 0,
    unit_actions_lost: Annotated[Count, Input("Stunned")] = 0,
    unit_shaken: Annotated[Count, Input("Actions forgone this turn")] = 0,
) -> tuple[str, ...]:
    """The weapons that a unit may fire in its turn: a vehicle's cost an Action each, main gun first."""
    actions = play.run(unit_actions, unit) - unit_actions_lost - unit_shaken
    if actions <= 0 or unit_pinned or (unit_shaken and is_squad(unit.kind)):
        return ()
    if is_zombie(unit.kind):
        return (CLAWS,)
    weapons = _weapons_left(play, unit)
    if is_squad(unit.kind):
        return tuple(map(str, dict.fromkeys(weapons))) * actions
    if play.setting(REPEAT_FIRE) == "main_gun_again":
        weapons = weapons[:1] * actions
    fired: list[str] = []
    for weapon in weapons:
        cost = max(1, traits_of(play, weapon).get("PH", 1))
        if cost <= actions or not fired:
            fired.append(str(weapon))
            actions -= cost
    return tuple(fired)


def _sight(play: Play, unit: Firer) -> Row | None:
    sights = play.table(SIGHT_BONUSES)
    carried = (str(item) for item, _ in equipment_of(play, unit.kind, unit.kit))
    return next((sights.row(name) for name in carried if name in sights), None)


@rule(
    source="Attack Roll; Personal Weapons; Snipers; Zombies",
    topic="core",
    example={"firer": {"kind": "T34/76A"}, "distance": 8},
    notes=[
        "A squad that has moved has not set up its heavy weapons, unless it has a Hero with a Real Gun.",
        "Zombies are in contact with a unit within 1 MU.",
    ],
)
def aimed_shot(
    play: Play,
    firer: Firer,
    distance: Range,
    weapon: WeaponName = "",
    outlook: Outlook = Outlook(),  # noqa: B008
    scale: Scale = Scale.TACTICAL,
) -> AimedShot:
    """The Skill, modifier and Damage Multiplier with which a unit fires one of its weapons at this range."""
    if is_zombie(firer.kind):
        play.require(distance <= 1, "zombies must be in contact to attack.")
        return AimedShot(claws(play, firer.troopers), unnerves=True)
    left = _weapons_left(play, firer)
    play.require(left, f"the {firer.kind} has no weapon that it can fire.")
    known = (row for spec in WEAPON_TABLES for row in play.table(spec))
    gun = match("weapon", weapon, known) if weapon else left[0]
    play.require(gun in left, f"the {firer.kind} has no {gun} left.")
    on_foot, hero = is_squad(firer.kind), _hero(play, firer)
    set_up = not (on_foot and firer.moved) or has_ability(abilities_of(play, firer.hero), "Real Gun")
    play.require(play.run(weapon_readiness, gun, set_up))
    ap_rounds = firer.ap_rounds and bool(gun.cells.get("ap_damage_multiplier"))
    reach = play.run(weapon_reach, gun, distance, ap_rounds, scale)
    terms = {
        "Fire Control": firer.kind.fire_control if is_vehicle(firer.kind) else 0,
        "Obscurement": -outlook.obscurement,
        "Damage": -firer.attack_penalty - (firer.weapon_penalty if gun == left[0] else 0),
        "Hero": hero.attack,
        "Encumbrance": load_modifier(play, firer.quality, firer.encumbrance),
    }
    mover = Mover(firer.kind, firer.walking, False, firer.speed, firer.kit)
    speed, sight = play.run(attacker_speed, mover, firer.moved), _sight(play, firer)
    traits = traits_of(play, gun)
    actions = play.run(unit_actions, firer) if "PH" in traits else 1
    aim = speed, sight, outlook.light, outlook.sky, False, actions, play.add("The firer's modifiers", terms)
    to_hit = play.run(weapon_modifier, gun, reach.band, reach.point_blank, *aim)
    shot = Shot(
        hero.skill, to_hit, reach.damage_multiplier, gun.rof + hero.rof, left.count(gun) if on_foot else 1
    )
    return AimedShot(with_traits(play, shot, gun), "IF" in traits, is_sniper(firer.kind))


@rule(
    source="Attacks; Bunkers/Emplacements; Snipers; Zombies",
    topic="core",
    example={
        "aimed": {"shot": {"gunnery": 2, "modifier": -1, "damage_multiplier": 11}},
        "target": {"kind": "T34/76A"},
    },
    notes=["What a failed Morale test does is in the Rulebook. We give the squad a Pinned marker."],
)
def shot_effect(
    play: Play, aimed: AimedShot, target: Target, direction: AttackFrom = Direction.FRONT
) -> Effect:
    """What a shot does to a unit, or to its bunker. Snipers and zombies also make a squad test its Morale."""
    shot = aimed.shot
    shelter = play.run(unit_shelter, target, direction, aimed.overhead)
    defense = play.run(unit_defense, target, direction)
    if shelter.bunker:
        margin = play.run(attack_margin, shot.gunnery, shot.modifier, defense.skill, defense.modifier)
        points = play.run(hit_damage, margin or 0, shot.damage_multiplier, shot.rof, shot.firers)
        return bunker_losses(points, shelter.bunker)
    if not is_squad(target.kind):
        armor = play.run(unit_armor, target, direction)
        blows = play.run(shot_at_vehicle, shot, defense.skill, defense.modifier, armor, shelter.protection)
        return play.run(vehicle_damage, target, blows.levels, shot.system_rolls)
    squad = target.quality, target.troopers, defense.modifier, stamina_bonus(play, target)
    effect = squad_losses(
        target, play.run(shot_at_squad, shot, *squad, shelter.protection, target.wounds).losses
    )
    if not aimed.unnerves or effect.severity == Severity.LOST:
        return effect
    fanatical = is_zombie(target.kind) or has_ability(abilities_of(play, target.hero), "Fanatical")
    inspired = has_ability(abilities_of(play, target.hero), "Inspirational")
    if play.run(morale_test, target.quality, fanatical=fanatical, inspired=inspired).passed:
        return effect
    pinned = play.run(pinning, target)
    return pinned if effect == UNHARMED else effect.adding(**dict(pinned.adds))


@rule(
    source="Step 2C: External Conditions; Sights",
    topic="core",
    example={"distance": 12, "weather": "heavy_rain"},
)
def shot_outlook(
    play: Play,
    distance: Range,
    line_obscurement: Obscurement = 0,
    target_markers: Markers = (),
    weather: Condition = DAYLIGHT,
    night: Night = False,
    blizzard: Blizzard = False,
    scale: Scale = Scale.TACTICAL,
) -> Outlook:
    """The Obscurement of a shot, with the weather's, and the light on its target."""
    air = play.run(weather_effects, weather, distance, blizzard, scale)
    light = Light.STARLIT_NIGHT if is_dark(play, weather, night, target_markers) else Light.DAY
    sky = Sky.HEAVY_SNOW if blizzard else _SKIES.get(str(weather), Sky.CLEAR)
    return Outlook(line_obscurement + air.fire_obscurement, light, sky)


@rule(source="Defense Roll", topic="core", example={"target_kind": "T34/76A", "aspect": 120})
def arc_of_attack(
    play: Play,
    target_kind: UnitType,
    aspect: Annotated[int, Input("The firer's bearing from it", -360, 360, step=5, unit="°")],
) -> Direction:
    """The arc of its target in which a unit on the map stands. A squad has no arcs."""
    return Direction.FRONT if is_squad(target_kind) else play.run(attack_direction, aspect)


@rule(
    source="Attack Roll; Defense Roll",
    topic="core",
    example={"firer": {"kind": "5cm Pak 38"}, "target": {"kind": "T34/76A", "moved": 3}, "distance": 8},
    notes=["Every weapon is taken to bear on its target, since the cards' Fire Arcs are illegible."],
)
def unit_attack(
    play: Play,
    firer: Firer,
    target: Target,
    distance: Range,
    weapon: WeaponName = "",
    arc_of_attack: AttackFrom = Direction.FRONT,
    blocked: Annotated[bool, Input("Higher ground is in the way")] = False,
    line_obscurement: Obscurement = 0,
    scale_in_play: InPlay = Scale.TACTICAL,
    weather: Condition = DAYLIGHT,
    night: Night = False,
    blizzard: Blizzard = False,
) -> Effect:
    """One unit fires one weapon at another. Only Indirect Fire passes over higher ground."""
    scale, markers = scale_in_play, tuple(marker.kind for marker in target.markers)
    outlook = play.run(shot_outlook, distance, line_obscurement, markers, weather, night, blizzard, scale)
    aimed = play.run(aimed_shot, firer, distance, weapon, outlook, scale)
    play.require(aimed.overhead or not blocked, "higher ground is in the way.")
    return play.run(shot_effect, aimed, target, arc_of_attack)
