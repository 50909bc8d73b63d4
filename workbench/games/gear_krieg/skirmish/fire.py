"""Skirmish fire: what a blast knocks down, and automatic weapons."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import atan2, degrees, hypot
from typing import Annotated

from workbench.engine import Input, Play, rule, setting, table
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.attacks import RateOfFire
from workbench.games.gear_krieg.blast import BlastZone, damage_in_zone
from workbench.games.gear_krieg.combat import Limit, Maneuver, band_reach
from workbench.games.gear_krieg.damage import Points
from workbench.games.gear_krieg.dice import RollModifier, threshold_test
from workbench.games.gear_krieg.morale import Inspired, morale_test
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.terrain import Movement
from workbench.games.gear_krieg.turn import Size

_BLAST = "Blast Result"


class Stance(StrEnum):
    UPRIGHT = auto()
    FALLEN = auto()
    ON_ITS_SIDE = auto()
    OVERTURNED = auto()


BLAST_OVERTURNING = table(
    "blast_overturning",
    "How a light vehicle ends up after a blast has pushed it, by die roll.",
    source=_BLAST,
    topic="skirmish",
    holds={"result": Stance},
    notes=("The die column is lost from our copy, so the even split is a stand-in.",),
)
ROF_AMMUNITION = table(
    "rof_ammunition",
    "Shots used for each point of ROF; and for missiles, the number that is raised to the power of the ROF.",
    source="Using ROF",
    topic="skirmish",
    notes=("The Companion calls the missiles' scale exponential, and leaves it to the Rulebook.",),
)
KNOCKDOWN_DAMAGE = setting(
    "walker_knockdown_damage",
    ["halved", "full"],
    "Whether a walker in the secondary zone tests against the halved damage, or the full.",
    source=_BLAST,
)
KNOCKDOWN_STEP = setting(
    "knockdown_damage_step", 5, "Damage for each point of a walker's Threshold.", source=_BLAST, low=1
)
PUSHED_AT = setting("blast_push_sizes", 3, "Damage for each Size that pushes a vehicle.", source=_BLAST)
SATURATED_AREA = setting(
    "skirmish_saturation_area",
    3,
    "The square MUs that Saturation Fire covers.",
    source="Saturation Fire",
    low=1,
)

Steadfast = Annotated[bool, Input("The squad is Fanatical or Unpinnable")]
Angle = Annotated[float, Input(low=0, high=360, step=5, unit="°")]


@dataclass(frozen=True)
class Knockdown:
    """`pushed` is one MU away from the blast."""

    stance: Stance = Stance.UPRIGHT
    pushed: bool = False
    pinned_markers: int = 0

    def __str__(self) -> str:
        if self.pinned_markers:
            return counted(self.pinned_markers, "Pinned marker")
        return self.stance.replace("_", " ") + ", pushed back 1 MU" * self.pushed


@dataclass(frozen=True)
class SaturationPattern:
    """A rectangle across the line of fire, in Skirmish MUs."""

    distance: Annotated[Distance, Input("Distance to its far edge")] = 8
    width: Annotated[Distance, Input("Width", usual=(1, 3))] = 3
    depth: Annotated[Distance, Input("Depth", usual=(1, 3))] = 1
    bearing: Annotated[Angle, Input("Bearing from the middle of the arc", -180, 180)] = 0
    visible: Annotated[bool, Input("All of it is in sight")] = True


@rule(
    source=_BLAST,
    topic="skirmish",
    example={"movement": "walk", "zone": "secondary", "points": 33, "quality": "qualified"},
    notes=[
        "The damage from a walker's fall is in the Rulebook alone.",
        "In games without Morale rules, infantry use the rule for artillery pinning instead.",
    ],
)
def blast_knockdown(
    play: Play,
    movement: Annotated[Movement, Input("Unit", help="A walker in Ground mode counts as ground.")],
    zone: Annotated[BlastZone, Input("Blast zone")],
    points: Annotated[Points, Input("Damage, before the zone halves it")],
    quality: Quality,
    size: Size = 6,
    maneuver: Maneuver = 0,
    steadfast: Steadfast = False,
    inspired: Inspired = False,
    modifier: RollModifier = 0,
) -> Knockdown:
    """The primary zone fells walkers, and pushes a vehicle that takes {blast_push_sizes} x its Size in
    damage, which may throw it over. In the secondary zone a walker stays up by passing Piloting against a
    point for each {knockdown_damage_step} of the {walker_knockdown_damage: damage that it takes | full
    damage}. Infantry who fail a Morale test take one Pinned marker there, or two in the primary.
    """
    primary = zone == BlastZone.PRIMARY
    if zone == BlastZone.OUTSIDE:
        return Knockdown()
    if movement == Movement.INFANTRY:
        if steadfast or play.run(morale_test, quality, modifier, inspired=inspired).passed:
            return Knockdown()
        return Knockdown(pinned_markers=2 if primary else 1)
    if movement == Movement.GROUND:
        if not primary or points < size * play.setting(PUSHED_AT):
            return Knockdown()
        return Knockdown(play.cell(BLAST_OVERTURNING, play.d(6, "Blast effect"), "result"), pushed=True)
    if primary:
        return Knockdown(Stance.FALLEN, pushed=True)
    felt = damage_in_zone(play, points, zone) if play.setting(KNOCKDOWN_DAMAGE) == "halved" else points
    test = play.run(threshold_test, quality.skill, felt // play.setting(KNOCKDOWN_STEP), maneuver + modifier)
    return Knockdown(Stance.UPRIGHT if test.passed else Stance.FALLEN)


def _check_pattern(play: Play, pattern: SaturationPattern, medium: int, arc: float) -> None:
    area, allowed_area = pattern.width * pattern.depth, play.setting(SATURATED_AREA)
    play.require(
        0 < area <= allowed_area + Fraction(1, 2),
        f"the pattern covers {number(area)} square MUs, and should cover about {allowed_area}.",
    )
    play.require(pattern.visible, "all of the pattern must be in sight.")
    play.require(pattern.depth <= pattern.distance, "the pattern must lie in front of the weapon.")
    reach, aside = band_reach(play, medium, Scale.SKIRMISH), pattern.width / 2
    play.require(hypot(pattern.distance, aside) <= reach, f"Medium range ends at {number(reach)} MU.")
    spread = degrees(atan2(aside, pattern.distance - pattern.depth))
    play.require(abs(pattern.bearing) + spread <= arc / 2 or arc == 360, "part of it is outside the arc.")


@rule(
    source="Using ROF; Saturation Fire",
    topic="skirmish",
    example={"rof": 2, "pattern": {"distance": 8}},
    notes=[
        "The book allows a pattern of any shape. We check rectangles, of up to half a square MU over.",
        "Any extra ammunition for Saturation Fire is in the Rulebook alone, and is not counted.",
    ],
)
def skirmish_automatic_fire(
    play: Play,
    rof: Annotated[RateOfFire, Input(low=1, usual=(1, 4))],
    missiles: Annotated[bool, Input("Rockets or missiles")] = False,
    pattern: Annotated[SaturationPattern | None, Input("Saturation Fire")] = None,
    medium: Annotated[Limit, Input("Listed Medium range")] = 2,
    arc: Annotated[Angle, Input("Width of the firing arc")] = 180,
    scale: Scale = Scale.SKIRMISH,
) -> int:
    """Each point of ROF uses {rof_ammunition[skirmish][shots]} shots in a Skirmish, and
    {rof_ammunition[tactical][shots]} at Tactical scale. Skirmish Saturation Fire covers about
    {skirmish_saturation_area} square MUs, all in sight, in arc and within Medium range.
    """
    if pattern is not None:
        play.require(scale == Scale.SKIRMISH, "Tactical Saturation Fire is in the Rulebook alone.")
        _check_pattern(play, pattern, medium, arc)
    each = play.cell(ROF_AMMUNITION, scale, "missile_base" if missiles else "shots")
    return int(each**rof if missiles else each * rof)
