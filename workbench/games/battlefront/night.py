"""Command, discipline and movement after dark."""

from typing import Annotated, Literal

from workbench.engine import Input, Length, Play, Verdict, allowed, inches, refused, rule, setting
from workbench.games.battlefront.positions import POSITION_PROPERTIES, Position, Works
from workbench.games.battlefront.units import Discipline, Grade, Kind, UnitKind
from workbench.games.battlefront.visibility import VISIBILITY_EFFECTS, Light, effect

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
    """Does darkness leave a unit its command bonus? Troops must be close, and vehicles close and in sight."""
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
    """A unit's discipline in this light: a grade lower at night, unless it is trained for it."""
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
    """What command, the enemy, panic and a prepared position add to a manoeuvre roll in this light."""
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
    """How many full moves does a unit cover?

    At night, roads give no extra speed, and only they allow a rush.
    """
    light = play.row(VISIBILITY_EFFECTS, visibility)
    may_rush = paved_road or light.rapid_advance_off_road
    play.require(may_rush or not rapid_advance, "at night, a rapid advance must keep to paved roads.")
    return (2 if rapid_advance else 1) * (int(light.paved_road_speed) if paved_road else 1)


@rule(source=SECTION, example={"visibility": "night_good", "target": "suspected"})
def call_for_fire_modifier(
    play: Play,
    visibility: Light,
    target: Annotated[Literal["spotted", "suspected", "predesignated"], Input("Target")],
) -> int:
    """What darkness adds to a call for fire. It hinders only calls on suspected targets."""
    return int(play.cell(VISIBILITY_EFFECTS, visibility, "call_on_suspected")) if target == "suspected" else 0
