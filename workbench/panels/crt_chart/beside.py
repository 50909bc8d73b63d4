"""The second set-up that stands beside the chart's own."""

from typing import Any, NamedTuple

from workbench.engine import Ruleset
from workbench.panels.crt_chart.sides import Side
from workbench.panels.panel_state import rules_as_data


class Pinned(NamedTuple):
    """`source` and `state` each rebuild it."""

    side: Side
    source: str
    state: dict[str, Any]


# A ruleset stands for the chart's own set-up under other rules.
Beside = Pinned | Ruleset


def beside_as_data(beside: Beside) -> dict[str, Any]:
    """As a panel's state, which has `inputs` only if it was pinned."""
    if isinstance(beside, Pinned):
        return rules_as_data(beside.side.rules) | beside.state
    return rules_as_data(beside)
