"""The warning that a Vulcan, or a large Ogre, has of what lies in the next hex."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, named_row, rule, setting
from workbench.engine.wording import describe
from workbench.games.ogre.units import UnitOrOgre, is_ogre, is_vulcan

VULCAN = named_row("Vulcan")

WARNING_IS_DETECTION = setting(
    "warning_is_detection",
    True,
    "Whether a Vulcan's warning counts as detecting the mine, so that it may drive on safely.",
    source="14.02.3",
)


class Hidden(StrEnum):
    """What the opponent knows to be in a hex."""

    NOTHING = "nothing"
    MINE = "mine"
    HIDDEN_UNIT = "hidden_unit"


class Alert(NamedTuple):
    """The first warning on a route. `step` counts hexes from 1, and is None if no warning comes."""

    step: int | None
    found: Hidden

    def __str__(self) -> str:
        return f"warned of a {describe(self.found)} before hex {self.step}" if self.step else "no warning"


@rule(
    source="14.02.3",
    topic="detection",
    example={"route": ["nothing", "nothing", "mine"]},
    notes=["The base game (13.04.1) warns some other Ogres of mines too, as their record sheets show."],
)
def vulcan_warning(
    play: Play,
    route: Annotated[tuple[Hidden, ...], Input("Hexes ahead, in order", 1, 100)],
    unit: UnitOrOgre = VULCAN,
) -> Alert:
    """The opponent must own up to a mine or a hidden unit just before a Vulcan enters its hex, and the Vulcan
    may then turn aside or drive on. The warning {warning_is_detection: counts | does not count} as detecting
    the mine.
    """
    sensed = {Hidden.MINE: is_ogre(unit) and unit.mine_warning, Hidden.HIDDEN_UNIT: is_vulcan(unit)}
    warnings = (Alert(step, found) for step, found in enumerate(route, 1) if sensed.get(found))
    return next(warnings, Alert(None, Hidden.NOTHING))


def detects_unaided(play: Play, unit: Row) -> bool:
    """Whether the unit is told of a mine ahead, and that counts as detecting it."""
    warned = play.run(vulcan_warning, (Hidden.MINE,), unit).step is not None
    return warned and is_vulcan(unit) and play.setting(WARNING_IS_DETECTION)
