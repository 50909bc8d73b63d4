"""The answers to what-if questions. Each prints in a terminal, and draws itself in a notebook."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.analysis.what_if.goals import Goal
from workbench.engine import display
from workbench.engine.solving.intervals import interval_of
from workbench.engine.solving.provenance import SAMPLED, Read, stand_in_names
from workbench.engine.solving.sweeps import for_a_frame
from workbench.engine.wording import Chance
from workbench.engine.writing.compound_kinds import Parameter

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, kw_only=True)
class Finding:
    """`sentence` is the answer, and `situation` the rule with the inputs that were held."""

    sentence: str
    situation: str
    goal: Goal
    reads: frozenset[Read]

    def _rows(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        flag = {"stand_ins": names} if (names := stand_in_names(self.reads)) else {}
        return pd.DataFrame([row | flag for row in self._rows()])

    def __repr__(self) -> str:
        return display.show_finding(self, "text")

    def _repr_html_(self) -> str:
        return display.show_finding(self, "html")


class Axis(NamedTuple):
    parameter: Parameter
    values: tuple[Any, ...]


@dataclass(frozen=True, repr=False, kw_only=True)
class Curves(Finding):
    """`cells` has the goal's value for each combination of the axes' values, or why that is illegal."""

    axes: tuple[Axis, ...]
    cells: Mapping[tuple[Any, ...], Chance | str]

    @property
    def values(self) -> list[Chance | None]:
        """In the order of the frame's rows, with None where the inputs are illegal."""
        return [None if isinstance(cell, str) else cell for cell in self.cells.values()]

    def _rows(self) -> list[dict[str, Any]]:
        measure = "mean" if self.goal.is_mean else "chance"
        inputs = [axis.parameter for axis in self.axes]
        bounds = ("low", "high") if SAMPLED in self.reads else ()
        taken = (measure, "exact", "illegal", "stand_ins", *bounds)
        return [
            {
                f"input_{each.name}" if each.name in taken else each.name: for_a_frame(value, each.kind)
                for each, value in zip(inputs, place, strict=True)
            }
            | {
                measure: None if isinstance(cell, str) else float(cell),
                "exact": cell if isinstance(cell, Fraction) else None,
                "illegal": cell if isinstance(cell, str) else None,
            }
            | ({} if isinstance(cell, str) else dict(zip(bounds, interval_of(cell), strict=False)))
            for place, cell in self.cells.items()
        ]


class HeatMap(Curves):
    """The same figures, drawn as a grid."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Least(Finding):
    """`value` is None if nothing tried was enough. `reached` is what it gives, or else the best seen."""

    value: Any
    reached: Chance
    tried: Curves

    def _rows(self) -> list[dict[str, Any]]:
        rows = zip(self.tried._rows(), self.tried.cells, strict=True)
        return [row | {"is_least": place == (self.value,)} for row, place in rows]


class Influence(NamedTuple):
    """How far one input moves the goal over its usual range, and where that is lowest and highest."""

    input: str
    label: str
    swing: Chance
    lowest: Chance
    lowest_at: str
    highest: Chance
    highest_at: str


@dataclass(frozen=True, repr=False, kw_only=True)
class Influences(Finding):
    ranked: tuple[Influence, ...]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                name: float(cell) if isinstance(cell, Fraction) else cell
                for name, cell in each._asdict().items()
            }
            for each in self.ranked
        ]


@dataclass(frozen=True, repr=False, kw_only=True)
class Wait(Finding):
    """Tries until the first success. `sure_after` gives the tries for each level of certainty."""

    chance: Chance
    mean: Chance
    median: float
    ninetieth: float
    sure_after: Mapping[Fraction, float]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"certainty": float(share), "tries": tries, "mean": float(self.mean)}
            for share, tries in self.sure_after.items()
        ]


@dataclass(frozen=True, repr=False, kw_only=True)
class Luck(Finding):
    """`chance` is that of `score` or less, and `chance_or_more` that of `score` or more."""

    score: Chance
    expected: Chance
    chance: Chance
    chance_or_more: Chance

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {name: float(getattr(self, name)) for name in ("score", "expected", "chance", "chance_or_more")}
        ]
