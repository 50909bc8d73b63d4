"""`play`: a rule's only window on dice, tables, settings and other rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar, overload

from workbench.engine.errors import IllegalError, RuleError
from workbench.engine.names import in_words
from workbench.engine.ruleset.tables import Row, Table, TableSpec
from workbench.engine.wording import describe, number, signed
from workbench.engine.writing import dice, opposed, pools
from workbench.engine.writing.cards import draw, draw_total
from workbench.engine.writing.dice import AnyDie, Die
from workbench.engine.writing.faces import as_count
from workbench.engine.writing.misuse import not_a_function
from workbench.engine.writing.opposed import Pairs
from workbench.engine.writing.pools import Mechanic, Reading
from workbench.engine.writing.settings import Setting
from workbench.engine.writing.verdicts import Verdict

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.solving.odds import Odds
    from workbench.engine.solving.traces import StepKind
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

P = ParamSpec("P")
T = TypeVar("T")
State = TypeVar("State")
Term = TypeVar("Term", bound=int | float | Fraction)


class Ending(NamedTuple, Generic[State]):
    """Where a process stopped, and how many turns it took."""

    state: State
    turns: int


class Process(NamedTuple):
    """A step repeated from `start`. `report` makes the outcome; without it, that is the last state."""

    step: Callable[[Any], Any]
    start: Any
    until: Callable[[Any], object]
    limit: int | None
    label: str
    report: Callable[[Any, int], Any] | None = None


def _never(state: object) -> bool:
    return False


class Play(ABC):
    """The engine runs a rule many times over, so a rule must do nothing but return its outcome."""

    _tracing = False

    def __init__(self, rules: "Ruleset", definition: "Definition") -> None:
        self._rules = rules
        self._definition = definition

    # Dice. A die is its number of sides, a `Die`, a list of faces, or anything whose `items` give faces
    # and weights. A pool of mixed dice is a list of them.

    @overload
    def d(self, die: int, why: str = "") -> int: ...
    @overload
    def d(self, die: AnyDie, why: str = "") -> Any: ...
    def d(self, die: AnyDie, why: str = "") -> Any:
        """Roll one die."""
        return self._pool(1, die, pools.TOTAL, why)

    def passes(self, die: AnyDie, at_least: int, why: str = "") -> bool:
        """Whether one die shows `at_least` or more."""
        return self.hits(1, die, at_least, why) > 0

    def hits(self, count: int, die: AnyDie, at_least: int, why: str = "") -> int:
        """How many of `count` dice show `at_least` or more."""
        found: int = self._pool(count, die, pools.hits_on(at_least), why)
        return found

    def highest(self, count: int, die: AnyDie, why: str = "") -> int:
        face: int = self._pool(count, die, pools.HIGHEST, why)
        return face

    def lowest(self, count: int, die: AnyDie, why: str = "") -> int:
        face: int = self._pool(count, die, pools.LOWEST, why)
        return face

    def total(self, count: int, die: AnyDie, why: str = "") -> int:
        total: int = self._pool(count, die, pools.TOTAL, why)
        return total

    def pool(self, count: int, die: AnyDie, why: str = "") -> tuple[int, ...]:
        """Every face of `count` dice, highest first."""
        faces: tuple[int, ...] = self._mechanic(pools.keep_all, (count, die), why)
        return faces

    def keep(
        self, dice: Iterable[AnyDie], *, highest: int | None = None, lowest: int | None = None, why: str = ""
    ) -> tuple[int, ...]:
        """The faces of the best or the worst dice of a pool, highest first."""
        faces: tuple[int, ...] = self._mechanic(pools.keep, (dice, highest, lowest), why)
        return faces

    def draw(self, cards: Iterable[T] | Mapping[T, int], count: int, why: str = "") -> tuple[T, ...]:
        """Cards or chits drawn without replacement, lowest first."""
        hand: tuple[T, ...] = self._mechanic(draw, (cards, count), why)
        return hand

    def draw_total(self, cards: Iterable[int] | Mapping[int, int], count: int, why: str = "") -> int:
        """The sum of such a draw, with no need to list the hands."""
        total: int = self._mechanic(draw_total, (cards, count), why)
        return total

    def pair_off(self, ours: Iterable[AnyDie], theirs: Iterable[AnyDie], why: str = "") -> Pairs:
        """Our wins, ties and losses, highest die against highest and so on down. Spare dice do nothing."""
        pairs: Pairs = self._mechanic(opposed.between, (opposed.PairOff, ours, theirs), why)
        return pairs

    def cancel(
        self, ours: Iterable[AnyDie], theirs: Iterable[AnyDie], why: str = "", *, or_lower: bool = False
    ) -> int:
        """How many of our dice are left when each of theirs removes one with the same face, `or_lower`."""
        kind = opposed.CancelUpTo if or_lower else opposed.CancelEqual
        left: int = self._mechanic(opposed.between, (kind, ours, theirs), why)
        return left

    # Tables and settings, from the ruleset at hand.

    def table(self, table: TableSpec | Table | str) -> Table:
        """The whole table. The look-ups below also write a line in the working."""
        self._tick()
        return self._rules.table(table)

    def cell(self, table: TableSpec | str, row: object, column: object) -> Any:
        found = self.table(table)
        cell = found.cell(row, column)
        if self._tracing:
            place = f"{describe(row)}, {describe(column).replace('_', ' ')}"
            text = f"Table {found.name.replace('_', ' ')} at {place}: {describe(cell)}"
            self._write("look-up", text, cell, found.name, (("row", row), ("column", column)))
        return cell

    def row(self, table: TableSpec | str, name: object) -> Row:
        return self._looked_up(table, self.table(table).row(name))

    def row_from(self, table: TableSpec | str, value: float | Fraction, column: str | None = None) -> Row:
        """The bracket that `value` falls in, where each row gives the least value that it covers."""
        return self._looked_up(table, self.table(table).row_from(value, column), value)

    def row_up_to(self, table: TableSpec | str, value: float | Fraction, column: str | None = None) -> Row:
        """The bracket that `value` falls in, where each row gives the greatest value that it covers."""
        return self._looked_up(table, self.table(table).row_up_to(value, column), value)

    @overload
    def setting(self, setting: Setting[T]) -> T: ...
    @overload
    def setting(self, setting: str) -> Any: ...
    def setting(self, setting: Setting[T] | str) -> Any:
        name = setting if isinstance(setting, str) else setting.name
        self._tick()
        value = self._rules.setting(name)
        if self._tracing:
            self._write("setting", f"Setting {name.replace('_', ' ')}: {describe(value)}", value)
        return value

    # The working, and legality.

    def note(self, text: str) -> None:
        """Write a line in the working."""
        self._tick()
        self._write("note", text)

    def add(self, what: str, terms: Mapping[str, Term]) -> Term:
        """Add up named terms, and show those that count in the working."""
        self._tick()
        total: Any = sum(terms.values())
        if self._tracing:
            counting = tuple((name, value) for name, value in terms.items() if value)
            shown = ", ".join(f"{name} {signed(value)}" for name, value in counting)
            self._write(
                "sum", f"{what}: {shown}{' = ' if shown else ''}{number(total)}", total, what, counting
            )
        result: Term = total
        return result

    def require(self, condition: object, reason: str = "") -> None:
        """Refuse the attempt unless `condition` holds. A `Verdict` brings its own reason."""
        self._tick()
        if not condition:
            raise self.illegal(reason or (condition.reason if isinstance(condition, Verdict) else ""))

    def illegal(self, reason: str) -> IllegalError:
        """The error to raise for an attempt that this rule forbids."""
        definition, game = self._definition, self._rules.game
        name = f"{game.name}.{definition.name}"
        section = f" ({definition.source})" if definition.source else ""
        return IllegalError(f"Not allowed by {name}{section}: {reason or 'its conditions are not met.'}")

    # Other rules.

    @overload
    def run(self, rule: "Rule[P, T]", /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    @overload
    def run(self, rule: str, /, *args: Any, **kwargs: Any) -> Any: ...
    @abstractmethod
    def run(self, rule: "Rule[..., Any] | str", /, *args: Any, **kwargs: Any) -> Any:
        """The outcome of another rule, or of the house rule that replaces it.

        A replacement that runs the rule which it replaces gets the original.
        """

    def odds(self, rule: "Rule[P, T]", /, *args: P.args, **kwargs: P.kwargs) -> "Odds[T]":
        """Another rule's odds, with no dice rolled: for a rule that weighs up a player's choices."""
        from workbench.engine.solving.answers import enumerate_rule
        from workbench.engine.solving.odds import Odds

        self._tick()
        rules, definition = self._rules.resolve(rule, self._definition)
        return Odds(enumerate_rule(rules, definition, definition.convert(rules, args, kwargs)))

    def seeded(self, seed: int, rule: "Rule[P, T]", /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The outcome of `rule.roll(seed=seed)`: for a rule whose input numbers one of too many outcomes."""
        from workbench.engine.solving.rolling import RandomDice, Roller

        rules, definition = self._rules.resolve(rule, self._definition)
        roller = Roller(rules, definition, RandomDice(seed), tracing=False)
        outcome: T = roller.outcome(definition.convert(rules, args, kwargs))
        return outcome

    # Repetition. A step gives the next state from this one alone, and states are frozen.

    def repeat(
        self,
        step: Callable[[State], State],
        start: State,
        *,
        until: Callable[[State], object] = _never,
        limit: int | None = None,
        label: str = "Turn",
    ) -> State:
        """The state in which `until` first holds, or the state after `limit` steps."""
        last: State = self._process(Process(step, start, until, limit, label))
        return last

    def repeat_timed(
        self,
        step: Callable[[State], State],
        start: State,
        *,
        until: Callable[[State], object],
        limit: int | None = None,
        label: str = "Turn",
    ) -> Ending[State]:
        """As `repeat`, with the number of steps taken. It costs more: each pair is an outcome."""
        ending: Ending[State] = self._process(Process(step, start, until, limit, label, Ending))
        return ending

    def turns_until(
        self,
        step: Callable[[State], State],
        start: State,
        *,
        until: Callable[[State], object],
        limit: int | None = None,
        label: str = "Turn",
    ) -> int:
        """How many steps it takes for `until` to hold."""
        turns: int = self._process(Process(step, start, until, limit, label, lambda _, turns: turns))
        return turns

    def tries(self, attempt: Callable[[], object], label: str = "Try") -> int:
        """How many attempts it takes for one to succeed."""
        return self.turns_until(lambda _: bool(attempt()), False, until=bool, label=label)

    def reroll(self, roll: Callable[[], T], *, when: Callable[[T], object]) -> T:
        """Roll again for as long as `when` holds."""

        def step(_: tuple[T, ...]) -> tuple[T, ...]:
            result = roll()
            return () if when(result) else (result,)

        nothing_yet: tuple[T, ...] = ()
        return self.repeat(step, nothing_yet, until=bool, label="Roll")[0]

    def fold(self, step: Callable[[State, T], State], items: Iterable[T], start: State) -> State:
        """Carry a state through one step for each item, such as a target through several attacks."""
        queue = list(items)

        def take_next(place: tuple[int, State]) -> tuple[int, State]:
            return place[0] + 1, step(place[1], queue[place[0]])

        return self.repeat(take_next, (0, start), limit=len(queue), label="")[1]

    def sum_of(self, count: int, roll: Callable[[], int]) -> int:
        """The sum of `count` separate rolls; with bools, how many succeed."""
        return self.repeat(lambda so_far: so_far + roll(), 0, limit=count, label="")

    def merge(self, block: Callable[[], T]) -> T:
        """The result of `block`. What follows branches only on that result, not on the dice inside it."""
        nothing_yet: Any = None
        result: T = self.repeat(lambda _: block(), nothing_yet, limit=1, label="")
        return result

    # What enumerating and rolling do differently.

    @abstractmethod
    def _pool(self, count: int, die: AnyDie, reading: Reading, why: str) -> Any: ...

    @abstractmethod
    def _mechanic(self, build: Callable[..., Mechanic], arguments: tuple[Any, ...], why: str) -> Any:
        """`build` takes the rule's name and the arguments. It is not called where a roll is replayed."""

    @abstractmethod
    def _tick(self) -> None:
        """Count a little work, so that a loop which never ends is stopped."""

    @abstractmethod
    def _process(self, process: Process) -> Any: ...

    def _write(
        self,
        kind: "StepKind",
        text: str,
        value: Any = None,
        label: str = "",
        terms: tuple[tuple[str, Any], ...] = (),
    ) -> None:
        """Only a traced roll keeps its working."""
        return

    def _looked_up(self, table: TableSpec | str, row: Row, value: object = None) -> Row:
        if self._tracing:
            name = (table if isinstance(table, str) else table.name).replace("_", " ")
            at = "" if value is None else f" at {describe(value)}"
            self._write("look-up", f"Table {name}{at}: {in_words(row)}", row)
        return row

    def _checked_pool(self, count: Any, die: AnyDie, why: object) -> tuple[int, Die]:
        name = self._definition.name
        whole = pools.checked_count(name, count)
        if not isinstance(why, str):
            raise RuleError(
                f"{name} labels a roll {why!r}, but a label is text. "
                "One die is play.d(6), and the sum of two is play.total(2, 6)."
            )
        return whole, dice.as_die(die)

    def _checked_process(self, process: Process) -> Process:
        name = self._definition.name
        for given in (process.step, process.until):
            if not callable(given):
                raise not_a_function(given, name)
        if process.limit is not None and as_count(process.limit) is None:
            raise RuleError(f"{name} tried to repeat {process.limit!r} times; that must be 0, 1, 2 or so on.")
        return process
