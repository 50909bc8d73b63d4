"""The markers in the shallows of Hard Landing."""

from enum import StrEnum
from typing import Annotated, Literal

from workbench.engine import Input, Play, rule, table
from workbench.games.gear_krieg.combat import Maneuver
from workbench.games.gear_krieg.dice import threshold_test
from workbench.games.gear_krieg.morale import morale_test
from workbench.games.gear_krieg.quality import Quality

LANDING_MARKERS = table(
    "landing_markers",
    "The markers in the shallows, a minefield's radius, and the Threshold for a walker to leave a crater.",
    source="Hard Landing",
)


Wader = Literal["infantry", "tank", "walker"]
WalkersManeuver = Annotated[Maneuver, Input("A walker's Maneuver")]


class CraterFate(StrEnum):
    CLIMBS_OUT = "climbs out"
    LOSES_A_TURN = "loses a turn"
    CREW_ESCAPES = "lost, crew escapes"
    LOST = "lost with its crew"


@rule(source="Hard Landing", example={"unit": "walker", "quality": "qualified"})
def shell_crater(
    play: Play, unit: Annotated[Wader, Input("Unit")], quality: Quality, maneuver: WalkersManeuver = 0
) -> CraterFate:
    """A crater in the shallows costs infantry a turn, and sinks a tank. A walker gets out on a Piloting test
    against {landing_markers[crater][walker_threshold]}. The crew of a lost vehicle tests Morale to escape.
    """
    if unit == "infantry":
        return CraterFate.LOSES_A_TURN
    if unit == "walker":
        threshold = play.cell(LANDING_MARKERS, "crater", "walker_threshold")
        if play.run(threshold_test, quality.skill, threshold, maneuver).passed:
            return CraterFate.CLIMBS_OUT
    return CraterFate.CREW_ESCAPES if play.run(morale_test, quality).passed else CraterFate.LOST


@rule(
    source="Hard Landing",
    example={"unit": "walker", "quality": "qualified"},
    notes=["The odds are for the first marker turned over. Its mines attack as any minefield does."],
)
def hard_landing_marker(
    play: Play,
    unit: Annotated[Wader, Input("Unit")],
    quality: Quality,
    maneuver: WalkersManeuver = 0,
) -> str:
    """Of the markers in the shallows, {landing_markers[clear][count]} are clear,
    {landing_markers[crater][count]} are craters, and {landing_markers[mine][count]} are anti-armor minefields
    of radius {landing_markers[mine][radius]} MU.
    """
    markers = [row.name for row in play.table(LANDING_MARKERS) for _ in range(row.count)]
    play.require(markers, "there are no markers.")
    marker = play.row(LANDING_MARKERS, play.d(markers, "Marker"))
    if marker.name != "crater":
        return f"minefield of radius {marker.radius} MU" if marker.radius else "no effect"
    return str(play.run(shell_crater, unit, quality, maneuver))
