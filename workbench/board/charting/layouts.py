"""Laying out a table from what a rule gives, so that its cells agree with the odds."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from workbench.board.chart import NO_TABLE, Attack, Heading, Outcome, ResultsTable
from workbench.engine import Odds, Ruleset
from workbench.engine.errors import DiceError, IllegalError
from workbench.engine.solving.odds import ROUNDING_NOISE
from workbench.engine.wording import Chance

Key = TypeVar("Key")


def face_headings(sides: int) -> tuple[Heading, ...]:
    return tuple(Heading(str(face)) for face in range(1, sides + 1))


def read_off(rolls: Iterable[tuple[Key, Chance]], odds: Odds[Outcome]) -> dict[Key, Outcome]:
    """The outcome of each roll, where a better roll never does less harm. `rolls` come worst first.

    It is empty if the odds do not fit the rolls, as when a house rule brings other dice.
    """
    outcomes, read = iter(odds.items()), {}
    left: Chance = 0
    slack = 0 if odds.exactness == "exact" else ROUNDING_NOISE
    for roll, chance in rolls:
        if left <= slack:
            outcome, left = next(outcomes, (Outcome(0, ""), 0))
        if chance > left + slack:
            return {}
        read[roll], left = outcome, left - chance
    return read


def on_one_die(sides: int, odds: Odds[Outcome]) -> tuple[Outcome, ...]:
    """The outcome of each face, where high is good for the attacker; nothing if the odds do not fit."""
    return tuple(read_off(((face, Fraction(1, sides)) for face in range(sides)), odds).values())


def die_by_columns(
    column_title: str, columns: Mapping[Heading, tuple[Outcome, ...]], live: int | None, tap: str = ""
) -> ResultsTable:
    """A row for each face of one die. There is no table if any column lacks its faces."""
    if not columns or not all(columns.values()):
        return NO_TABLE
    cells = tuple(zip(*columns.values(), strict=True))
    marked = range(0) if live is None else range(live, live + 1)
    rows = face_headings(len(cells))
    return ResultsTable(
        f"D{len(rows)}", column_title, rows, tuple(columns), cells, range(len(rows)), marked, tap
    )


def die_by_die(
    attack: Attack,
    rules: Ruleset,
    rows: tuple[str, int],
    columns: tuple[str, int],
    shown: Callable[[Outcome], Outcome] = lambda outcome: outcome,
) -> ResultsTable:
    """The rule replayed with each pair of faces. `rows` and `columns` give each die's title and sides."""
    (row_title, first), (column_title, second) = rows, columns

    def cell(*faces: int) -> Outcome:
        return shown(attack.outcome(rules[attack.rule].roll(**attack.inputs(), dice=faces).outcome))

    try:
        cells = tuple(tuple(cell(row + 1, column + 1) for column in range(second)) for row in range(first))
    except (DiceError, IllegalError):  # A house rule rolls other dice.
        return NO_TABLE
    headings = face_headings(first), face_headings(second)
    return ResultsTable(row_title, column_title, *headings, cells, range(first), range(second))
