"""A fire mission on the map: the salvo's template, where it falls, and what it does to each unit under it."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Annotated

from workbench.board import UNHARMED, Cloud, Effect, Landing, Pattern, Severity, Zone
from workbench.engine import Input, Play, Row, named_row, rule, setting
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.artillery.batteries import (
    Battery,
    BatteryRange,
    Sheaf,
    battery_range_band,
    open_sheaf,
)
from workbench.games.gear_krieg.artillery.impact import poisoning_by
from workbench.games.gear_krieg.artillery.missions import flight_time
from workbench.games.gear_krieg.artillery.payloads import (
    Agent,
    Payload,
    Poisoning,
    Protection,
    artillery_pinning,
    fire_mission_cost,
    payload_area,
    smoke_and_illumination,
)
from workbench.games.gear_krieg.artillery.salvos import (
    ARTILLERY_THRESHOLD,
    ArtilleryAttack,
    RangingShots,
    artillery_attack,
    artillery_damage,
    artillery_deviation,
)
from workbench.games.gear_krieg.blast import BlastZone, blast_radii
from workbench.games.gear_krieg.combat import Direction, attack_direction
from workbench.games.gear_krieg.damage import Damage, armor_stripped, damage_vs_armor
from workbench.games.gear_krieg.harm import can_be_pinned, pinning, unit_damage
from workbench.games.gear_krieg.heroes.hiring import abilities_of, has_ability
from workbench.games.gear_krieg.kit import equipment_of
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import GroundScale, Scale, map_scale
from workbench.games.gear_krieg.skirmish.fire import blast_knockdown
from workbench.games.gear_krieg.targets import Target, hindrance, unit_armor, unit_defense, unit_shelter
from workbench.games.gear_krieg.terrain import Movement
from workbench.games.gear_krieg.traits import is_squad, is_vehicle
from workbench.games.gear_krieg.vehicles import has_perk

_SECONDARY = "secondary blast zone"
_BATTERY, _HIGH_EXPLOSIVE, _QUALIFIED = map(named_row, ("15cm Kanone", "high_explosive", "qualified"))
# For each harmless agent: what it does, the state of a unit under it, and its marker.
_SCREENS = {Agent.SMOKE: ("screens", "in smoke", "smoke"), Agent.LIGHT: ("lights", "lit", "illumination")}


PINNING_RULE = setting(
    "two_pinning_rules",
    ["without_morale", "with_morale"],
    "Whether shellfire in a Skirmish pins every squad under it, or gives markers to those that fail Morale.",
    source="Psychological Damage; Blast Result",
)


class Edge(StrEnum):
    """In clockwise order."""

    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    LEFT = auto()


Crew = Annotated[Quality, Input("Crew")]
Reach = Annotated[BatteryRange, Input("Range (Tactical MU)", help="From the battery to the aim point.")]
Spread = Annotated[Sheaf, Input("Sheaf", help="An open sheaf is wider and weaker.")]
Persistent = Annotated[bool, Input("Persistent")]


@rule(source="Artillery Attacks", notes=["The call is taken as heard. Knockdown is not counted."])
def salvo_template(
    play: Play,
    battery: Battery = _BATTERY,
    payload: Payload = _HIGH_EXPLOSIVE,
    crew: Crew = _QUALIFIED,
    distance: Reach = 40,
    sheaf: Spread = Sheaf.CONVERGED,
    persistent: Persistent = False,
    ground_scale: GroundScale = None,
) -> Pattern:
    """The ground that a salvo covers, at the map's scale. A cloud is as thick at its edge as within."""
    scale = map_scale(play, ground_scale)
    play.run(battery_range_band, battery, distance)
    play.note(
        f"The mission costs {play.odds(fire_mission_cost, battery, payload, crew, persistent).likeliest} TV."
    )
    if turns := play.odds(flight_time, distance, scale).likeliest:
        play.note(f"The shells fly for {counted(turns, 'turn')}.")
    salvo = play.odds(open_sheaf, battery, sheaf).likeliest
    opening = f"{in_words(sheaf)} sheaf: {salvo}. At {in_words(scale)} scale"
    if payload.effect in _SCREENS:
        screen = play.odds(smoke_and_illumination, battery, payload, sheaf, scale).likeliest
        play.note(f"{opening}, {screen}.")
        verb, _, marker = _SCREENS[payload.effect]
        zones = (Zone(str(payload.effect), screen.radius),)
        return Pattern(zones, covers="touch", harmless=verb, leaves=Cloud(marker, screen.radius))
    radii = play.run(blast_radii, payload_area(play, battery, payload, sheaf), scale)
    if payload.effect != Agent.BLAST:
        play.note(f"{opening}, a cloud of {number(radii.secondary)} MU.")
        return Pattern((Zone("cloud", radii.secondary),), covers="touch")
    play.note(f"{opening}, {radii}.")
    if radii.secondary <= radii.primary:
        return Pattern((Zone("blast", radii.primary),), covers="touch")
    return Pattern(
        (Zone("primary blast zone", radii.primary), Zone(_SECONDARY, radii.secondary)), covers="touch"
    )


