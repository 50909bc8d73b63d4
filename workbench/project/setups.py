"""All that a project holds for one game."""

from dataclasses import dataclass, field
from typing import Any

from workbench.analysis.playtest.scenario import Scenario
from workbench.battlefield import Battlefield, SharedBattlefield
from workbench.board import mine_views
from workbench.engine import Ruleset

UMPIRE = "umpire"

# Each panel's state, by the name of its class.
PanelStates = dict[str, dict[str, Any]]


@dataclass(eq=False)
class Setup:
    """`map` is None until one is needed. `panels` is kept apart for each view, so none shows another's."""

    house_rules: Ruleset
    by_the_book: bool = False
    map: SharedBattlefield | None = None
    scenario: Scenario | None = None
    view: str = UMPIRE
    panels: dict[str, PanelStates] = field(default_factory=dict)


def seen_by(rules: Ruleset, field: Battlefield, view: str) -> Battlefield:
    """The map as the umpire or one side knows it."""
    if view == UMPIRE:
        return field
    return mine_views.seen_by(rules, field, view if view in field.sides else None)
