"""Satchel attacks and walking bombs."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.artillery.payloads import PAYLOAD_FIGURES, SHELL_PAYLOADS, Payload
from workbench.games.gear_krieg.attacks import attack_vehicle, hit_damage, margin_of_success
from workbench.games.gear_krieg.blast import blast_radii
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Direction,
    attack_modifiers,
    attack_roll,
    defense_modifier,
    defense_roll,
)
from workbench.games.gear_krieg.damage import Damage, damage_vs_armor
from workbench.games.gear_krieg.dice import Modifier, Skill
from workbench.games.gear_krieg.equipment.tables import EXPLOSIVES, INFANTRY_GEAR
from workbench.games.gear_krieg.infantry.squads import encumbrance
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.vehicles import Vehicle

PRIMING_ACTIONS = setting(
    "priming_actions",
    2,
    "The Actions that engineers need to prime a charge. Other troops need twice as many.",
    source="Explosives",
    high=10,
)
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
        "To shoot back at the squad, make a weapon attack on a squad that is making a satchel attack.",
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
    Priming takes engineers {priming_actions: Action | Actions}, and others double. A Fumble with a sticky
    bomb {explosives[Sticky Bomb][fumble_kills]: kills its bearer | only misses}.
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
    """A walking bomb covers {walking_bomb_speed} MU a turn, and bursts at x{walking_bomb_multiplier} with the
    least Area Effect. Out of its operator's sight a wire-guided one keeps straight on; a radio-guided one can
    still be steered.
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
    return BombRun(
        arrives=arrives,
        turns=turns,
        effect=payload.effect,
        damage_multiplier=play.setting(BOMB_MULTIPLIER),
        radius=radius,
        threat_value=price,
    )