@rule(source="Artillery Attacks; Deviation")
def fall_of_salvo(
    play: Play,
    battery: Battery = _BATTERY,
    crew: Crew = _QUALIFIED,
    distance: Reach = 40,
    ranging_shots: RangingShots = 4,
    has_friends: Annotated[bool, Input("A friendly unit is on the table")] = True,
    ground_scale: GroundScale = None,
) -> Landing:
    """A salvo comes down on the aim point if the crew's roll reaches {artillery_threshold}, and otherwise
    deviates. Every unit under it defends against that roll.
    """
    band = play.odds(battery_range_band, battery, distance).likeliest
    play.note("A miss goes in one of the six directions of the scatter diagram.")
    play.note(
        f"The crew rolls {counted(crew.skill, 'die', 'dice')} against {play.setting(ARTILLERY_THRESHOLD)}."
    )
    attack = play.run(artillery_attack, crew.skill, band, ranging_shots, battery.accuracy)
    scale, friend = map_scale(play, ground_scale), 0 if has_friends and attack.fumble else None
    drift = play.run(artillery_deviation, attack.deviation, attack.fumble, friend, scale)
    landing = Landing(drift.distance, drift.bearing, mishap="Fumble" if attack.fumble else "", roll=attack)
    if friend is None:
        return landing
    # Under a house rule the friend's bearing may not count.
    one, other = (play.odds(artillery_deviation, attack.deviation, True, way, scale) for way in (0, 90))
    return landing if dict(one) == dict(other) else replace(landing, off="the nearest friend")


