"""The one current battlefield that several panels show, and its undo history."""

from collections import deque
from collections.abc import Callable

from workbench.battlefield.model import Battlefield
from workbench.engine.errors import InputError

MOST_UNDONE = 200

Listener = Callable[[Battlefield], object]


class SharedBattlefield:
    """Holds a battlefield, and tells its listeners of each change."""

    def __init__(self, battlefield: Battlefield) -> None:
        self._current = _checked(battlefield)
        self._past: deque[Battlefield] = deque(maxlen=MOST_UNDONE)
        self._future: list[Battlefield] = []
        self._listeners: list[Listener] = []
        self._dragging = False

    @property
    def current(self) -> Battlefield:
        return self._current

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def subscribe(self, listener: Listener) -> None:
        if listener not in self._listeners:
            self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def update(self, battlefield: Battlefield, *, dragging: bool = False) -> None:
        """Make this the current one. Updates made while `dragging`, until `end_drag`, undo as one."""
        if _checked(battlefield) == self._current:
            return
        if not (dragging and self._dragging):
            self._past.append(self._current)
        self._future.clear()
        self._show(battlefield, dragging)

    def end_drag(self) -> None:
        if self._dragging and self._past[-1] == self._current:
            self._past.pop()
        self._dragging = False

    def undo(self) -> None:
        if self._past:
            self._future.append(self._current)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self._current)
            self._show(self._future.pop())

    def _show(self, battlefield: Battlefield, dragging: bool = False) -> None:
        self._current, self._dragging = battlefield, dragging
        failures = []
        for listener in list(self._listeners):
            # One failing panel must not leave the others showing an old map.
            try:
                listener(self._current)
            except Exception as failure:
                failures.append(failure)
        if failures:
            raise failures[0]


def _checked(battlefield: object) -> Battlefield:
    if not isinstance(battlefield, Battlefield):
        raise InputError(f"Expected a battlefield, not {type(battlefield).__name__}.")
    return battlefield
