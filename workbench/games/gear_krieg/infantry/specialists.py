"""Satchel attacks, snipers and walking bombs."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import Input, Play, Row, named_row, rule, setting
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.artillery.payloads import PAYLOAD_FIGURES, SHELL_PAYLOADS, Payload
from workbench.games.gear_krieg.attacks import attack_vehicle, hit_damage, margin_of_success
from workbench.games.gear_krieg.blast import blast_radii
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Direction,
    Speed,
    attack_modifiers,
    attack_roll,
    defense_modifier,
    defense_roll,
)
from workbench.games.gear_krieg.damage import Damage, damage_vs_armor
from workbench.games.gear_krieg.dice import Modifier, Skill
from workbench.games.gear_krieg.equipment.aiming import weapon_modifier, weapon_reach
from workbench.games.gear_krieg.equipment.firing import weapon_attack
from workbench.games.gear_krieg.equipment.shots import Shot, shot_at_squad, shot_at_vehicle
from workbench.games.gear_krieg.equipment.sights import SIGHT_BONUSES
from workbench.games.gear_krieg.equipment.tables import EXPLOSIVES, INFANTRY_GEAR, PERSONAL_WEAPONS
from workbench.games.gear_krieg.infantry.costs import Carried, unit_price
from workbench.games.gear_krieg.infantry.squads import encumbrance
from workbench.games.gear_krieg.morale import Fanatical, morale_test
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.systems import AimedSystem, systems_damage
from workbench.games.gear_krieg.vehicles import Vehicle

PRIMING_ACTIONS = setting(
    "priming_actions",
    2,
    "The Actions that engineers need to prime a charge. Other troops need twice as many.",
    source="Explosives",
    high=10,
)
SNIPER_LEVELS = setting(
    "sniper_price_levels", 2, "The levels of Quality added in pricing a sniper.", source="Snipers", high=4
)
SNIPER_STEALTH = setting("sniper_stealth", 1, "A sniper's Stealth rating.", source="Snipers", high=10)
BOMB_MULTIPLIER = setting(
    "walking_bomb_multiplier",
    13,
    "A walking bomb's Damage Multiplier.",
    source="Walking Bombs/Mines",
    high=100,
)
BOMB_SPEED = setting(
    "walking_bomb_speed",
    1,
    "The MUs that a walking bomb covers in a turn.",
    source="Walking Bombs/Mines",
    low=1,
)

SniperWeapon = Annotated[Literal["Rifle", "Anti-Tank Rifle"], Input("Weapon", help="The Rifle has a scope.")]


@dataclass(frozen=True)
class ChargeAttack:
    """Light or Heavy `damage` is to the Movement system."""

    damage: Damage
    attacker_killed: bool
    priming_actions: int

    def __str__(self) -> str:
        if self.attacker_killed:
            return "the attacker is killed"
        return self.damage.label + " to Movement" * (self.damage in (Damage.LIGHT, Damage.HEAVY))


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


@dataclass(frozen=True)
class BombRun:
    """`radius` is the reach of the blast, in the MUs of the scale in play."""

    arrives: bool
    turns: int
    effect: str
    damage_multiplier: int
    radius: int | Fraction
    threat_value: int

    def __str__(self) -> str:
        if not self.arrives:
            return f"walks on straight, past its target ({self.threat_value} TV)"
        blast = f"out to {number(self.radius)} MU" if self.radius else "in its own MU"
        burst = f"x{self.damage_multiplier} {self.effect} {blast}"
        return f"bursts after {counted(self.turns, 'turn')}: {burst} ({self.threat_value} TV)"


@rule(
    source="Explosives",
    example={"explosive": "Satchel Charge", "quality": "qualified", "vehicle": "T34/76A"},
    notes=[
        "An immobile target is one that did not move this turn. It still rolls its Defense.",
        "To shoot back at the squad, use weapon_attack with `charging`.",
    ],
)
def satchel_attack(
    play: Play,
    explosive: Annotated[Row, Input("Charge", table=EXPLOSIVES)],
    quality: Annotated[Quality, Input("Squad's Quality")],
    vehicle: Annotated[Vehicle, Input("Target")],
    piloting: Annotated[Skill, Input("Target's Piloting")] = 2,
    direction: AttackFrom = Direction.FRONT,
    engineers: bool = False,
    target_moved: Annotated[bool, Input("The target is moving")] = False,
    modifier: Annotated[Modifier, Input("Other modifiers")] = 0,
) -> ChargeAttack:
    """Prime a charge and set it on a still vehicle's running gear, at Point Blank with no penalty for aiming.

    Priming takes engineers two Actions, and others four. A Fumble with a sticky bomb kills its bearer.
    """
    play.require(not target_moved, "charges can only be set on a target that is standing still.")
    priming = play.setting(PRIMING_ACTIONS) * (1 if engineers else 2)
    play.note(f"Priming takes {counted(priming, 'Action')}.")
    load = play.run(encumbrance, quality, (explosive,))
    to_hit = play.run(
        attack_modifiers, accuracy=explosive.accuracy, point_blank=True, modifier=modifier + load
    )
    to_dodge = play.run(defense_modifier, vehicle.maneuver, 0, direction)
    multiplier, armor = explosive.damage_multiplier, play.run(facing_armor, vehicle, direction)
    if not explosive.fumble_kills:
        hit = play.run(attack_vehicle, quality.skill, to_hit, piloting, to_dodge, multiplier, armor)
        return ChargeAttack(hit.damage, False, priming)
    # A whole attack does not say whether its miss was a Fumble, so this one is made from its parts.
    attack = play.run(attack_roll, quality.skill, modifier=to_hit, summed=True)
    if attack.fumble:
        return ChargeAttack(Damage.NONE, True, priming)
    defense = play.run(defense_roll, piloting, modifier=to_dodge)
    margin = play.run(margin_of_success, attack.total, defense.total, False, defense.fumble)
    points = play.run(hit_damage, margin or 0, multiplier)
    return ChargeAttack(play.run(damage_vs_armor, points, armor), False, priming)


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
    """Snipers are priced as troopers of two levels higher Quality, so none is better than Veteran."""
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
    notes=[
        "The book does not say who tests Morale; we take it to be the squad that was shot at.",
        "For a vehicle or its crew, see sniper_at_vehicle.",
    ],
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
) -> SniperShot:
    """A stationary sniper picks one man of a squad at no penalty. Hit or miss, the squad tests its Morale."""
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
    return SniperShot(shot.destroyed, not play.run(morale_test, target_quality, fanatical=fanatical).passed)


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
        level, *_ = play.run(shot_at_vehicle, shot, target_quality.skill, to_dodge, armor).levels or (
            Damage.NONE,
        )
        effect = play.run(systems_damage, level, aimed_at=aimed_at).effect
    return VehicleSniped(effect, not play.run(morale_test, target_quality).passed)


@rule(
    source="Walking Bombs/Mines",
    example={"distance": 6},
    notes=["The book does not say what is rolled when the bomb bursts, so no roll is made here."],
)
def walking_bombs(
    play: Play,
    distance: Annotated[Distance, Input("Length of its route", usual=(0, 20))],
    radio: Annotated[bool, Input("Radio guided")] = False,
    payload: Annotated[Payload | None, Input("Payload", help="High Explosive, if left out.")] = None,
    persistent: bool = False,
    steers_unseen: Annotated[bool, Input("Must change course while out of sight")] = False,
    scale: Scale = Scale.TACTICAL,
) -> BombRun:
    """A walking bomb covers 1 MU a turn, and bursts at x13 with an Area Effect of 0.

    Out of its operator's sight a wire-guided one keeps straight on; a radio-guided one can still be steered.
    """
    price = play.cell(INFANTRY_GEAR, f"Walking Bomb ({'radio' if radio else 'wire'})", "threat_value")
    payload = payload or play.table(SHELL_PAYLOADS).row("high_explosive")
    play.require(payload.effect != "light", "a walking bomb carries explosive, smoke, gas or germs.")
    play.require(payload.may_persist or not persistent, "only gas and germs can be persistent.")
    lasting = play.cell(PAYLOAD_FIGURES, "persistence_cost", "value") if persistent else 0
    price = math.ceil(
        price * play.add("Multiplier", {"Payload": payload.cost_multiplier, "Persistent": lasting})
    )
    turns = math.ceil(Fraction(distance, play.setting(BOMB_SPEED)))
    radius = play.run(blast_radii, payload.extra_area, scale).secondary
    arrives = radio or not steers_unseen
    return BombRun(arrives, turns, payload.effect, play.setting(BOMB_MULTIPLIER), radius, price)
