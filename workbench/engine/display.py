"""The one place from which the engine reaches up to charts and panels, and only when asked."""

from collections.abc import Mapping
from typing import Any, Literal


def as_text(result: object) -> str:
    from workbench.charts.as_text import as_text

    return as_text(result)


def as_html(result: object) -> str:
    from workbench.charts.as_html import as_html

    return as_html(result)


def show_comparison(comparison: Any, form: Literal["text", "html", "markdown"]) -> str:
    from workbench.charts.comparison import FORMS

    return FORMS[form](comparison)


def show_own_table(table: Any, form: Literal["text", "html"]) -> str:
    from workbench.charts.own_table import FORMS

    return FORMS[form](table)


def show_finding(finding: Any, form: Literal["text", "html"]) -> str:
    from workbench.charts.findings import FORMS

    return FORMS[form](finding)


def show_playtest(result: object, form: Literal["text", "html"]) -> str:
    from workbench.charts.playtests import shown

    return shown(result, form)


def what_if_panel(rule: Any, goal: Any, inputs: Mapping[str, Any]) -> Any:
    from workbench.panels.what_if import WhatIf, panel_name

    return WhatIf(rule, goal=goal, **{panel_name(name): value for name, value in inputs.items()})


def rule_panel(rule: Any, inputs: Mapping[str, Any]) -> Any:
    from workbench.panels.rule_panel import RulePanel

    return RulePanel(rule, **inputs)
