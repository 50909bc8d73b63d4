"""A table of combat results as a heat map that is patched in place."""

from contextlib import suppress
from dataclasses import replace
from textwrap import wrap
from typing import Any, NamedTuple

from bokeh import models
from bokeh.core.property.descriptors import UnsetValueError
from bokeh.palettes import interp_palette

from workbench.board.chart import NO_TABLE, Outcome, ResultsTable
from workbench.charts import palette

LOOKS: dict[str, tuple[Any, str]] = {
    f"{style}_{name}": (style, ink)
    for style in ("normal", "bold")
    for name, ink in (("dark", palette.INK), ("light", palette.PAPER))
}
ROW_PITCH = 32
MOST_HEIGHT = 300
HEADING_FILL = "#e4e6ea"
# Widths, in columns: of the rows' headings, and of their notes.
MARGIN = 0.6
COLUMNS_AT_FULL_SIZE = 7
# In pixels; and a letter's width as a share of its size.
USUAL_WIDTH, SMALLEST_TEXT, LETTER_WIDTH = 800, 9, 0.62


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    text: str
    fill: str
    live: bool


def colour_of(outcome: Outcome) -> str:
    return palette.ramp(0.05 + 0.75 * outcome.harm)


def _faded(colour: str) -> str:
    # Mixed with white, not made transparent, so that its text can be read on a dark page too.
    return interp_palette((colour, palette.PAPER), 6)[3]


class TableChart:
    """Cell (row, column) is centred on y = row, x = column.

    The data sources are `cells`, `headings`, `notes`, and `live`, which is the frame round the live cells.
    """

    def __init__(self) -> None:
        self.figure: Any = models.Plot(
            x_range=models.Range1d(start=0, end=1),
            y_range=models.Range1d(start=1, end=0),
            sizing_mode="stretch_width",
            toolbar_location=None,
            outline_line_color=None,
            min_border=2,
            frame_align=False,
            name="table",
        )
        self.sources = {
            name: models.ColumnDataSource(name=name) for name in ("cells", "headings", "notes", "live")
        }
        box: dict[str, Any] = {"x": "x", "y": "y", "width": "width"}
        centred: dict[str, Any] = {
            "x": "x",
            "y": "y",
            "text_align": "center",
            "text_baseline": "middle",
        }
        self._texts: dict[str, Any] = {}

        def letter(name: str, colour: str = "") -> None:
            # A glyph for each look: BokehJS fails on a column of text styles when a source gets shorter.
            self._texts[name] = [
                models.Text(**centred, text=column, text_font_style=style, text_color=colour or ink)
                for column, (style, ink) in LOOKS.items()
            ]
            for glyph in self._texts[name]:
                self.figure.add_glyph(self.sources[name], glyph)

        for name in ("cells", "headings"):
            tiles = models.Rect(**box, height=1, fill_color="fill", line_color=palette.PAPER, line_width=1.5)
            self.figure.add_glyph(self.sources[name], tiles)
            letter(name)
        letter("notes", palette.ON_ANY_PAGE)
        frame = models.Rect(**box, height="height", fill_color=None, line_color=palette.BLUE, line_width=4)
        self.figure.add_glyph(self.sources["live"], frame)
        self.show(NO_TABLE)
        self.figure.on_change("inner_width", lambda attr, old, new: self.show(self._shown))

    def column_at(self, x: float) -> int | None:
        """The place of the column under a tap, if tapping does anything."""
        return round(x) if self._shown.tap and 0 <= round(x) < len(self._shown.columns) else None

    def unmark(self) -> None:
        self.show(replace(self._shown, live_columns=range(0)))

    def show(self, table: ResultsTable) -> None:
        self._shown = table
        height, width = len(table.rows), len(table.columns)
        marked = bool(table.live_rows and table.live_columns)
        rows, columns = (table.live_rows, table.live_columns) if marked else (range(0), range(0))
        cells = []
        for y, outcomes in enumerate(table.cells):
            for x, outcome in enumerate(outcomes):
                live, colour = y in rows and x in columns, colour_of(outcome)
                cells.append(
                    _Box(x, y, 1, outcome.result, colour if live or not marked else _faded(colour), live)
                )
        margin = max(MARGIN, width / 9)
        left, right = -0.5 - margin / 2, width - 0.5 + margin / 2
        headings = [_heading(left, -1, margin, table.row_title, live=False)]
        notes = [_Box((width - 1) / 2, -1.85, 0, table.column_title, "", live=False)]
        for x, column in enumerate(table.columns):
            headings.append(_heading(x, -1, 1, column.label, len(columns) == 1 and x in columns))
            notes.append(_Box(x, height - 0.05, 1, column.note, "", len(columns) == 1 and x in columns))
        for y, row in enumerate(table.rows):
            headings.append(_heading(left, y, margin, row.label, len(rows) == 1 and y in rows))
            notes.append(_Box(right, y, 0, row.note, "", live=False))
        noted = any(row.note for row in table.rows)
        start, end = -0.5 - margin, width - 0.5 + (margin if noted else 0.03)
        self.figure.height = min(MOST_HEIGHT, round(ROW_PITCH * (height + 2.5)))
        column_width, row_height = self._width / (end - start), self.figure.height / (height + 2.5)
        crowded = max(width, height) > COLUMNS_AT_FULL_SIZE
        for name, boxes, usual in (("cells", cells, 15), ("headings", headings, 13), ("notes", notes, 12)):
            size, texts = _fitted(boxes, 12 if crowded else usual, column_width, row_height)
            for glyph in self._texts[name]:
                glyph.update(text_font_size=f"{size}px", text_line_height=1)
            self._patch(name, _as_columns(boxes, texts))
        frames = [(columns, rows)] if marked else []
        self._patch(
            "live",
            {
                "x": [(across[0] + across[-1]) / 2 for across, _ in frames],
                "y": [(down[0] + down[-1]) / 2 for _, down in frames],
                "width": [len(across) for across, _ in frames],
                "height": [len(down) for _, down in frames],
            },
        )
        self.figure.x_range.update(start=start, end=end)
        self.figure.y_range.update(start=height + 0.3, end=-2.2)

    @property
    def _width(self) -> float:
        """The browser reports it once the table is drawn."""
        with suppress(UnsetValueError):
            return float(self.figure.inner_width or USUAL_WIDTH)
        return USUAL_WIDTH

    def _patch(self, name: str, data: dict[str, Any]) -> None:
        if dict(self.sources[name].data) != data:
            self.sources[name].data = data


