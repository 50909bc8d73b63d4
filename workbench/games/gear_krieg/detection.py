"""Advanced Detection: a unit is found when its Concealment does not exceed the Detection value."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.games.gear_krieg.dice import Skill


class Arc(StrEnum):
    FRONT = auto()
    FLANK = auto()
    REAR = auto()


Distance = Annotated[float, Input("Distance (Tactical MUs)", 0, 10_000, usual=(0, 60), step=0.5)]
TargetSize = Annotated[int, Input("Target's Size", 1, 100, usual=(1, 16))]
Walker = Annotated[bool, Input("Target is in Walk mode")]
TargetArc = Annotated[Arc, Input("Observer's arc that holds the target")]
Obscurement = Annotated[int, Input("Obscurement", 0, 10_000, usual=(0, 8))]
Moved = Annotated[float, Input("MUs that the target moved", 0, 1000, usual=(0, 20), step=1)]
RofUsed = Annotated[int, Input("ROF points that the target used", 0, 20, usual=(0, 4))]
Binoculars = Annotated[bool, Input("Binoculars")]
RearDefense = Annotated[bool, Input("Observer has Improved Rear Defense")]

INFANTRY_SIZE = table(
    "infantry_size",
    "The Size that infantry count as for detection, by the least number of personnel.",
    source="Infantry Size Table",
)
DETECTION_RANGES = table(
    "detection_ranges",
    "The Detection modifier for each range, which reaches to a multiple of the target's Size.",
    source="Range Modification Table",
    notes=("The reference sheet leaves out Point Blank and Infinite; this is the chapter's table.",),
)
DETECTION_ARCS = table(
    "detection_arcs",
    "The Detection modifier for the observer's arc in which the target lies.",
    source="Arc Modifier Table",
)
MOVEMENT_CONCEALMENT = table(
    "movement_concealment",
    "Concealment from the eye, by the least number of MUs moved.",
    source="Advanced Detection Modifiers",
    notes=(
        "The figures are repaired: our copy has lost their digits. The Concealment Example gives +3 and +2, "
        "and the rest mirror the defender's movement modifiers, which have the same brackets.",
    ),
)

DAY_RATING = setting("visual_rating_day", 4, "The Visual Rating by day.", source="Detection Value", high=20)
NIGHT_RATING = setting(
    "visual_rating_night", 2, "The Visual Rating at night.", source="Detection Value", high=20
)
HUGE_SIZE = setting(
    "huge_target_size",
    15,
    "A target above this Size gives +1 Detection for each whole multiple of it.",
    source="Range Modification Table",
    low=1,
    high=100,
)
BINOCULARS_EFFECT = setting(
    "binoculars_effect",
    ["bands", "value"],
    "What binoculars double: the range bands (the text) or the Visual Rating (the equipment table).",
    source="Detection Devices",
)
ALWAYS_DETECTED = setting(
    "always_detected_range",
    ["no_modifier", "automatic"],
    "Whether Short range only has no modifier, as in the Concealment Example, or always reveals a unit.",
    source="Detection Value",
)
PASSIVE_SENSOR_SKILL = setting(
    "passive_sensor_skill",
    ["skill_and_rating", "rating_alone"],
    "A passive sensor's value: the reference sheet adds Crew Skill to its Rating, and the chapter does not.",
    source="Detection Value",
)


@dataclass(frozen=True)
class Sighting:
    detection: int
    concealment: int
    detected: bool

    def __str__(self) -> str:
        verdict = "detected" if self.detected else "not detected"
        return f"{verdict} (Detection {self.detection}, Concealment {self.concealment})"

    @property
    def reason(self) -> str:
        comparison = "is at least" if self.detected else "is below"
        if self.detected != (self.detection >= self.concealment):
            comparison = "overcomes" if self.detected else "does not overcome"
        return f"Detection {self.detection} {comparison} Concealment {self.concealment}"


@dataclass(frozen=True)
class DetectionModifiers:
    """The name of the range `band`, and the modifiers for range, a huge target and arc."""

    band: str
    range: int
    size: int
    arc: int

    def __str__(self) -> str:
        return f"{self.band} range {self.range:+}, size {self.size:+}, arc {self.arc:+}"


@rule(
    source="Range Modification Table; Arc Modifier Table",
    example={"distance": 10, "target_size": 4},
    notes=[
        "Walk mode doubles Size for the range bands, not for the bonus against huge targets.",
    ],
)
def detection_modifiers(
    play: Play,
    distance: Distance,
    target_size: TargetSize,
    walker: Walker = False,
    arc: TargetArc = Arc.FRONT,
    binoculars: Binoculars = False,
    improved_rear_defense: RearDefense = False,
) -> DetectionModifiers:
    """Detection is at {detection_ranges[Point Blank][modifier]:+} at Point Blank. Counting MUs in the
    target's Size, it is at {detection_ranges[Short][modifier]:+} out to {detection_ranges[Short][sizes]} x
    Size, {detection_ranges[Medium][modifier]:+} to {detection_ranges[Medium][sizes]} x,
    {detection_ranges[Long][modifier]:+} to {detection_ranges[Long][sizes]} x,
    {detection_ranges[Extreme][modifier]:+} to {detection_ranges[Extreme][sizes]} x, and
    {detection_ranges[Infinite][modifier]:+} beyond. It is at {detection_arcs[flank][modifier]:+} to the
    observer's flank, and {detection_arcs[rear][modifier]:+} to its rear.

    A walker in Walk mode counts as twice its Size, and binoculars double {binoculars_effect: every band | the
    Visual Rating}. A target above Size {huge_target_size} gives a point for each whole multiple of that.
    """
    short_range = target_size * (2 if walker else 1)
    if binoculars and play.setting(BINOCULARS_EFFECT) == "bands":
        short_range *= 2
    play.note(f"Short range reaches {short_range} MU")
    band = play.row_up_to(DETECTION_RANGES, distance / short_range, "sizes")
    huge = play.setting(HUGE_SIZE)
    for_arc = play.cell(DETECTION_ARCS, arc, "modifier")
    if improved_rear_defense and for_arc < 0:
        for_arc += 1
    return DetectionModifiers(
        band.name, band.modifier, target_size // huge if target_size > huge else 0, for_arc
    )


def _sighting(play: Play, detection: int, concealment: int, band: str) -> Sighting:
    detected = concealment <= detection
    if not detected and band in ("Point Blank", "Short"):
        detected = play.setting(ALWAYS_DETECTED) == "automatic"
    return Sighting(detection, concealment, detected)


def _terms(modifiers: DetectionModifiers, arc: Arc) -> dict[str, int]:
    return {
        f"{modifiers.band} range": modifiers.range,
        "Huge target": modifiers.size,
        f"{arc.capitalize()} arc": modifiers.arc,
    }


@rule(
    source="Advanced Detection Modifiers",
    example={"obscurement": 2},
    notes=["Part of an MU moved counts as a whole one."],
    worked=[
        Worked("The Shiki waits in jungle", {"obscurement": 2}, gives=5),
        Worked("The Marines move 2 MU in the clear", {"target_moved": 2}, gives=2),
    ],
)
def visual_concealment(
    play: Play, obscurement: Obscurement = 0, target_moved: Moved = 0, target_rof: RofUsed = 0
) -> int:
    """Concealment from the eye is Obscurement, less the ROF that the target used. For MUs moved add
    {movement_concealment[0][modifier]:+} (none), {movement_concealment[1][modifier]:+} (1-2),
    {movement_concealment[3][modifier]:+} (3-4), {movement_concealment[5][modifier]:+} (5-6),
    {movement_concealment[7][modifier]:+} (7-9), {movement_concealment[10][modifier]:+} (10-19) or
    {movement_concealment[20][modifier]:+} (more).
    """
    moved = math.ceil(target_moved)
    movement = play.row_from(MOVEMENT_CONCEALMENT, moved).modifier
    terms: dict[str, int] = {
        "Obscurement": obscurement,
        f"Moved {moved} MU" if moved else "Stationary": movement,
        "ROF used": -target_rof,
    }
    return play.add("Concealment", terms)


@rule(
    source="Detection Value",
    example={"distance": 10, "target_size": 4, "target_moved": 2},
    notes=[
        "Detection equal to Concealment finds the target, whatever the Concealment Example's last line says.",
        "Short range is called always detected, though the example's walker stays hidden there. Here a "
        "unit at Short range {always_detected_range: may stay hidden | is always found}.",
    ],
    worked=[
        Worked(
            "The Shiki looks for the Marines",
            {"distance": 10, "target_size": 4, "night": True, "target_moved": 2},
            gives={"detection": 0, "concealment": 2, "detected": False},
        ),
        Worked(
            "The Marines look for the Shiki",
            {"distance": 10, "target_size": 6, "walker": True, "night": True, "obscurement": 2},
            gives={"detection": 2, "concealment": 5, "detected": False},
            disagrees="The book credits the jungle's 2, which Detection 2 would match; the 5 hides it.",
        ),
    ],
)
def visual_detection(
    play: Play,
    distance: Distance,
    target_size: TargetSize,
    walker: Walker = False,
    night: Annotated[bool, Input("Night")] = False,
    arc: TargetArc = Arc.FRONT,
    obscurement: Obscurement = 0,
    target_moved: Moved = 0,
    binoculars: Binoculars = False,
    target_rof: RofUsed = 0,
    improved_rear_defense: RearDefense = False,
) -> Sighting:
    """The Visual Rating is {visual_rating_day} by day and {visual_rating_night} at night. A target is seen if
    that, modified for range and arc, at least matches its Concealment.
    """
    rating = play.setting(NIGHT_RATING if night else DAY_RATING)
    doubled = binoculars and play.setting(BINOCULARS_EFFECT) == "value"
    modifiers = play.run(
        detection_modifiers, distance, target_size, walker, arc, binoculars, improved_rear_defense
    )
    eyes = {"Night" if night else "Daylight": rating, "Binoculars": rating if doubled else 0}
    detection = play.add("Detection", eyes | _terms(modifiers, arc))
    concealment = play.run(visual_concealment, obscurement, target_moved, target_rof)
    return _sighting(play, detection, concealment, modifiers.band)


@rule(
    source="Detection Value",
    example={"distance": 10, "target_size": 6, "sensor_rating": 0, "obscurement": 1},
    notes=[
        "Eyes and sensors face different Concealments, so each is checked apart; either finds the target.",
        "A unit without sensors makes no check, as in the Concealment Example.",
    ],
    worked=[
        Worked(
            "The Shiki has no sensors",
            {"distance": 10, "target_size": 4, "sensor_rating": None},
            gives={"detection": 0, "concealment": 0, "detected": False},
        )
    ],
)
def sensor_detection(
    play: Play,
    distance: Distance,
    target_size: TargetSize,
    sensor_rating: Annotated[int | None, Input("Sensor Rating", -10, 10, usual=(-3, 3))],
    skill: Annotated[Skill, Input("Crew Skill")] = 2,
    walker: Walker = False,
    arc: TargetArc = Arc.FRONT,
    obscurement: Obscurement = 0,
    target_sensor_range: Annotated[
        int, Input("Range of the target's sensors, if used this turn (km)", 0, 100, usual=(0, 5))
    ] = 0,
    large_sensor_profile: Annotated[int, Input("Target's Large Sensor Profile", 0, 10, usual=(0, 3))] = 0,
    improved_rear_defense: RearDefense = False,
) -> Sighting:
    """Passive sensors find a target if {passive_sensor_skill: Crew Skill plus Sensor Rating | the Sensor
    Rating}, modified for range and arc, at least matches its Obscurement. Darkness and keeping still hide
    nothing.

    Add the range of any sensors that the target used, and its Large Sensor Profile.
    """
    if sensor_rating is None:
        play.note("No sensors, so no check")
        return Sighting(0, obscurement, detected=False)
    modifiers = play.run(
        detection_modifiers, distance, target_size, walker, arc, improved_rear_defense=improved_rear_defense
    )
    skill_counts = play.setting(PASSIVE_SENSOR_SKILL) == "skill_and_rating"
    sensors = {"Sensor Rating": sensor_rating, "Crew Skill": skill if skill_counts else 0}
    signature = {"Target's sensors": target_sensor_range, "Large Sensor Profile": large_sensor_profile}
    detection = play.add("Detection", sensors | _terms(modifiers, arc) | signature)
    concealment = play.add("Concealment", {"Obscurement": obscurement})
    return _sighting(play, detection, concealment, modifiers.band)
