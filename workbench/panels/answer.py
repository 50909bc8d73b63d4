"""What a panel has worked out, and the parts of the page that show it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd

from workbench.analysis.citations import citations
from workbench.charts.as_html import block, heading, small_print, stand_ins_html
from workbench.engine import Ruleset
from workbench.engine.solving.provenance import Read, stand_in_names


@dataclass(frozen=True)
class Answer:
    """`sentence` is text and stands above the picture. `details` and `working` are HTML and go below it."""

    sentence: str
    rows: Sequence[Mapping[str, Any]] | pd.DataFrame
    details: str = ""
    working: str = ""

    def frame(self, reads: Iterable[Read]) -> pd.DataFrame:
        frame = self.rows.copy() if isinstance(self.rows, pd.DataFrame) else pd.DataFrame(list(self.rows))
        if names := stand_in_names(reads):
            frame["stand_ins"] = names
        return frame

    def below_html(self) -> str:
        details = f'<div class="wb-details">{self.details}</div>' if self.details else ""
        working = f"<div>{heading('Working')}{self.working}</div>" if self.working else ""
        return block(f'<div class="wb-below">{details}{working}</div>')


def sentence_html(sentence: str, reads: Iterable[Read]) -> str:
    flag = '<span style="font-size:12px;font-weight:400"> ⚠&nbsp;Uses&nbsp;stand-ins</span>'
    return block(escape(sentence), flag if stand_in_names(reads) else "")


def sources_html(rules: Ruleset, reads: Iterable[Read]) -> str:
    """The stand-ins that were touched, and the sections of each book that the rules came from."""
    reads = sorted(reads)
    return block(stand_ins_html(reads), *map(small_print, citations(rules, reads)))
