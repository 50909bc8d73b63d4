"""A unit during one game."""

from collections.abc import Callable, Hashable
from functools import cached_property

from workbench.analysis.playtest.orders import Orders
from workbench.battlefield import Point, Unit
from workbench.board.effects import Effect, TraitValue
from workbench.board.facts import Facts, UnitFacts
from workbench.board.scene import Scene

Read = Callable[[Facts], Hashable]
MOST_REMEMBERED = 40_000
_WHOLE = object()


class View:
    """All that one rule can tell of a unit: what turns on its traits, on its place, and on anything else."""

    def __init__(self, of_traits: Read, of_place: Read | None, of_rest: Read | None) -> None:
        self.of_traits, self.of_place, self.of_rest = of_traits, of_place, of_rest
        self.numbers: dict[Hashable, int] = {}

    def number(self, facts: Hashable) -> int:
        """A number is quicker to hash than the facts that it stands for."""
        return self.numbers.setdefault(facts, len(self.numbers) + 1)


class LiveScene(Scene):
    """A scene whose units are those of the game being played. `places` is what each view makes of a place."""

    in_play: list["Piece"]
    occupants: dict[int, list["Piece"]]
    named: dict[str, "Piece"]
    places: dict[Hashable, int]

    @cached_property
    def units(self) -> list[UnitFacts]:
        return [piece.facts for piece in self.in_play]

    def stack_of(self, unit: UnitFacts) -> tuple[UnitFacts, ...]:
        here = self.occupants.get(self.named[unit.name].cell, ())
        return unit, *[other.facts for other in here if other.side == unit.side and other.name != unit.name]


class Condition:
    """A unit with one set of traits. All the games in which it comes to that state share this."""

    __slots__ = ("after", "kind", "traits", "traits_seen", "unit", "views")

    def __init__(self, unit: Unit, kind: str, traits: dict[str, TraitValue]) -> None:
        self.unit, self.kind, self.traits = unit, kind, traits
        # By the identity of each effect, which is held so that no other can take it.
        self.after: dict[int, tuple[Effect, Condition]] = {}
        # The number of each view that turns on traits alone, and of the traits that each other view reads.
        self.views: dict[View, int] = {}
        self.traits_seen: dict[View, int] = {}


def altered(unit: Unit, **changes: object) -> Unit:
    """As `dataclasses.replace`, without checking every field again, which takes 40 times as long."""
    copy = object.__new__(Unit)
    copy.__dict__.update(unit.__dict__, **changes)
    return copy


class Piece:
    """`task` is the place in its orders that it has come to, and `progress` how far it is with that task."""

    def __init__(self, scene: LiveScene, condition: Condition, cell: int, orders: Orders) -> None:
        unit = condition.unit
        self.scene, self.condition, self.orders = scene, condition, orders
        self.name, self.side, self.kind = unit.name, unit.side, condition.kind
        self.at: Point = unit.at
        self.facing, self.cell, self.home, self.has_moved = unit.facing, cell, cell, False
        self.in_play = self.destroyed = self.damaged = self.left = False
        self.task = self.progress = self.turns_worked = 0
        self.route: tuple[tuple[int, float], ...] | None = None
        # The last turns in which it did each.
        self.worked = self.had_fire = self.looked = -1000
        self.views = condition.views.copy()
        # What a rule makes of the line to a target, and the facts measured for that, while neither changes.
        self.lines: dict[Hashable, tuple[Hashable, Facts]] = {}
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
            if unit.level:
                unit = self.scene.unit(unit)._unit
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
        self._facts, self.views, self.lines = None, self.condition.views.copy(), {}

    def seen_as(self, view: View) -> int:
        """A number above 0, which is the same for all units that look alike to that rule."""
        if seen := self.views.get(view):
            return seen
        scene, condition = self.scene, self.condition
        if not (view.of_place or view.of_rest):
            seen = condition.views[view] = condition.views.get(view) or view.number(
                view.of_traits(self.facts)
            )
        elif view.of_rest and not (len(scene.occupants[self.cell]) == 1 and self.in_play):
            seen = self._looked_at(view)
        else:
            # What is made of a unit that stands alone holds in any game, unless others were looked at.
            key = view, condition, self.cell, self.has_moved, view.of_rest and self.facing
            if not (seen := scene.places.get(key, 0)):
                seen = self._looked_at(view)
                if not (view.of_rest and "units" in scene.__dict__) and len(scene.places) < MOST_REMEMBERED:
                    scene.places[key] = seen
        self.views[view] = seen
        return seen

    def _looked_at(self, view: View) -> int:
        if (seen := self.condition.traits_seen.get(view)) is None:
            seen = self.condition.traits_seen[view] = view.number(view.of_traits(self.facts))
        if (place := self.scene.places.get((view, self.at))) is None and view.of_place:
            place = self.scene.places[view, self.at] = view.number(view.of_place(self.facts))
        return view.number((_WHOLE, seen, place, view.of_rest and view.of_rest(self.facts)))
