"""A whole attack: from the two rolls to a vehicle's damage, or a squad's losses."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, Row, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.combat import Gunnery, Piloting, attack_roll, defense_roll
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    DamageMultiplier,
    ExtraStamina,
    Troopers,
    damage_vs_armor,
    squad_damage_capacity,
    troopers_lost,
)
from workbench.games.gear_krieg.dice import Modifier, Skill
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
Total = Annotated[int, Input(low=0, high=100, usual=(0, 8))]
Protection = Annotated[
    int, Input("Protection", 0, 999, usual=(0, 30), help="What a hull-down position or sandbags take off.")
]
Wounds = Annotated[
    int | None,
    Input("Wounds on the next trooper", 0, 999, usual=(0, 2), help="Leave out to count only those who fall."),
]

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
    """`wounds` are those of the next trooper, where they were asked for."""

    hit: bool
    troopers_lost: int
    wounds: int = 0

    def __str__(self) -> str:
        wounded = f", {counted(self.wounds, 'point')} on the next" if self.wounds else ""
        return f"hit, {counted(self.troopers_lost, 'trooper')} lost{wounded}" if self.hit else "miss"


@rule(
    source="Attacks; Tactical System Fumble Effects",
    provenance=BASE_GAME,
    topic="core",
    example={"attack": 5, "defense": 3},
)
def margin_of_success(
    play: Play,
    attack: Annotated[Total, Input("Attack total")],
    defense: Annotated[Total, Input("Defense total")],
    attack_fumbled: bool = False,
    defense_fumbled: bool = False,
) -> int | None:
    """The Margin of Success is the Attack total less the Defense total. A tie misses, and so does a fumbled
    attack. Any other attack hits a defender who fumbles.
    """
    if attack_fumbled or (attack <= defense and not defense_fumbled):
        return None
    return max(0, play.add("Margin of Success", {"Attack": attack, "Defense": -defense}))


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
    """The Attack roll must beat the Defense roll, and the difference is the Margin of Success. A tie misses,
    and so does a fumbled attack. Any other attack hits a defender who fumbles.
    """
    attack = play.run(attack_roll, gunnery, modifier=attack_modifier, summed=True)
    defense = play.run(defense_roll, defense_skill, modifier=defense_modifier)
    return play.run(margin_of_success, attack.total, defense.total, attack.fumble, defense.fumble)


@rule(
    source="Attacks; Infantry ROF",
    provenance=BASE_GAME,
    topic="core",
    example={"margin": 2, "damage_multiplier": 2, "rof": 2, "at_infantry": True},
)
def hit_damage(
    play: Play,
    margin: Annotated[Total, Input("Margin of Success")],
    damage_multiplier: DamageMultiplier,
    rof: RateOfFire = 0,
    firers: Firers = 1,
    at_infantry: Annotated[bool, Input("The target is infantry")] = False,
    protection: Protection = 0,
) -> int:
    """The damage points of a hit: its margin times the Damage Multiplier, less what cover takes. ROF adds to
    the margin against infantry, and otherwise to the multiplier. Troopers who fire alike add more ROF:
    {infantry_rof[2][bonus]:+} for a pair, {infantry_rof[4][bonus]:+} from four men and
    {infantry_rof[8][bonus]:+} from eight.
    """
    massed: int = play.table(INFANTRY_ROF).row_from(firers).bonus
    burst = play.add("ROF", {"Weapon": rof, f"{firers} firing": massed}) if massed else rof
    if at_infantry:
        points = (margin + burst) * damage_multiplier
        play.note(f"Damage: (margin {margin} + ROF {burst}) x{damage_multiplier} = {points}")
    else:
        points = margin * (damage_multiplier + burst)
        play.note(f"Damage: margin {margin} x{damage_multiplier + burst} = {points}")
    return (
        max(0, play.add("Through the cover", {"Damage": points, "Protection": -protection}))
        if protection
        else points
    )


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
    protection: Protection = 0,
) -> VehicleHit:
    """Gunnery against Piloting. A hit does its margin times the Damage Multiplier, to which a burst adds its
    ROF. That is Light Damage at {damage_levels[light][times_armor]} x Armor, Heavy at
    {damage_levels[heavy][times_armor]} x and Overkill at {damage_levels[overkill][times_armor]} x.
    """
    margin = play.run(attack_margin, gunnery, attack_modifier, piloting, defense_modifier)
    if margin is None:
        return VehicleHit(hit=False, damage=Damage.NONE)
    points = play.run(hit_damage, margin, damage_multiplier, rof, firers, protection=protection)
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
    protection: Protection = 0,
    wounds: Wounds = None,
) -> SquadHit:
    """Gunnery against a squad's Skill, at {infantry_to_hit:+} unless the weapon is Anti-Infantry. A hit does
    its margin plus ROF, times the Damage Multiplier, and each Qualified trooper soaks up
    {quality_levels[qualified][stamina]: point | points}.
    """
    to_hit = attack_modifier + infantry_cover(play, anti_infantry)
    margin = play.run(attack_margin, gunnery, to_hit, quality.skill, defense_modifier)
    if margin is None:
        return SquadHit(hit=False, troopers_lost=0)
    points = play.run(hit_damage, margin, damage_multiplier, rof, firers, True, protection)
    return squad_hit(play, points, quality, troopers, extra_stamina, wounds)


def infantry_cover(play: Play, anti_infantry: bool) -> int:
    return 0 if anti_infantry else play.setting(INFANTRY_TO_HIT)


def squad_hit(
    play: Play, points: int, quality: Row, troopers: int, extra_stamina: int = 0, wounds: int | None = None
) -> SquadHit:
    points += wounds or 0
    lost = play.run(troopers_lost, points, quality, troopers, extra_stamina)
    if wounds is None or lost >= troopers:
        return SquadHit(True, lost)
    return SquadHit(
        True, lost, max(0, points - play.run(squad_damage_capacity, quality, lost, extra_stamina))
    )
