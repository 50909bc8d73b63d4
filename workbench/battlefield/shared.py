"""The one current battlefield that several panels show."""

from collections.abc import Callable
from functools import partial

from workbench.battlefield.model import Battlefield
from workbench.engine.errors import InputError
from workbench.engine.history import History, call_all

Listener = Callable[[Battlefield], object]


class SharedBattlefield:
    """Holds a battlefield, and tells its listeners of each change. Its panels share its `history`."""

    def __init__(self, battlefield: Battlefield, history: History | None = None) -> None:
        self._current = _checked(battlefield)
        self._listeners: list[Listener] = []
        self._drag = object()
        self.history = history or History()
        self.history.join(self)

    @property
    def current(self) -> Battlefield:
        return self._current

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo()

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo()

    def subscribe(self, listener: Listener) -> None:
        if listener not in self._listeners:
            self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def update(self, battlefield: Battlefield, *, dragging: bool = False) -> None:
        """Make this the current one. Updates made while `dragging`, until `end_drag`, undo as one."""
        if _checked(battlefield) != self._current:
            with self.history.step(gesture=self._drag if dragging else None):
                self.revert(battlefield)

    def end_drag(self) -> None:
        self._drag = object()

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def snapshot(self) -> Battlefield:
        return self._current

    def revert(self, snapshot: Battlefield) -> None:
        self._current = snapshot
        call_all(partial(listener, snapshot) for listener in self._listeners)


def _checked(battlefield: object) -> Battlefield:
    if not isinstance(battlefield, Battlefield):
        raise InputError(f"Expected a battlefield, not {type(battlefield).__name__}.")
    return battlefield
