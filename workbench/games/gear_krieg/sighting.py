"""One look by eye and by passive sensors, in any light and weather, at either scale."""

import math
from typing import Annotated, NamedTuple

from workbench.board import Seen
from workbench.engine import Input, Play, Row, named_row, rule
from workbench.games.gear_krieg.combat import Direction, attack_direction
from workbench.games.gear_krieg.detection import (
    Arc,
    Binoculars,
    Moved,
    Obscurement,
    RearDefense,
    RofUsed,
    Sighting,
    TargetArc,
    TargetSize,
    Walker,
    sensor_detection,
    visual_detection,
)
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale, at_scale
from workbench.games.gear_krieg.scenario.weather import Condition, weather_effects
from workbench.games.gear_krieg.traits import SensorRating, SensorsUsed, UnitType, is_squad

DAYLIGHT = named_row("daylight")
ILLUMINATION = "illumination"
_ARCS = {Direction.FRONT: Arc.FRONT, Direction.REAR_FLANK: Arc.FLANK, Direction.REAR: Arc.REAR}

Mus = Annotated[float, Input("MUs to the target", 0, 10_000, usual=(0, 60), step=0.5)]
Night = Annotated[bool, Input("Night")]
Blizzard = Annotated[bool, Input("Blizzard/Storm subplot", group="More")]
Markers = Annotated[tuple[str, ...], Input("Markers over it")]
Profile = Annotated[int, Input("Large Sensor Profile", 0, 10, usual=(0, 3))]
_OFF_FRONT = Input("Degrees from dead ahead", 0, 180, step=5, unit="°")


class Eyes(NamedTuple):
    binoculars: Binoculars = False
    improved_rear_defense: RearDefense = False
    sensor_rating: SensorRating | None = None
    skill: Skill = 2


class Signature(NamedTuple):
    """All that gives a unit away, and what it adds to Concealment by `hiding`."""

    size: TargetSize
    walker: Walker = False
    moved: Moved = 0
    rof_used: RofUsed = 0
    sensor_range: SensorsUsed = 0
    large_sensor_profile: Profile = 0
    hiding: Annotated[int, Input("Camouflage, Stealth and works", 0, 100, usual=(0, 3))] = 0


def is_lit(markers: tuple[str, ...]) -> bool:
    return ILLUMINATION in markers


def is_dark(play: Play, weather: Row, night: bool, target_markers: tuple[str, ...] = ()) -> bool:
    """An illuminated area counts as being in daylight."""
    return (night or play.run(weather_effects, weather).night) and not is_lit(target_markers)


@rule(source="Arc Modifier Table", topic="detection", example={"degrees": 120})
def detection_arc(play: Play, degrees: Annotated[float, _OFF_FRONT], squad: bool = False) -> Arc:
    """The observer's defensive arc in which a target lies. A squad has none, and looks all round."""
    return Arc.FRONT if squad else _ARCS[play.run(attack_direction, degrees)]


@rule(source="Arc Modifier Table", topic="detection", example={"observer_kind": "T34/76A", "off_front": 120})
def sighting_arc(play: Play, observer_kind: UnitType, off_front: Annotated[int, _OFF_FRONT]) -> Arc:
    """The arc in which a target lies, for a unit on the map."""
    return play.run(detection_arc, off_front, is_squad(observer_kind))


@rule(
    source="Detection Value; Step 2C: External Conditions; Artillery Attacks",
    topic="detection",
    example={"eyes": {}, "target": {"size": 4, "moved": 2}, "distance": 10},
    notes=[
        "For range, part of an MU counts as a whole one.",
        "In a Skirmish, Point Blank is the ring that it is for weapons, and the other ranges are scaled.",
    ],
)
def passive_detection(
    play: Play,
    eyes: Annotated[Eyes, Input("Observer")],
    target: Signature,
    distance: Mus,
    arc: TargetArc = Arc.FRONT,
    obscurement: Obscurement = 0,
    weather: Condition = DAYLIGHT,
    night: Night = False,
    lit: Annotated[bool, Input("Target is illuminated")] = False,
    blizzard: Blizzard = False,
    scale: Scale = Scale.TACTICAL,
) -> Seen:
    """Look for a unit by eye, at {visual_rating_day} by day or {visual_rating_night} at night, and by passive
    sensors if there are any. Either one finds it. Weather and the target's own hiding add to Obscurement. An
    illuminated target is as if in daylight.
    """
    sky = play.run(weather_effects, weather, distance, blizzard, scale)
    terms = {"On the line": obscurement, "Weather": sky.detection_obscurement, "Hiding": target.hiding}
    cover, dark = play.add("Obscurement", terms), (night or sky.night) and not lit
    point_blank = scale is Scale.SKIRMISH and distance <= play.cell(GAME_SCALES, scale, "point_blank")
    tactical_mus = 0.0 if point_blank else float(math.ceil(distance) / at_scale(play, 1, scale))
    before = tactical_mus, target.size, target.walker, dark, arc
    after = target.moved, eyes.binoculars, target.rof_used, eyes.improved_rear_defense
    by_eye = play.run(visual_detection, *before, cover, *after)
    if dimming := 0 if dark or lit else sky.detection_modifier:
        detection = play.add("Detection", {"By day": by_eye.detection, "Twilight": dimming})
        # A point off Detection is a point onto Concealment, which leaves the verdict to visual_detection.
        dimmed = play.odds(visual_detection, *before, cover - dimming, *after)
        verdict = (
            next(iter(dimmed))
            if len(dimmed) == 1
            else play.run(visual_detection, *before, cover - dimming, *after)
        )
        by_eye = Sighting(detection, by_eye.concealment, verdict.detected)
    if eyes.sensor_rating is not None:
        by_sensors = play.run(
            sensor_detection,
            tactical_mus,
            target.size,
            eyes.sensor_rating,
            eyes.skill,
            target.walker,
            arc,
            cover,
            target.sensor_range,
            target.large_sensor_profile,
            eyes.improved_rear_defense,
        )
        if by_sensors.detected and not by_eye.detected:
            return Seen(True, f"by sensors, {by_sensors.reason}")
    return Seen(by_eye.detected, by_eye.reason)
