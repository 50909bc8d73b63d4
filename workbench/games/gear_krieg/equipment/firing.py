"""An attack with a named weapon, in which its traits count."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, rule, setting
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.artillery.payloads import persistent_damage
from workbench.games.gear_krieg.attacks import (
    INFANTRY_ROF,
    INFANTRY_TO_HIT,
    Firers,
    attack_infantry,
    attack_margin,
    attack_vehicle,
)
from workbench.games.gear_krieg.combat import (
    ATTACKER_MOVEMENT,
    AttackFrom,
    Band,
    Direction,
    Gunnery,
    Speed,
    defense_modifier,
    range_band,
)
from workbench.games.gear_krieg.damage import (
    Damage,
    ExtraStamina,
    Troopers,
    armor_left,
    damage_vs_armor,
    troopers_lost,
)
from workbench.games.gear_krieg.dice import Modifier
from workbench.games.gear_krieg.equipment.sights import (
    Light,
    Lighting,
    Sight,
    Sky,
    Weather,
    sights_and_optics,
)
from workbench.games.gear_krieg.equipment.tables import (
    ANTI_TANK_GUNS,
    MORTARS,
    PERSONAL_WEAPONS,
    VEHICLE_WEAPONS,
)
from workbench.games.gear_krieg.equipment.traits import (
    WEAPON_TRAITS,
    ap_ammo,
    attenuating_damage,
    limits_of,
    traits_of,
)
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale, scale_conversion
from workbench.games.gear_krieg.systems import systems_damage
from workbench.games.gear_krieg.vehicles import Vehicle

RIDER_MODIFIER = setting(
    "tank_rider_modifier",
    -1,
    "The Attack roll's modifier for infantry who are riding on a tank.",
    source="Tank Riders",
    low=-10,
    high=0,
)

_ATTACKER, _TARGET, _MORE = Input(group="Attacker"), Input(group="Target"), Input(group="More...")
Weapon = Annotated[Row, Input("Weapon", table=(PERSONAL_WEAPONS, MORTARS, ANTI_TANK_GUNS, VEHICLE_WEAPONS))]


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
        told = ", ".join(words for words, holds in effects.items() if holds)
        return told or ("hit, no effect" if self.hit else "miss")


class _Shot(NamedTuple):
    gunnery: int
    modifier: int
    multiplier: int
    rof: int
    firers: int
    traits: dict[str, int]

    @property
    def lingers(self) -> bool:
        """Whether its effect depends on the margin, beyond the first damage."""
        return "SB" in self.traits or "ILL" in self.traits

    def margins(self, play: Play, margin: int) -> tuple[int, ...]:
        """The margin in each turn that the hit does damage."""
        return play.run(persistent_damage, margin, 1) if "SB" in self.traits and margin else (margin,)

    def burst(self, play: Play) -> int:
        return self.rof + int(play.table(INFANTRY_ROF).row_from(self.firers).bonus)


def _at_vehicle(play: Play, shot: _Shot, piloting: int, defense: int, armor: int) -> WeaponHit:
    rolls, blinded = (shot.gunnery, shot.modifier, piloting, defense), 0
    if not shot.lingers:
        result = play.run(attack_vehicle, *rolls, shot.multiplier, armor, shot.rof, shot.firers)
        hit, levels = result.hit, [result.damage]
    elif (margin := play.run(attack_margin, *rolls)) is None:
        return WeaponHit(hit=False)
    else:
        hit, levels = True, []
        for each in shot.margins(play, margin):
            points = each * (shot.multiplier + shot.burst(play))
            levels.append(play.run(damage_vs_armor, points, armor))
            armor = play.run(armor_left, points, armor)
        blinded = margin if "ILL" in shot.traits and levels[0] != Damage.NONE else 0
    worst = max(levels, key=list(Damage).index)
    if worst in (Damage.NONE, Damage.OVERKILL):
        return WeaponHit(hit, worst == Damage.OVERKILL, worst)
    each_level = max(
        (play.table(WEAPON_TRAITS).cell(code, "system_rolls") or 1 for code in shot.traits), default=1
    )
    harmful = [level for level in levels if level != Damage.NONE] * each_level
    destroyed = play.fold(
        lambda gone, level: gone or play.run(systems_damage, level).destroyed, harmful, False
    )
    return WeaponHit(hit, destroyed, worst, turns_blinded=0 if destroyed else blinded)


def _at_squad(
    play: Play, shot: _Shot, quality: Row, troopers: int, extra_stamina: int, defense: int
) -> WeaponHit:
    anti_infantry, blinded = "AI" in shot.traits, 0
    if not shot.lingers:
        result = play.run(
            attack_infantry,
            shot.gunnery,
            shot.modifier,
            quality,
            shot.multiplier,
            troopers,
            shot.rof,
            shot.firers,
            anti_infantry,
            defense,
            extra_stamina,
        )
        return WeaponHit(result.hit, result.troopers_lost >= troopers, troopers_lost=result.troopers_lost)
    cover = 0 if anti_infantry else play.setting(INFANTRY_TO_HIT)
    margin = play.run(attack_margin, shot.gunnery, shot.modifier + cover, quality.skill, defense)
    if margin is None:
        return WeaponHit(hit=False)
    by_turn = {
        f"turn {turn}": (each + shot.burst(play)) * shot.multiplier
        for turn, each in enumerate(shot.margins(play, margin), 1)
    }
    points = play.add("Damage", by_turn)
    lost = play.run(troopers_lost, points, quality, troopers, extra_stamina)
    if "ILL" in shot.traits and points and lost < troopers:
        blinded = margin
    return WeaponHit(True, lost >= troopers, troopers_lost=lost, turns_blinded=blinded)


@rule(
    source="Weapon Characteristics; Infantry Weapons & Equipment Summary",
    example={"weapon": "Panzerfaust", "distance": 1, "gunnery": 2, "vehicle": "T34/76A"},
    notes=[
        "Slow Burn counts all its turns, but not the Rulebook's Incendiary effects.",
        "HEAT and Reinforced Armor are explained in the Rulebook alone, and are left out.",
        "Area Effect and Wide Angle weapons are worked out for one of the units that they cover.",
    ],
)
def weapon_attack(
    play: Play,
    weapon: Annotated[Weapon, _ATTACKER],
    distance: Annotated[Distance, Input(usual=(0, 16)), _ATTACKER],
    gunnery: Annotated[Gunnery, Input("Gunnery or infantry Skill"), _ATTACKER] = 2,
    firers: Annotated[Firers, _ATTACKER] = 1,
    vehicle: Annotated[
        Vehicle | None, Input("Vehicle", help="Leave out to shoot at a squad."), _TARGET
    ] = None,
    quality: Annotated[Quality | None, Input("Quality", help="Qualified, if left out."), _TARGET] = None,
    moved: Annotated[int, Input("MUs that the vehicle moved", 0, 999, usual=(0, 20)), _TARGET] = 0,
    direction: Annotated[AttackFrom, _TARGET] = Direction.FRONT,
    troopers: Annotated[Troopers, Input("Troopers in the squad"), _TARGET] = 10,
    scale: Annotated[Scale, _MORE] = Scale.TACTICAL,
    speed: Annotated[Speed, Input("Attacker's speed"), _MORE] = Speed.COMBAT,
    modifier: Annotated[Modifier, Input("Fire Control, Obscurement and the like"), _MORE] = 0,
    cover: Annotated[Modifier, Input("Other Defense modifiers"), _MORE] = 0,
    ap_rounds: Annotated[bool, Input("AP rounds"), _MORE] = False,
    burst: Annotated[bool, Input("Uses its ROF"), _MORE] = True,
    sight: Annotated[Sight, _MORE] = None,
    light: Annotated[Lighting, _MORE] = Light.DAY,
    weather: Annotated[Weather, _MORE] = Sky.CLEAR,
    set_up: Annotated[bool, Input("A heavy weapon is set up"), _MORE] = True,
    riding: Annotated[bool, Input("Riding on a tank"), _MORE] = False,
    actions: Annotated[
        int, Input("Crew's Actions", 1, 10, usual=(1, 4), help="For Power-hungry."), _MORE
    ] = 2,
    turns_since_fired: Annotated[
        int | None, Input("Turns since it fired", 0, usual=(0, 15), help="For Slow weapons."), _MORE
    ] = None,
    extra_stamina: Annotated[ExtraStamina, _MORE] = 0,
    charging: Annotated[bool, Input("The squad is making a satchel attack"), _MORE] = False,
) -> WeaponHit:
    """Fire a weapon from the tables at a vehicle or a squad, through to its destruction or troopers lost.

    The weapon brings its own Range Bands, Accuracy, Damage Multiplier, ROF and traits.
    """
    traits, limits, multiplier = traits_of(play, weapon), limits_of(weapon), weapon.damage_multiplier
    play.require(set_up or not weapon.cells.get("heavy"), f"the {weapon} takes an Action to set up first.")
    if ap_rounds:
        play.require("ap_damage_multiplier" in weapon.cells, f"the {weapon} has no AP rounds.")
        rounds = play.run(ap_ammo, weapon)
        limits, multiplier = rounds.limits, rounds.damage_multiplier
    if "MR" in traits:
        nearest = at_scale(play, traits["MR"], scale)
        play.require(distance >= nearest, f"the {weapon} cannot fire closer than {number(nearest)} MU.")
    if "Slow" in traits and turns_since_fired is not None:
        wait = play.run(scale_conversion, turns=traits["Slow"], to_scale=scale).turns
        play.require(turns_since_fired >= wait, f"the {weapon} fires once in {counted(wait, 'turn')}.")
    reach = play.run(range_band, distance, limits, "IF" in traits, scale)
    play.require(reach.band != Band.ARTILLERY, "at Artillery range, shell the ground with artillery_attack.")
    if "AD" in traits:
        multiplier = play.run(attenuating_damage, multiplier, traits["AD"], reach.band)
    aided = sight is not None or light != Light.DAY
    terms = {
        "Accuracy": weapon.accuracy,
        "Range": reach.modifier,
        "Own speed": play.table(ATTACKER_MOVEMENT).cell(speed, "modifier"),
        "Sight and light": play.run(sights_and_optics, sight, reach.band, light, weather) if aided else 0,
        "Riding": play.setting(RIDER_MODIFIER) if riding else 0,
        "Extra Actions": -max(0, traits.get("PH", 0) - actions),
        "Other": modifier,
    }
    rof = weapon.rof if burst else 0
    shot = _Shot(gunnery, play.add("Attack modifier", terms), multiplier, rof, firers, traits)
    quality = quality or play.table(QUALITY_LEVELS).row("qualified")
    if vehicle is not None:
        defense = cover + play.run(defense_modifier, vehicle.maneuver, moved, direction)
        return _at_vehicle(play, shot, quality.skill, defense, vehicle.armor)
    if charging:
        play.note("A squad that is placing charges has no cover, and takes double from Area Effect weapons.")
        shot = shot._replace(traits=traits | {"AI": 0}, multiplier=multiplier * (2 if "AE" in traits else 1))
    return _at_squad(play, shot, quality, troopers, extra_stamina, cover)