@rule(
    source="Artillery Support: Damage; Psychological Damage",
    example={"unit": {"kind": "infantry"}, "roll": {"deviation": 0, "total": 8, "fumble": False}},
    notes=[
        "A shell comes from above, so a position's walls stop none of its damage. A bunker's roof does.",
        "A squad that is near the salvo, but not under it, takes no test on the map.",
    ],
)
def salvo_on_unit(
    play: Play,
    unit: Target,
    roll: Annotated[ArtilleryAttack, Input("The crew's roll")],
    zone: Annotated[str, Input("Zone", help=f"Damage is halved in the {_SECONDARY}.")] = "blast",
    unit_facing: Annotated[float, Input("Its facing", -360, 360, usual=(0, 360), step=5, unit="°")] = 0,
    battery: Battery = _BATTERY,
    payload: Payload = _HIGH_EXPLOSIVE,
    sheaf: Spread = Sheaf.CONVERGED,
    persistent: Persistent = False,
    edge: Annotated[
        Edge, Input("Battery's table edge", help="Decides which arc is hit.", group="More")
    ] = Edge.LEFT,
    protection: Annotated[
        Protection, Input("Squads' protection", help="Besides any in their kit.")
    ] = Protection.NONE,
    systems: Annotated[bool, Input("Roll on Systems Damage", group="More")] = True,
    ground_scale: GroundScale = None,
) -> Effect:
    """A unit under a salvo defends against the crew's total. High Explosive also pins a
    squad{two_pinning_rules: , which may still fire | ; in a Skirmish, only one that fails its Morale}.
    """
    if payload.effect in _SCREENS:
        return Effect(Severity.AFFECTED, _SCREENS[payload.effect][1])
    direction = Direction.FRONT
    if not is_squad(unit.kind):
        direction = play.run(attack_direction, (90 * list(Edge).index(edge) - unit_facing + 180) % 360 - 180)
    defense = play.run(unit_defense, unit, direction)
    multiplier = play.odds(open_sheaf, battery, sheaf).likeliest.damage_multiplier
    blast_zone = BlastZone.SECONDARY if zone == _SECONDARY else BlastZone.PRIMARY
    points = play.run(
        artillery_damage,
        multiplier,
        roll.total,
        not roll.deviation,
        defense.skill,
        zone=blast_zone,
        defense_bonus=defense.modifier,
    )
    if payload.effect != Agent.BLAST:
        guard = _protection(play, unit.kind, unit.kit, protection)
        return _sickness(
            poisoning_by(play, payload, points, multiplier, persistent, guard, unit.sickness), unit
        )
    if is_squad(unit.kind):
        return _on_a_squad(play, unit, points, blast_zone, map_scale(play, ground_scale))
    if systems or play.run(unit_shelter, unit, direction, True).bunker:
        effect = play.run(unit_damage, unit, points, direction, True)
        return replace(effect, rank=dict(effect.adds).get("armor_lost", 0))
    armor = play.run(unit_armor, unit, direction)
    level = play.run(damage_vs_armor, points, armor)
    if level in (Damage.NONE, Damage.OVERKILL):
        return UNHARMED if level == Damage.NONE else Effect(Severity.LOST, level.label, leaves="wreck")
    stripped = armor_stripped(play, level, armor)
    return Effect(Severity.HARMED, level.label, rank=list(Damage).index(level)).adding(armor_lost=stripped)


def _on_a_squad(play: Play, squad: Target, points: int, zone: BlastZone, scale: Scale) -> Effect:
    effect = play.run(unit_damage, squad, points, overhead=True)
    if effect.severity is Severity.LOST:
        return effect
    effect = replace(effect, rank=squad.troopers - int(dict(effect.sets).get("troopers", squad.troopers)))
    pinned = _pinned(play, squad, zone, scale) if can_be_pinned(play, squad) else UNHARMED
    return effect.setting(**dict(pinned.sets)).adding(**dict(pinned.adds)) if effect.severity else pinned


def _pinned(play: Play, squad: Target, zone: BlastZone, scale: Scale) -> Effect:
    if scale == Scale.TACTICAL or play.setting(PINNING_RULE) == "without_morale":
        down = play.run(artillery_pinning, squad.quality.skill, 0).pinned
        return Effect(Severity.AFFECTED, "Pinned").setting(pinned_down=True) if down else UNHARMED
    abilities = abilities_of(play, squad.hero)
    shock = play.run(
        blast_knockdown,
        Movement.INFANTRY,
        zone,
        0,
        squad.quality,
        steadfast=has_ability(abilities, "Fanatical"),
        inspired=has_ability(abilities, "Inspirational"),
        modifier=hindrance(play, squad),
    )
    return play.run(pinning, squad, shock.pinned_markers)


def _protection(play: Play, kind: Row, kit: str, issued: Protection) -> Protection:
    if is_vehicle(kind):
        return Protection.NONE if has_perk(kind, "Exposed Crew") else Protection.CLOSED_VEHICLE
    gear = {str(carried.item) for carried in equipment_of(play, kind, kit)} if kit else set()
    if "Chemical Warfare Suit" in gear:
        return Protection.CHEMICAL_SUITS
    return Protection.GAS_MASKS if "Gas Mask" in gear and issued is Protection.NONE else issued


def _sickness(poisoning: Poisoning, unit: Target) -> Effect:
    if poisoning.casualty:
        return Effect(Severity.LOST, str(poisoning), rank=-poisoning.penalty)
    if -poisoning.penalty <= unit.sickness:
        return UNHARMED
    return Effect(Severity.HARMED, str(poisoning), rank=-poisoning.penalty).setting(
        sickness=-poisoning.penalty
    )
