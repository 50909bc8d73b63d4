"""When a rule fails under house rules, name the changes that it read."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from workbench.engine.errors import IllegalError, RuleError, TooLargeError, WorkbenchError
from workbench.engine.solving.provenance import Read
from workbench.engine.solving.visits import UnsolvableError
from workbench.engine.wording import describe

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

MOST_NAMED = 6
_LEAD = "It read these house rules: "
_IN_OWN_CODE = "Raised by a rule of your own."


def blamed(
    error: Exception, rules: "Ruleset", reads: Collection[Read], what: str, is_users_code: bool = False
) -> Exception:
    """The error to raise in place of this one, which is itself unless a house rule may be the cause."""
    if isinstance(
        error, IllegalError | TooLargeError | RecursionError | UnsolvableError | Warning
    ) or is_blamed(error):
        return error
    changes = _cells_read(rules, reads) + _settings_read(rules, reads) + _parts_dropped(rules, reads)
    if not changes and not isinstance(error, WorkbenchError) and not _is_from_users_code(error):
        if "NoneType" in str(error) and (blanks := _blanks_read(rules, reads)):
            return RuleError(f"{what} cannot be worked out with a blank cell. Fill in: {'; '.join(blanks)}.")
        if is_users_code:
            # The writer of a rule is best served by Python's own error and traceback.
            error.add_note(_IN_OWN_CODE)
            return error
        changes = _parts_read(rules, reads)
    if not changes:
        return error
    more = f"; and {len(changes) - MOST_NAMED} more" if len(changes) > MOST_NAMED else ""
    cause = f"{_LEAD}{'; '.join(changes[:MOST_NAMED])}{more}."
    problem = "it would divide by zero" if isinstance(error, ZeroDivisionError) else "a figure does not fit"
    if isinstance(error, WorkbenchError):
        clearer = type(error)(f"{error} {cause}")
    else:
        clearer = RuleError(f"{what} cannot be worked out: {problem}. {cause}")
    clearer.__cause__ = error
    return clearer


def is_blamed(error: Exception) -> bool:
    return _LEAD in str(error)


def _is_from_users_code(error: Exception) -> bool:
    return _IN_OWN_CODE in getattr(error, "__notes__", ())


def _cell(rules: "Ruleset", table: str, row: object, column: str) -> str:
    cell = rules._table(table).row(row).cells[column]
    return f"{table}[{row}, {column}] = {'blank' if cell is None else describe(cell)}"


def _cells_read(rules: "Ruleset", reads: Collection[Read]) -> list[str]:
    edits = sorted(read for read in reads if read.kind == "edit" and read.name in rules.changes.tables)
    return [_cell(rules, read.name, read.row, read.column) for read in edits]


def _blanks_read(rules: "Ruleset", reads: Collection[Read]) -> list[str]:
    """A user's own game has the reading of its blank cells recorded, as a house rule has its edits."""
    blanks = (read for read in sorted(reads) if read.kind == "edit" and read.name not in rules.changes.tables)
    return [f"{read.name}[{read.row}, {read.column}]" for read in blanks]


def _settings_read(rules: "Ruleset", reads: Collection[Read]) -> list[str]:
    names = {read.name for read in reads if read.kind == "setting"}
    return [f"{name} = {describe(value)}" for name, value in rules.changes.settings.items() if name in names]


def _parts_read(rules: "Ruleset", reads: Collection[Read]) -> list[str]:
    """Every change to the tables and rules that were read, for a failure that no one cell explains."""
    found = []
    for read in sorted(reads):
        if read.kind == "rule" and read.name in rules.changes.rules:
            found.append(f"your own {read.name}")
        elif read.kind == "table" and (table := rules.changes.tables.get(read.name)):
            found += [_cell(rules, read.name, *place) for place in sorted(table.entered, key=str)] or [
                read.name
            ]
    return found


def _parts_dropped(rules: "Ruleset", reads: Collection[Read]) -> list[str]:
    found = []
    for name in sorted({read.name for read in reads if read.kind == "table"} & rules.changes.tables.keys()):
        book, table = rules.game.table(name), rules.changes.tables[name]
        found += [f"{name} without its column {each}" for each in book.columns if each not in table.columns]
        found += [f"{name} without its row {row}" for row in book if row.name not in table]
    return found
