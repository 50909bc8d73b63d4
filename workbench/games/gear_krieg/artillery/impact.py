"""One salvo, from the crew's roll to what it does at the point that the observer meant."""

from cmath import rect
from dataclasses import dataclass
from enum import StrEnum, auto
from math import radians
from typing import Annotated

from workbench.engine import Input, Play, Row
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.artillery.batteries import (
    Battery,
    BatteryRange,
    Sheaf,
    battery_range_band,
    open_sheaf,
)
from workbench.games.gear_krieg.artillery.payloads import (
    Agent,
    Payload,
    Poisoning,
    Protection,
    gas_and_germ_effects,
    payload_area,
    persistent_damage,
    smoke_and_illumination,
)
from workbench.games.gear_krieg.artillery.salvos import (
    ArtilleryAttack,
    DefenseBonus,
    artillery_attack,
    artillery_damage,
    artillery_deviation,
    wrong_coordinates,
)
from workbench.games.gear_krieg.blast import BlastZone, blast_radii
from workbench.games.gear_krieg.combat import AttackFrom, Direction
from workbench.games.gear_krieg.damage import Damage, ExtraStamina, Troopers, damage_vs_armor, troopers_lost
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Scale
from workbench.games.gear_krieg.vehicles import Vehicle


class Fall(StrEnum):
    ON_TARGET = auto()
    DEVIATED = auto()
    WRONG_COORDINATES = auto()
    TOO_LATE = auto()


@dataclass(frozen=True)
class ShelledUnit:
    """The unit at the aim point."""

    quality: Quality
    troopers: Troopers = 10
    vehicle: Annotated[Vehicle | None, Input("Vehicle", help="Leave out for a squad.")] = None
    moved: Annotated[int, Input("MUs that the vehicle moved", 0, 999, usual=(0, 12))] = 0
    direction: AttackFrom = Direction.FRONT
    exposed_crew: Annotated[bool, Input("Exposed Crew Compartment")] = False
    protection: Annotated[Protection, Input("Protection from gas")] = Protection.NONE
    defense_bonus: DefenseBonus = 0
    extra_stamina: ExtraStamina = 0


@dataclass(frozen=True)
class Order:
    """What the attacker writes down, and who fires it."""

    battery: Battery
    distance: BatteryRange
    payload: Payload
    crew: Quality
    sheaf: Sheaf = Sheaf.CONVERGED
    persistent: bool = False
    scale: Scale = Scale.TACTICAL


@dataclass(frozen=True)
class Impact:
    """`effective` is whether the target was harmed, screened or lit."""

    fall: Fall
    effect: str
    effective: bool


def salvo_falls(
    play: Play, order: Order, ranging_shots: int, wrong: bool
) -> tuple[Fall, BlastZone, ArtilleryAttack | None]:
    """How the salvo fell, the zone that the intended point is in, and the crew's roll if it is in one.

    Ranging shots count only at the point for which they were fired.
    """
    band = play.run(battery_range_band, order.battery, order.distance)
    area = payload_area(play, order.battery, order.payload, order.sheaf)
    radii = play.run(blast_radii, area, order.scale)
    attack = play.run(
        artillery_attack, order.crew.skill, band, 0 if wrong else ranging_shots, order.battery.accuracy
    )
    drifts = [play.run(wrong_coordinates, order.scale)] if wrong else []
    if attack.deviation:
        drifts.append(play.run(artillery_deviation, attack.deviation, attack.fumble, scale=order.scale))
    miss = round(abs(sum(rect(each.distance, radians(each.bearing)) for each in drifts)), 6)
    fall = Fall.WRONG_COORDINATES if wrong else Fall.DEVIATED if attack.deviation else Fall.ON_TARGET
    if miss:
        play.note(f"It lands {number(miss)} MU from the target, and reaches {number(radii.secondary)}.")
    if miss > radii.secondary:
        return fall, BlastZone.OUTSIDE, None
    # A cloud is as thick at its edge as in its middle.
    inner = miss <= radii.primary or order.payload.effect != Agent.BLAST
    return fall, BlastZone.PRIMARY if inner else BlastZone.SECONDARY, attack


def poisoning_by(
    play: Play,
    payload: Row,
    points: int,
    multiplier: int,
    persistent: bool,
    protection: Protection,
    sickness: int = 0,
) -> Poisoning:
    """Persistent germs add up the damage of all their turns."""
    if persistent and multiplier:
        points = sum(play.run(persistent_damage, points // multiplier, multiplier))
    return play.run(gas_and_germ_effects, payload, points, protection, sickness)


def salvo_strikes(play: Play, order: Order, target: ShelledUnit, ranging_shots: int, wrong: bool) -> Impact:
    fall, zone, attack = play.merge(lambda: salvo_falls(play, order, ranging_shots, wrong))
    if attack is None:
        return Impact(fall, "falls wide", False)
    if order.payload.effect in (Agent.SMOKE, Agent.LIGHT):
        screen = play.run(smoke_and_illumination, order.battery, order.payload, order.sheaf, order.scale)
        return Impact(fall, str(screen), True)
    multiplier, card = play.run(open_sheaf, order.battery, order.sheaf).damage_multiplier, target.vehicle
    dodge = (card.maneuver, target.moved, target.direction) if card else (0, None, Direction.FRONT)
    points = play.run(
        artillery_damage,
        multiplier,
        attack.total,
        not attack.deviation,
        target.quality.skill,
        *dodge,
        zone,
        target.defense_bonus,
    )
    if order.payload.effect != Agent.BLAST:
        protection = Protection.CLOSED_VEHICLE if card and not target.exposed_crew else target.protection
        poisoning = poisoning_by(play, order.payload, points, multiplier, order.persistent, protection)
        return Impact(fall, str(poisoning), poisoning != Poisoning())
    if card:
        damage = play.run(damage_vs_armor, points, play.run(facing_armor, card, target.direction))
        return Impact(fall, damage.label, damage != Damage.NONE)
    lost = play.run(troopers_lost, points, target.quality, target.troopers, target.extra_stamina)
    return Impact(fall, f"{counted(lost, 'trooper')} lost", lost > 0)
