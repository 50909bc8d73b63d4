"""An attack on a vehicle from its Datacard, through to the system that is harmed."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, rule, setting
from workbench.games.gear_krieg.attacks import AttackModifier, RateOfFire, attack_vehicle
from workbench.games.gear_krieg.combat import AttackFrom, Direction, Gunnery, Moved, defense_modifier
from workbench.games.gear_krieg.damage import Armor, Damage, DamageMultiplier
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.systems import systems_damage
from workbench.games.gear_krieg.vehicles import Vehicle

REINFORCED_ARMOR = setting(
    "reinforced_armor_bonus",
    1,
    "The Armor that each point of Reinforced Armor adds in its arc. The Perk is in the Rulebook alone.",
    source="Vehicle Datacards",
    provenance=STAND_IN,
    high=10,
)


@dataclass(frozen=True)
class CardHit:
    """`effect` is the worst of the Systems Damage."""

    damage: Damage
    effect: str
    destroyed: bool

    def __str__(self) -> str:
        return (
            self.effect
            if self.damage in (Damage.NONE, Damage.OVERKILL)
            else f"{self.damage.label}: {self.effect}"
        )


@rule(source="Vehicle Datacards", topic="core", example={"vehicle": "KV-1C"})
def facing_armor(
    play: Play,
    vehicle: Vehicle,
    direction: AttackFrom = Direction.FRONT,
    armor: Annotated[Armor | None, Input("Present Armor", help="That of its card, if left out.")] = None,
) -> int:
    """A vehicle's Armor against an attack from one side. Each point of Reinforced Armor adds
    {reinforced_armor_bonus} to its front.
    """
    rating = vehicle.reinforced_front if direction == Direction.FRONT else 0
    bonus = rating * play.setting(REINFORCED_ARMOR) if rating else 0
    base: int = vehicle.armor if armor is None or armor == vehicle.cells["armor"] else armor
    return play.add("Armor", {"Datacard": base, "Reinforced front": bonus})


@rule(
    source="Attacks; Systems Damage",
    topic="core",
    example={"gunnery": 2, "attack_modifier": 0, "damage_multiplier": 11, "vehicle": "T34/76A", "moved": 3},
)
def attack_datacard(
    play: Play,
    gunnery: Gunnery,
    attack_modifier: AttackModifier,
    damage_multiplier: DamageMultiplier,
    vehicle: Annotated[Vehicle, Input("Target")],
    piloting: Annotated[Skill, Input("Target's Piloting")] = 2,
    moved: Annotated[
        Moved, Input("MUs that it moved", help="Standing still is a penalty; give none for no modifier.")
    ] = 0,
    direction: AttackFrom = Direction.FRONT,
    rof: RateOfFire = 0,
) -> CardHit:
    """A whole attack on a vehicle from the Datacards: the two rolls, Armor, and then Systems Damage."""
    defense = play.run(defense_modifier, vehicle.maneuver, moved, direction)
    armor = play.run(facing_armor, vehicle, direction)
    hit = play.run(attack_vehicle, gunnery, attack_modifier, piloting, defense, damage_multiplier, armor, rof)
    if hit.damage == Damage.NONE:
        return CardHit(hit.damage, str(hit), destroyed=False)
    harm = play.run(systems_damage, hit.damage)
    return CardHit(hit.damage, harm.effect, harm.destroyed)
