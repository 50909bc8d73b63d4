"""Command, discipline and movement after dark."""

from typing import Annotated, Literal

from workbench.engine import Input, Length, Play, Verdict, allowed, inches, refused, rule, setting
from workbench.engine.errors import IllegalError
from workbench.games.battlefront.positions import POSITION_PROPERTIES, Position, Works
from workbench.games.battlefront.units import Discipline, Grade, Kind, UnitKind
from workbench.games.battlefront.visibility import VISIBILITY_EFFECTS, Light, Visibility, effect

SECTION = "5 and 7. Night Rules"

FromCommander = Annotated[Length, Input("Distance to the commander", 0, usual=(0, 6), step=0.5, unit="in")]
NightTrained = Annotated[
    bool, Input("Trained for night combat", help="Or the scenario's grades allow for the dark already.")
]
SeesCommander = Annotated[bool, Input("In sight of the commander")]

COMMAND_BONUS = setting(
    "command_bonus", 1, "What a commander adds to a manoeuvre roll.", source=SECTION, high=10
)


@rule(
    source=SECTION,
    example={"visibility": "night_good", "unit": "tracked", "distance": 3},
    notes=["The text does not mention guns. We treat them as troops."],
)
def night_command_range(
    play: Play, visibility: Light, unit: Kind, distance: FromCommander, in_sight: SeesCommander = True
) -> Verdict:
    """On a clear night, troops keep the command bonus within
    {visibility_effects[night_good][troop_command_range]: inch | inches} of a commander, and vehicles within
    {visibility_effects[night_good][vehicle_command_range]} and in sight. On a poor night it is
    {visibility_effects[night_poor][troop_command_range]} for troops and
    {visibility_effects[night_poor][vehicle_command_range]} for vehicles.
    """
    column = "vehicle_command_range" if unit.is_vehicle else "troop_command_range"
    reach = play.cell(VISIBILITY_EFFECTS, visibility, column)
    if reach is None:
        return allowed("this light sets no limit beyond the base game's.")
    if unit.is_vehicle and not in_sight:
        return refused("at night a vehicle must be in sight of its commander.")
    reason = f"command reaches {inches(reach)} in this light."
    return allowed(reason) if distance <= inches(reach) else refused(reason)


@rule(
    source=SECTION,
    example={"visibility": "night_good", "discipline": "veteran"},
    notes=["The lowest grade cannot drop. The grades' names are ours: the text does not list them."],
)
def night_discipline(
    play: Play,
    visibility: Light,
    discipline: Grade,
    night_trained: Annotated[bool, Input("Trained for night combat")] = False,
    in_scenario: Annotated[bool, Input("The scenario's grades allow for night")] = False,
) -> Discipline:
    """Discipline drops {visibility_effects[night_good][grades_lost]: grade | grades} on a clear night and
    {visibility_effects[night_poor][grades_lost]} on a poor one, unless the unit is trained for night combat
    or the scenario allows for the dark.
    """
    lost = 0 if night_trained or in_scenario else play.cell(VISIBILITY_EFFECTS, visibility, "grades_lost")
    grades = list(Discipline)
    return grades[max(0, min(grades.index(discipline) + int(lost), len(grades) - 1))]


@rule(
    source=SECTION,
    example={"visibility": "night_good", "unit": "troops", "distance": 3, "panicked": True},
    notes=["Discipline and losses are left to the base game's manoeuvre table."],
)
def manoeuvre_modifier(
    play: Play,
    visibility: Light,
    unit: Kind,
    distance: Annotated[FromCommander | None, Input("Has a commander, at this distance")] = None,
    in_sight: SeesCommander = True,
    enemy_in_sight: Annotated[bool, Input("A spotted or suspected enemy is in sight")] = True,
    panicked: Annotated[bool, Input("Panicked on its last roll")] = False,
    position: Works = Position.NONE,
) -> int:
    """A manoeuvre roll takes {command_bonus:+} for a commander, and
    {position_properties[improved][manoeuvre]:+} in an improved position. With no enemy in sight it takes
    {visibility_effects[day][no_enemy_in_sight]:+} by day, and
    {visibility_effects[night_good][no_enemy_in_sight]} on a clear night. At night, troops that panicked last
    time take {visibility_effects[night_good][troops_panicked]:+}.
    """
    commanded = distance is not None and play.run(night_command_range, visibility, unit, distance, in_sight)
    jumpy = panicked and unit is UnitKind.TROOPS
    terms = {
        "Command": play.setting(COMMAND_BONUS) if commanded else 0,
        "No enemy in sight": 0 if enemy_in_sight else effect(play, "no_enemy_in_sight", visibility),
        "Panicked": effect(play, "troops_panicked", visibility) if jumpy else 0,
        "Position": play.table(POSITION_PROPERTIES).cell(position, "manoeuvre"),
    }
    return int(play.add("Manoeuvre modifier", terms))


@rule(source=SECTION, example={"visibility": "night_good", "paved_road": True, "rapid_advance": True})
def moves_in_turn(
    play: Play,
    visibility: Light,
    paved_road: Annotated[bool, Input("On a paved road, outside a town")] = False,
    rapid_advance: Annotated[bool, Input("Rapid advance")] = False,
) -> int:
    """A paved road multiplies speed by {visibility_effects[day][paved_road_speed]} by day, and by
    {visibility_effects[night_good][paved_road_speed]} on a clear night. A rapid advance doubles a move, and
    at night it {visibility_effects[night_good][rapid_advance_off_road]: may leave the | must keep to paved}
    roads.
    """
    light = play.row(VISIBILITY_EFFECTS, visibility)
    is_allowed = paved_road or light.rapid_advance_off_road
    play.require(is_allowed or not rapid_advance, "at night, a rapid advance must keep to paved roads.")
    return (2 if rapid_advance else 1) * (int(light.paved_road_speed) if paved_road else 1)


def may_rush(play: Play, visibility: Visibility, paved_road: bool = False) -> bool:
    try:
        play.odds(moves_in_turn, visibility, paved_road, rapid_advance=True)
    except IllegalError:
        return False
    return True


@rule(source=SECTION, example={"visibility": "night_good", "target": "suspected"})
def call_for_fire_modifier(
    play: Play,
    visibility: Light,
    target: Annotated[Literal["spotted", "suspected", "predesignated"], Input("Target")],
) -> int:
    """A call for fire on a suspected target takes {visibility_effects[night_good][call_on_suspected]:+} on a
    clear night, and {visibility_effects[night_poor][call_on_suspected]:+} on a poor one. Darkness does not
    hinder calls on spotted or predesignated targets.
    """
    return int(play.cell(VISIBILITY_EFFECTS, visibility, "call_on_suspected")) if target == "suspected" else 0
