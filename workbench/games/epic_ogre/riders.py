"""Infantry that rides on the outside of a vehicle."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.wording import counted, describe
from workbench.games.epic_ogre.barrages import barrage_hits
from workbench.games.epic_ogre.combat import (
    Firer,
    FirerTerrain,
    HulkSize,
    cover_modifier,
    hit_number,
    roll_to_hit,
)
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc, ToDisable, suffer_hits
from workbench.games.epic_ogre.tacnuke_zones import UnderZone, suffer_in_zone, worst, zone_hits
from workbench.games.epic_ogre.tacnukes import Hits, tacnuke_hits
from workbench.games.epic_ogre.templates import Zone
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import DIE, UnitType, Vehicle, Weapon, is_infantry
from workbench.games.epic_ogre.weapons import KnownRange, fire_weapon, range_of_shot

Riders = Annotated[UnitType, Input("Riders")]
RidingSquads = Annotated[int, Input("Squads", 1, 12)]

RIDERS_HIT_UP_TO = setting(
    "riders_hit_up_to", 3, "Riders are hit on this roll or less.", source="Riding on Vehicles", high=6
)
RIDERS_DIE_UP_TO = setting(
    "riders_die_up_to",
    4,
    "A wreck kills its riders on this roll or less.",
    source="Riding on Vehicles",
    high=6,
)
RIDER_HIT_TRIGGER = setting(
    "rider_hit_trigger",
    ["automatic_hit", "own_roll"],
    "Whether a low roll gives the riders a hit outright, or a free attack that must still roll to hit.",
    source="Riding on Vehicles",
)
RIDER_TACNUKE = setting(
    "rider_tacnuke",
    ["shared_roll", "both_rolls"],
    "Whether riders under a tacnuke only share the vehicle's roll to hit, or make their usual roll as well.",
    source="Infantry Riding on Tanks",
)
RIDER_SURVIVAL_EXAMPLE = setting(
    "rider_survival_example",
    ["skipped", "rolled"],
    "Whether riders roll to survive a wreck made by a tacnuke. The book's example skips the roll.",
    source="Infantry Riding on Tanks",
)


class RiderFate(StrEnum):
    """Riders on foot stand beside the wreck, with no orders this turn."""

    RIDING = auto()
    ON_FOOT = auto()
    DESTROYED = auto()


class Ride(NamedTuple):
    vehicle: Fate
    riders: RiderFate

    def __str__(self) -> str:
        return f"vehicle {describe(self.vehicle)}, riders {describe(self.riders)}"


@rule(source="Riding on Vehicles", example={"vehicle": "Leman Russ", "riders": "Guard Tactical", "squads": 2})
def riding_capacity(play: Play, vehicle: Vehicle, riders: Riders, squads: RidingSquads = 1) -> Verdict:
    """A vehicle's description says how many squads may ride on it. They board as on an APC, and keep their
    own orders.
    """
    if not is_infantry(riders):
        return refused(f"Only infantry rides, and {riders} is not.")
    room = f"{vehicle} has room for {counted(vehicle.riders, 'squad')}."
    return allowed(room) if squads <= vehicle.riders else refused(room)


@rule(
    source="Riding on Vehicles",
    example={"weapon": "Lascannon", "riders": "Tactical Marine"},
    notes=["They are at risk even if the vehicle is missed, and they may save."],
)
def rider_hit(play: Play, weapon: Weapon, riders: Riders) -> Fate:
    """When their vehicle is attacked, riders take {rider_hit_trigger: a hit | an attack} from the same weapon
    on a roll of {riders_hit_up_to} or less.
    """
    play.require(is_infantry(riders), f"only infantry rides, and {riders} is not.")
    if play.d(DIE, "Are the riders hit?") > play.setting(RIDERS_HIT_UP_TO):
        return Fate.UNHARMED
    hits = 1
    if play.setting(RIDER_HIT_TRIGGER) == "own_roll":
        direct = weapon.attack_dice and play.run(hit_number, weapon, riders)
        hits = (
            play.run(roll_to_hit, direct, weapon.attack_dice)
            if direct
            else play.run(barrage_hits, weapon, riders)
        )
    return play.run(suffer_hits, riders, hits, weapon.save_modifier)


@rule(source="Riding on Vehicles")
def rider_survival(play: Play) -> RiderFate:
    """Riders die with their vehicle on a roll of {riders_die_up_to} or less. Those who jump clear have no
    orders this turn.
    """
    dies = play.d(DIE, "Jumping clear") <= play.setting(RIDERS_DIE_UP_TO)
    return RiderFate.DESTROYED if dies else RiderFate.ON_FOOT


class Toll(NamedTuple):
    """`squads_lost` are those that the fire itself kills."""

    vehicle: Fate
    squads_lost: int

    def __str__(self) -> str:
        return f"vehicle {describe(self.vehicle)}, {counted(self.squads_lost, 'squad')} lost"


def tacnuke_toll(
    play: Play,
    weapon: Row,
    vehicle: Row,
    riders: Row,
    squads: int,
    hits: Hits,
    sheltered: bool,
    to_disable: bool = False,
) -> Toll:
    """The vehicle and each squad save for themselves, against the same hits."""

    def fate(unit: Row) -> Fate:
        return worst(
            suffer_in_zone(play, weapon, unit, hits.strike, Zone.STRIKE, to_disable=to_disable),
            suffer_in_zone(play, weapon, unit, hits.spillover, Zone.SPILLOVER, sheltered),
        )

    def is_lost() -> bool:
        if fate(riders) is Fate.DESTROYED:
            return True
        return (
            play.setting(RIDER_TACNUKE) == "both_rolls"
            and play.run(rider_hit, weapon, riders) is Fate.DESTROYED
        )

    lost = play.sum_of(squads, is_lost)
    return Toll(fate(vehicle), lost)


def squads_hit(play: Play, weapon: Row, riders: Row, squads: int) -> int:
    return play.sum_of(squads, lambda: play.run(rider_hit, weapon, riders) is Fate.DESTROYED)


@rule(
    source="Riding on Vehicles; Infantry Riding on Tanks",
    example={"weapon": "Battlecannon", "vehicle": "Leman Russ", "riders": "Tactical Marine", "squads": 2},
)
def fire_on_riders(
    play: Play,
    weapon: Weapon,
    vehicle: Vehicle,
    riders: Riders,
    squads: RidingSquads = 1,
    terrain: Ground = Terrain.OPEN,
    distance: KnownRange = None,
    hulk_size: HulkSize = 0,
    arc: StruckArc = Arc.FRONT,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
    to_disable: ToDisable = False,
) -> Toll:
    """An attack on a vehicle puts each squad that rides on it at risk: on a roll of {riders_hit_up_to} or
    less, or from a tacnuke's own roll to hit.
    """
    play.require(play.run(riding_capacity, vehicle, riders, squads))
    if not weapon.template:
        fate = play.run(
            fire_weapon, weapon, vehicle, terrain, distance, hulk_size, arc, firer, firer_terrain, to_disable
        )
        return Toll(fate, squads_hit(play, weapon, riders, squads))
    distance = range_of_shot(play, weapon, vehicle, distance)
    hits = play.run(tacnuke_hits, weapon, vehicle, terrain, distance, hulk_size, firer, firer_terrain)
    sheltered = bool(hits.spillover) and play.run(cover_modifier, vehicle, terrain, hulk_size) < 0
    return tacnuke_toll(play, weapon, vehicle, riders, squads, hits, sheltered, to_disable)


def _ride(play: Play, toll: Toll, must_jump: bool) -> Ride:
    if toll.squads_lost:
        return Ride(toll.vehicle, RiderFate.DESTROYED)
    if toll.vehicle != Fate.DESTROYED:
        return Ride(toll.vehicle, RiderFate.RIDING)
    return Ride(toll.vehicle, play.run(rider_survival) if must_jump else RiderFate.ON_FOOT)


_RIDDEN_TANK = {"weapon": "Light Tacnuke", "vehicle": "Heavy Tank", "riders": "Battlesuit"}


@rule(
    source="Infantry Riding on Tanks",
    example=_RIDDEN_TANK,
    notes=[
        "The shared roll {rider_tacnuke: replaces | comes on top of} the riders' usual roll to be hit, in "
        "spillover too.",
        "Riders {rider_survival_example: need not | must also} roll to outlive the wreck.",
        "A vehicle in the strike zone is taken to be the target, so a miss scatters.",
    ],
    worked=[
        Worked(
            "Battlesuits lose their ride",
            _RIDDEN_TANK,
            dice=[6, 6, 1, 1],
            gives={"vehicle": "destroyed", "riders": "on_foot"},
            disagrees="The book shows no roll on the Disabled table; here it is the last die.",
        )
    ],
)
def tacnuke_riders(
    play: Play,
    weapon: Weapon,
    vehicle: Vehicle,
    riders: Riders,
    terrain: Ground = Terrain.OPEN,
    zone: UnderZone = Zone.STRIKE,
    distance: KnownRange = None,
    hulk_size: HulkSize = 0,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
    to_disable: ToDisable = False,
) -> Ride:
    """A tacnuke makes one roll to hit for a vehicle and its riders. Each then saves for itself."""
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    if zone == Zone.STRIKE:
        shot = terrain, distance, hulk_size, Arc.FRONT, firer, firer_terrain, to_disable
        toll = play.run(fire_on_riders, weapon, vehicle, riders, 1, *shot)
    else:
        play.require(play.run(riding_capacity, vehicle, riders))
        hits = Hits(spillover=zone_hits(play, weapon, vehicle, zone, terrain, hulk_size))
        sheltered = play.run(cover_modifier, vehicle, terrain, hulk_size) < 0
        toll = tacnuke_toll(play, weapon, vehicle, riders, 1, hits, sheltered)
    return _ride(play, toll, must_jump=play.setting(RIDER_SURVIVAL_EXAMPLE) == "rolled")


@rule(
    source="Riding on Vehicles",
    example={"weapon": "Battlecannon", "vehicle": "Leman Russ", "riders": "Tactical Marine"},
)
def shoot_ridden_vehicle(
    play: Play,
    weapon: Weapon,
    vehicle: Vehicle,
    riders: Riders,
    terrain: Ground = Terrain.OPEN,
    distance: KnownRange = None,
    hulk_size: HulkSize = 0,
    arc: StruckArc = Arc.FRONT,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
    to_disable: ToDisable = False,
) -> Ride:
    """Fire any weapon on a vehicle with a squad on top, which may be hit itself or die in the wreck."""
    if weapon.template:
        shot = distance, hulk_size, firer, firer_terrain, to_disable
        return play.run(tacnuke_riders, weapon, vehicle, riders, terrain, Zone.STRIKE, *shot)
    toll = play.run(
        fire_on_riders,
        weapon,
        vehicle,
        riders,
        1,
        terrain,
        distance,
        hulk_size,
        arc,
        firer,
        firer_terrain,
        to_disable,
    )
    return _ride(play, toll, must_jump=True)
