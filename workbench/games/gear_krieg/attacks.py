"""A whole attack: from the two rolls to a vehicle's damage, or a squad's losses."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.combat import Gunnery, Piloting, attack_roll, defense_roll
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    DamageMultiplier,
    ExtraStamina,
    Troopers,
    damage_vs_armor,
    troopers_lost,
)
from workbench.games.gear_krieg.dice import Modifier, Skill, SkillRoll
from workbench.games.gear_krieg.quality import Quality

AttackModifier = Annotated[
    Modifier, Input("Attack modifier", help="Fire Control, Accuracy, range, own speed and Obscurement.")
]
DefenseModifier = Annotated[
    Modifier,
    Input("Defense modifier", help="A vehicle's Maneuver, movement and arc, or a squad's prepared position."),
]
RateOfFire = Annotated[int, Input("ROF used", 0, 10, usual=(0, 4))]
Firers = Annotated[Troopers, Input("Troopers firing this weapon", help="Leave at 1 for a vehicle's weapon.")]

INFANTRY_ROF = table(
    "infantry_rof",
    "The ROF that a squad adds, by the least number of troopers firing the same weapon.",
    source="Infantry ROF",
    topic="core",
)
INFANTRY_TO_HIT = setting(
    "infantry_to_hit",
    -2,
    "The Attack roll's modifier against infantry, who are always taken to be in cover.",
    source="Defensive Positions",
    low=-10,
    high=0,
)


@dataclass(frozen=True)
class VehicleHit:
    hit: bool
    damage: Damage

    def __str__(self) -> str:
        if self.damage == Damage.NONE:
            return "hit, no effect" if self.hit else "miss"
        return self.damage.label


@dataclass(frozen=True)
class SquadHit:
    hit: bool
    troopers_lost: int

    def __str__(self) -> str:
        return f"hit, {counted(self.troopers_lost, 'trooper')} lost" if self.hit else "miss"


def strikes(attack: SkillRoll, defense: SkillRoll) -> bool:
    return not attack.fumble and (attack.total > defense.total or defense.fumble)


@rule(
    source="Attacks",
    provenance=BASE_GAME,
    topic="core",
    example={"gunnery": 2, "attack_modifier": 0, "defense_skill": 2, "defense_modifier": 0},
)
def attack_margin(
    play: Play,
    gunnery: Gunnery,
    attack_modifier: AttackModifier,
    defense_skill: Annotated[Skill, Input("Defender's Skill")],
    defense_modifier: DefenseModifier,
) -> int | None:
    """The Margin of Success by which the Attack roll beats the Defense roll, or none for a miss.

    A tie misses, and so does a fumbled attack. Any other attack hits a defender who fumbles.
    """
    attack = play.run(attack_roll, gunnery, modifier=attack_modifier)
    defense = play.run(defense_roll, defense_skill, modifier=defense_modifier)
    if not strikes(attack, defense):
        return None
    return play.add("Margin of Success", {"Attack": attack.total, "Defense": -defense.total})


def _burst(play: Play, rof: int, firers: int) -> int:
    massed: int = play.table(INFANTRY_ROF).row_from(firers).bonus
    return play.add("ROF", {"Weapon": rof, f"{firers} firing": massed}) if massed else rof


@rule(
    source="Attacks",
    provenance=BASE_GAME,
    topic="core",
    example={
        "gunnery": 2,
        "attack_modifier": -1,
        "piloting": 2,
        "defense_modifier": -3,
        "damage_multiplier": 11,
        "armor": 14,
    },
    notes=["No modifier is added to the 0 of a fumbled defense; the text does not say."],
)
def attack_vehicle(
    play: Play,
    gunnery: Gunnery,
    attack_modifier: AttackModifier,
    piloting: Piloting,
    defense_modifier: DefenseModifier,
    damage_multiplier: DamageMultiplier,
    armor: Armor,
    rof: RateOfFire = 0,
    firers: Firers = 1,
) -> VehicleHit:
    """Gunnery against Piloting. A hit does its margin times the Damage Multiplier, read against Armor.

    A burst adds its ROF to the Damage Multiplier.
    """
    margin = play.run(attack_margin, gunnery, attack_modifier, piloting, defense_modifier)
    if margin is None:
        return VehicleHit(hit=False, damage=Damage.NONE)
    multiplier = damage_multiplier + _burst(play, rof, firers)
    points = margin * multiplier
    play.note(f"Damage: margin {margin} x{multiplier} = {points}")
    return VehicleHit(hit=True, damage=play.run(damage_vs_armor, points, armor))


@rule(
    source="Attacks on infantry",
    provenance=BASE_GAME,
    topic="core",
    example={
        "gunnery": 2,
        "attack_modifier": 0,
        "quality": "qualified",
        "damage_multiplier": 2,
        "rof": 2,
        "anti_infantry": True,
    },
)
def attack_infantry(
    play: Play,
    gunnery: Gunnery,
    attack_modifier: AttackModifier,
    quality: Annotated[Quality, Input("Target's Quality")],
    damage_multiplier: DamageMultiplier,
    troopers: Annotated[Troopers, Input("Troopers in the target")] = 10,
    rof: RateOfFire = 0,
    firers: Firers = 1,
    anti_infantry: Annotated[bool, Input("Anti-Infantry weapon")] = False,
    defense_modifier: DefenseModifier = 0,
    extra_stamina: ExtraStamina = 0,
) -> SquadHit:
    """Gunnery against a squad's Skill, through to the troopers lost.

    The attack is at -2 unless the weapon is Anti-Infantry. A burst that hits adds its ROF to the margin,
    which is then multiplied by the Damage Multiplier.
    """
    cover = 0 if anti_infantry else play.setting(INFANTRY_TO_HIT)
    margin = play.run(attack_margin, gunnery, attack_modifier + cover, quality.skill, defense_modifier)
    if margin is None:
        return SquadHit(hit=False, troopers_lost=0)
    burst = _burst(play, rof, firers)
    points = (margin + burst) * damage_multiplier
    play.note(f"Damage: (margin {margin} + ROF {burst}) x{damage_multiplier} = {points}")
    return SquadHit(hit=True, troopers_lost=play.run(troopers_lost, points, quality, troopers, extra_stamina))
