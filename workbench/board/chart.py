"""A game's declaration of its combat chart: the rule behind each attack, and the table's rows and columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, final

from workbench.board.effects import Effect, Severity
from workbench.board.roles.role import AnyRule
from workbench.engine import Odds, Ruleset
from workbench.engine.errors import RuleError
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.inputs import fields_of_record

Inputs = Mapping[str, Any]


class Outcome(NamedTuple):
    """A result as the game writes it, and its meaning for this target.

    `harm` runs from 0, for nothing, to 1, for the worst. It orders and colours the outcomes.
    """

    harm: float
    result: str
    meaning: str = ""

    def __str__(self) -> str:
        if not self.meaning or self.meaning.split()[:1] == [self.result]:
            return self.meaning or self.result
        return self.meaning if self.meaning == self.result else f"{self.result}: {self.meaning}"


class Heading(NamedTuple):
    """Names a row or a column. The note stands at its far end."""

    label: str
    note: str = ""


@dataclass(frozen=True)
class ResultsTable:
    """Outcomes by one roll and a printed column, or by two rolls, as in an opposed test or a hit and a save.

    `cells` has a tuple for each row. The live rows and columns bound the cells that this attack can give;
    if either is empty, nothing is marked. `tap` says what tapping a column does, if anything.
    """

    row_title: str
    column_title: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: tuple[tuple[Outcome, ...], ...]
    live_rows: range = range(0)
    live_columns: range = range(0)
    tap: str = ""


NO_TABLE = ResultsTable("", "", (), (), ())


class DieFaces(NamedTuple):
    """One die of an attack, and what each face gives, from 1 up."""

    title: str
    faces: tuple[Outcome, ...]


@dataclass(frozen=True)
class Briefing:
    """`subject` opens the answer, as in "4 against 2, at 2-1". `advice` is what a player might act on."""

    subject: str
    working: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()


def ranked(result: object) -> Outcome:
    """An `Effect`, a bool, a count, or a member of an enum that lists the mildest first."""
    if isinstance(result, Effect):
        size = max((abs(count) for _, count in result.adds), default=0)
        within = size / (size + 4) if result.severity is Severity.HARMED else 0
        return Outcome((result.severity + within) / Severity.LOST, result.name, result.name)
    if isinstance(result, Enum):
        members = list(type(result))
        return Outcome(members.index(result) / max(1, len(members) - 1), describe(result))
    if isinstance(result, int) and result >= 0:
        return Outcome(float(result) if isinstance(result, bool) else result / (result + 2), describe(result))
    raise RuleError(
        "To be charted, a rule must return an Effect, a bool, a count, or a member of an enum that lists "
        f"the mildest first, not {result!r}."
    )


class Attack:
    """One way to set up an attack: a frozen dataclass whose fields, all with defaults, are the controls.

    The chances are always those of `rule`, given these fields; all else only words them and lays them out.
    `renamed` gives the rule's name for any field that has another.
    """

    rule: ClassVar[AnyRule]
    renamed: ClassVar[Mapping[str, str]] = MappingProxyType({})

    def inputs(self) -> Inputs:
        return {self.renamed.get(name, name): value for name, value in vars(self).items()}

    def outcome(self, result: Any) -> Outcome:
        return ranked(result)

    def results(self, rules: Ruleset) -> Odds[Any]:
        return rules[self.rule].odds(**self.inputs())

    def roll(self, rules: Ruleset) -> Roll[Any]:
        """A sample of the rule's working."""
        return rules[self.rule].roll(**self.inputs(), seed=0)

    @final
    def odds(self, rules: Ruleset) -> Odds[Outcome]:
        return self.results(rules).map(self.outcome)

    def briefing(self, rules: Ruleset) -> Briefing:
        roll = self.roll(rules)
        return Briefing(roll.title, before_the_dice(roll))

    def table(self, rules: Ruleset) -> ResultsTable:
        return NO_TABLE

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        """The inputs to change so that the table's column at this place is the live one."""
        return {}

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        """The dice whose faces can each be read alone. Without any, the panel shows an imagined die."""
        return ()

    def idle_fields(self) -> set[str]:
        """The fields that play no part in this set-up, whose controls are hidden."""
        return set()


class Mode(NamedTuple):
    """A way to set up an attack whose controls are not a dataclass's fields. They may follow the inputs."""

    parameters: Callable[[Inputs], Mapping[str, Parameter]]
    attack: Callable[[Inputs], Attack]


@dataclass(frozen=True)
class Chart:
    """Stands as `CHART` in a game's `chart.py`. The first of `modes` is the one on which it opens.

    A curve opens over the first input in `curve_over` that the mode has. `map` is the file of the map from
    which the chart is filled in until it is given another; by default it is the board's. `title` is for
    a chart that is not a game's, and `normalize` respells inputs as their controls have them.
    """

    modes: Mapping[str, type[Attack] | Mode]
    curve_over: tuple[str, ...] = ()
    map: str = ""
    title: str = ""
    normalize: Callable[[Inputs], Inputs] = lambda inputs: inputs

    def mode(self, name: str) -> Mode:
        declared = self.modes[name]
        if isinstance(declared, Mode):
            return declared
        fields = fields_of_record(declared)
        return Mode(lambda _: fields, lambda inputs: declared(**inputs))


def before_the_dice(roll: Roll[Any]) -> tuple[str, ...]:
    """The sums and notes of a roll's working that no die has a part in. Of like-named sums, the first."""
    lines: dict[str, str] = {}
    for step in roll.steps:
        if step.kind == "die":
            break
        if step.kind == "note" or (step.kind == "sum" and step.terms):
            lines.setdefault(step.label or step.text, step.text)
    return tuple(lines.values())
