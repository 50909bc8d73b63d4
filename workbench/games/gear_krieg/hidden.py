"""Camouflage, and what one side may see of the other."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import atan2, degrees, hypot
from typing import Annotated

from workbench.engine import Input, Play, Sheet, rule, setting
from workbench.games.gear_krieg.combat import Direction, attack_direction
from workbench.games.gear_krieg.detection import (
    Arc,
    Moved,
    Obscurement,
    sensor_detection,
    visual_concealment,
    visual_detection,
)
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.obscurement import Crossed
from workbench.games.gear_krieg.scales import Scale, at_scale
from workbench.games.gear_krieg.skirmish.ground import skirmish_obscurement
from workbench.games.gear_krieg.terrain import Terrain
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
    """For 5 TV, a unit has 1 more Concealment while it keeps still in terrain that conceals."""
    bonus = play.setting(CAMOUFLAGE_BONUS) if terrain.obscurement and not moved else 0
    concealment = play.run(visual_concealment, terrain.obscurement, moved) + bonus
    return Camouflaged(bonus, concealment, units * play.setting(CAMOUFLAGE_COST))


def _detects(play: Play, watcher: Watcher, unit: HiddenUnit, night: bool, scale: Scale) -> bool:
    across, down = unit.x - watcher.x, unit.y - watcher.y
    distance = hypot(across, down) / at_scale(play, 1, scale)
    bearing = (degrees(atan2(across, -down)) - watcher.facing) % 360 if distance else 0
    arc = list(Arc)[list(Direction).index(play.run(attack_direction, bearing))]
    own = unit.terrain.obscurement
    if scale == Scale.SKIRMISH:
        own = play.run(skirmish_obscurement, (Crossed(unit.terrain),))
    cover = (
        own
        + unit.obscurement
        + (play.run(camouflage, unit.terrain, unit.moved).bonus if unit.camouflaged else 0)
    )
    if play.run(visual_detection, distance, unit.size, unit.walker, night, arc, cover, unit.moved).detected:
        return True
    rating = watcher.sensor_rating
    return (
        rating is not None
        and play.run(
            sensor_detection, distance, unit.size, rating, watcher.skill, unit.walker, arc, cover
        ).detected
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
) -> Sheet[Contact]:
    """What one side is shown: the enemy units that any of its own detects, by eye or by sensor.

    In a double-blind game the rest are left off. With chits, each shows just its place and its Size.
    """
    contacts = []
    for chit, unit in enumerate(enemies, 1):
        seen = unit.in_line_of_sight and any(_detects(play, each, unit, night, scale) for each in watchers)
        if seen or fog == Fog.CHITS:
            contacts.append(Contact(unit.name if seen else f"Chit {chit}", unit.x, unit.y, unit.size, seen))
    return Sheet(contacts)
