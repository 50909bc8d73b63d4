"""The dice of an attack with a weapon's traits: at a vehicle, and at a squad."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, rule
from workbench.engine.wording import counted
from workbench.games.gear_krieg.artillery.payloads import persistent_damage
from workbench.games.gear_krieg.attacks import (
    AttackModifier,
    DefenseModifier,
    Firers,
    Protection,
    RateOfFire,
    SquadHit,
    Wounds,
    attack_infantry,
    attack_margin,
    attack_vehicle,
    hit_damage,
    infantry_cover,
    squad_hit,
)
from workbench.games.gear_krieg.combat import Gunnery, Piloting
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    DamageMultiplier,
    ExtraStamina,
    Troopers,
    armor_left,
    damage_vs_armor,
)
from workbench.games.gear_krieg.equipment.traits import WEAPON_TRAITS, traits_of
from workbench.games.gear_krieg.quality import Quality

BearerHit = Annotated[bool, Input("The first trooper hit has a flamethrower")]


class Shot(NamedTuple):
    gunnery: Gunnery
    modifier: AttackModifier
    damage_multiplier: DamageMultiplier
    rof: RateOfFire = 0
    firers: Firers = 1
    anti_infantry: Annotated[bool, Input("Anti-Infantry")] = False
    slow_burn: Annotated[bool, Input("Slow Burn")] = False
    blinds: Annotated[bool, Input("Illumination")] = False
    system_rolls: Annotated[int, Input("Systems Damage rolls a hit", 1, 5, usual=(1, 2))] = 1

    def __str__(self) -> str:
        return f"Skill {self.gunnery} at {self.modifier:+}, x{self.damage_multiplier}"


@dataclass(frozen=True)
class VehicleBlows:
    """`levels` holds the damage of each turn that a hit lasts, and is empty for a miss."""

    levels: tuple[Damage, ...] = ()
    turns_blinded: int = 0

    def __str__(self) -> str:
        blinded = f"; blinded for {counted(self.turns_blinded, 'turn')}" if self.turns_blinded else ""
        return (", then ".join(level.label for level in self.levels) or "miss") + blinded


@dataclass(frozen=True)
class SquadBlows:
    losses: SquadHit
    turns_blinded: int = 0

    def __str__(self) -> str:
        blinded = f"; blinded for {counted(self.turns_blinded, 'turn')}" if self.turns_blinded else ""
        return f"{self.losses}{blinded}"


def with_traits(play: Play, shot: Shot, weapon: Row) -> Shot:
    traits = traits_of(play, weapon)
    rolls = max((play.table(WEAPON_TRAITS).cell(code, "system_rolls") or 1 for code in traits), default=1)
    return shot._replace(
        anti_infantry="AI" in traits, slow_burn="SB" in traits, blinds="ILL" in traits, system_rolls=rolls
    )


def _points_by_turn(play: Play, shot: Shot, margin: int, at_infantry: bool, protection: int) -> list[int]:
    margins = play.run(persistent_damage, margin, 1) if shot.slow_burn and margin else (margin,)
    burst = shot.damage_multiplier, shot.rof, shot.firers
    return [play.run(hit_damage, left, *burst, at_infantry, protection) for left in margins]


_MOLOTOV = {"gunnery": 2, "modifier": 0, "damage_multiplier": 2, "anti_infantry": True, "slow_burn": True}
_SOURCE = "Attacks; Weapon Characteristics"


@rule(
    source=_SOURCE,
    example={"shot": _MOLOTOV, "piloting": 2, "defense_modifier": -4, "armor": 6},
    notes=["Slow Burn counts all its turns, but not the Rulebook's Incendiary effects."],
)
def shot_at_vehicle(
    play: Play,
    shot: Shot,
    piloting: Piloting,
    defense_modifier: DefenseModifier,
    armor: Armor,
    protection: Protection = 0,
) -> VehicleBlows:
    """The level of damage that a shot does to a vehicle. Slow Burn goes on against the Armor that is left."""
    rolls = shot.gunnery, shot.modifier, piloting, defense_modifier
    if not (shot.slow_burn or shot.blinds):
        hit = play.run(
            attack_vehicle, *rolls, shot.damage_multiplier, armor, shot.rof, shot.firers, protection
        )
        return VehicleBlows((hit.damage,) if hit.hit else ())
    if (margin := play.run(attack_margin, *rolls)) is None:
        return VehicleBlows()
    levels = []
    for points in _points_by_turn(play, shot, margin, False, protection):
        levels.append(play.run(damage_vs_armor, points, armor))
        armor = play.run(armor_left, points, armor)
    return VehicleBlows(tuple(levels), margin if shot.blinds and levels[0] != Damage.NONE else 0)


@rule(source=f"{_SOURCE}; Support Weapons", example={"shot": _MOLOTOV, "quality": "qualified"})
def shot_at_squad(
    play: Play,
    shot: Shot,
    quality: Annotated[Quality, Input("Target's Quality")],
    troopers: Troopers = 10,
    defense_modifier: DefenseModifier = 0,
    extra_stamina: ExtraStamina = 0,
    protection: Protection = 0,
    wounds: Wounds = None,
    flamethrower: BearerHit = False,
) -> SquadBlows:
    """The troopers that a shot fells, with every turn of Slow Burn. Any hit fells a flamethrower's bearer."""
    blinded = 0
    if not (shot.slow_burn or shot.blinds):
        attack = shot.gunnery, shot.modifier, quality, shot.damage_multiplier, troopers, shot.rof, shot.firers
        hit = play.run(
            attack_infantry, *attack, shot.anti_infantry, defense_modifier, extra_stamina, protection, wounds
        )
    else:
        to_hit = shot.modifier + infantry_cover(play, shot.anti_infantry)
        if (margin := play.run(attack_margin, shot.gunnery, to_hit, quality.skill, defense_modifier)) is None:
            return SquadBlows(SquadHit(False, 0))
        by_turn = enumerate(_points_by_turn(play, shot, margin, True, protection), 1)
        points = play.add("Damage", {f"turn {turn}": points for turn, points in by_turn})
        hit = squad_hit(play, points, quality, troopers, extra_stamina, wounds)
        blinded = margin if shot.blinds and points and hit.troopers_lost < troopers else 0
    if flamethrower and hit.hit and not hit.troopers_lost:
        play.note("A trooper with a flamethrower falls to any hit.")
        hit = replace(hit, troopers_lost=1, wounds=0)
    return SquadBlows(hit, blinded)
