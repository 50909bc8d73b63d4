"""One roll of a rule, with its working."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from workbench.engine import display
from workbench.engine.solving.provenance import Read, stand_ins_among

T = TypeVar("T")

StepKind = Literal["rule", "turn", "die", "sum", "look-up", "setting", "note", "result"]


@dataclass(frozen=True)
class Step:
    """One line of the working, `depth` levels inside other rules and turns.

    A "sum" has its `terms` by name. A "die" has a term for each die: its name and its face. A "result"
    has the inputs of the rule that gave it, and the "look-up" of a cell has its row and column.
    """

    kind: StepKind
    text: str
    depth: int = 0
    value: Any = None
    label: str = ""
    terms: tuple[tuple[str, Any], ...] = ()

    def __str__(self) -> str:
        return "  " * self.depth + self.text


@dataclass(frozen=True, repr=False)
class Roll(Generic[T]):
    """Passing `dice` back to `rule.roll` with the same inputs replays it."""

    outcome: T
    steps: tuple[Step, ...]
    dice: tuple[Any, ...]
    title: str
    source: str
    reads: frozenset[Read]

    @property
    def stand_ins(self) -> tuple[Read, ...]:
        return stand_ins_among(self.reads)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)
