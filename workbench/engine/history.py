"""One undo history for several things that change together."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol
from weakref import WeakKeyDictionary, WeakSet

MOST_UNDONE = 200


class Undoable(Protocol):
    def snapshot(self) -> Any:
        """A value that compares equal for as long as nothing changes."""

    def revert(self, snapshot: Any) -> None: ...


@dataclass
class _Step:
    before: dict[Undoable, Any]
    author: Hashable
    gesture: Hashable
    place: int | None


class History:
    """A step is whatever its members' snapshots show to have changed inside the outermost `step()`.

    A `player` may undo only their own steps since the last `seal()`. With no player, any may be undone.
    """

    def __init__(self) -> None:
        self._members: WeakKeyDictionary[Undoable, Any] = WeakKeyDictionary()
        self._of_the_view: WeakSet[Undoable] = WeakSet()
        self._past: deque[_Step] = deque(maxlen=MOST_UNDONE)
        self._future: list[_Step] = []
        self._depth = self._seals = 0
        self.listeners: list[Callable[[], object]] = []
        self.reverting = False
        # Where the user is, such as a tab. Undo and redo give the place of their step.
        self.place: int | None = None
        # Goes up with each step that is done, undone or redone.
        self.revision = 0

    def join(self, member: Undoable, *, follows_view: bool = False) -> None:
        self._members[member] = member.snapshot()
        if follows_view:
            self._of_the_view.add(member)

    def leave(self, member: Undoable) -> None:
        self._members.pop(member, None)

    def erase(self, member: Undoable) -> None:
        """It leaves, and so do the steps that changed nothing else."""
        self.leave(member)
        for steps in (self._past, self._future):
            kept = [step for step in steps if step.before.pop(member, None) is None or step.before]
            steps.clear()
            steps.extend(kept)

    def forget(self) -> None:
        self._past.clear()
        self._future.clear()

    def seal(self) -> None:
        """Someone else now sits at the screen. If only members that follow the view change, it is no step."""
        self._seals += 1
        self.revision += 1

    @contextmanager
    def step(self, player: str = "", gesture: Hashable = None, *, recorded: bool = True) -> Iterator[None]:
        """Steps in a row with one `gesture`, such as a drag, undo as one."""
        self._depth += 1
        seals = self._seals
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                changed = self._changed()
                is_only_the_view = seals != self._seals and all(each in self._of_the_view for each in changed)
                if changed and recorded and not is_only_the_view:
                    self._record(_Step(changed, (player, seals), gesture, self.place))
                call_all(self.listeners)

    def _changed(self) -> dict[Undoable, Any]:
        before = dict(self._members)
        self._members.update({member: member.snapshot() for member in before})
        return {member: old for member, old in before.items() if old != self._members[member]}

    def _record(self, step: _Step) -> None:
        self._future.clear()
        self.revision += 1
        if step.gesture is not None and self._past and self._past[-1].gesture == step.gesture:
            step.before |= self._past.pop().before
        if any(old != self._members.get(member, old) for member, old in step.before.items()):
            self._past.append(step)

    def can_undo(self, player: str = "") -> bool:
        return bool(self._past) and self._is_open_to(player, self._past[-1])

    def can_redo(self, player: str = "") -> bool:
        return bool(self._future) and self._is_open_to(player, self._future[-1])

    def _is_open_to(self, player: str, step: _Step) -> bool:
        return not player or step.author == (player, self._seals)

    def undo(self, player: str = "") -> int | None:
        return self._revert(self._past.pop(), self._future.append) if self.can_undo(player) else None

    def redo(self, player: str = "") -> int | None:
        return self._revert(self._future.pop(), self._past.append) if self.can_redo(player) else None

    def _revert(self, step: _Step, keep: Callable[[_Step], None]) -> int | None:
        self.revision += 1
        before = {member: old for member, old in step.before.items() if member in self._members}
        keep(_Step({member: member.snapshot() for member in before}, step.author, None, step.place))
        with self.step(recorded=False):
            self.reverting = True
            try:
                for member, old in before.items():
                    member.revert(old)
            finally:
                self.reverting = False
                try:
                    call_all(self.listeners)
                finally:
                    self._changed()
        return step.place


def call_all(listeners: Iterable[Callable[[], object]]) -> None:
    """One that fails must not leave the others behind. The first failure is raised at the end."""
    failures = []
    for listener in list(listeners):
        try:
            listener()
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
