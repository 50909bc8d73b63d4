"""Camouflage, and what one side may see of the other."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import atan2, degrees, hypot
from typing import Annotated, NamedTuple

from workbench.board.roles.sight import HIGHER_GROUND, Seen
from workbench.engine import Input, Play, Row, Sheet, named_row, rule, setting
from workbench.games.gear_krieg.detection import (
    INFANTRY_SIZE,
    Arc,
    Binoculars,
    Moved,
    Obscurement,
    RearDefense,
    RofUsed,
    TargetArc,
    visual_concealment,
)
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.infantry.snipers import SNIPER_STEALTH
from workbench.games.gear_krieg.kit import unit_outfit
from workbench.games.gear_krieg.obscurement import HILLS_BLOCK
from workbench.games.gear_krieg.scales import Scale
from workbench.games.gear_krieg.scenario.weather import Condition
from workbench.games.gear_krieg.sight_lines import terrain_obscurement
from workbench.games.gear_krieg.sighting import (
    DAYLIGHT,
    Blizzard,
    Eyes,
    Markers,
    Mus,
    Night,
    Profile,
    Signature,
    detection_arc,
    is_lit,
    passive_detection,
)
from workbench.games.gear_krieg.terrain import Terrain
from workbench.games.gear_krieg.traits import (
    Headcount,
    KitList,
    SensorRating,
    SensorsUsed,
    Stealth,
    UnitQuality,
    UnitType,
    is_sniper,
    is_squad,
)
from workbench.games.gear_krieg.turn import Size


class Fog(StrEnum):
    CHITS = auto()
    DOUBLE_BLIND = auto()


CAMOUFLAGE_COST = setting(
    "camouflage_cost", 5, "The TV to camouflage a vehicle or squad.", source="Camouflage"
)
CAMOUFLAGE_BONUS = setting(
    "camouflage_bonus", 1, "The Concealment that camouflage adds.", source="Camouflage"
)
DUG_IN_CONCEALMENT = setting(
    "dug_in_concealment",
    0,
    "The Concealment of a unit that is hull down, or in a foxhole, revetment or bunker. The text gives none.",
    source="Defensive Positions",
    high=10,
)

_FIELD_WORKS = frozenset({"foxhole", "revetment", "bunker"})
DugIn = Annotated[bool, Input("Hull down or dug in")]
Coordinate = Annotated[float, Input(low=-1000, high=1000, usual=(0, 40), step=1, unit="MU")]


@dataclass(frozen=True)
class Camouflaged:
    bonus: int
    concealment: int
    threat_value: int

    def __str__(self) -> str:
        return f"Concealment {self.concealment} ({self.bonus:+} from camouflage), for {self.threat_value} TV"


@dataclass(frozen=True)
class Watcher:
    """On the map, `y` runs downward and `facing` is clockwise from the top."""

    x: Coordinate = 0
    y: Coordinate = 0
    facing: Annotated[float, Input("Facing", -360, 360, usual=(0, 360), step=15, unit="°")] = 90
    sensor_rating: Annotated[int | None, Input("Sensor Rating", -10, 10, usual=(-3, 3))] = None
    skill: Skill = 2
    squad: Annotated[bool, Input("Is a squad, which has no arcs")] = False
    binoculars: Binoculars = False
    improved_rear_defense: RearDefense = False


@dataclass(frozen=True)
class HiddenUnit:
    """`obscurement` is of the ground between it and the watchers, apart from the MU that it stands in."""

    name: str
    x: Coordinate
    y: Coordinate
    size: Size
    terrain: Annotated[Terrain, Input("Stands in")]
    obscurement: Annotated[Obscurement, Input("Further Obscurement")] = 0
    moved: Moved = 0
    walker: Annotated[bool, Input("In Walk mode")] = False
    camouflaged: bool = False
    in_line_of_sight: bool = True
    rof_used: RofUsed = 0
    sensor_range: SensorsUsed = 0
    large_sensor_profile: Profile = 0
    stealth: Stealth = 0
    dug_in: DugIn = False
    lit: Annotated[bool, Input("Illuminated")] = False


class Observer(NamedTuple):
    kind: UnitType
    quality: UnitQuality = named_row("qualified")
    binoculars: Binoculars = False
    improved_rear_defense: RearDefense = False
    sensors: Annotated[bool, Input("Has sensors")] = False
    sensor_rating: SensorRating = 0
    kit: KitList = ""


class Quarry(NamedTuple):
    kind: UnitType
    ground: Annotated[Terrain, Input("Stands in")] = named_row("clear")
    markers: Markers = ()
    troopers: Headcount = 10
    walking: Annotated[bool, Input("In Walk mode")] = False
    moved: Moved = 0
    rof_used: RofUsed = 0
    sensor_range: SensorsUsed = 0
    camouflaged: bool = False
    stealth: Stealth = 0
    hull_down: bool = False


@dataclass(frozen=True)
class Contact:
    shown_as: str
    x: float
    y: float
    size: int
    detected: bool


@rule(source="Camouflage", example={"terrain": "woods"})
def camouflage(
    play: Play,
    terrain: Annotated[Terrain, Input("Stands in")],
    moved: Moved = 0,
    units: Annotated[int, Input("Vehicles and squads", 1, 1000, usual=(1, 20))] = 1,
) -> Camouflaged:
    """For {camouflage_cost} TV, a unit has {camouflage_bonus:+} Concealment while it keeps still in terrain
    that conceals.
    """
    bonus = play.setting(CAMOUFLAGE_BONUS) if terrain.obscurement and not moved else 0
    concealment = play.run(visual_concealment, terrain.obscurement, moved) + bonus
    return Camouflaged(bonus, concealment, units * play.setting(CAMOUFLAGE_COST))


@rule(
    source="Camouflage; Snipers; Defensive Positions",
    topic="detection",
    example={"terrain": "woods", "camouflaged": True},
    notes=["We add a Stealth Rating to Concealment, against eyes and sensors alike."],
)
def own_concealment(
    play: Play,
    terrain: Annotated[Terrain, Input("Stands in")],
    moved: Moved = 0,
    camouflaged: bool = False,
    stealth: Stealth = 0,
    dug_in: DugIn = False,
) -> int:
    """A unit adds to its Concealment {camouflage_bonus:+} for camouflage, and its Stealth Rating.

    Keeping hull down or in a field work adds {dug_in_concealment}.
    """
    terms = {
        "Camouflage": play.run(camouflage, terrain, moved).bonus if camouflaged else 0,
        "Stealth": stealth,
        "Hull down or dug in": play.setting(DUG_IN_CONCEALMENT) if dug_in else 0,
    }
    return play.add("Hiding", terms)


@rule(
    source="Advanced Detection",
    topic="detection",
    example={"observer": {"kind": "infantry"}, "target": {"kind": "Shiki 38"}, "banded_distance": 10},
)
def detect_unit(
    play: Play,
    observer: Observer,
    target: Quarry,
    banded_distance: Mus,
    blocked: Annotated[bool, Input("Higher ground is in the way")] = False,
    sighting_arc: TargetArc = Arc.FRONT,
    line_obscurement: Obscurement = 0,
    scale_in_play: Annotated[Scale, Input("Scale")] = Scale.TACTICAL,
    weather: Annotated[Condition, Input("Weather")] = DAYLIGHT,
    night: Night = False,
    blizzard: Blizzard = False,
) -> Seen:
    """Whether one unit on the map detects another, by eye or by passive sensors. Higher ground
    {higher_ground_blocks_sight: blocks | does not block} the line, and snipers have Stealth {sniper_stealth}.
    """
    if blocked and play.setting(HILLS_BLOCK):
        return Seen(False, "higher ground blocks the line", blocked_by=HIGHER_GROUND)
    on_foot = is_squad(target.kind)
    size = play.table(INFANTRY_SIZE).row_from(target.troopers).size if on_foot else target.kind.size
    profile = target.kind.large_sensor_profile if "large_sensor_profile" in target.kind.cells else 0
    dug_in = target.hull_down or not _FIELD_WORKS.isdisjoint(target.markers)
    stealth = target.stealth + (play.setting(SNIPER_STEALTH) if is_sniper(target.kind) else 0)
    hiding = play.run(own_concealment, target.ground, target.moved, target.camouflaged, stealth, dug_in)
    binoculars = observer.binoculars or play.run(unit_outfit, observer.kind, observer.kit).binoculars
    rating = observer.sensor_rating if observer.sensors else None
    return play.run(
        passive_detection,
        Eyes(binoculars, observer.improved_rear_defense, rating, observer.quality.skill),
        Signature(size, target.walking, target.moved, target.rof_used, target.sensor_range, profile, hiding),
        banded_distance,
        arc=sighting_arc,
        obscurement=line_obscurement,
        weather=weather,
        night=night,
        lit=is_lit(target.markers),
        blizzard=blizzard,
        scale=scale_in_play,
    )


def _detects(
    play: Play, watcher: Watcher, unit: HiddenUnit, weather: Row, night: bool, blizzard: bool, scale: Scale
) -> Seen:
    across, down = unit.x - watcher.x, unit.y - watcher.y
    distance = hypot(across, down)
    bearing = degrees(atan2(across, -down)) - watcher.facing if distance else 0
    hiding = play.run(own_concealment, unit.terrain, unit.moved, unit.camouflaged, unit.stealth, unit.dug_in)
    signals = unit.rof_used, unit.sensor_range, unit.large_sensor_profile
    return play.run(
        passive_detection,
        Eyes(watcher.binoculars, watcher.improved_rear_defense, watcher.sensor_rating, watcher.skill),
        Signature(unit.size, unit.walker, unit.moved, *signals, hiding),
        distance,
        arc=play.run(detection_arc, abs((bearing + 180) % 360 - 180), watcher.squad),
        obscurement=unit.obscurement + play.run(terrain_obscurement, unit.terrain, scale_in_play=scale),
        weather=weather,
        night=night,
        lit=unit.lit,
        blizzard=blizzard,
        scale=scale,
    )


@rule(
    source="Double-Blind Rules; Chit Hidden Unit Rules",
    example={
        "watchers": [{"x": 0, "y": 0}],
        "enemies": [
            {"name": "T34", "x": 8, "y": 2, "size": 10, "terrain": "clear", "moved": 3},
            {"name": "Rifle squad", "x": 9, "y": 5, "size": 4, "terrain": "woods", "camouflaged": True},
        ],
    },
    notes=["To trace each line of sight through a map's terrain, use the detection calculator."],
)
def hidden_units(
    play: Play,
    watchers: Annotated[tuple[Watcher, ...], Input("Own units", 0, 100)],
    enemies: Annotated[tuple[HiddenUnit, ...], Input("Enemy units", 0, 100)],
    fog: Annotated[Fog, Input("Fog of war")] = Fog.CHITS,
    night: bool = False,
    scale: Scale = Scale.TACTICAL,
    weather: Condition = DAYLIGHT,
    blizzard: Blizzard = False,
) -> Sheet[Contact]:
    """What one side is shown: the enemy units that any of its own detects, by eye or by sensor.

    In a double-blind game the rest are left off. With chits, each shows just its place and its Size.
    """
    contacts = []
    for chit, unit in enumerate(enemies, 1):
        looks = (_detects(play, watcher, unit, weather, night, blizzard, scale) for watcher in watchers)
        seen = unit.in_line_of_sight and any(looks)
        if seen or fog == Fog.CHITS:
            contacts.append(Contact(unit.name if seen else f"Chit {chit}", unit.x, unit.y, unit.size, seen))
    return Sheet(contacts)
