"""One unit's fire on another, from where they stand on the map."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Seen, Severity
from workbench.engine import STAND_IN, Input, Play, Row, rule, setting
from workbench.engine.names import match
from workbench.games.gear_krieg.attacks import attack_margin, hit_damage
from workbench.games.gear_krieg.combat import AttackFrom, Direction, Obscurement, attack_direction, band_reach
from workbench.games.gear_krieg.equipment.aiming import (
    WEAPON_TABLES,
    weapon_modifier,
    weapon_reach,
    weapon_readiness,
)
from workbench.games.gear_krieg.equipment.shots import Shot, shot_at_squad, shot_at_vehicle, with_traits
from workbench.games.gear_krieg.equipment.sights import SIGHT_BONUSES, Light, Sky
from workbench.games.gear_krieg.equipment.traits import ap_ammo, limits_of, traits_of
from workbench.games.gear_krieg.harm import bunker_losses, keeps_nerve, pinning, squad_losses, vehicle_damage
from workbench.games.gear_krieg.heroes.hiring import abilities_of, has_ability
from workbench.games.gear_krieg.infantry.zombies import claws
from workbench.games.gear_krieg.kit import equipment_of, unit_hindrance
from workbench.games.gear_krieg.movement import Mover, attacker_speed
from workbench.games.gear_krieg.obscurement import HILLS_BLOCK
from workbench.games.gear_krieg.scales import GroundScale, Scale
from workbench.games.gear_krieg.scenario.weather import Condition, weather_effects
from workbench.games.gear_krieg.sight_lines import ChosenScale, InPlay, Walls, scale_in_play
from workbench.games.gear_krieg.sighting import DAYLIGHT, Blizzard, Markers, Night, is_dark
from workbench.games.gear_krieg.skirmish.actions import extra_action_modifier
from workbench.games.gear_krieg.skirmish.ground import build_of, walls
from workbench.games.gear_krieg.targets import (
    Target,
    as_trained,
    stamina_bonus,
    unit_armor,
    unit_defense,
    unit_shelter,
)
from workbench.games.gear_krieg.terrain import Movement
from workbench.games.gear_krieg.traits import (
    UnitType,
    is_sniper,
    is_squad,
    is_vehicle,
    is_zombie,
)
from workbench.games.gear_krieg.vehicles import has_perk
from workbench.games.gear_krieg.volleys import (
    CLAWS,
    Firer,
    hero_in,
    unit_actions,
    weapon_actions,
    weapons_left,
)

FAILED_MORALE = setting(
    "failed_morale_markers",
    1,
    "The Pinned markers that a squad takes when it fails a Morale test for snipers or zombies.",
    source="Snipers; Zombies",
    provenance=STAND_IN,
    high=10,
)
CONTACT = 1
_DETECTED = Seen(True, "it is detected")
_SKIES = {"rain": Sky.RAIN_OR_FOG, "heavy_rain": Sky.RAIN_OR_FOG, "fog": Sky.RAIN_OR_FOG}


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


def _weapon_called(play: Play, name: str) -> Row:
    return match("weapon", name, (row for spec in WEAPON_TABLES for row in play.table(spec)))


@rule(source="Vehicle Datacards: Range; Zombies", name="_longest_range")
def longest_range(
    play: Play,
    weapon: WeaponName,
    unit_ap_rounds: bool = False,
    ground_scale: GroundScale = None,
    scale: ChosenScale = "the map's",
) -> float:
    """The MUs to the end of a weapon's Extreme Range, beyond which it can only shell the ground."""
    if weapon == CLAWS:
        return CONTACT
    gun = _weapon_called(play, weapon)
    has_rounds = unit_ap_rounds and gun.cells.get("ap_damage_multiplier")
    limits = play.run(ap_ammo, gun).limits if has_rounds else limits_of(gun)
    return float(band_reach(play, max(limits), play.run(scale_in_play, ground_scale, scale)))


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
        play.require(distance <= CONTACT, "zombies must be in contact to attack.")
        return AimedShot(claws(play, firer.troopers), unnerves=True)
    left = weapons_left(play, firer)
    play.require(left, f"the {firer.kind} has no weapon that it can fire.")
    gun = _weapon_called(play, weapon) if weapon else left[0]
    play.require(gun in left, f"the {firer.kind} has no {gun} left.")
    on_foot, hero = is_squad(firer.kind), hero_in(play, firer)
    set_up = not (on_foot and firer.moved) or has_ability(abilities_of(play, firer.hero), "Real Gun")
    play.require(play.run(weapon_readiness, gun, set_up))
    ap_rounds = firer.ap_rounds and bool(gun.cells.get("ap_damage_multiplier"))
    reach = play.run(weapon_reach, gun, distance, ap_rounds, scale)
    terms = {
        "Fire Control": firer.kind.fire_control if is_vehicle(firer.kind) else 0,
        "Obscurement": -outlook.obscurement,
        "Damage": -firer.attack_penalty - (firer.weapon_penalty if gun == left[0] else 0),
        "Hero": hero.attack,
        "Load and sickness": play.run(
            unit_hindrance,
            firer.kind,
            firer.quality,
            firer.kit,
            firer.troopers,
            firer.encumbrance,
            firer.sickness,
        ),
    }
    needed = 1 if on_foot else play.run(weapon_actions, gun, scale)
    if needed > 1:
        terms["Extra Actions"] = extra_action_modifier(play, needed - play.run(unit_actions, firer), scale)
    mover = Mover(firer.kind, firer.walking, speed=firer.speed, kit=firer.kit)
    to_hit = play.run(
        weapon_modifier,
        gun,
        reach.band,
        reach.point_blank,
        speed=play.run(attacker_speed, mover, firer.moved),
        sight=_sight(play, firer),
        light=outlook.light,
        weather=outlook.sky,
        actions=needed,
        modifier=play.add("The firer's modifiers", terms),
    )
    shot = Shot(
        hero.skill, to_hit, reach.damage_multiplier, gun.rof + hero.rof, left.count(gun) if on_foot else 1
    )
    return AimedShot(with_traits(play, shot, gun), "IF" in traits_of(play, gun), is_sniper(firer.kind))


