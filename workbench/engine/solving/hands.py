"""A hand of cards or dice that is dealt face down, in the hope that the rule only adds it up.

`sum(play.draw(pack, 6))` then branches on each total, not on each hand. Any other use of a card raises
`HandNeeded`, and the rule is explored again with real hands.
"""

from collections.abc import Callable
from typing import NoReturn

from workbench.engine.solving.tails import PosesAsInt


class HandNeeded(BaseException):
    """Not an Exception, so that a rule's own `except Exception` cannot swallow it."""


class _Hand:
    def __init__(self, size: int, choose_total: Callable[[], int]) -> None:
        self.all_cards, self._choose_total = (1 << size) - 1, choose_total
        self._total: int | None = None

    @property
    def total(self) -> int:
        if self._total is None:
            self._total = self._choose_total()
        return self._total


class _Cards(PosesAsInt):
    """The sum of a whole number and some of a hand's cards, with a bit set for each."""

    __slots__ = ("_cards", "_hand", "_plus")

    def __init__(self, hand: _Hand, cards: int, plus: int = 0) -> None:
        self._hand, self._cards, self._plus = hand, cards, plus

    def __add__(self, other: object) -> "_Cards | int":
        if type(other) is int:
            cards, plus = self._cards, self._plus + other
        elif type(other) is _Cards and other._hand is self._hand and not other._cards & self._cards:
            cards, plus = self._cards | other._cards, self._plus + other._plus
        else:
            raise HandNeeded
        return self._hand.total + plus if cards == self._hand.all_cards else _Cards(self._hand, cards, plus)

    __radd__ = __add__


def _needed(*_: object) -> NoReturn:
    raise HandNeeded


def _refuse_other_uses() -> None:
    """An int has no `__getattr__`, but through it every one of its named methods is refused."""
    of_any_object = {*dir(object)} - {"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"}
    special = {name for name in dir(int) if name.startswith("__")} - of_any_object - {"__add__", "__radd__"}
    for name in (*special, "__hash__", "__repr__", "__format__", "__reduce_ex__", "__getattr__"):
        setattr(_Cards, name, _needed)


_refuse_other_uses()


def face_down(size: int, choose_total: Callable[[], int]) -> tuple[_Cards, ...]:
    hand = _Hand(size, choose_total)
    return tuple([_Cards(hand, 1 << place) for place in range(size)])
