"""A control for each kind of input. Controls only mirror values; the panel holds and checks them."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from workbench.engine import Length, Ruleset
from workbench.engine.errors import UnknownNameError
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.wording import describe, fields_of
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record, RowOf
from workbench.engine.writing.kinds import Amount, Choice, Switch
from workbench.panels.echo import mirror, on_edit

Edited = Callable[[Any], None]


def styled(widget: Any, *classes: str) -> Any:
    widget._dom_classes = (*widget._dom_classes, *classes)
    return widget


def button(text: str, action: Callable[[], object], tooltip: str = "") -> Any:
    made = styled(widgets.Button(description=text, tooltip=tooltip or text), "wb-button")
    made.on_click(lambda _: action())
    return made


def close_all(widget: Any) -> None:
    """ipywidgets keeps a widget for good unless it is closed, and a box does not close what it holds."""
    parts = (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    )
    for part in parts:
        if isinstance(part, widgets.Widget) and part.comm is not None:
            close_all(part)
    widget.close()


def typical(parameter: Parameter, rules: Ruleset) -> Any:
    """Where a control starts when nothing says otherwise."""
    if not parameter.required and parameter.default is not None:
        with suppress(UnknownNameError):  # A house rule may have removed that row.
            return parameter.kind.convert(parameter.default, parameter.name, rules)
    if isinstance(kind := parameter.kind, Record):
        return kind.holds(**{name: typical(field, rules) for name, field in kind.fields.items()})
    return None if isinstance(kind, Maybe) else kind.samples(rules)[0]


class Control:
    widget: Any

    def __init__(self, parameter: Parameter, rules: Ruleset, edited: Edited) -> None:
        self.parameter, self._rules, self._edited = parameter, rules, edited
        self._value: Any = None
        self._build()

    def show(self, value: Any) -> None:
        self._value = value
        self._mirror(value)

    def _watch(self, widget: Any, as_value: Callable[[Any], Any] = lambda value: value) -> Any:
        return on_edit(widget, lambda value: self._edited(as_value(value)))

    @property
    def _described(self) -> dict[str, Any]:
        return {"description": self.parameter.label, "tooltip": for_players(self.parameter.help) or None}

    def _build(self) -> None:
        self.widget = self._watch(widgets.Text(continuous_update=False, **self._described))

    def _mirror(self, value: Any) -> None:
        mirror(self.widget, value=value)


class _TickBox(Control):
    def _build(self) -> None:
        self.widget = self._watch(widgets.Checkbox(indent=False, **self._described))


class _DropDown(Control):
    def _build(self) -> None:
        options = self.parameter.kind.samples(self._rules)
        labels = ["Not stated" if option is None else in_words(describe(option)) for option in options]
        self._options = options
        # By position, since ipywidgets would take an option of None for no choice at all.
        listed = widgets.Dropdown(options=[(label, at) for at, label in enumerate(labels)], **self._described)
        self.widget = self._watch(listed, options.__getitem__)

    def _mirror(self, value: Any) -> None:
        mirror(self.widget, value=self._options.index(value))


class _Slider(Control):
    """The slider covers the usual range, and the box beside it takes any figure that is allowed."""

    def _build(self) -> None:
        kind = self.parameter.kind
        assert isinstance(kind, Amount)
        self._kind, (low, high) = kind, kind.span
        step = kind.step or (1 if kind.holds is int or high - low > 12 else 0.5 if high - low > 2 else 0.05)
        label = self.parameter.label
        label += (
            f" ({kind.unit})"
            if kind.unit and kind.unit not in label.replace("(", " ").strip(")").split()
            else ""
        )
        self._box = self._watch(
            widgets.Text(continuous_update=False, **self._described | {"description": label})
        )
        self.widget = styled(widgets.VBox(), "wb-amount")
        self._add_slider(low, high, step, low)

    def _add_slider(self, low: float, high: float, step: float, value: float) -> None:
        label = self._box.description
        slider = widgets.FloatSlider(value, min=low, max=high, step=step, readout=False, tooltip=label)
        self._slider = self._watch(slider, lambda value: round(value, 6))
        self.widget.children = [self._box, self._slider]

    def _mirror(self, value: Any) -> None:
        amount = value.to(self._kind.unit) if isinstance(value, Length) else value
        mirror(self._box, value=describe(amount))
        slider = self._slider
        # A browser would round a figure between two notches itself, and send that back as the user's.
        notch = slider.min + round((float(amount) - slider.min) / slider.step) * slider.step
        # Its own figure can be a hair off. Correcting that would pull the handle back in mid-drag.
        notch = slider.value if math.isclose(slider.value, notch, abs_tol=1e-6) else notch
        if slider.min <= notch <= slider.max:
            mirror(slider, value=notch)
            return
        # A browser may hear of the figure before the wider range, and send back the old end as the user's.
        self._add_slider(min(slider.min, notch), max(slider.max, notch), slider.step, notch)
        close_all(slider)


class _Optional(Control):
    def _build(self) -> None:
        assert isinstance(self.parameter.kind, Maybe)
        inner = replace(self.parameter, kind=self.parameter.kind.inner)
        self._last = typical(inner, self._rules)
        self._inner = control_for(inner, self._rules, self._edited)
        given = widgets.Checkbox(indent=False, **self._described)
        self._given = self._watch(given, lambda ticked: self._last if ticked else None)
        self.widget = styled(widgets.VBox([self._given, self._inner.widget]), "wb-nested")

    def _mirror(self, value: Any) -> None:
        mirror(self._given, value=value is not None)
        self._inner.widget.layout.display = "none" if value is None else None
        if value is not None:
            self._last = value
            self._inner.show(value)


class _Fields(Control):
    def _build(self) -> None:
        assert isinstance(self.parameter.kind, Record)
        self._fields = {
            name: control_for(field, self._rules, partial(self._field_edited, name))
            for name, field in self.parameter.kind.fields.items()
        }
        parts = [widgets.Label(self.parameter.label), *(each.widget for each in self._fields.values())]
        self.widget = styled(widgets.VBox(parts), "wb-nested")

    def _field_edited(self, name: str, value: Any) -> None:
        self._edited(fields_of(self._value) | {name: value})

    def _mirror(self, value: Any) -> None:
        for name, control in self._fields.items():
            control.show(getattr(value, name))


class _List(Control):
    def _build(self) -> None:
        kind = self.parameter.kind
        assert isinstance(kind, Many)
        self._kind = kind
        self._items: list[Control] = []
        self._rows = widgets.VBox()
        self._add = button("Add", self._lengthen)
        self._remove = button("Remove", lambda: self._edited(self._value[:-1]), "Remove the last")
        buttons = styled(widgets.HBox([self._add, self._remove]), "wb-row")
        buttons.layout.display = "none" if kind.fewest == kind.most else None
        self.widget = styled(
            widgets.VBox([widgets.Label(self.parameter.label), self._rows, buttons]), "wb-nested"
        )

    def _item(self, place: int) -> Parameter:
        return Parameter(self.parameter.name, self._kind.item, f"No. {place + 1}")

    def _lengthen(self) -> None:
        self._edited((*self._value, self._value[-1] if self._value else typical(self._item(0), self._rules)))

    def _item_edited(self, place: int, value: Any) -> None:
        self._edited((*self._value[:place], value, *self._value[place + 1 :]))

    def _mirror(self, value: Any) -> None:
        spare, self._items = self._items[len(value) :], self._items[: len(value)]
        for place in range(len(self._items), len(value)):
            self._items.append(control_for(self._item(place), self._rules, partial(self._item_edited, place)))
        for control, item in zip(self._items, value, strict=True):
            control.show(item)
        self._rows.children = [each.widget for each in self._items]
        for control in spare:
            close_all(control.widget)
        self._add.disabled = len(value) == self._kind.most
        self._remove.disabled = len(value) <= self._kind.fewest


_CONTROLS: dict[type, type[Control]] = {
    Amount: _Slider,
    Switch: _TickBox,
    Choice: _DropDown,
    RowOf: _DropDown,
    Maybe: _Optional,
    Record: _Fields,
    Many: _List,
}


def control_for(parameter: Parameter, rules: Ruleset, edited: Edited) -> Control:
    kind = parameter.kind
    if isinstance(kind, Maybe) and isinstance(kind.inner, Choice | RowOf | Switch):
        return _DropDown(parameter, rules, edited)
    chosen = next((control for base, control in _CONTROLS.items() if isinstance(kind, base)), Control)
    return chosen(parameter, rules, edited)
