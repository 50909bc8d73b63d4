"""Terrain: what it costs to cross, and how much it obscures."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, rule, setting, table
from workbench.games.gear_krieg.dice import Modifier, Skill, ThresholdTest, threshold_test


class Movement(StrEnum):
    """How a unit moves. Each is a column of `terrain_costs`."""

    INFANTRY = auto()
    WALK = auto()
    GROUND = auto()


TERRAIN_COSTS = table(
    "terrain_costs",
    "Movement Points to cross one MU, where that needs a Dangerous Terrain test, and Obscurement.",
    source="Terrain Costs",
    topic="core",
    notes=(
        "Rough includes rubble, and sand includes dust.",
        "A 30° slope adds to the terrain around it. Its row is damaged in our copy, and may be out of order.",
        "Shallows are the water that every unit wades in Hard Landing. They stand in at the costs of Water.",
    ),
)
DANGER_THRESHOLD = setting(
    "landing_threshold",
    3,
    "What is added to a terrain's cost to make its Dangerous Terrain Threshold, for a move or a landing.",
    source="Landing in Dangerous Terrain",
    provenance=STAND_IN,
    high=10,
)

Terrain = Annotated[Row, Input("Terrain", table=TERRAIN_COSTS)]


@dataclass(frozen=True)
class MovementCost:
    points: int
    dangerous: bool

    def __str__(self) -> str:
        return f"{self.points} MP{', Dangerous Terrain' if self.dangerous else ''}"


@rule(source="Terrain Costs", topic="core", example={"terrain": "woods", "movement": "ground"})
def movement_cost(
    play: Play,
    terrain: Terrain,
    movement: Annotated[Movement, Input("Movement type")],
    slope: Annotated[bool, Input("On a 30° slope")] = False,
    amphibious: bool = False,
    top_speed: Annotated[bool, Input("At Top Speed")] = False,
    terrain_left: Annotated[Terrain | None, Input("Coming from", help="Dry ground, if left out.")] = None,
) -> MovementCost:
    """The Movement Points that one MU of terrain costs, and whether it calls for a Dangerous Terrain test. A
    slope adds {terrain_costs[slope][infantry]} for infantry, {terrain_costs[slope][walk]} for a walker and
    {terrain_costs[slope][ground]} for a Ground vehicle. Only Amphibious units enter water, and never at Top
    Speed.

    A slope with no other terrain counts as clear ground on a slope.
    """
    if terrain.surcharge:
        terrain, slope = play.row(TERRAIN_COSTS, "clear"), True
    play.require(amphibious or not terrain.amphibious_only, f"only Amphibious units may enter {terrain}.")
    from_water = terrain_left is not None and terrain_left.amphibious_only
    at_the_bank = terrain.amphibious_only != from_water
    play.require(not (top_speed and at_the_bank), "water cannot be entered or left at Top Speed.")
    climb = play.cell(TERRAIN_COSTS, "slope", movement) if slope else 0
    points = play.add("Movement Points", {"Terrain": terrain[movement], "Slope": climb})
    return MovementCost(points, terrain[f"{movement}_danger"])


@rule(
    source="Terrain Costs",
    topic="core",
    example={"terrain": "woods", "movement": "walk", "skill": 2},
    notes=["The test's Threshold is in the Rulebook alone. Ours copies barbed wire's."],
)
def dangerous_terrain_test(
    play: Play,
    terrain: Terrain,
    movement: Annotated[Movement, Input("Movement type")],
    skill: Annotated[Skill, Input("Piloting or infantry Skill")],
    modifier: Annotated[Modifier, Input(help="A vehicle's Maneuver, or a squad's Encumbrance.")] = 0,
) -> ThresholdTest | None:
    """In terrain that is Dangerous to it, a unit tests its Skill against {landing_threshold} plus the
    terrain's cost.
    """
    ground = play.run(movement_cost, terrain, movement, amphibious=True)
    if not ground.dangerous:
        return None
    threshold = play.add("Threshold", {"Base": play.setting(DANGER_THRESHOLD), "Terrain": ground.points})
    return play.run(threshold_test, skill, threshold, modifier)
