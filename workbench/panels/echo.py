"""Telling a user's edit of a widget from the echo of what the panel put there."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

_being_set: set[int] = set()


def on_edit(widget: widgets.Widget, edited: Callable[[Any], object], trait: str = "value") -> Any:
    """Call back with each new value, unless `mirror` set it. Returns the widget."""
    widget.observe(lambda change: None if id(widget) in _being_set else edited(change.new), trait)
    return widget


def mirror(widget: widgets.Widget, **traits: object) -> None:
    """Set traits in this order, unheard by `on_edit`. Equal `options` are left, and so is the choice."""
    _being_set.add(id(widget))
    try:
        # As one message, or the browser would answer a new range with its old value.
        with widget.hold_sync():
            for name, value in traits.items():
                if name != "options" or widget.options != value:
                    setattr(widget, name, value)
    finally:
        _being_set.discard(id(widget))
