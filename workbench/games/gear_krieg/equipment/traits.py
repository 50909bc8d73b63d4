"""Weapon Characteristics, and armor-piercing rounds."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.names import folded, match
from workbench.games.gear_krieg.attacks import AttackModifier, DefenseModifier, RateOfFire, attack_margin
from workbench.games.gear_krieg.combat import Band, Gunnery, Piloting
from workbench.games.gear_krieg.damage import DamageMultiplier
from workbench.games.gear_krieg.equipment.tables import ANTI_TANK_GUNS

WEAPON_TRAITS = table(
    "weapon_traits",
    "Each Weapon Characteristic's code and effect. A weapon lists them as in 'HW, AD1, PH2'.",
    source="Weapon Characteristics",
    holds={"rof_share": Fraction},
    notes=("The last five are the Rulebook's, and are here because the weapon tables use them.",),
)
TANK_GUN_AP_ROUNDS = table(
    "tank_gun_ap_rounds", "Each tank gun's Damage Multiplier with AP rounds.", source="Tank Gun AP Ammo"
)
AP_AMMO_TERMS = table(
    "ap_ammo_terms",
    "What AP rounds cost, the share of shots that they replace, the range lost, and their first year.",
    source="Tank Gun AP Ammo; Anti-Tank Guns",
    holds={"share": Fraction},
)
AP_AMMO_BANDS = setting(
    "ap_ammo_bands",
    ["doubled", "each_shortened"],
    "Whether AP rounds' other Range Bands double up from the shorter Base Range, or each lose as much.",
    source="Tank Gun AP Ammo",
)

Limits = tuple[int, int, int, int]


@dataclass(frozen=True)
class ApRounds:
    damage_multiplier: int
    limits: Limits
    shots: int
    threat_value: int

    def __str__(self) -> str:
        bands = "/".join(map(str, self.limits))
        return f"{self.shots} shots at x{self.damage_multiplier}, range {bands}, for {self.threat_value} TV"


def traits_of(play: Play, weapon: Row) -> dict[str, int]:
    """A weapon's traits by code, each with its rating, or 0 if it has none."""
    known = play.table(WEAPON_TRAITS)
    by_title = {folded(row.title): row for row in known}
    traits = {}
    for name, rating in re.findall(r"([^\d\s,;][^\d,;]*)(\d*)", weapon.traits or ""):
        row = by_title.get(folded(name)) or match(f"trait of {weapon}:", name.strip(), known)
        traits[str(row)] = int(rating or 0)
    return traits


def limits_of(weapon: Row) -> Limits:
    return weapon.short, weapon.medium, weapon.long, weapon.extreme


@rule(
    source="Weapon Characteristics",
    example={"damage_multiplier": 12, "attenuation": 2, "band": "long"},
    worked=[
        Worked(
            f"x12 with AD2 at {band} range",
            {"damage_multiplier": 12, "attenuation": 2, "band": band},
            gives=left,
        )
        for band, left in (("medium", 10), ("long", 8), ("extreme", 6))
    ],
)
def attenuating_damage(
    play: Play,
    damage_multiplier: DamageMultiplier,
    attenuation: Annotated[int, Input("AD rating", 0, 50, usual=(0, 5))],
    band: Annotated[Band, Input("Range Band")],
) -> int:
    """The Damage Multiplier that is left after losing the AD rating in each band past Short."""
    lost = attenuation * list(Band).index(band)
    return max(0, play.add("Damage Multiplier", {"Listed": damage_multiplier, "Attenuation": -lost}))


@rule(
    source="Weapon Characteristics",
    example={"gunnery": 2, "attack_modifier": 0, "piloting": 2, "defense_modifier": -3, "rof": 2},
)
def coax_bonus(
    play: Play,
    gunnery: Gunnery,
    attack_modifier: AttackModifier,
    piloting: Piloting,
    defense_modifier: DefenseModifier,
    rof: RateOfFire,
    target_moved: Annotated[bool, Input("The target moves before the main gun fires")] = False,
) -> int:
    """If a co-axial burst hits, the main gun gains {weapon_traits[Coax][rof_share]} of its ROF in Accuracy,
    rounded down, until the target moves. In a Skirmish, changing to the main gun then takes no Action.
    """
    hit = play.run(attack_margin, gunnery, attack_modifier, piloting, defense_modifier) is not None
    if not hit or target_moved:
        return 0
    bonus: int = math.floor(rof * play.cell(WEAPON_TRAITS, "Coax", "rof_share"))
    return bonus


@rule(
    source="Tank Gun AP Ammo; Anti-Tank Guns",
    example={"gun": "5cm Pak 38"},
    notes=[
        "A share of a tank's shots is rounded down.",
        "Only the Germans have AP rounds for the 76.2mm gun.",
    ],
)
def ap_ammo(
    play: Play,
    gun: Annotated[Row, Input("Gun", table=(TANK_GUN_AP_ROUNDS, ANTI_TANK_GUNS))],
    base_range: Annotated[
        int | None, Input("Tank gun's Base Range", 1, 100, usual=(1, 8), help="From the tank's card.")
    ] = None,
    shots: Annotated[int, Input("Shots that the tank carries", 1, 1000, usual=(10, 200))] = 50,
    year: Annotated[int | None, Input("Year of the battle", 1930, 1960, usual=(1939, 1945))] = None,
) -> ApRounds:
    """AP rounds have a higher Damage Multiplier. For {ap_ammo_terms[tank][threat_value]} TV they replace
    {ap_ammo_terms[tank][share]} of a tank's shots, at {ap_ammo_terms[tank][base_range_lost]} less Base Range.
    For {ap_ammo_terms[towed][threat_value]} TV they replace {ap_ammo_terms[towed][share]} of a towed gun's,
    at {ap_ammo_terms[towed][base_range_lost]} less.

    The other Range Bands {ap_ammo_bands: double up from the shorter Base Range | each lose as much}.
    """
    play.require(gun.ap_damage_multiplier, f"the {gun} has no AP rounds.")
    towed = "shots" in gun.cells
    terms = play.row(AP_AMMO_TERMS, "towed" if towed else "tank")
    if year is not None:
        first = max(terms.year, gun.year) if towed else terms.year
        play.require(year >= first, f"the {gun} has AP rounds from {first}.")
    if towed:
        listed, shots = limits_of(gun), gun.shots
    elif base_range is None:
        raise play.illegal(f"the {gun} needs its Base Range, from the tank's card.")
    else:
        listed = _doubled(base_range)
    if play.setting(AP_AMMO_BANDS) == "doubled":
        limits = _doubled(max(0, listed[0] - terms.base_range_lost))
    else:
        short, medium, long, extreme = (max(0, limit - terms.base_range_lost) for limit in listed)
        limits = short, medium, long, extreme
    return ApRounds(gun.ap_damage_multiplier, limits, math.floor(shots * terms.share), terms.threat_value)


def _doubled(base_range: int) -> Limits:
    return base_range, 2 * base_range, 4 * base_range, 8 * base_range
