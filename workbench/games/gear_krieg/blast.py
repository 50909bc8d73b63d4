"""How far a blast reaches, and its two zones in a Skirmish."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Worked, rule, setting, table
from workbench.engine.wording import number
from workbench.games.gear_krieg.damage import DamageMultiplier
from workbench.games.gear_krieg.scales import Distance, Scale


class BlastZone(StrEnum):
    PRIMARY = auto()
    SECONDARY = auto()
    OUTSIDE = auto()


_FINEST = Fraction(1, 100)
_FARTHEST_STEPS = 100_000

AreaEffect = Annotated[
    int | None,
    Input("Area Effect", 0, 50, usual=(0, 5), help="The listed, Tactical AE. Leave out if there is none."),
]

BLAST_ZONES = table(
    "blast_zones",
    "Each Skirmish zone's radius, as a multiple of the Tactical AE or for AE 0, and its share of damage.",
    source="Area Effect Weapons",
    topic="skirmish",
    holds=Fraction,
)
POWERFUL_WEAPON_BLASTS = table(
    "powerful_weapon_blasts",
    "The Skirmish blast radius of a weapon with no AE, by its least Damage Multiplier.",
    source="Powerful Weapons and Area Effect",
    topic="skirmish",
    holds=Fraction,
    notes=("The text's brackets leave out x50 itself; we put it in the higher.",),
)
TACTICAL_AE_ZERO = setting(
    "tactical_ae_zero_radius",
    Fraction(1, 2),
    "The radius in MUs of an AE 0 blast at Tactical scale, which is in the Rulebook alone.",
    source="Area Effect Weapons",
    provenance=STAND_IN,
    low=0,
    high=1,
)


@dataclass(frozen=True)
class BlastRadii:
    """In the MUs of the scale in play. Where the two are equal, there is no secondary zone."""

    primary: Fraction
    secondary: Fraction

    def __str__(self) -> str:
        inner = f"within {number(self.primary)} MU" if self.primary else "at the point of impact"
        outer = f", secondary to {number(self.secondary)} MU" if self.secondary > self.primary else ""
        return f"full damage {inner}{outer}"


@rule(
    source="Area Effect Weapons; Powerful Weapons and Area Effect",
    topic="skirmish",
    example={"area_effect": 1},
    notes=[
        "Skirmish radii are where the rule for blast zones changes, so a house rule for it moves them too.",
    ],
    worked=[
        Worked("A Tactical AE of 3", {"area_effect": 3}, gives={"secondary": 15}),
        Worked("A 25-pdr battery", {"area_effect": 1}, gives={"primary": 2, "secondary": 5}),
        Worked("The Priest's howitzer", {"area_effect": 0}, gives={"primary": 0, "secondary": 2}),
    ],
)
def blast_radii(
    play: Play,
    area_effect: AreaEffect,
    scale: Scale = Scale.SKIRMISH,
    damage_multiplier: Annotated[DamageMultiplier, Input(help="Counts only without an AE.")] = 0,
) -> BlastRadii:
    """At Tactical scale a blast's radius is its AE, or {tactical_ae_zero_radius} MU for AE 0. In a Skirmish,
    full damage reaches {blast_zones[primary][times_area_effect]} x AE and the blast
    {blast_zones[secondary][times_area_effect]} x AE.

    In a Skirmish a listed AE 0 reaches {blast_zones[secondary][radius_at_zero]} MU. A weapon with no AE has a
    blast of {powerful_weapon_blasts[20][radius]} MU from x20, and of {powerful_weapon_blasts[50][radius]} MU
    from x50.
    """
    if scale == Scale.TACTICAL:
        radius = Fraction(0 if area_effect is None else area_effect or play.setting(TACTICAL_AE_ZERO))
        return BlastRadii(radius, radius)

    def zone_at(distance: Fraction) -> BlastZone:
        return play.odds(skirmish_blast_zones, area_effect, distance, damage_multiplier).likeliest

    listed = _listed_radii(play, area_effect, damage_multiplier)
    return BlastRadii(
        _edge(lambda distance: zone_at(distance) == BlastZone.PRIMARY, listed.primary),
        _edge(lambda distance: zone_at(distance) != BlastZone.OUTSIDE, listed.secondary),
    )


def _edge(inside: Callable[[Fraction], bool], expected: Fraction) -> Fraction:
    """Where a zone ends. It is searched for only if a house rule has moved it from the listed radius."""
    if inside(expected) and not inside(expected + _FINEST):
        return expected
    steps = bisect_left(range(_FARTHEST_STEPS), True, key=lambda step: not inside(step * _FINEST))
    return max(0, steps - 1) * _FINEST


def _listed_radii(play: Play, area_effect: int | None, damage_multiplier: int) -> BlastRadii:
    if area_effect is None:
        gained = Fraction(play.row_from(POWERFUL_WEAPON_BLASTS, damage_multiplier).radius or 0)
        return BlastRadii(gained, gained)
    zones = (play.table(BLAST_ZONES).row(zone) for zone in (BlastZone.PRIMARY, BlastZone.SECONDARY))
    return BlastRadii(
        *(area_effect * z.times_area_effect if area_effect else z.radius_at_zero for z in zones)
    )


@rule(
    source="Area Effect Weapons",
    topic="skirmish",
    example={"area_effect": 1, "distance": 3},
    notes=["A target on the edge of a zone is inside it."],
    worked=[
        Worked("Under the Priest's shell", {"area_effect": 0, "distance": 0}, gives="primary"),
        Worked(
            "The corner of the cathedral, from a hit on its centre",
            {"area_effect": 5, "distance": "5.6"},
            gives="primary",
        ),
    ],
)
def skirmish_blast_zones(
    play: Play,
    area_effect: AreaEffect,
    distance: Annotated[Distance, Input("Skirmish MUs from the impact", usual=(0, 25))],
    damage_multiplier: Annotated[DamageMultiplier, Input(help="Counts only without an AE.")] = 0,
) -> BlastZone:
    """The zone of a Skirmish blast that a target is in. The primary reaches
    {blast_zones[primary][times_area_effect]} x AE. The secondary reaches
    {blast_zones[secondary][times_area_effect]} x AE, and does {blast_zones[secondary][damage]} of the damage.
    """
    radii = _listed_radii(play, area_effect, damage_multiplier)
    play.note(f"The blast does {radii}.")
    if distance <= radii.primary:
        return BlastZone.PRIMARY
    return BlastZone.SECONDARY if distance <= radii.secondary else BlastZone.OUTSIDE


def damage_in_zone(play: Play, points: int, zone: BlastZone) -> int:
    """The zone's share of the damage, rounded down."""
    return 0 if zone == BlastZone.OUTSIDE else int(points * play.cell(BLAST_ZONES, zone, "damage"))
