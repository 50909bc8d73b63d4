"""A unit during one game."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from workbench.analysis.playtest.orders import Orders
from workbench.battlefield import Point, Unit
from workbench.board.effects import Effect, TraitValue
from workbench.board.facts import UnitFacts
from workbench.board.scene import Scene


class View(NamedTuple):
    """All that one rule can tell of a unit. It is `placeless` if it is the same wherever the unit stands."""

    number: int
    read: Callable[[UnitFacts], Hashable]
    placeless: bool


class Condition:
    """A unit with one set of traits. All the games in which it comes to that state share this."""

    __slots__ = ("after", "kind", "traits", "unit", "views")

    def __init__(self, unit: Unit, kind: str, traits: dict[str, TraitValue]) -> None:
        self.unit, self.kind, self.traits = unit, kind, traits
        self.after: dict[Effect, Condition] = {}
        self.views: dict[int, Hashable] = {}


def altered(unit: Unit, **changes: object) -> Unit:
    """As `dataclasses.replace`, without checking every field again, which takes 40 times as long."""
    copy = object.__new__(Unit)
    copy.__dict__.update(unit.__dict__, **changes)
    return copy


class Piece:
    """`task` is the place in its orders that it has come to, and `progress` how far it is with that task."""

    def __init__(self, scene: Scene, condition: Condition, cell: int, orders: Orders) -> None:
        unit = condition.unit
        self.scene, self.condition, self.orders = scene, condition, orders
        self.name, self.side, self.kind = unit.name, unit.side, condition.kind
        self.at: Point = unit.at
        self.facing, self.cell, self.home = unit.facing, cell, cell
        self.in_play = self.destroyed = self.damaged = self.left = False
        self.task = self.progress = self.turns_worked = 0
        self.route: tuple[tuple[int, float], ...] | None = None
        # The last turns in which it did each.
        self.worked = self.had_fire = self.looked = -1000
        self.views: dict[int, Hashable] = {}
        self._facts: UnitFacts | None = None

    @property
    def hidden(self) -> bool:
        return self.condition.unit.hidden

    @property
    def unit(self) -> Unit:
        return altered(self.condition.unit, at=self.at, facing=self.facing)

    @property
    def facts(self) -> UnitFacts:
        if self._facts is None:
            unit = self.unit
            self._facts = UnitFacts(
                self.scene,
                _unit=unit,
                _at=self.at,
                _traits=self.condition.traits,
                name=self.name,
                side=self.side,
                kind=self.kind,
                facing=self.facing,
                level=unit.level,
                hidden=unit.hidden,
            )
        return self._facts

    def forget(self) -> None:
        """It, or what lies around it, has changed."""
        self._facts, self.views = None, {}

    def seen_as(self, view: View) -> Hashable:
        number, read, placeless = view
        views = self.condition.views if placeless else self.views
        if number not in views:
            views[number] = read(self.facts)
        return views[number]
