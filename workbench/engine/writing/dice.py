"""Dice as values. A die that is built from others still rolls each of them, so a trace shows every face."""

import numbers
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from typing import Any, Protocol

from workbench.engine.errors import RuleError, TooLargeError
from workbench.engine.solving.explosions import MOST_EXPLOSIONS, rolled_again
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.provenance import Read, watching
from workbench.engine.solving.weights import Weights, combined, is_a_run, mapped, raised_to, run_of
from workbench.engine.wording import describe
from workbench.engine.writing.faces import as_count, numbered, types_in, weights_from

MOST_PAIRS = 10_000_000
MOST_FACES_NAMED = 24

# Gives the face of a plain die.
FaceSource = Callable[["Die"], Any]
Faces = Iterable[Any] | Callable[[Any], object]


class Weighted(Protocol):
    """A dict of faces and counts, `Odds`, or a die from another library."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


class Die:
    """`Die(6)`, a custom `Die([0, 0, 1, 2, 3, 4])`, or faces with their counts: `Die({"hit": 2, "miss": 4})`.

    Dice add, subtract and multiply, with each other and with numbers. Each use is a separate roll, so
    `d6 + d6` is two dice and `2 * d6` is one die doubled.
    """

    def __init__(self, faces: "int | Iterable[Any] | Weighted", name: str = "") -> None:
        if (sides := as_count(faces)) is not None:
            self._own, self._identity = numbered(sides), sides
            self._name = name or f"D{sides}"
        else:
            self._own, self._name = weights_from(faces.odds() if isinstance(faces, Die) else faces), name
            # Faces can be equal yet unlike: 1 and True, or the members of an enum and of its redefinition.
            self._identity = self._own, tuple(map(types_in, self._own.outcomes))

    _identity: object

    @property
    def weights(self) -> Weights:
        return self._own

    @property
    def name(self) -> str:
        faces = self.weights.outcomes
        if self._name or len(faces) > MOST_FACES_NAMED:
            return self._name or f"die of {len(faces)} faces"
        return f"die ({', '.join(map(describe, faces))})"

    def odds(self) -> Odds[Any]:
        """The exact chance of each result."""
        return Odds(self.weights, self._title)

    def exploding(self, on: Faces | None = None, *, times: int | None = None) -> "Die":
        """Roll again and add on the highest face, or on those given: without end, or up to `times` times."""
        if not all(isinstance(face, int | float | Fraction) for face in self._listed("explode")):
            raise RuleError(f"Only a die of numbers can explode, and {self.name} is not one.")
        faces = frozenset([max(self.weights.outcomes)]) if on is None else self._faces_among(on)
        return _Repeated(self, faces, times, adds=True)

    def rerolling(self, faces: Faces, *, times: int | None = 1) -> "Die":
        """Roll these faces again once, and keep the new roll. With `times=None`, until another shows."""
        return _Repeated(self, self._faces_among(faces), times, adds=False)

    def map(self, change: Callable[[Any], Any] | Mapping[Any, Any]) -> "Die":
        """Read each face as something else: by a function, or by a dict of the faces that change."""
        if isinstance(change, Mapping):
            table = dict(change)
            return _Mapped(self, lambda face: table.get(face, face))
        if not callable(change):
            raise RuleError(f"Die.map needs a function or a dict of faces, not {change!r}.")
        return _Mapped(self, change)

    def clip(self, low: float | None = None, high: float | None = None) -> "Die":
        """Count a result under `low` as `low`, and one over `high` as `high`."""
        raised = self if low is None else _Arithmetic(max, self, low)
        return raised if high is None else _Arithmetic(min, raised, high)

    def __add__(self, other: "Die | float | Fraction") -> "Die":
        return _Arithmetic(operator.add, self, other)

    def __radd__(self, other: float | Fraction) -> "Die":
        return self if other == 0 else _Arithmetic(operator.add, other, self)

    def __sub__(self, other: "Die | float | Fraction") -> "Die":
        return _Arithmetic(operator.sub, self, other)

    def __rsub__(self, other: float | Fraction) -> "Die":
        return _Arithmetic(operator.sub, other, self)

    def __mul__(self, other: "Die | float | Fraction") -> "Die":
        return _Arithmetic(operator.mul, self, other)

    def __rmul__(self, other: float | Fraction) -> "Die":
        return _Arithmetic(operator.mul, other, self)

    def __floordiv__(self, other: "Die | float | Fraction") -> "Die":
        return _Arithmetic(operator.floordiv, self, other)

    def __neg__(self) -> "Die":
        return _Arithmetic(operator.sub, 0, self)

    def __lt__(self, other: object) -> bool:
        raise RuleError(
            f"{self.name} is a die, not a roll, so it cannot be compared. Roll it with play.d(die), "
            "or ask die.odds().at_least(...)."
        )

    __le__ = __gt__ = __ge__ = __lt__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Die) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def _title(self) -> str:
        return self.name

    def _roll(self, face_of: FaceSource) -> Any:
        return face_of(self)

    def _listed(self, action: str) -> tuple[Any, ...]:
        if not self.weights.is_complete:
            raise RuleError(
                f"{self.name} has no last face, so it cannot {action}. Do that before it explodes."
            )
        return self.weights.outcomes

    def _faces_among(self, wanted: Faces) -> frozenset[Any]:
        faces = self._listed("be rolled again")
        if callable(wanted):
            return frozenset(filter(wanted, faces))
        chosen = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
        if missing := [face for face in chosen if face not in faces]:
            raise RuleError(f"{self.name} has no face {missing[0]!r}.")
        return frozenset(chosen)


_NO_READS: frozenset[Read] = frozenset()


class _Built(Die):
    """Its odds are worked out when they are first needed, since a rule may build it on every branch."""

    _known: Weights | None = None
    _parts: tuple[Any, ...]

    @property
    def weights(self) -> Weights:
        if self._known is None:
            reads, has_tail = _NO_READS, False
            for part in self._parts:
                if isinstance(part, Die):
                    outcomes, _, _, listed, more = part.weights
                    reads, has_tail = (
                        reads | more if reads and reads is not more else more,
                        has_tail or listed < len(outcomes),
                    )
            if has_tail:
                with watching() as marks:
                    weights = self._solve()
                reads |= marks
            else:
                weights = self._solve()
            self._known = weights if weights.reads is reads else Weights(*weights[:4], reads)
        return self._known

    def _solve(self) -> Weights:
        raise NotImplementedError


_SIGNS: dict[object, str] = {
    **{operator.add: "+", operator.sub: "-", operator.mul: "×", operator.floordiv: "//"},
    **{max: "but at least", min: "but at most"},
}


_OPERANDS, _SUMS = (Die, int, numbers.Real), (operator.add, operator.sub)


class _Arithmetic(_Built):
    def __init__(self, operation: Callable[[Any, Any], Any], left: Any, right: Any) -> None:
        if not (isinstance(left, _OPERANDS) and isinstance(right, _OPERANDS)):
            odd = right if isinstance(left, _OPERANDS) else left
            raise RuleError(f"A die's arithmetic takes numbers and other dice, not {odd!r}.")
        self._operation, self._parts = operation, (left, right)
        self._identity = operation, left, right, type(left), type(right)

    def _solve(self) -> Weights:
        operation, (left, right) = self._operation, self._parts
        try:
            if type(right) is int:
                faces, weights, total, listed, reads = die = left.weights
                if operation in _SUMS:  # No two faces merge, and a tail stays a tail.
                    if is_a_run(faces):
                        return Weights(
                            run_of(operation(faces[0], right), listed), weights, total, listed, reads
                        )
                    return Weights(tuple(map(operation, faces, repeat(right))), weights, total, listed, reads)
                if operation is max and is_a_run(faces):
                    return raised_to(die, right)
            if not isinstance(right, Die):
                return mapped(left.weights, lambda face: operation(face, right))
            if not isinstance(left, Die):
                return mapped(right.weights, lambda face: operation(left, face))
            first, second = left.weights, right.weights
            if len(first.outcomes) * len(second.outcomes) > MOST_PAIRS:
                raise TooLargeError(f"{self.name} has too many pairs of faces to work out exactly.")
            return combined(first, second, operation)
        except (TypeError, ZeroDivisionError) as error:
            raise RuleError(f"{self.name} cannot be worked out: {error}.") from None

    def _roll(self, face_of: FaceSource) -> Any:
        values = [part._roll(face_of) if isinstance(part, Die) else part for part in self._parts]
        try:
            return self._operation(*values)
        except (TypeError, ZeroDivisionError) as error:
            raise RuleError(f"{self.name} cannot be worked out: {error}.") from None

    @property
    def name(self) -> str:
        left, right = self._parts
        goes_on = isinstance(left, _Arithmetic) and left._operation in _SUMS and self._operation in _SUMS
        return f"{left.name if goes_on else _operand(left)} {_SIGNS[self._operation]} {_operand(right)}"


def _operand(part: object) -> str:
    if isinstance(part, _Arithmetic):
        return f"({part.name})"
    return part.name if isinstance(part, Die) else describe(part)


class _Mapped(_Built):
    def __init__(self, die: Die, change: Callable[[Any], Any]) -> None:
        self._parts, self._change = (die,), change
        # By its results, since the function may be new on every branch, or read a global that changes.
        outcomes = self.weights.outcomes
        is_listed = self.weights.listed == len(outcomes)
        self._identity = (self.weights, tuple(map(types_in, outcomes))) if is_listed else object()

    def _solve(self) -> Weights:
        return mapped(self._parts[0].weights, self._change)

    def _roll(self, face_of: FaceSource) -> Any:
        return self._change(self._parts[0]._roll(face_of))

    @property
    def name(self) -> str:
        return f"{_operand(self._parts[0])} read off a table"


class _Repeated(_Built):
    """Rolled again on some faces, which either add to the result or are forgotten."""

    def __init__(self, die: Die, faces: frozenset[Any], times: int | None, adds: bool) -> None:
        if times is not None and (type(times) is not int or not 0 <= times <= MOST_EXPLOSIONS):
            raise RuleError(f"times must be None, or a whole number up to {MOST_EXPLOSIONS}, not {times!r}.")
        if times is None and len(faces) == len(die.weights.outcomes):
            raise RuleError(f"{die.name} would be rolled again for ever, since every face calls for it.")
        self._parts, self._faces, self._times, self._adds = (die,), faces, times, adds
        self._identity = die, faces, times, adds

    def _solve(self) -> Weights:
        return rolled_again(self._parts[0].weights, self._faces, self._times, self._adds, self.name)

    def _roll(self, face_of: FaceSource) -> Any:
        faces = [self._parts[0]._roll(face_of)]
        while faces[-1] in self._faces and len(faces) - 1 != self._times:
            faces.append(self._parts[0]._roll(face_of))
        return sum(faces) if self._adds else faces[-1]

    @property
    def name(self) -> str:
        faces = " or ".join(map(describe, sorted(self._faces, key=rank))) or "nothing"
        return f"{_operand(self._parts[0])} {'exploding on' if self._adds else 'rerolling'} {faces}"


AnyDie = int | Die | Iterable[Any] | Weighted


def as_die(die: AnyDie) -> Die:
    if type(die) is int:
        return _numbered_die(die)
    if isinstance(die, Die):
        return die
    if as_count(die) is None and (
        isinstance(die, str) or not (hasattr(die, "items") or isinstance(die, Iterable))
    ):
        raise RuleError(
            f"A die is its number of sides, as in play.d(6), a list of faces or a Die, not {die!r}."
        )
    return Die(die)


@lru_cache(maxsize=256)
def _numbered_die(sides: int) -> Die:
    return Die(sides)