def _heading(x: float, y: float, width: float, text: str, live: bool) -> _Box:
    return _Box(x, y, width, text, palette.BLUE if live else HEADING_FILL, live)


def _fitted(boxes: list[_Box], largest: int, column_width: float, row_height: float) -> tuple[int, list[str]]:
    """The largest size at which each text fits its box, on two lines if need be, and the texts as broken."""
    for size in range(largest, SMALLEST_TEXT - 1, -1):
        room = [
            max(int(box.width * column_width / size / LETTER_WIDTH), 1) if box.width else 999 for box in boxes
        ]
        broken = [
            [box.text]
            if len(box.text) <= letters
            else wrap(box.text, letters, break_long_words=False, break_on_hyphens=False)
            for box, letters in zip(boxes, room, strict=True)
        ]
        most_lines = 2 if row_height >= 2.1 * size else 1
        if all(
            len(lines) <= most_lines and max(map(len, lines), default=0) <= letters
            for lines, letters in zip(broken, room, strict=True)
        ):
            break
    return size, ["\n".join(lines[:most_lines]) + "…" * (len(lines) > most_lines) for lines in broken]


def _as_columns(boxes: list[_Box], texts: list[str]) -> dict[str, Any]:
    looks = [("bold" if box.live else "normal", palette.text_on(box.fill or palette.PAPER)) for box in boxes]
    return {
        **{field: [getattr(box, field) for box in boxes] for field in _Box._fields},
        **{
            column: [text * (own == look) for text, own in zip(texts, looks, strict=True)]
            for column, look in LOOKS.items()
        },
    }
