"""Snipers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.engine import Input, Play, named_row, rule, setting
from workbench.engine.names import in_words
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Direction,
    Speed,
    defense_modifier,
)
from workbench.games.gear_krieg.damage import Damage
from workbench.games.gear_krieg.dice import Modifier
from workbench.games.gear_krieg.equipment.aiming import weapon_modifier, weapon_reach
from workbench.games.gear_krieg.equipment.firing import weapon_attack
from workbench.games.gear_krieg.equipment.shots import Shot, shot_at_squad, shot_at_vehicle
from workbench.games.gear_krieg.equipment.sights import SIGHT_BONUSES
from workbench.games.gear_krieg.equipment.tables import INFANTRY_GEAR, PERSONAL_WEAPONS
from workbench.games.gear_krieg.infantry.costs import Carried, unit_price
from workbench.games.gear_krieg.morale import Fanatical, Inspired, morale_test
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.systems import AimedSystem, systems_damage
from workbench.games.gear_krieg.vehicles import Vehicle

SNIPER_LEVELS = setting(
    "sniper_price_levels", 2, "The levels of Quality added in pricing a sniper.", source="Snipers", high=4
)


SNIPER_STEALTH = setting("sniper_stealth", 1, "A sniper's Stealth rating.", source="Snipers", high=10)


SniperWeapon = Annotated[Literal["Rifle", "Anti-Tank Rifle"], Input("Weapon", help="The Rifle has a scope.")]


@dataclass(frozen=True)
class Snipers:
    threat_value: int
    skill: int
    stealth: int

    def __str__(self) -> str:
        return f"{self.threat_value} TV, Skill {self.skill}, Stealth {self.stealth}"


@dataclass(frozen=True)
class SniperShot:
    killed: bool
    morale_fails: bool

    def __str__(self) -> str:
        victim = "falls" if self.killed else "lives"
        return f"he {victim}, and Morale {'fails' if self.morale_fails else 'holds'}"


@dataclass(frozen=True)
class VehicleSniped:
    effect: str
    morale_fails: bool

    def __str__(self) -> str:
        return f"{self.effect}; Morale {'fails' if self.morale_fails else 'holds'}"


@rule(
    source="Snipers",
    example={"quality": "veteran"},
    notes=["The scenario Dose of Lead has Elite snipers, who could not be bought."],
)
def snipers(
    play: Play,
    quality: Quality,
    weapon: SniperWeapon = "Rifle",
    men: Annotated[int, Input("Men", 1, 2)] = 1,
) -> Snipers:
    """Snipers are priced as troopers whose Quality is {sniper_price_levels: level | levels} higher, and so
    cannot be of the highest. They have Stealth {sniper_stealth}.
    """
    levels = play.table(QUALITY_LEVELS).rows
    level = levels.index(quality) + play.setting(SNIPER_LEVELS)
    play.require(level < len(levels), f"no Quality is high enough to price a sniper who is {quality}.")
    kit = [play.table(PERSONAL_WEAPONS).row(weapon)]
    if weapon == "Rifle":
        kit.append(play.table(INFANTRY_GEAR).row("Scope"))
    factors = {f"Priced as {in_words(levels[level])}": levels[level].multiplier}
    price = unit_price(play, tuple(Carried(item, men) for item in kit), factors)
    return Snipers(price, quality.skill, play.setting(SNIPER_STEALTH))


@rule(
    source="Snipers",
    example={"quality": "veteran", "distance": 4, "target_quality": "qualified"},
    notes=["The book does not say who tests Morale; we take it to be the squad that was shot at."],
)
def sniper_shot(
    play: Play,
    quality: Annotated[Quality, Input("Sniper's Quality")],
    distance: Annotated[Distance, Input(usual=(0, 8))],
    target_quality: Annotated[Quality, Input("Target's Quality")],
    weapon: SniperWeapon = "Rifle",
    modifier: Annotated[Modifier, Input("Obscurement and the like")] = 0,
    scale: Scale = Scale.TACTICAL,
    fanatical: Fanatical = False,
    inspired: Inspired = False,
) -> SniperShot:
    """A stationary sniper picks one man of a squad at no penalty. His rifle's scope gives
    {sight_bonuses[Scope][long_range]:+} at Long and Extreme range. Hit or miss, the squad tests its Morale.
    """
    shot = play.run(
        weapon_attack,
        play.table(PERSONAL_WEAPONS).row(weapon),
        distance,
        quality.skill,
        quality=target_quality,
        troopers=1,
        scale=scale,
        speed=Speed.STATIONARY,
        modifier=modifier,
        sight=play.table(SIGHT_BONUSES).row("Scope") if weapon == "Rifle" else None,
    )
    nerve = play.run(morale_test, target_quality, fanatical=fanatical, inspired=inspired)
    return SniperShot(killed=shot.destroyed, morale_fails=not nerve.passed)


@rule(
    source="Snipers",
    example={"quality": "veteran", "distance": 2, "vehicle": "Scout car", "aimed_at": "movement"},
    notes=["An exposed crewman is attacked as a lone trooper is, behind his vehicle's Defense modifiers."],
)
def sniper_at_vehicle(
    play: Play,
    quality: Annotated[Quality, Input("Sniper's Quality")],
    distance: Annotated[Distance, Input(usual=(0, 8))],
    vehicle: Annotated[Vehicle, Input("Target")],
    aimed_at: Annotated[AimedSystem, Input(help="Leave out to shoot at an exposed crewman.")] = None,
    weapon: SniperWeapon = "Anti-Tank Rifle",
    target_quality: Annotated[Quality, Input("Its crew")] = named_row("qualified"),
    moved: Annotated[int, Input("MUs that it moved", 0, 999, usual=(0, 20))] = 0,
    direction: AttackFrom = Direction.FRONT,
    exposed: Annotated[
        bool, Input("A crewman is exposed", help="An open vehicle, or an open hatch.")
    ] = False,
    modifier: Annotated[Modifier, Input("Obscurement and the like")] = 0,
    scale: Scale = Scale.TACTICAL,
    fanatical: Fanatical = False,
    inspired: Inspired = False,
) -> VehicleSniped:
    """A stationary sniper picks a vehicle's system, or an exposed crewman, at no penalty.

    Hit or miss, the crew tests its Morale.
    """
    play.require(aimed_at or exposed, "no crewman is exposed, so aim at a system.")
    gun = play.table(PERSONAL_WEAPONS).row(weapon)
    reach = play.run(weapon_reach, gun, distance, scale=scale)
    sight = play.table(SIGHT_BONUSES).row("Scope") if weapon == "Rifle" else None
    to_hit = play.run(
        weapon_modifier, gun, reach.band, reach.point_blank, Speed.STATIONARY, sight, modifier=modifier
    )
    shot = Shot(quality.skill, to_hit, reach.damage_multiplier, anti_infantry=True)
    to_dodge = play.run(defense_modifier, vehicle.maneuver, moved, direction)
    if aimed_at is None:
        fell = play.run(shot_at_squad, shot, target_quality, 1, to_dodge).losses.troopers_lost
        effect = "the crewman falls" if fell else "no effect"
    else:
        armor = play.run(facing_armor, vehicle, direction)
        levels = play.run(shot_at_vehicle, shot, target_quality.skill, to_dodge, armor).levels
        effect = play.run(systems_damage, levels[0] if levels else Damage.NONE, aimed_at=aimed_at).effect
    nerve = play.run(morale_test, target_quality, fanatical=fanatical, inspired=inspired)
    return VehicleSniped(effect, morale_fails=not nerve.passed)
