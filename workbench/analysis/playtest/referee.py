"""Putting questions to the board's rules. Each is solved once, and then drawn from its odds."""

import random
from bisect import bisect
from collections.abc import Collection, Hashable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from workbench.analysis.playtest.pieces import Condition, Piece, Read, View, altered
from workbench.battlefield import HexGrid, Unit
from workbench.board.binding import facts_of
from workbench.board.effects import Effect, TraitValue
from workbench.board.facts import Facts, LineFacts, PlaceFacts, UnitFacts
from workbench.board.fingerprints import Named, fingerprint, merged, named_facts
from workbench.board.questions import Question
from workbench.board.roles.role import AnyRule
from workbench.board.roles.sight import LookFacts
from workbench.board.scene import Scene
from workbench.board.traits import declared_traits
from workbench.engine.errors import IllegalError, TooLargeError
from workbench.engine.solving.provenance import record
from workbench.engine.writing.kinds import Amount

# Rolls from which orders judge a rule that is too large to solve.
_GLANCE = 60

Values = tuple[Hashable, ...]


class Chances:
    """A question's outcomes with their chances, or else the `refusal` that the rule gave."""

    def __init__(self, question: Question[Any]) -> None:
        self.question, self.refusal, self.solved = question, "", True
        # Whatever the rule gives: only its role knows the type.
        self.odds: list[tuple[Any, float]] = []
        self.worth: float | None = None
        try:
            self._solve()
        except IllegalError as error:
            self.refusal = str(error)
        self.outcomes = [outcome for outcome, _ in self.odds]
        self.limits = list(accumulate(chance for _, chance in self.odds))

    def _solve(self) -> None:
        try:
            odds = self.question.odds()
        except TooLargeError:
            rolls = [self.question.roll(seed) for seed in range(_GLANCE)]
            self.odds, self.solved = [(roll.outcome, 1 / _GLANCE) for roll in rolls], False
            record(*(read for roll in rolls for read in roll.reads))
        else:
            self.odds = [(outcome, float(chance)) for outcome, chance in odds.items()]
            record(*odds.reads)

    @cached_property
    def possible(self) -> bool:
        return any(self.outcomes)

    @cached_property
    def mean(self) -> float:
        return sum(float(value) * chance for value, chance in self.odds)


class Dice:
    """The luck of one game. Outcomes are in order, so paired games give like results for like luck."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def throw(self, chances: Chances) -> Any:
        outcomes = chances.outcomes
        if len(outcomes) == 1:
            return outcomes[0]
        if chances.refusal:
            raise IllegalError(chances.refusal)
        if not chances.solved:
            return chances.question.roll(str(self.random())).outcome
        return outcomes[bisect(chances.limits, self.random() * chances.limits[-1], hi=len(outcomes) - 1)]


class Referee:
    """Holds what the games of one scenario have learnt from its rules. No result turns on what it holds."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.board = scene, scene.board
        self._answers: dict[Question[Any], Chances] = {}
        self._conditions: dict[Hashable, Condition] = {}
        self._views: dict[str, View] = {}
        self.distances_from = lru_cache(maxsize=500)(self._distances_from)
        self._traits = declared_traits(self.board.traits)
        self.entries = 0

    def chances(self, question: Question[Any]) -> Chances:
        if (found := self._answers.get(question)) is None:
            found = self._answers[question] = Chances(question)
            self.entries += 1
        return found

    def ask(self, rule: AnyRule, facts: Facts) -> Chances:
        return self.chances(self.scene.ask(rule, facts))

    def named(self, rule: AnyRule, source: type[Facts]) -> Named:
        return named_facts(self.scene.rules[rule].inputs, source, self.board)

    def _distances_from(self, cell: int) -> list[float]:
        grid = self.scene.field.grid
        distances: list[float] = grid.distances(grid.centre(grid.cells[cell]), grid.centres).tolist()
        return distances

    def view(self, named: Named) -> View:
        of_traits = {*self._traits, "name", "side", "kind", "hidden"}
        of_place = facts_of(PlaceFacts, self.board).keys() - of_traits
        rest = named.keys() - of_traits - of_place

        def reader(names: Collection[str]) -> Read:
            return fingerprint({name: named[name] for name in named if name in names}, UnitFacts, self.board)

        view = View(
            reader(of_traits),
            reader(of_place) if of_place & named.keys() else None,
            reader(rest) if rest else None,
        )
        return self._views.setdefault(repr(named), view)

    def condition(self, unit: Unit, kind: str, traits: dict[str, TraitValue]) -> Condition:
        if (key := (unit.name, unit.hidden, unit.traits)) not in self._conditions:
            self._conditions[key] = Condition(unit, kind, traits)
            self.entries += 1
        return self._conditions[key]

    def after(self, piece: Piece, effect: Effect) -> Condition:
        before = piece.condition
        if (found := before.after.get(id(effect))) is None:
            changes = dict(effect.sets)
            for name, number in effect.adds:
                changes[name] = self._within_limits(name, int(piece.facts.trait(name)) + number)
            hidden = bool(changes.pop("hidden", before.unit.hidden))
            traits = tuple(sorted({**dict(before.unit.traits), **changes}.items()))
            known = {name: value for name, value in before.traits.items() if name not in changes}
            unit = altered(before.unit, traits=traits, hidden=hidden)
            found = before.after[id(effect)] = effect, self.condition(unit, before.kind, known)
            self.entries += 1
        return found[1]

    def _within_limits(self, name: str, value: int) -> int:
        """Two hits that strike at once may each take the last of something."""
        kind = self._traits[name].parameter.kind
        if isinstance(kind, Amount) and kind.low is not None:
            value = max(value, int(kind.low))
        return min(value, int(kind.high)) if isinstance(kind, Amount) and kind.high is not None else value


