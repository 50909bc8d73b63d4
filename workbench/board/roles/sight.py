"""The sight role: who sees whom, and what a search or a march finds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from workbench.board.facts import Facts, LineFacts, StretchFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.board.traits import NoTraits
from workbench.engine import Length, Rule

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from workbench.board.sweeps import Sweep

    # A fact of the game's own, measured along many lines at once.
    LineMeasure = Callable[[Sweep], ArrayLike]
else:
    LineMeasure = Callable

HIGHER_GROUND, BUILDING = "higher ground", "building"
Beginning = Literal["spotted", "early", "as planned"]


class LookFacts(LineFacts):
    observer: UnitFacts
    target: UnitFacts


class SearchFacts(Facts):
    """A unit that searches so many of the cells around it."""

    unit: UnitFacts
    cells: int


class AheadFacts(Facts):
    """What the enemy has in the cell that a unit is about to enter."""

    unit: UnitFacts
    mined: bool
    hidden_enemy: bool


class MarcherFacts(UnitFacts):
    """`gap` is the distance to the unit ahead of it in a column."""

    gap: float


class ViewFacts(Facts):
    """The ambushers as seen from a place `along` the route. Behind the leader's start, that is negative."""

    along: float
    distance: float
    in_sight: bool


class MarchFacts(Facts):
    """`route_length` counts slow going at what it costs the leader, and so does every distance along it."""

    leader: UnitFacts
    route_length: float


class AmbushFacts(MarchFacts):
    """`ambushers` holds the target and its hidden friends. There is a view from every place of halt."""

    column: tuple[MarcherFacts, ...]
    target: UnitFacts
    ambushers: tuple[UnitFacts, ...]
    views: tuple[ViewFacts, ...]


@dataclass(frozen=True)
class LineRules:
    """How a line is measured. Both of its ends are `eye` levels above their footing.

    Higher ground blocks it. While `solid` holds, so does all that has a height, except the kinds in
    `see_through`, which are cover, and stand at least `least_height` high. Nothing counts within
    `clear_within` of the end that `clear_at` names. A target lines any wall within `lining_reach` of it.
    `buildings` are the kinds of terrain that a unit is inside. Distances are in the map's unit.
    """

    see_through: tuple[str, ...] = ()
    eye: float = 0.5
    clear_within: float | Length = 0.0
    clear_at: Literal["both ends", "start", "end"] = "both ends"
    solid: bool = True
    least_height: float = 0.0
    lining_reach: float | Length = 0.0
    buildings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"cover from {', '.join(self.see_through).replace('_', ' ') or 'nothing'}"


class Ladder(NamedTuple):
    """A scale that modifiers move along, and the places on it where they start and end."""

    label: str
    rungs: tuple[str, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Seen:
    """Whether a unit is seen, and why. It is true or false in an `if`.

    `blocked_by` is a kind of terrain or wall, `HIGHER_GROUND` or `BUILDING`, where that stops sight both
    ways. `remark` is a few words for a headline.
    """

    found: bool
    reason: str
    blocked_by: str = ""
    remark: str = ""
    ladder: Ladder | None = None

    def __bool__(self) -> bool:
        return self.found

    def __str__(self) -> str:
        return f"{'Seen' if self.found else 'Not seen'}: {self.reason}"


class Sprung(NamedTuple):
    """How an ambush begins, and on which turn."""

    how: Beginning
    turn: int

    def __str__(self) -> str:
        return f"{self.how}, on turn {self.turn}"


@dataclass(frozen=True, kw_only=True)
class AreaSearch(Role):
    """A search of the cells around a unit for what is `sought`. `question` is its name in the panel.

    `finds` is true, in an `if`, on success. `takes_part` says which units the panel offers.
    """

    finds: Annotated[AnyRule, SearchFacts]
    takes_part: Annotated[Rule[..., bool], UnitFacts]
    sought: str
    question: str


@dataclass(frozen=True, kw_only=True)
class Forewarning(Role):
    """`warns` is true, in an `if`, when a unit is told of what lies in the next cell of its route."""

    warns: Annotated[AnyRule, AheadFacts]
    question: str


@dataclass(frozen=True, kw_only=True)
class Ambush(Role):
    """A column follows a route, to an ambush that is planned for its end.

    `follows` says whether the nearest friend joins the column. `halts` gives the leader's distance along
    the route after each turn, and is refused if it cannot move.
    """

    follows: Annotated[Rule[..., bool], MarcherFacts]
    halts: Annotated[Rule[..., tuple[Length, ...]], MarchFacts]
    springs: Annotated[Rule[..., Sprung], AmbushFacts]
    question: str


@dataclass(frozen=True, kw_only=True)
class Sight(Role):
    """The outcome of `sees` is true, in an `if`, when the observer finds the target. It may be a `Seen`.

    `search`, if given, is asked in its place for a hidden target. `footing` gives the level that a unit
    really has where it stands. `cover` gives what the cover of a seen target adds to a roll to hit it.

    Each rule of `works_out` is itself a fact of a line, under its own name, and each of `of_stretch` a fact
    of the terrain crossed. They roll no dice. A shaded map asks every rule once for each distinct set of its
    facts, so steps that reduce many facts to one make it fast. Each of `measures` is a fact of a line too.
    `hindrance` names a number among the facts of `sees`, more of which never helps, to spare it questions.

    The rest is for the panel. `opening` is a map file. `unit_inputs` names the traits that it offers, if not
    those that the rules read; `placing` is a record of those among `facing`, `level` and `hidden` that
    matter. `headings` names the part of the working that a rule gives.
    """

    sees: Annotated[AnyRule, LookFacts]
    search: Annotated[AnyRule | None, LookFacts] = None
    lines: Annotated[Rule[..., LineRules] | None, Facts] = None
    footing: Annotated[AnyRule | None, UnitFacts] = None
    cover: Annotated[Rule[..., int] | None, LookFacts] = None
    works_out: Annotated[tuple[AnyRule, ...], LookFacts] = ()
    of_stretch: Annotated[tuple[AnyRule, ...], StretchFacts] = ()
    measures: tuple[LineMeasure, ...] = ()
    hindrance: str = ""
    area_search: AreaSearch | None = None
    on_the_move: Forewarning | Ambush | None = None

    opening: str = ""
    unit_inputs: tuple[str, ...] | None = None
    placing: type = NoTraits
    headings: Mapping[str, str] = field(default_factory=dict)

    def rule_for(self, hidden: bool) -> AnyRule:
        """The rule that decides a look at a target which is hidden, or is not."""
        return self.search if hidden and self.search else self.sees

    def rules_as_facts(self, source: type[Facts]) -> tuple[AnyRule, ...]:
        if issubclass(source, StretchFacts):
            return self.of_stretch
        return self.works_out if issubclass(source, LineFacts) else ()
