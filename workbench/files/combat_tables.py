"""A user's own combat results table."""

import csv
import io
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.engine import display
from workbench.engine.errors import InputError
from workbench.engine.names import folded, match
from workbench.engine.ruleset.tables import Table
from workbench.engine.solving.odds import Odds
from workbench.engine.wording import counted, number, signed
from workbench.engine.writing.kinds import Amount
from workbench.files.cell_text import cleaned, guarded
from workbench.files.table_labels import ColumnKind, Dice, Span, odds_in_figures, span_of, spelt

if TYPE_CHECKING:
    import pandas as pd

WHOLE, STRENGTH = Amount(int), Amount(Fraction, 0)
KINDS_IN_WORDS = {
    "odds": "odds of attack to defense, rounded down to a column",
    "differential": "attack minus defense, rounded down to a column",
    "strength": "attack strength, rounded down to a column",
    "names": "chosen by name",
}


class Lookup(NamedTuple):
    """The place of an attack's column, the attack in words, and how the column was found."""

    place: int
    subject: str
    working: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class CombatTable:
    """Made by `read_table`. Rows run from the lowest roll, and columns from the attacker's worst.

    Two tables are equal if they give the same results, however their files were written.
    """

    dice: Dice
    kind: ColumnKind
    rolls: tuple[Span, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    name: str = field(compare=False)
    # Why this die: "" if it was assumed.
    die_source: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    @property
    def die(self) -> str:
        return str(self.dice)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(map(spelt, self.rolls))

    @property
    def results(self) -> tuple[str, ...]:
        """Each result once, from the attacker's worst to the best, as far as their places show it."""
        places: dict[str, list[tuple[int, int]]] = {}
        for down, row in enumerate(self.cells):
            for across, result in enumerate(row):
                places.setdefault(result, []).append((across, down))
        centres = {
            result: [sum(axis) / len(found) for axis in zip(*found, strict=True)]
            for result, found in places.items()
        }
        # High rolls favour the attacker if the results that lie to the right also lie low down.
        middle = (len(self.columns) - 1) / 2, (len(self.rolls) - 1) / 2
        slope = sum(len(places[each]) * (x - middle[0]) * (y - middle[1]) for each, (x, y) in centres.items())
        return tuple(
            sorted(places, key=lambda each: centres[each][0] + centres[each][1] * (-1) ** (slope < 0))
        )

    @property
    def reading(self) -> dict[str, str]:
        """How the table was read: its die, its kind of columns, and what happens off its edges."""
        why = self.die_source or "assumed, since the table does not say; set the die if that is wrong"
        edges = f"a roll past either end reads the row at that end, {self.rows[0]} or {self.rows[-1]}."
        digits = " It is read as tens and units, and 16 + 1 is 21." if self.dice.digits else ""
        return {
            "die": f"{self.die} ({why}).{digits}",
            "columns": f"{KINDS_IN_WORDS[self.kind]}.",
            "edges": f"{edges} An attack or a shift past either side stops at the column on that side.",
        }

    @property
    def reading_lines(self) -> list[str]:
        return [f"{what.capitalize()}: {how}" for what, how in self.reading.items()]

    def cell(self, roll: int, column: object) -> str:
        """The text of a cell. The column may be in any spelling: "3:2", "1.5-1" and 1.5 are the same."""
        return self.cells[self.row_at(WHOLE.read(roll, "roll"))][self.look_up(column).place]

    def odds(
        self,
        column: object = None,
        *,
        attack: object = None,
        defense: object = None,
        shift: int = 0,
        modifier: int = 0,
    ) -> Odds[str]:
        """The exact chance of each result, in a column or for two strengths.

        `shift` moves that many columns to the right, and `modifier` is added to the roll.
        """
        found, modifier = self.look_up(column, attack, defense, shift), WHOLE.read(modifier, "modifier")
        title = f"{self.name}: {found.subject}" + f", die {signed(modifier)}" * bool(modifier)
        source = f"Your table, with {self.die}{'' if self.die_source else ' assumed'}."
        rolls: Odds[int] = Odds(self.dice.weights, title, " ".join((source, *found.working)))
        return rolls.map(
            lambda roll: self.cells[self.row_at(self.dice.modified(roll, modifier))][found.place]
        )

    def row_at(self, roll: int) -> int:
        return max(0, sum(span.reached_by(roll) for span in self.rolls) - 1)

    def look_up(
        self, column: object = None, attack: object = None, defense: object = None, shift: int = 0
    ) -> Lookup:
        if len(self.columns) == 1 and column is None and attack is None:
            column = self.columns[0]
        if (column is None) == (attack is None and defense is None):
            raise InputError(f"Give either a column, such as {self.columns[-1]!r}, or attack and defense.")
        if column is None:
            value, strengths = self._compared(attack, defense)
            place, working = self._place_of(value, strengths)
        elif column in self.columns or folded(str(column)) in map(folded, self.named) or not self._spans:
            place, working = self.columns.index(match("column", column, self.columns)), []
        else:
            place, working = self._place_of(self._value_of(column), str(column))
        if shift := WHOLE.read(shift, "shift"):
            if self._spans and self.columns[place] in self.named:
                raise InputError(f"The column {self.columns[place]} is chosen by name, and has no shifts.")
            start, place = place, min(max(place + shift, 0), len(self._spans or self.columns) - 1)
            working.append(
                f"A shift of {counted(abs(shift), 'column')} to the {'right' if shift > 0 else 'left'} "
                f"from {self.columns[start]} {'gives' if place == start + shift else 'stops at'} "
                f"{self.columns[place]}."
            )
        at = self.columns[place]
        return Lookup(place, f"{strengths}, at {at}" if column is None else f"Column {at}", tuple(working))

    def _compared(self, attack: object, defense: object) -> tuple[Fraction | float, str]:
        if self.kind == "names":
            raise InputError(f"These columns are chosen by name: {', '.join(self.columns)}.")
        strength: Fraction = STRENGTH.read(attack, "attack")
        if self.kind == "strength":
            if defense is not None:
                raise InputError("These columns go by the attack's strength alone, so leave out defense.")
            return strength, f"Strength {number(strength)}"
        against: Fraction = STRENGTH.read(defense, "defense")
        words = f"{number(strength)} against {number(against)}"
        if self.kind == "differential":
            return strength - against, words
        if not strength and not against:
            raise InputError("0 against 0 has no odds.")
        return strength / against if against else float("inf"), words

    def _value_of(self, column: object) -> Fraction:
        span = span_of(str(column), self.kind == "odds")
        if span is None and not isinstance(column, str) and self.kind == "odds":
            ratio: Fraction = STRENGTH.read(column, "column")
            return ratio
        if span is None or span.exclusive or len({self._place_of(each, "")[0] for each in span.values}) > 1:
            raise InputError(f"{column!r} is not one column. Choose from: {'; '.join(self.columns)}.")
        return span.values[0]

    @property
    def _spans(self) -> list[Span]:
        spans = (span_of(heading, self.kind == "odds") for heading in self.columns if self.kind != "names")
        return [span for span in spans if span]

    @property
    def named(self) -> tuple[str, ...]:
        """The columns that are chosen by name. They come after any others."""
        return self.columns[len(self._spans) :]

    def _place_of(self, value: Fraction | float, words: str) -> tuple[int, list[str]]:
        spans = self._spans
        place = max(0, sum(span.reached_by(value) for span in spans) - 1)
        if spans[place].low <= value <= spans[place].high:
            return place, []
        inside = spans[0].low < value < spans[-1].high
        how = "rounds down to" if inside else "is off the table, so it is read at"
        return place, [f"{words} {how} {self.columns[place]}."]

    def as_text(self) -> list[list[str]]:
        """The headings and then each row, in a form that `read_table` reads back."""
        rows = [[label, *cells] for label, cells in zip(self.rows, self.cells, strict=True)]
        return [[self.die if self.die_source else "Die", *self.columns], *rows]

    def as_pasted(self) -> str:
        text = io.StringIO()
        rows = ([cell if cleaned(cell) == cell else guarded(cell) for cell in row] for row in self.as_text())
        csv.writer(text, delimiter=";", lineterminator="\n").writerows(rows)
        return text.getvalue()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        headings = self.as_text()[0]
        return pd.DataFrame(
            self.cells, pd.Index(self.rows, dtype=object, name=headings[0]), headings[1:], object
        )

    def fitted_to(self, book: Table) -> tuple[list[str], list[list[Any]]]:
        """The columns, and a line for each roll, with which this table takes the place of a game's."""
        faces = [row.name for row in book]
        if self.dice.number > 1 or faces != list(self.dice.rolls):
            raise InputError(
                f"{self.name} is rolled with {self.die}, so it does not fit {book.id}, "
                f"whose rows run from {faces[0]} to {faces[-1]}."
            )
        if self.kind == "odds" and all(span_of(each, odds=True) for each in book.columns):
            if self.named:
                raise InputError(f"{book.id} has no place for the column {self.named[0]}, so drop it.")
            if any(span.exclusive for span in self._spans):
                raise InputError(
                    f"{book.id} has its own rule for odds off the table, so drop < and > columns."
                )
            places = {
                odds_in_figures(value, "-"): at
                for at, span in enumerate(self._spans)
                for value in span.values
            }
        elif self.kind == "names":
            places = {
                match(f"column of {book.id}:", each, book.columns): at for at, each in enumerate(self.columns)
            }
        else:
            raise InputError(f"{book.id} does not go by {self.kind}: it has {', '.join(book.columns)}.")
        rolls = range(
            int(min(self.rolls[0].values[0], faces[0])), int(max(self.rolls[-1].values[-1], faces[-1])) + 1
        )
        return list(places), [
            [roll, *(self.cells[self.row_at(roll)][at] for at in places.values())] for roll in rolls
        ]

    def __repr__(self) -> str:
        return display.show_own_table(self, "text")

    def _repr_html_(self) -> str:
        return display.show_own_table(self, "html")
