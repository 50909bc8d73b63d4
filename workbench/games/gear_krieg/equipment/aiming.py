"""Before the dice: whether a weapon may fire, how far off its target is, and what modifies the roll."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import Input, Play, Row, Verdict, allowed, refused, rule, setting
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number, signed
from workbench.games.gear_krieg.combat import (
    AttackerSpeed,
    Band,
    PointBlank,
    RangeBand,
    Speed,
    attack_modifiers,
    range_band,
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
from workbench.games.gear_krieg.equipment.traits import ap_ammo, attenuating_damage, limits_of, traits_of
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale, scale_conversion
from workbench.games.gear_krieg.skirmish.actions import extra_action_modifier

RIDER_MODIFIER = setting(
    "tank_rider_modifier",
    -1,
    "The Attack roll's modifier for infantry who are riding on a tank.",
    source="Tank Riders",
    low=-10,
    high=0,
)

WEAPON_TABLES = PERSONAL_WEAPONS, MORTARS, ANTI_TANK_GUNS, VEHICLE_WEAPONS
Weapon = Annotated[Row, Input("Weapon", table=WEAPON_TABLES)]
SetUp = Annotated[bool, Input("A heavy weapon is set up")]
SinceFired = Annotated[int | None, Input("Turns since it fired", 0, usual=(0, 15), help="For Slow weapons.")]
ApRounds = Annotated[bool, Input("AP rounds")]
Riding = Annotated[bool, Input("Riding on a tank")]
CrewActions = Annotated[int, Input("Crew's Actions", 1, 10, usual=(1, 4), help="For Power-hungry.")]
OtherModifier = Annotated[Modifier, Input("Fire Control, Obscurement and the like")]


@dataclass(frozen=True)
class Reach:
    band: Band
    point_blank: bool
    damage_multiplier: int

    def __str__(self) -> str:
        return f"{'Point Blank' if self.point_blank else in_words(self.band)}, x{self.damage_multiplier}"


@rule(source="Weapon Characteristics; Personal Weapons", example={"weapon": "Heavy MG", "set_up": False})
def weapon_readiness(
    play: Play,
    weapon: Weapon,
    set_up: SetUp = True,
    turns_since_fired: SinceFired = None,
    scale: Scale = Scale.TACTICAL,
) -> Verdict:
    """A heavy weapon must be set up before it fires, and a Slow one must have waited its turns."""
    if not set_up and weapon.cells.get("heavy"):
        return refused(f"the {weapon} takes an Action to set up first.")
    traits = traits_of(play, weapon)
    if "Slow" in traits and turns_since_fired is not None:
        wait = play.run(scale_conversion, turns=traits["Slow"], to_scale=scale).turns
        if turns_since_fired < wait:
            return refused(f"the {weapon} fires once in {counted(wait, 'turn')}.")
    return allowed(f"the {weapon} is ready.")


@rule(source="Weapon Characteristics; Anti-Tank Guns", example={"weapon": "5cm Pak 38", "distance": 10})
def weapon_reach(
    play: Play, weapon: Weapon, distance: Distance, ap_rounds: ApRounds = False, scale: Scale = Scale.TACTICAL
) -> Reach:
    """The Range Band of a target for one weapon, and the Damage Multiplier that it has there. AP rounds hit
    harder at a shorter range, a Minimum Range bars a near shot, and Attenuating Damage fades.
    """
    traits, limits, multiplier = traits_of(play, weapon), limits_of(weapon), weapon.damage_multiplier
    if ap_rounds:
        play.require("ap_damage_multiplier" in weapon.cells, f"the {weapon} has no AP rounds.")
        rounds = play.run(ap_ammo, weapon)
        limits, multiplier = rounds.limits, rounds.damage_multiplier
    if "MR" in traits:
        nearest = at_scale(play, traits["MR"], scale)
        play.require(distance >= nearest, f"the {weapon} cannot fire closer than {number(nearest)} MU.")
    reach = play.run(range_band, distance, limits, "IF" in traits, scale)
    play.require(
        reach.band != Band.ARTILLERY, "at Artillery range it may only shell the ground, as a battery does."
    )
    if "AD" in traits:
        multiplier = play.run(attenuating_damage, multiplier, traits["AD"], reach.band)
    return Reach(reach.band, reach.point_blank, multiplier)


@rule(source="Tank Riders", topic="infantry", example={"speed": "combat"})
def tank_riders(
    play: Play,
    speed: Annotated[Speed, Input("Tank's speed")],
    squads: Annotated[int, Input("Squads aboard", 1, 10, usual=(1, 3))] = 1,
    began_together: Annotated[bool, Input("Began the turn in the tank's MU")] = True,
    moves_on: Annotated[bool, Input("Jumps off and moves on this turn")] = False,
) -> Verdict:
    """One squad may ride a tank that it began the turn beside, at up to Combat Speed, and fires at
    {tank_rider_modifier:+}.
    """
    if squads > 1:
        return refused("a tank carries only one squad.")
    if not began_together:
        return refused("the squad must begin the turn in the tank's MU.")
    if speed == Speed.TOP:
        return refused("a tank with riders may go no faster than Combat Speed.")
    if moves_on:
        return refused("a squad that jumps off may fire, but not move, in that turn.")
    return allowed(f"the squad rides, and fires at {signed(play.setting(RIDER_MODIFIER))} while aboard.")


@rule(
    source="Attack Roll; Sights; Tank Riders; Weapon Characteristics",
    example={"weapon": "Rifle", "band": "long", "sight": "Scope", "speed": "stationary"},
)
def weapon_modifier(
    play: Play,
    weapon: Weapon,
    band: RangeBand,
    point_blank: PointBlank = False,
    speed: AttackerSpeed = Speed.COMBAT,
    sight: Sight = None,
    light: Lighting = Light.DAY,
    weather: Weather = Sky.CLEAR,
    riding: Riding = False,
    actions: CrewActions = 2,
    modifier: OtherModifier = 0,
    scale: Scale = Scale.TACTICAL,
) -> int:
    """The whole modifier to an attack with one weapon. To the usual ones it adds sights,
    -{night_attack_penalty} for darkness, {tank_rider_modifier:+} for riding on a tank, and the extra Actions
    of a Power-hungry weapon.
    """
    if riding:
        play.require(play.run(tank_riders, speed))
    aided = sight is not None or light != Light.DAY
    terms = {
        "Sight and light": play.run(sights_and_optics, sight, band, light, weather) if aided else 0,
        "Riding": play.setting(RIDER_MODIFIER) if riding else 0,
        "Extra Actions": extra_action_modifier(play, traits_of(play, weapon).get("PH", 0) - actions, scale),
    }
    if any(terms.values()):
        modifier = play.add("Other modifiers", terms | {"Given": modifier})
    return play.run(attack_modifiers, 0, weapon.accuracy, band, point_blank, speed, modifier=modifier)
