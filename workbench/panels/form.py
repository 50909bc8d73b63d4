"""A column of controls, grouped under headings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from workbench.engine import Ruleset
from workbench.engine.writing.compound_kinds import Parameter
from workbench.panels.controls import Control, close_all, control_for, styled

FOLDED_GROUPS_START_WITH = "More"


class Form:
    """A control is made when it is first shown, and again only when its parameter changes."""

    def __init__(self, edited: Callable[[str, Any], None]) -> None:
        self._edited = edited
        self._rules: Ruleset | None = None
        self._controls: dict[str, Control] = {}
        self._groups: dict[str, tuple[Any, Any]] = {}
        self.widget = styled(widgets.VBox(), "wb-form")

    def show(self, rules: Ruleset, parameters: Sequence[Parameter], values: Mapping[str, Any]) -> None:
        stale = [
            self._controls.pop(each.name)
            for each in parameters
            if each.name in self._controls and self._controls[each.name].parameter != each
        ]
        if rules is not self._rules:
            stale += self._controls.values()
            self._rules, self._controls = rules, {}
        members: dict[str, list[Any]] = {}
        for each in parameters:
            if each.name not in self._controls:
                self._controls[each.name] = control_for(each, rules, partial(self._edited, each.name))
            self._controls[each.name].show(values[each.name])
            members.setdefault(each.group, []).append(self._controls[each.name].widget)
        for name in dict.fromkeys([*members, *self._groups]):
            self._group(name)[1].children = members.get(name, [])
        ordered = sorted(members, key=lambda name: name.startswith(FOLDED_GROUPS_START_WITH))
        self.widget.children = [self._group(name)[0] for name in ordered]
        for control in stale:
            close_all(control.widget)

    def _group(self, name: str) -> tuple[Any, Any]:
        """The group's frame, and the box inside it that holds its controls."""
        if name not in self._groups:
            box = widgets.VBox()
            if name.startswith(FOLDED_GROUPS_START_WITH):
                frame = widgets.Accordion([box], titles=[name])
            else:
                frame = widgets.VBox([styled(widgets.Label(name), "wb-heading"), box]) if name else box
            self._groups[name] = frame, box
        return self._groups[name]

    def close(self) -> None:
        for widget in (
            *(each.widget for each in self._controls.values()),
            *(f for f, _ in self._groups.values()),
        ):
            close_all(widget)
