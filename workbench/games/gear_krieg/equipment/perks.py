"""Vehicle Perks and Flaws: bridges, pintle mounts, ram plates and the rest."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, table
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.combat import Maneuver, Speed
from workbench.games.gear_krieg.damage import Damage, Points
from workbench.games.gear_krieg.equipment.tables import PERSONAL_WEAPONS
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale
from workbench.games.gear_krieg.terrain import Movement, Terrain, movement_cost

VEHICLE_PERKS = table(
    "vehicle_perks",
    "The new Perks and Flaw: the Actions that each takes to use, and the share of a collision let through.",
    source="New Perks, Flaws and Weapons",
    holds={"collision_share": Fraction},
)
PINTLE_MOVEMENT = table(
    "pintle_movement", "A pintle weapon's own penalty for the vehicle's speed.", source="Perks: Pintle Mount"
)
BRIDGE_CREWS = table(
    "bridge_crews",
    "How many times longer than a vehicle's arm each crew takes over a bridge, and the most it can lift.",
    source="Perks: Bridging Equipment",
)


@dataclass(frozen=True)
class PerkEffects:
    actions: int
    auxiliary_systems: int
    maneuver: int
    collision_damage: int

    def __str__(self) -> str:
        return (
            f"{counted(self.actions, 'Action')} to use, {self.auxiliary_systems} AUX, "
            f"Maneuver {signed(self.maneuver)}, {self.collision_damage} damage from the collision"
        )


@dataclass(frozen=True)
class Pintle:
    threat_value: int
    modifier: int

    def __str__(self) -> str:
        return f"{self.threat_value} TV; fires at {signed(self.modifier)}, without Fire Control"


@dataclass(frozen=True)
class Bridging:
    """`load` is the largest Size that the bridge bears."""

    minutes_to_lay: int
    minutes_to_lift: int
    turns_to_lay: int
    turns_to_lift: int
    load: int

    def __str__(self) -> str:
        return (
            f"laid in {self.minutes_to_lay} min ({counted(self.turns_to_lay, 'turn')}), "
            f"lifted in {self.minutes_to_lift} min ({counted(self.turns_to_lift, 'turn')}); "
            + (f"bears Size {self.load}" if self.load else "bears nothing")
        )


@rule(
    source="New Perks, Flaws and Weapons",
    example={"perks": ["Ram Plate", "Stabilizer Mount"], "maneuver": -2, "collision_damage": 24},
)
def perk_effects(
    play: Play,
    perks: Annotated[
        tuple[Annotated[Row, Input("Perk", table=VEHICLE_PERKS)], ...], Input("Perks and Flaws")
    ],
    maneuver: Maneuver = 0,
    flaw_rating: Annotated[
        int, Input("Decreased Maneuver rating", 0, 10, usual=(0, 3), help="0 in any other Movement Type.")
    ] = 1,
    collision_damage: Annotated[Points, Input("Damage from a collision")] = 0,
    on_the_plate: Annotated[bool, Input("The collision is in the Ram Plate's arc")] = True,
) -> PerkEffects:
    """The Actions to use each of these Perks once, and what they do to Maneuver and to a collision. A Ram
    Plate lets {vehicle_perks[Ram Plate][collision_share]} of the damage through, rounded down.
    """
    share = min((perk.collision_share for perk in perks), default=1) if on_the_plate else 1
    clumsy = any(perk.name == "Decreased Maneuver" for perk in perks)
    return PerkEffects(
        play.add("Actions", {str(perk): perk.actions for perk in perks}),
        sum(perk.auxiliary for perk in perks),
        play.add("Maneuver", {"Card": maneuver, "Decreased Maneuver": -flaw_rating if clumsy else 0}),
        math.floor(collision_damage * share),
    )


@rule(source="Perks: Pintle Mount", example={"weapon": "Heavy MG", "speed": "combat"})
def pintle_mount(
    play: Play,
    weapon: Annotated[Row, Input("Weapon", table=PERSONAL_WEAPONS)],
    speed: Annotated[Speed, Input("Vehicle's speed")] = Speed.STATIONARY,
) -> Pintle:
    """A pintle weapon costs its Damage Multiplier plus its ROF. It fires without Fire Control, and at a
    further {pintle_movement[combat][modifier]:+} at Combat Speed or {pintle_movement[top][modifier]:+} at Top
    Speed.
    """
    price = play.add("Threat Value", {"Damage Multiplier": weapon.damage_multiplier, "ROF": weapon.rof})
    return Pintle(price, play.cell(PINTLE_MOVEMENT, speed, "modifier"))


@rule(
    source="Perks: Bridging Equipment",
    example={"span": 20, "size": 6, "load": 10, "terrain": "rough"},
    notes=["The span has no unit in the book. We take metres, or nearly every bridge would take one minute."],
)
def bridge_laying(
    play: Play,
    span: Annotated[int, Input("Useful span", 1, 500, usual=(2, 40), unit="m", group="Bridge")],
    size: Annotated[int, Input("Size", 1, 50, usual=(1, 12), group="Bridge")],
    load: Annotated[int, Input("Load capacity, in Size", 1, 100, usual=(1, 16), group="Bridge")],
    terrain: Annotated[Terrain, Input("Ground under the crew")],
    crew: Annotated[
        Row | None, Input("Handled by", table=BRIDGE_CREWS, help="A vehicle, if left out.")
    ] = None,
    walker: Annotated[bool, Input("The vehicle is in Walk mode")] = False,
    damage: Annotated[Damage, Input("Damage taken while carried", group="Bridge")] = Damage.NONE,
    scale: Scale = Scale.TACTICAL,
) -> Bridging:
    """Laying a bridge takes its span over its Size in minutes; lifting it, its Size times the ground's cost.
    Engineers take {bridge_crews[engineers][time_factor]} times as long, up to Size
    {bridge_crews[engineers][largest_size]}, and other infantry {bridge_crews[infantry][time_factor]} times.
    Light Damage halves the load, and Heavy leaves none.
    """
    play.require(damage != Damage.OVERKILL, "after an Overkill, the bridge is jammed on its carrier.")
    crew = crew or play.table(BRIDGE_CREWS).row("vehicle_arm")
    on_foot = crew.largest_size is not None
    play.require(
        not on_foot or size <= crew.largest_size, f"{crew} lift no more than Size {crew.largest_size}."
    )
    movement = Movement.INFANTRY if on_foot else Movement.WALK if walker else Movement.GROUND
    lay = math.ceil(Fraction(span, size)) * crew.time_factor
    lift = size * play.run(movement_cost, terrain, movement).points * crew.time_factor
    turns_a_minute = Fraction(60, play.cell(GAME_SCALES, scale, "seconds"))
    bears = {Damage.NONE: load, Damage.LIGHT: load // 2}.get(damage, 0)
    return Bridging(lay, lift, math.ceil(lay * turns_a_minute), math.ceil(lift * turns_a_minute), bears)
