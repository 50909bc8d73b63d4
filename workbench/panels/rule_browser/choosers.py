"""Lists and tabs that mirror the browser's state."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from workbench.analysis.search import Entry
from workbench.engine.names import in_words
from workbench.panels.controls import styled
from workbench.panels.echo import mirror, on_edit


class Chooser:
    """A list, menu or row of tabs that reports only the user's own choices."""

    def __init__(self, widget: Any, chosen: Callable[[Any], None]) -> None:
        self.widget = on_edit(widget, lambda value: None if value is None else chosen(value))

    def show(self, options: Sequence[tuple[str, Any]], value: Any) -> None:
        is_listed = any(value == each for _, each in options)
        mirror(self.widget, options=tuple(options), value=value if is_listed else None)


def results_list(chosen: Callable[[str], None]) -> Chooser:
    return Chooser(styled(widgets.Select(rows=18), "wb-results"), chosen)


def listed(found: Sequence[Entry], titles: dict[str, str]) -> list[tuple[str, str]]:
    """A label and an id for each entry. The game is named if `titles` has several."""
    options = []
    for entry in found:
        game, _, name = entry["id"].partition(".")
        label = in_words(name) + " (table)" * (entry["kind"] == "table")
        label += f" · {titles[game]}" * (len(titles) > 1)
        # ipywidgets makes an option's spaces unbreakable, so a long name needs other places to wrap.
        options.append((label.replace(" ", " \N{ZERO WIDTH SPACE}"), entry["id"]))
    return options


def shown(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"
