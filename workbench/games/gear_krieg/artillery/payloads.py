"""What shells carry: prices, smoke and flares, gas and germs, and what shelling does to morale."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.artillery.batteries import Battery, BatteryType, Sheaf, open_sheaf
from workbench.games.gear_krieg.artillery.missions import Leadership
from workbench.games.gear_krieg.blast import blast_radii
from workbench.games.gear_krieg.damage import DamageMultiplier, Points
from workbench.games.gear_krieg.dice import RollModifier, threshold_test
from workbench.games.gear_krieg.morale import LowPriority, leadership_modifier
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale
from workbench.games.gear_krieg.skirmish.ground import skirmish_obscurement

_SOURCE = "Artillery Attacks"


class Agent(StrEnum):
    BLAST = auto()
    SMOKE = auto()
    LIGHT = auto()
    GERMS = auto()
    GAS = auto()


class Protection(StrEnum):
    """None is for infantry, and for a vehicle with an Exposed Crew Compartment."""

    NONE = auto()
    GAS_MASKS = auto()
    CHEMICAL_SUITS = auto()
    CLOSED_VEHICLE = auto()


SHELL_PAYLOADS = table(
    "shell_payloads",
    "What each payload does, its price as a multiple of High Explosive, and what it adds to the AE.",
    source=_SOURCE,
    holds={"effect": Agent, "cost_multiplier": Fraction},
)
PAYLOAD_FIGURES = table("payload_figures", "The figures for smoke, flares and germs.", source=_SOURCE)
OPEN_SHEAF_PAYLOADS = setting(
    "open_sheaf_payloads",
    ["adds_to_payload", "wider_of_the_two"],
    "Whether an open sheaf widens a payload that already covers more than the battery's AE, as gas does.",
    source=_SOURCE,
)
MASKS = setting(
    "gas_mask_vs_shells",
    ["protects", "suits_only"],
    "Whether a gas mask stops gas and germ shells, as the equipment table says, or only a suit does.",
    source=_SOURCE,
)
PINNING_THRESHOLD = setting(
    "artillery_pinning_threshold", 5, "The Threshold to move under shellfire.", source="Psychological Damage"
)
PINNING_REACH = setting(
    "artillery_pinning_reach",
    2,
    "Tactical MUs from a salvo at which squads test.",
    source="Psychological Damage",
)

Payload = Annotated[Row, Input("Payload", table=SHELL_PAYLOADS)]
Crew = Annotated[Quality, Input("Battery's crew")]
Missions = Annotated[int, Input("Missions", 1, 100, usual=(1, 8))]


@dataclass(frozen=True)
class Screen:
    """`obscurement` is for a line through the middle of smoke; under flares it is `daylight`."""

    radius: Fraction
    turns: int
    obscurement: int
    daylight: bool

    def __str__(self) -> str:
        what = "daylight" if self.daylight else f"smoke (Obscurement {self.obscurement})"
        return f"{what} within {number(self.radius)} MU for {counted(self.turns, 'turn')}"


@dataclass(frozen=True)
class Poisoning:
    penalty: int = 0
    casualty: bool = False
    dies_after_battle: bool = False

    def __str__(self) -> str:
        now = (
            "casualty"
            if self.casualty
            else f"sick: {self.penalty} to all actions"
            if self.penalty
            else "unharmed"
        )
        return now + ", and dies after the battle" * self.dies_after_battle


@dataclass(frozen=True)
class Pinning:
    pinned: bool
    may_fire: bool = True

    def __str__(self) -> str:
        return (
            "free to move" if not self.pinned else "Pinned" if self.may_fire else "Pinned, and does nothing"
        )


def _figure(play: Play, name: str) -> int:
    return int(play.table(PAYLOAD_FIGURES).cell(name, "value"))


def payload_area(play: Play, battery: Row, payload: Row, sheaf: Sheaf) -> int:
    """The AE of a salvo, with what its sheaf and its payload add."""
    area = play.run(open_sheaf, battery, sheaf).area_effect
    if sheaf == Sheaf.OPEN and payload.extra_area and play.setting(OPEN_SHEAF_PAYLOADS) == "wider_of_the_two":
        return int(max(area, battery.area_effect + payload.extra_area))
    return int(area + payload.extra_area)


def check_load(play: Play, battery: Row, payload: Row, persistent: bool = False) -> None:
    play.require(
        payload.rockets or battery.type != BatteryType.ROCKET, f"the {battery} fires only High Explosive."
    )
    play.require(payload.may_persist or not persistent, "only gas and germs can be persistent.")


@rule(
    source=_SOURCE,
    example={"battery": "25-pdr", "payload": "smoke", "crew": "qualified"},
    notes=["The price is rounded up once for each mission."],
    worked=[
        Worked(
            "Persistent gas is six times the price",
            {"battery": "25-pdr", "payload": "chemical", "crew": "qualified", "persistent": True},
            gives=60,
        )
    ],
)
def fire_mission_cost(
    play: Play,
    battery: Battery,
    payload: Payload,
    crew: Crew,
    persistent: bool = False,
    missions: Missions = 1,
) -> int:
    """A mission costs the battery's price times the crew's multiplier, and times
    {shell_payloads[smoke][cost_multiplier]} for smoke, {shell_payloads[illumination][cost_multiplier]} for
    flares, {shell_payloads[semi_lethal_biological][cost_multiplier]} for semi-lethal germs,
    {shell_payloads[lethal_biological][cost_multiplier]} for lethal germs or
    {shell_payloads[chemical][cost_multiplier]} for gas. Persistence adds
    {payload_figures[persistence_cost][value]} to the multiplier for gas or germs. Rockets carry only High
    Explosive.
    """
    check_load(play, battery, payload, persistent)
    lasting = _figure(play, "persistence_cost") if persistent else 0
    factor = play.add("Multiplier", {"Payload": payload.cost_multiplier, "Persistent": lasting})
    play.note(f"{battery.cost} TV x{number(factor)}, and x{number(crew.multiplier)} for the crew.")
    return missions * ceil(Fraction(battery.cost * factor * crew.multiplier))


@rule(
    source=_SOURCE,
    example={"battery": "25-pdr", "payload": "illumination"},
    notes=[
        "An open sheaf's width {open_sheaf_payloads: adds | does not add} to the payload's own.",
        "An open sheaf's halved multiplier shortens the light.",
        "Their turns are those of the scale in play; the text gives no conversion.",
    ],
)
def smoke_and_illumination(
    play: Play,
    battery: Battery,
    payload: Payload,
    sheaf: Sheaf = Sheaf.CONVERGED,
    scale: Scale = Scale.TACTICAL,
) -> Screen:
    """Smoke covers the AE {shell_payloads[smoke][extra_area]:+} for {payload_figures[smoke_turns][value]:
    turn | turns}, with Obscurement {payload_figures[smoke_obscurement][value]}, or in a Skirmish a point for
    each {obscurement_steps[smoke][mus]} MU. Flares give daylight over the AE
    {shell_payloads[illumination][extra_area]:+}, for a turn for each
    x{payload_figures[multiplier_a_lit_turn][value]} of the salvo, or part.

    Smoke is as high as its radius.
    """
    check_load(play, battery, payload)
    play.require(payload.effect in (Agent.SMOKE, Agent.LIGHT), "the payload must be smoke or illumination.")
    salvo = play.run(open_sheaf, battery, sheaf)
    radius = play.run(blast_radii, payload_area(play, battery, payload, sheaf), scale).secondary
    if payload.effect == Agent.LIGHT:
        return Screen(radius, ceil(salvo.damage_multiplier / _figure(play, "multiplier_a_lit_turn")), 0, True)
    if scale == Scale.SKIRMISH:
        obscurement = play.run(skirmish_obscurement, smoke=2 * radius)
    else:
        obscurement = _figure(play, "smoke_obscurement")
    return Screen(radius, _figure(play, "smoke_turns"), obscurement, False)


@rule(
    source=_SOURCE,
    example={"payload": "semi_lethal_biological", "points": 33},
    notes=[
        "A cloud of gas covers the AE {shell_payloads[chemical][extra_area]:+}. We count as a victim of "
        "lethal germs any unit that they sicken.",
        "An open sheaf's width {open_sheaf_payloads: adds | does not add} to the cloud's own.",
    ],
)
def gas_and_germ_effects(
    play: Play,
    payload: Payload,
    points: Points,
    protection: Protection = Protection.NONE,
    sickness: Annotated[int, Input("Penalty from earlier germs", 0, 999, usual=(0, 4))] = 0,
) -> Poisoning:
    """Gas removes an unprotected unit that it hits. Germs give it -1 to all actions for each
    {payload_figures[points_a_penalty][value]} damage, and remove it at
    -{payload_figures[casualty_penalty][value]}. {gas_mask_vs_shells: A mask, a suit | A suit} or a closed
    vehicle protects.
    """
    play.require(payload.effect in (Agent.GAS, Agent.GERMS), "the payload must be chemical or biological.")
    useless = protection == Protection.GAS_MASKS and play.setting(MASKS) == "suits_only"
    if not points or (protection != Protection.NONE and not useless):
        return Poisoning()
    if payload.effect == Agent.GAS:
        return Poisoning(casualty=True)
    worst = _figure(play, "casualty_penalty")
    penalty = min(worst, sickness + points // _figure(play, "points_a_penalty"))
    return Poisoning(-penalty, penalty == worst, penalty > 0 and payload.name == "lethal_biological")


@rule(
    source="Artillery Attacks; Slow Burn",
    example={"margin": 4, "damage_multiplier": 11},
    worked=[Worked("A margin of 4", {"margin": 4, "damage_multiplier": 1}, gives=(4, 3, 2, 1))],
)
def persistent_damage(
    play: Play,
    margin: Annotated[int, Input("Margin of Success", 0, 100, usual=(0, 8))],
    damage_multiplier: DamageMultiplier,
) -> tuple[int, ...]:
    """The damage in each turn of a persistent or Slow Burn attack, whose margin falls by 1 a turn."""
    play.note(f"The attack lasts {counted(margin, 'turn')}.")
    return tuple(left * damage_multiplier for left in range(margin, 0, -1))


@rule(
    source="Psychological Damage",
    example={"leadership": 2, "distance": 2},
    notes=[
        "This is for games without Morale rules. With them, a Skirmish uses the rule for blast knockdown.",
        "Vehicles under a salvo are not pinned, but must leave its area as soon as they can.",
    ],
)
def artillery_pinning(
    play: Play,
    leadership: Leadership,
    distance: Annotated[Distance, Input("MUs from the salvo's edge", usual=(0, 12), help="0 is under it.")],
    already_pinned: bool = False,
    scale: Scale = Scale.TACTICAL,
    unpinnable: Annotated[bool, Input("Has an Unpinnable Hero")] = False,
    low_priority: LowPriority = False,
    modifier: RollModifier = 0,
) -> Pinning:
    """A squad under a salvo is Pinned. One within {artillery_pinning_reach} MU of it, or already Pinned, must
    pass Leadership against {artillery_pinning_threshold} to move. A Pinned squad may still fire, unless it
    fumbled the test.
    """
    if unpinnable:
        return Pinning(pinned=False)
    if not distance:
        return Pinning(pinned=True)
    if not already_pinned and distance > at_scale(play, play.setting(PINNING_REACH), scale):
        return Pinning(pinned=False)
    modifier += leadership_modifier(play, low_priority)
    test = play.run(threshold_test, leadership, play.setting(PINNING_THRESHOLD), modifier)
    return Pinning(not test.passed, not test.fumble)
