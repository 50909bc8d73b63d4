"""Direct fire by vehicles' guns, and fire of any kind at vehicles and buildings."""

from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Row, named_row, rule, setting, table
from workbench.games.stargrunt.casualties import (
    Armour,
    Casualties,
    Figures,
    ImpactDie,
    Wound,
    casualties_among,
)
from workbench.games.stargrunt.fire import FirerDice, RangeDie, Result, small_arms_fire
from workbench.games.stargrunt.vehicles import (
    SUSPENSION,
    ArmourClass,
    Damage,
    MinorHit,
    armour_roll,
    armour_roll_by,
    damage_from,
    non_penetrating_hit,
)

_HEAVY, _SMALL_ARMS = "Heavy weapons fire", "Small arms against vehicles"

HEAVY_WEAPONS = table(
    "heavy_weapons",
    "Each gun's impact die, and how many times each class of its size multiplies the roll.",
    source="Weapons",
    provenance=BASE_GAME,
    topic="fire",
)
SUPPORT_IMPACT = table(
    "support_impact",
    "A support weapon's own impact die, and whether a major hit doubles it against a point target.",
    source="Weapons",
    provenance=BASE_GAME,
    topic="fire",
)
HEAVY_BAND = setting(
    "heavy_weapon_band",
    12,
    "A heavy weapon's range band, in inches for each class of the target's size.",
    source=_HEAVY,
    provenance=BASE_GAME,
    low=1,
    high=120,
)
HEAVY_AGAINST_INFANTRY = setting(
    "heavy_weapon_infantry_impact",
    8,
    "The sides of a heavy weapon's impact die against infantry.",
    source=_HEAVY,
    provenance=BASE_GAME,
    low=4,
    high=12,
)
GUN_ARMOUR_DICE = setting(
    "gun_armour_dice",
    ["multiplied", "summed"],
    "Against a gun, class 2 armour doubles one D12 as in the base game, or adds two as against fuel-air.",
    source="Vehicle armour",
    provenance=BASE_GAME,
)

HeavyWeapon = Annotated[Row, Input("Gun", table=HEAVY_WEAPONS)]
GunSize = Annotated[int, Input("Gun's size", 1, 5)]


class PointHit(NamedTuple):
    """`hit` is what was broken without penetration, and `inside` the occupants that small arms hurt."""

    damage: Damage = Damage.HOLDS
    hit: MinorHit = MinorHit.NOTHING
    inside: Casualties = Casualties()

    def __str__(self) -> str:
        broken = [] if self.hit is MinorHit.NOTHING else [f"a {self.hit} hit"]
        return "; ".join([self.damage, *broken, *([str(self.inside)] if any(self.inside) else [])])


@rule(
    source=f"{_HEAVY}; Non-penetrating hits",
    provenance=BASE_GAME,
    topic="fire",
    example={"firer_dice": [8, 6], "range_die": 4, "impact": 12, "multiplier": 3, "armour_class": 2},
)
def fire_on_point_target(
    play: Play,
    firer_dice: FirerDice,
    range_die: RangeDie,
    impact: ImpactDie,
    armour_class: Annotated[ArmourClass, Input("Armour class struck")],
    multiplier: Annotated[int, Input("The impact is multiplied by", 1, 100, usual=(1, 10))] = 1,
    suspension: Annotated[
        Row | None, Input("Suspension", table=SUSPENSION, help="None for a building.")
    ] = named_row("tracks"),
    doubles: Annotated[bool, Input("A major hit doubles the impact")] = True,
) -> PointHit:
    """One die over the range roll hits, and a second doubles the impact. The target {gun_armour_dice:
    multiplies one D12 by its armour class | adds a D12 for each armour class}. Beating that disables it, and
    more than double destroys it.

    A hit that fails may still break a vehicle's systems, or beat its suspension's die. It does a building no
    harm.
    """
    result = play.run(small_arms_fire, firer_dice, range_die).result
    if result == Result.MISS:
        return PointHit()
    blow = play.d(impact, "Impact") * multiplier * (2 if doubles and result == Result.EFFECTIVE else 1)
    damage = damage_from(blow, armour_roll_by(play, GUN_ARMOUR_DICE, armour_class))
    if damage is not Damage.HOLDS or suspension is None:
        return PointHit(damage)
    hit = play.run(non_penetrating_hit)
    if hit is MinorHit.SUSPENSION and (suspension.immune or blow <= play.d(suspension.die, "Suspension")):
        return PointHit()
    return PointHit(hit=hit)


@rule(
    source=_SMALL_ARMS,
    provenance=BASE_GAME,
    topic="fire",
    example={"firer_dice": [8, 10], "range_die": 4, "impact": 10, "armour_class": 0, "armour": "battledress"},
)
def small_arms_on_point_target(
    play: Play,
    firer_dice: FirerDice,
    range_die: RangeDie,
    impact: ImpactDie,
    armour_class: Annotated[ArmourClass, Input("Armour class struck")],
    armour: Annotated[Armour, Input("Occupants' armour")],
    figures: Annotated[Figures, Input("Figures inside")] = 3,
) -> PointHit:
    """Effective small arms fire gets one impact roll against armour of class 0 or 1. More than double the
    armour disables. If it gets through at all, each occupant rolls armour: a 1 kills, and a 2 wounds.
    """
    play.require(armour_class <= 1, "small arms cannot harm armour of class 2 or more.")
    if play.run(small_arms_fire, firer_dice, range_die).result != Result.EFFECTIVE:
        return PointHit()
    damage = play.merge(lambda: damage_from(play.d(impact, "Impact"), play.run(armour_roll, armour_class)))
    if damage is Damage.HOLDS:
        return PointHit()

    def fate(_: int) -> Wound:
        return {1: Wound.KILLED, 2: Wound.WOUNDED}.get(play.d(armour.die, "Occupant"), Wound.UNHARMED)

    inside = casualties_among(play, range(figures), fate)
    return PointHit(Damage.DISABLED if damage is Damage.DESTROYED else Damage.HOLDS, inside=inside)
