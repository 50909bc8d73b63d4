"""What the time of day and the weather change."""

from enum import StrEnum
from typing import Annotated

from workbench.engine import Input, Play, table


class Visibility(StrEnum):
    """Dusk also stands for dawn, and for a murky day."""

    DAY = "day"
    DUSK = "dusk"
    NIGHT_GOOD = "night_good"
    NIGHT_POOR = "night_poor"

    @property
    def is_night(self) -> bool:
        return self in (Visibility.NIGHT_GOOD, Visibility.NIGHT_POOR)


Light = Annotated[Visibility, Input("Visibility", help="Dusk also stands for dawn, and for a murky day.")]

VISIBILITY_EFFECTS = table(
    "visibility_effects",
    "Modifiers and limits by day, at dusk, and on nights of good and poor visibility.",
    source="5 and 7. Night Rules; 6. Dawn / Dusk Rules",
    notes=("Command ranges are in inches. A blank means that the base game's rule stands.",),
    topic="night",
)


def effect(play: Play, name: str, visibility: Visibility) -> int:
    """One figure of `visibility_effects`; a blank counts as 0."""
    return int(play.table(VISIBILITY_EFFECTS).cell(visibility, name) or 0)
