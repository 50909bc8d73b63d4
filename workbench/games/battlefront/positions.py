"""Improved positions: what each is worth, and digging one."""

from enum import StrEnum
from typing import Annotated

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Verdict, allowed, refused, rule, setting, table
from workbench.games.battlefront.units import DIE, Discipline, Grade, Kind, Modifier, rating

SECTION = "10. Improved Position Clarifications"


class Position(StrEnum):
    NONE = "none"
    IMPROVED = "improved"
    DUG_IN = "dug_in"
    ENTRENCHED = "entrenched"
    LOG_PILLBOX = "log_pillbox"
    CONCRETE_PILLBOX = "concrete_pillbox"


Works = Annotated[Position, Input("Position")]
Flat = Annotated[bool, Input("On flat, featureless ground")]

POSITION_PROPERTIES = table(
    "position_properties",
    "Whether a position outlasts a move, its spotting shift and manoeuvre bonus, and the rolls to build it.",
    source=SECTION,
    notes=("A position with no number of rolls comes only with the scenario.",),
    topic="cover",
)
FLAT_TERRAIN = table(
    "flat_terrain",
    "What flat, featureless ground does to spotting, direct fire and digging against or by units on it.",
    source="11. Flat Featureless Terrain",
    notes=("No vehicle can go hull down there. Rough or rocky ground is never flat and featureless.",),
    topic="terrain",
)
IMPROVE_POSITION_TARGET = setting(
    "improve_position_target",
    6,
    "The least modified d10 that passes an improve-position roll.",
    source="Improve Position",
    provenance=STAND_IN,
    low=1,
    high=20,
)


def flat_modifier(play: Play, to: str, flat: bool) -> int:
    return int(play.cell(FLAT_TERRAIN, to, "modifier")) if flat else 0


@rule(source=SECTION, example={"position": "improved"}, topic="cover")
def position_after_moving(play: Play, position: Works) -> Position:
    """When its unit moves, an improved position {position_properties[improved][outlasts_move]: remains | is
    lost}, a dug-in one {position_properties[dug_in][outlasts_move]: remains | is lost}, and a trench
    {position_properties[entrenched][outlasts_move]: remains | is lost}.
    """
    return position if play.cell(POSITION_PROPERTIES, position, "outlasts_move") else Position.NONE


@rule(source="11. Flat Featureless Terrain", example={"unit": "tracked", "flat": True}, topic="terrain")
def may_go_hull_down(play: Play, unit: Kind, flat: Flat = False) -> Verdict:
    """A vehicle may try to go hull down, but not on flat, featureless ground."""
    if not unit.is_vehicle:
        return refused("only a vehicle has a hull to hide.")
    return refused("flat ground has no fold to hide in.") if flat else allowed("it may roll to go hull down.")


@rule(source="Improve Position", provenance=BASE_GAME, example={"discipline": "veteran"}, topic="engineering")
def improve_position(
    play: Play, modifier: Modifier = 0, discipline: Grade = Discipline.EXPERIENCED, flat: Flat = False
) -> bool:
    """Roll a d10 and add discipline, with {flat_terrain[digging][modifier]:+} on flat, featureless ground. It
    succeeds on {improve_position_target} or more. Several engineering tasks use this roll.
    """
    terms = {"Discipline": rating(play, discipline), "Flat ground": flat_modifier(play, "digging", flat)}
    bonus = play.add("Modifiers", {**terms, "Other": modifier})
    return play.passes(DIE, play.setting(IMPROVE_POSITION_TARGET) - bonus, "Improve position")


@rule(source=SECTION, example={"position": "dug_in"}, topic="cover")
def dig_in(
    play: Play, position: Works, discipline: Grade = Discipline.EXPERIENCED, flat: Flat = False
) -> int:
    """An improved position takes {position_properties[improved][rolls]: passed roll | passed rolls}, and
    digging in {position_properties[dug_in][rolls]} in all. Each action is a d10 plus discipline, which needs
    {improve_position_target} or more. Better works come only with the scenario.
    """
    needed = play.cell(POSITION_PROPERTIES, position, "rolls")
    play.require(needed is not None, "only the scenario can give a unit this position.")
    return play.turns_until(
        lambda passed: passed + play.run(improve_position, 0, discipline, flat),
        0,
        until=lambda passed: passed >= needed,
        label="Action",
    )
