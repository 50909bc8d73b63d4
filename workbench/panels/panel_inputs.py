"""The part of a panel that holds its inputs, checks them, and keeps their controls in step."""

import time
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from workbench.engine.errors import WorkbenchError
from workbench.engine.names import unknown
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, plain
from workbench.panels.controls import typical
from workbench.panels.panel_frame import PanelFrame

# Changes of one amount that follow within this many seconds are one slide, and undo as one.
SLIDE_PAUSE = 0.5


class PanelWithInputs(PanelFrame):
    def __init__(self) -> None:
        super().__init__()
        self._inputs: dict[str, Any] = {}
        self._known: dict[str, Parameter] = {}
        self._slide = ("", 0.0, object())

    def _update(self) -> None:
        """Work out the answer, and show it."""
        raise NotImplementedError

    def _parameters(self) -> Iterable[Parameter]:
        """Every input, with its default. Asked before each update, so choices may follow the map."""
        raise NotImplementedError

    def _has_control(self, name: str) -> bool:
        """False for an input that is set on the picture, or that plays no part just now."""
        return True

    def _state(self) -> dict[str, Any]:
        """All that the user has chosen, bar the rules and the map, as data that JSON can hold."""
        return self.inputs

    def _restore(self, state: Mapping[str, Any]) -> None:
        """Take up what `_state` gave. Whatever is missing, or no longer allowed, gets its default."""
        self._inputs, self._known = dict(state), {}

    @property
    def inputs(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self._inputs.items()}

    def set(self, /, **inputs: Any) -> None:
        """Change inputs. If any is refused, none is changed."""
        self._follower.catch_up()
        self._inputs |= self._checked(inputs)
        self._update()

    def _labels(self) -> dict[str, str]:
        return {name: each.label for name, each in self._known.items()}

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        for name in inputs.keys() - self._known.keys():
            raise unknown(f"input of {self._title}:", name, self._known)
        return {name: self._known[name].kind.read(value, name, self._rules) for name, value in inputs.items()}

    def _refresh_parameters(self) -> None:
        """An input that its parameter no longer allows, such as a unit now gone, goes back to its default."""
        parameters = {each.name: each for each in self._parameters()}
        inputs = {}
        for name, each in parameters.items():
            if name in self._inputs and self._known.get(name) == each:
                inputs[name] = self._inputs[name]
                continue
            try:
                inputs[name] = each.kind.read(self._inputs[name], name, self._rules)
            except (KeyError, WorkbenchError):
                inputs[name] = typical(each, self._rules)
        self._known, self._inputs = parameters, inputs

    def _edited(self, name: str, value: Any) -> None:
        is_amount = name in self._known and isinstance(self._known[name].kind, Amount)
        with self._sliding(name, is_amount) as slide, self._reporting(slide):
            try:
                self.set(**{name: value})
            except WorkbenchError:
                self._show_controls()
                raise

    @contextmanager
    def _sliding(self, name: str, is_amount: bool) -> Iterator[Hashable]:
        """The gesture that an edit belongs to."""
        last, at, slide = self._slide
        slide = slide if is_amount and name == last and time.monotonic() - at < SLIDE_PAUSE else object()
        yield slide
        self._slide = name, time.monotonic(), slide

    def _show_controls(self) -> None:
        shown = [each for name, each in self._known.items() if self._has_control(name)]
        self._form.show(self._rules, shown, self._inputs)