class OfUnit:
    """A rule about one `unit`, whose other facts are passed in the order of `given`."""

    def __init__(self, referee: Referee, rule: AnyRule, source: type[Facts], *given: str) -> None:
        self.referee, self.rule, self.source, self.given = referee, rule, source, given
        named = referee.named(rule, source)
        self._view = referee.view(named.get("unit", {}))
        self._measured = not named.keys() <= {"unit", "ground_scale", *given}
        self._answers: dict[Hashable, Chances] = {}

    def ask(self, piece: Piece, values: Values) -> Chances:
        key = piece.views.get(self._view) or piece.seen_as(self._view), values
        if self._measured or (found := self._answers.get(key)) is None:
            facts = self.source(piece.scene, unit=piece.facts, **dict(zip(self.given, values, strict=True)))
            found = self._answers[key] = self.referee.ask(self.rule, facts)
            self.referee.entries += 1
        return found


class OfPair:
    """A rule about a line from one unit to a `target`. `first` is that unit's name among the facts."""

    def __init__(self, referee: Referee, rule: AnyRule, source: type[LineFacts], first: str, *given: str):
        self.referee, self.rule, self.source, self.first, self.given = referee, rule, source, first, given
        named = referee.named(rule, source)
        self.combines = "shots" in named
        named = merged(named, named.pop("shots", {}))
        self._first, self._target = (referee.view(named.pop(name, {})) for name in (first, "target"))
        line = {name: named[name] for name in named if name not in (*given, "firers", "ground_scale")}
        self._line = fingerprint(line, source, referee.board) if line.keys() - {"distance"} else None
        self._on_hexes = isinstance(referee.scene.field.grid, HexGrid)
        self._has_shots = "shots" in (known := facts_of(source, referee.board))
        sight = referee.board.sight
        read = [line, *(referee.named(each, source) for each in (sight.works_out if sight else ()))]
        of_shots = known.keys() - facts_of(LookFacts, referee.board).keys() - {first}
        self._line_varies = any(of_shots & names.keys() for names in read)
        self._answers: dict[Hashable, Chances] = {}

    def facts(self, piece: Piece, target: Piece, values: Values) -> LineFacts:
        """With all that has been measured of the same line."""
        measured = piece.lines.get(self._pair(target, values))
        given = (
            {name: fact for name, fact in vars(measured[1]).items() if name != "_read"} if measured else {}
        )
        given.update(zip(self.given, values, strict=True))
        given[self.first], given["target"] = piece.facts, target.facts
        facts = self.source(piece.scene, **given | {"_start": piece.facts, "_end": target.facts})
        if self._has_shots:
            facts.__dict__["shots"] = (facts,)
        return facts

    def _pair(self, target: Piece, values: Values) -> Hashable:
        return self, target.facts, self._line_varies and values

    def ask(self, piece: Piece, target: Piece, values: Values = ()) -> Chances:
        if self._line is None and self._on_hexes:
            line: Hashable = self.referee.distances_from(target.cell)[piece.cell]
        elif self._line is None:
            line = piece.scene.distance(piece.at, target.at)
        elif measured := piece.lines.get(pair := self._pair(target, values)):
            line = measured[0]
        else:
            line = self._line(facts := self.facts(piece, target, values))
            piece.lines[pair] = line, facts
        first = piece.views.get(self._first) or piece.seen_as(self._first)
        key = first, target.views.get(self._target) or target.seen_as(self._target), line, values
        if (found := self._answers.get(key)) is None:
            found = self._answers[key] = self.referee.ask(self.rule, self.facts(piece, target, values))
            self.referee.entries += 1
        return found

    def together(
        self, target: Piece, shots: list[tuple[Piece, str, float]], alone: list[Chances], rest: Values
    ) -> Chances:
        """Several shots at one target, as one attack. `alone` has what each would do by itself."""
        key = len({shot[0] for shot in shots}), *alone
        # A game's own measure of the whole attack may tell apart shots that are alike one by one.
        if self._line or (found := self._answers.get(key)) is None:
            facts = [self.facts(piece, target, (weapon, *rest)) for piece, weapon, _ in shots]
            facts[0].__dict__["shots"] = tuple(facts)
            found = self._answers[key] = self.referee.ask(self.rule, facts[0])
            self.referee.entries += 1
        return found
