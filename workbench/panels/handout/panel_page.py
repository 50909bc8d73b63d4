"""A panel's handout. It is made of what the panel shows, so it holds nothing that the panel hides."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import Any

import ipywidgets as widgets
import pandas as pd

from workbench.charts.as_html import grid, heading, small_print
from workbench.engine import Length
from workbench.engine.errors import InputError
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.wording import chance_in_words, describe, fraction
from workbench.engine.writing.kinds import Amount, Choice
from workbench.panels.bridge.view import BokehView, library
from workbench.panels.form import FOLDED_GROUPS_START_WITH
from workbench.panels.handout.house_rules import house_rules_html
from workbench.panels.handout.page import page, section, title_of
from workbench.panels.house_rule_lab import HouseRuleLab
from workbench.panels.house_rule_lab.changes import changes_of
from workbench.panels.panel import Panel
from workbench.panels.text_panel import TextPanel

MOST_ROWS = 500
_DRAW = """const doc = JSON.parse(document.getElementById("picture-data").textContent)
Bokeh.embed.embed_item({doc, root_id: doc.roots[0].id}, "picture")"""


def panel_page(panel: Panel) -> str:
    if isinstance(panel._outcome, Exception):
        raise InputError(f"There is no answer to hand out. {panel._outcome}")
    return page(
        title_of(panel._title, panel.rules),
        *_shown(panel._main, panel),
        section("Inputs", _inputs(panel)),
        _house_rules(panel),
        # The result of a panel of words is an index, and not the figures behind this page.
        section("Result", "" if isinstance(panel, TextPanel) else _result(panel.result)),
        section("Sources", panel._sources.value),
    )


def rule_page(browser: Panel, title: str) -> str:
    """The open page of a rule browser, without the search that led to it."""
    parts = (part for each in browser._main.children[1:] for part in _shown(each, browser))
    return page(title, *parts, _house_rules(browser), browser._sources.value)


def live_page(panel: Panel, moving: str, live: Collection[str], sources: str) -> str:
    """`moving` holds the controls for the inputs that are `live`, and their answers."""
    fixed = section("Fixed inputs", _inputs(panel, live))
    return page(
        title_of(panel._title, panel.rules), moving, fixed, _house_rules(panel), section("Sources", sources)
    )


def _house_rules(panel: Panel) -> str:
    """The lab's page is about them, so it says what each does."""
    changes = list(map(for_players, changes_of(panel.rules).values()))
    if changes and isinstance(panel, HouseRuleLab):
        return section("House rules", house_rules_html(panel.rules))
    return section("House rules", "".join(f"<div>{escape(text)}</div>" for text in changes))


def _shown(widget: Any, panel: Panel) -> Iterator[str]:
    """The text and the picture, in their order, without what is only about working the panel."""
    classes = widget._dom_classes
    is_a_tool = "wb-hint" in classes or ("wb-row" in classes and widget is not panel._tools)
    if is_a_tool or widget.layout.display == "none" or widget in (panel._notice, panel._sources):
        return
    if isinstance(widget, Panel):
        yield from _shown(widget._main, widget)
        yield section("The rule's inputs", _inputs(widget)) + widget._sources.value
    elif isinstance(widget, BokehView):
        yield _picture(widget)
    elif isinstance(widget, widgets.HTML):
        yield f'<div class="{" ".join(classes)}">{widget.value}</div>'
    elif not isinstance(widget, widgets.Accordion):
        for child in getattr(widget, "children", ()):
            yield from _shown(child, panel)


def _picture(view: BokehView) -> str:
    data = view.on_paper().replace("<", "\\u003c")  # No text in the picture can then end the script.
    return (
        '<div id="picture"><noscript>The picture needs JavaScript.</noscript></div>'
        f'<script type="application/json" id="picture-data">{data}</script>'
        f"<script>{library().decode()}</script><script>{_DRAW}</script>"
    )


def _inputs(panel: Panel, without: Collection[str] = ()) -> str:
    shown = [each for name, each in panel._known.items() if panel._has_control(name) and name not in without]
    groups = list(dict.fromkeys(each.group for each in shown))
    shown.sort(key=lambda each: groups.index(each.group))
    parts = []
    for group, members in groupby(shown, lambda each: each.group):
        rows = []
        for each in members:
            value = panel._inputs[each.name]
            text = "Not stated" if value is None else describe(value)
            if isinstance(each.kind, Choice):
                text = text.replace("_", " ")
            if isinstance(each.kind, Amount) and not isinstance(value, Length):
                text += f" {each.kind.unit}"
            rows.append((escape(each.label), f"<b>{escape(text.strip())}</b>"))
        title = group.removeprefix(f"{FOLDED_GROUPS_START_WITH}: ")
        parts.append(f"<div>{heading(title[:1].upper() + title[1:])}{grid(rows)}</div>")
    return f'<div class="inputs">{"".join(parts)}</div>' if parts else ""


def _result(result: pd.DataFrame) -> str:
    """The stand-ins are left to their warnings."""
    if result.empty:
        return ""
    first = result.head(MOST_ROWS).drop(columns="stand_ins", errors="ignore").to_dict("list")
    columns = {str(name): [escape(_cell(str(name), each)) for each in first[name]] for name in first}
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    table = grid(zip(*columns.values(), strict=True), [in_words(name) for name in columns])
    rest = f"The first {MOST_ROWS} of {len(result)} rows." if len(result) > MOST_ROWS else ""
    return f'<div class="result">{table}</div>{small_print(rest)}'


def _cell(column: str, value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    if "exact" in column and isinstance(value, Fraction):
        return fraction(value)
    if "chance" in column and isinstance(value, float | Fraction) and 0 <= value <= 1:
        return chance_in_words(value)
    return describe(value)
