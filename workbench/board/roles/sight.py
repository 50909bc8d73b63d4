"""The sight role: who sees whom."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.board.facts import Facts, LineFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.engine import Rule


class LookFacts(LineFacts):
    observer: UnitFacts
    target: UnitFacts


@dataclass(frozen=True)
class LineRules:
    """How a line is measured. Higher ground blocks it, and so does all that has a height, except:

    the kinds in `see_through`, and whatever stands within `clear_within` of the end that `clear_at` names.
    Both ends are `eye` levels above their footing.
    """

    see_through: tuple[str, ...] = ()
    eye: float = 0.5
    clear_within: float = 0.0
    clear_at: Literal["both ends", "start", "end"] = "both ends"


@dataclass(frozen=True, kw_only=True)
class Sight(Role):
    """The outcome of `sees` is true, in an `if`, when the observer finds the target."""

    sees: Annotated[AnyRule, LookFacts]
    lines: Annotated[Rule[..., LineRules] | None, Facts] = None
