"""A whole attack with a named weapon, put together from its parts."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import Input, Play, rule
from workbench.engine.wording import counted
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.attacks import Firers, Protection
from workbench.games.gear_krieg.combat import (
    AttackerSpeed,
    AttackFrom,
    Direction,
    Gunnery,
    Speed,
    defense_modifier,
)
from workbench.games.gear_krieg.damage import Damage, ExtraStamina, Troopers
from workbench.games.gear_krieg.dice import Modifier
from workbench.games.gear_krieg.equipment.aiming import (
    ApRounds,
    CrewActions,
    OtherModifier,
    Riding,
    SetUp,
    SinceFired,
    Weapon,
    weapon_modifier,
    weapon_reach,
    weapon_readiness,
)
from workbench.games.gear_krieg.equipment.shots import (
    BearerHit,
    Shot,
    VehicleBlows,
    shot_at_squad,
    shot_at_vehicle,
    with_traits,
)
from workbench.games.gear_krieg.equipment.sights import Light, Lighting, Sight, Sky, Weather
from workbench.games.gear_krieg.equipment.traits import traits_of
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.systems import systems_damage
from workbench.games.gear_krieg.vehicles import Vehicle

_ATTACKER, _TARGET, _MORE = Input(group="Attacker"), Input(group="Target"), Input(group="More...")


@dataclass(frozen=True)
class WeaponHit:
    """`damage` is the worst that a vehicle takes; Systems Damage may destroy it short of an Overkill."""

    hit: bool
    destroyed: bool = False
    damage: Damage = Damage.NONE
    troopers_lost: int = 0
    turns_blinded: int = 0

    def __str__(self) -> str:
        effects = {
            self.damage.label: self.damage != Damage.NONE,
            f"{counted(self.troopers_lost, 'trooper')} lost": self.troopers_lost,
            "destroyed": self.destroyed and self.damage in (Damage.LIGHT, Damage.HEAVY),
            f"blinded for {counted(self.turns_blinded, 'turn')}": self.turns_blinded,
        }
        listed = ", ".join(words for words, holds in effects.items() if holds)
        return listed or ("hit, no effect" if self.hit else "miss")


def _with_systems_damage(play: Play, blows: VehicleBlows, rolls: int) -> WeaponHit:
    worst = max(blows.levels, key=list(Damage).index, default=Damage.NONE)
    if worst in (Damage.NONE, Damage.OVERKILL):
        return WeaponHit(bool(blows.levels), worst == Damage.OVERKILL, worst)
    harmful = [level for level in blows.levels if level != Damage.NONE] * rolls
    destroyed = play.fold(
        lambda gone, level: gone or play.run(systems_damage, level).destroyed, harmful, False
    )
    return WeaponHit(True, destroyed, worst, turns_blinded=0 if destroyed else blows.turns_blinded)


@rule(
    source="Weapon Characteristics; Infantry Weapons & Equipment Summary",
    example={"weapon": "Panzerfaust", "distance": 1, "gunnery": 2, "vehicle": "T34/76A"},
    notes=[
        "HEAT is explained in the Rulebook alone, and is left out.",
        "Area Effect and Wide Angle weapons are worked out for one of the units that they cover.",
    ],
)
def weapon_attack(
    play: Play,
    weapon: Annotated[Weapon, _ATTACKER],
    distance: Annotated[Distance, Input(usual=(0, 16)), _ATTACKER],
    gunnery: Annotated[Gunnery, Input("Gunnery or infantry Skill"), _ATTACKER] = 2,
    firers: Annotated[Firers, _ATTACKER] = 1,
    vehicle: Annotated[Vehicle | None, Input(help="Leave out to shoot at a squad."), _TARGET] = None,
    quality: Annotated[Quality | None, Input(help="Qualified, if left out."), _TARGET] = None,
    moved: Annotated[int, Input("MUs that the vehicle moved", 0, 999, usual=(0, 20)), _TARGET] = 0,
    direction: Annotated[AttackFrom, _TARGET] = Direction.FRONT,
    troopers: Annotated[Troopers, Input("Troopers in the squad"), _TARGET] = 10,
    scale: Annotated[Scale, _MORE] = Scale.TACTICAL,
    speed: Annotated[AttackerSpeed, _MORE] = Speed.COMBAT,
    modifier: Annotated[OtherModifier, _MORE] = 0,
    cover: Annotated[Modifier, Input("Other Defense modifiers"), _MORE] = 0,
    ap_rounds: Annotated[ApRounds, _MORE] = False,
    burst: Annotated[bool, Input("Uses its ROF"), _MORE] = True,
    sight: Annotated[Sight, _MORE] = None,
    light: Annotated[Lighting, _MORE] = Light.DAY,
    weather: Annotated[Weather, _MORE] = Sky.CLEAR,
    set_up: Annotated[SetUp, _MORE] = True,
    riding: Annotated[Riding, _MORE] = False,
    actions: Annotated[CrewActions, _MORE] = 2,
    turns_since_fired: Annotated[SinceFired, _MORE] = None,
    extra_stamina: Annotated[ExtraStamina, _MORE] = 0,
    charging: Annotated[bool, Input("The squad is making a satchel attack"), _MORE] = False,
    protection: Annotated[Protection, _MORE] = 0,
    flamethrower: Annotated[BearerHit, _MORE] = False,
) -> WeaponHit:
    """Fire a weapon from the tables at a vehicle or a squad, through to its destruction or troopers lost.

    It runs these parts in turn: the weapon's readiness, its reach, its modifier, and the shot itself.
    """
    play.require(play.run(weapon_readiness, weapon, set_up, turns_since_fired, scale))
    reach = play.run(weapon_reach, weapon, distance, ap_rounds, scale)
    to_hit = play.run(
        weapon_modifier,
        weapon,
        reach.band,
        reach.point_blank,
        speed,
        sight,
        light,
        weather,
        riding,
        actions,
        modifier,
        scale,
    )
    shot = with_traits(
        play, Shot(gunnery, to_hit, reach.damage_multiplier, weapon.rof if burst else 0, firers), weapon
    )
    quality = quality or play.table(QUALITY_LEVELS).row("qualified")
    if vehicle is not None:
        defense = cover + play.run(defense_modifier, vehicle.maneuver, moved, direction)
        armor = play.run(facing_armor, vehicle, direction)
        blows = play.run(shot_at_vehicle, shot, quality.skill, defense, armor, protection)
        return _with_systems_damage(play, blows, shot.system_rolls)
    if charging:
        play.note("A squad that is placing charges has no cover, and takes double from Area Effect weapons.")
        factor = 2 if "AE" in traits_of(play, weapon) else 1
        shot = shot._replace(anti_infantry=True, damage_multiplier=factor * shot.damage_multiplier)
    struck = play.run(
        shot_at_squad, shot, quality, troopers, cover, extra_stamina, protection, None, flamethrower
    )
    lost = struck.losses.troopers_lost
    return WeaponHit(struck.losses.hit, lost >= troopers, Damage.NONE, lost, struck.turns_blinded)
