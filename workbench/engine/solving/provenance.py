"""Where a figure comes from, and the record of what a result depended on."""

from collections.abc import Collection, Iterable
from contextvars import ContextVar
from enum import StrEnum
from itertools import groupby
from typing import Literal, NamedTuple

from workbench.engine.names import in_words, spaced
from workbench.engine.prose import for_players
from workbench.engine.wording import counted


class Provenance(StrEnum):
    SUPPLEMENT = "supplement"
    BASE_GAME = "base game"
    STAND_IN = "stand-in"
    HOUSE_RULE = "house rule"


class Read(NamedTuple):
    """One thing that a result depended on. Cells are recorded only where they are stand-ins.

    An "edit" is a cell that a house rule entered.
    An "omission" is an input that a user's replacement ignored; `column` is its label.
    """

    kind: Literal["rule", "table", "cell", "setting", "mark", "omission", "edit"]
    id: str
    stand_in: bool = False
    row: str = ""
    column: str = ""

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]


# Marks travel with the reads, so that they reach every result built on a marked one.
FLOATING = Read("mark", "rounded to floating point")
ENDLESS = Read("mark", "may never end")
SAMPLED = Read("mark", "estimated by sampling")
USER_CODE = Read("mark", "ran a user's own code")

_watcher: ContextVar[set[Read] | None] = ContextVar("reads", default=None)


def record(*reads: Read) -> None:
    if (watcher := _watcher.get()) is not None:
        watcher.update(reads)


def record_all(reads: Iterable[Read]) -> None:
    """As `record`. A set is merged without hashing its members again."""
    if (watcher := _watcher.get()) is not None:
        watcher.update(reads)


def reads_so_far() -> set[Read]:
    return _watcher.get() or set()


class watching:
    """Collect everything that is read inside a `with` block. An enclosing block sees it too."""

    def __enter__(self) -> set[Read]:
        self._reads: set[Read] = set()
        self._token = _watcher.set(self._reads)
        return self._reads

    def __exit__(self, *_: object) -> None:
        _watcher.reset(self._token)
        record_all(self._reads)


def stand_ins_among(reads: Iterable[Read]) -> tuple[Read, ...]:
    return tuple(sorted(read for read in reads if read.stand_in))


def stand_in_names(reads: Iterable[Read]) -> str:
    """The stand-ins in brief, for a cell of a data frame."""
    return ", ".join(dict.fromkeys(read.id for read in stand_ins_among(reads)))


def stand_in_warnings(reads: Collection[Read]) -> list[str]:
    """A sentence for each table, setting or rule that stood in, with the way to enter the real one.

    After them comes one for each house rule that ignored an input.
    """
    groups = groupby(stand_ins_among(reads), key=lambda read: (read.kind, read.id))
    return [*(_warning(*group) for _, group in groups), *omission_warnings(reads)]


def stand_ins_for_players(reads: Iterable[Read]) -> dict[str, str]:
    """As `stand_in_warnings`, in a player's words, and by the name of each table, setting or rule."""
    warnings = {}
    for _, (read, *more) in groupby(stand_ins_among(reads), key=lambda read: (read.kind, read.id)):
        name = in_words(read.name)
        what = {"rule": f"the rule “{name}”", "setting": f"“{name}”"}.get(read.kind)
        what = what or f"{for_players(read.row)}, {spaced(read.column)} in the table “{name}”{_others(more)}"
        cure = (
            "" if read.kind == "rule" else " Enter the real figure once in the house rule lab, and save it."
        )
        warnings[name] = f"Stand-in: {what} is our placeholder, not the book's.{cure}"
    return warnings


def _others(more: Collection[Read]) -> str:
    return f" (and {counted(len(more), 'more cell')})" if more else ""


def omission_warnings(reads: Iterable[Read]) -> list[str]:
    omissions = sorted(read for read in reads if read.kind == "omission")
    return [
        f"Your house rule for {name.replace('_', ' ')} leaves out what it does not take: "
        f"{', '.join(read.column for read in group)}."
        for name, group in groupby(omissions, key=lambda read: read.name)
    ]


def _warning(read: Read, *more: Read) -> str:
    if read.kind == "rule":
        return (
            f"Stand-in: the rule {read.id} is our placeholder, not the book's. "
            "To use the real one, write it with @wb.rule and pass it to variant(rules=[...])."
        )
    if read.kind == "setting":
        what, entry = f"the setting {read.id} is", f"under [settings], write {read.name} = ..."
    else:
        what = f"{read.row}, {read.column} in the table {read.id}{_others(more)} is"
        entry = f'under [tables.{read.name}.cells."{read.row}"], write "{read.column}" = ...'
    return (
        f"Stand-in: {what} our placeholder, not the book's. "
        f"Enter the real figure once in a house-rule file: {entry}"
    )