@rule(
    source="Attacks; Bunkers/Emplacements; Snipers; Zombies",
    topic="core",
    example={
        "aimed": {"shot": {"gunnery": 2, "modifier": -1, "damage_multiplier": 11}},
        "target": {"kind": "T34/76A"},
    },
    notes=[
        "What a failed Morale test does is in the Rulebook, and the map moves nobody back from zombies.",
    ],
)
def shot_effect(
    play: Play, aimed: AimedShot, target: Target, direction: AttackFrom = Direction.FRONT
) -> Effect:
    """What a shot does to a unit, or to its bunker. Snipers and zombies also make a squad test its Morale,
    and a failure gives it {failed_morale_markers: Pinned marker | Pinned markers}.
    """
    shot, target = aimed.shot, as_trained(play, target)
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
    if keeps_nerve(play, target):
        return effect
    pinned = play.run(pinning, target, play.setting(FAILED_MORALE))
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


def _fires_over(play: Play, kind: Row, line: str) -> bool:
    if is_squad(kind) or "wall" not in line.casefold():
        return True
    low = has_perk(kind, "Low Profile")
    return play.run(walls, build_of(play, line), Movement.GROUND, size=kind.size, low_profile=low).fires_over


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
    walls: Walls = (),
    detect_unit: Annotated[Seen, Input("The firer detects it")] = _DETECTED,
) -> Effect:
    """One unit fires one weapon at another that it detects. Indirect Fire needs only a friend to see the
    target, and may pass over higher ground{higher_ground_blocks_sight: | , as any fire may}. In a Skirmish a
    vehicle needs Size {size_over_walls} to fire over a wall.
    """
    scale, markers = scale_in_play, tuple(marker.kind for marker in target.markers)
    outlook = play.run(shot_outlook, distance, line_obscurement, markers, weather, night, blizzard, scale)
    aimed = play.run(aimed_shot, firer, distance, weapon, outlook, scale)
    if not aimed.overhead:
        play.require(not (blocked and play.setting(HILLS_BLOCK)), "higher ground is in the way.")
        over = scale == Scale.TACTICAL or all(_fires_over(play, firer.kind, wall) for wall in walls)
        play.require(over, f"the {firer.kind} is too low to fire over a wall.")
        play.require(detect_unit, f"the target is not detected: {detect_unit.reason}.")
    return play.run(shot_effect, aimed, target, arc_of_attack)
