"""An outcome that is a list of records, such as ways through an obstacle, best first."""

from typing import TYPE_CHECKING, Any, TypeVar

from workbench.engine import display
from workbench.engine.names import in_words
from workbench.engine.solving.provenance import Read, stand_in_names
from workbench.engine.wording import describe, fields_of, percent

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class Sheet(tuple[T, ...]):
    """A tuple of records that shows as a table. A field with "chance" in its name reads as a percentage."""

    reads: frozenset[Read] = frozenset()

    def resting_on(self, reads: frozenset[Read]) -> "Sheet[T]":
        """A copy that flags these stand-ins wherever it is shown."""
        sheet = type(self)(self)
        sheet.reads = reads
        return sheet

    def as_text(self) -> list[list[str]]:
        """The headings and then each row."""
        rows = [fields_of(each) for each in self]
        body = [[_cell(name, value) for name, value in row.items()] for row in rows]
        return [[in_words(name) for name in rows[0]], *body] if rows else [["Nothing"]]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        flag = {"stand_ins": names} if (names := stand_in_names(self.reads)) else {}
        return pd.DataFrame([fields_of(each) | flag for each in self])

    def in_brief(self) -> str:
        """For a sentence or a trace, which has no room for the table."""
        if len(self) > 1:
            return f"{len(self)} rows"
        return describe(self[0]) if self else "nothing"

    def __str__(self) -> str:
        return repr(self) if len(self) > 1 else self.in_brief()

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


class RankedSheet(Sheet[T]):
    """A sheet with the best row first, so that row is the answer."""

    def in_brief(self) -> str:
        return f"{describe(self[0])} (best of {len(self)})" if len(self) > 1 else super().in_brief()

    def __str__(self) -> str:
        return self.in_brief()


def _cell(name: str, value: Any) -> str:
    if value is None:
        return ""
    return percent(value) if "chance" in name else describe(value)
