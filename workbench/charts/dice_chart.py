"""Dice laid out face by face, each face coloured and named by what it gives."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from bokeh import models

from workbench.board.chart import DieFaces, Outcome
from workbench.charts import palette
from workbench.charts.table_chart import colour_of
from workbench.engine import Odds
from workbench.engine.wording import Chance

# All lengths are in pixels, so that faces stay square.
WIDTH = 640
LARGEST_PITCH, SMALLER_PITCH = 84, 48
LINE = 15
LETTER = 6.4
IMAGINED_SIDES = 20
_CORNERS, _DIAGONAL = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 1), (1, -1)]
_PIPS = (
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
)
# A source for each look: BokehJS fails on a column of text styles or colours when a source gets shorter.
_LETTERING = {
    "titles": ("left", "bold", palette.ON_ANY_PAGE),
    "dark_numbers": ("center", "bold", palette.INK),
    "light_numbers": ("center", "bold", palette.PAPER),
    "captions": ("center", "normal", palette.ON_ANY_PAGE),
}
_COLUMNS: dict[str, tuple[str, ...]] = {
    "faces": ("left", "right", "top", "bottom", "fill", "result"),
    "edges": ("left", "right", "top", "bottom"),
    "pips": ("x", "y", "size", "ink"),
    **dict.fromkeys(_LETTERING, ("x", "y", "text")),
}


class Strip(NamedTuple):
    """A die's faces in a row. `runs` share them out from 1 up, and may end part of the way across one."""

    title: str
    sides: int
    runs: tuple[tuple[Outcome, Chance], ...]

    @classmethod
    def of(cls, die: DieFaces) -> "Strip":
        runs = tuple((outcome, Fraction(len(list(run)))) for outcome, run in groupby(die.faces))
        return cls(die.title, len(die.faces), runs)

    @classmethod
    def imagined(cls, odds: Odds[Outcome]) -> "Strip":
        runs = tuple((outcome, chance * IMAGINED_SIDES) for outcome, chance in odds.items())
        return cls(f"The whole attack, as if it were one D{IMAGINED_SIDES}", IMAGINED_SIDES, runs)

    def spans(self) -> Iterator[tuple[Outcome, float, float]]:
        start: Chance = 0
        for outcome, faces in self.runs:
            yield outcome, float(start), float(start + faces)
            start += faces


class DiceChart:
    """The data source `faces` has a row for each face, or for each part of a face that results share."""

    def __init__(self) -> None:
        self.figure: Any = models.Plot(
            x_range=models.Range1d(start=0, end=WIDTH),
            y_range=models.Range1d(start=1, end=0),
            width=WIDTH,
            toolbar_location=None,
            outline_line_color=None,
            min_border=0,
            frame_align=False,
        )
        self.sources = {
            name: models.ColumnDataSource({column: [] for column in columns}, name=name)
            for name, columns in _COLUMNS.items()
        }
        sides: dict[str, Any] = {side: side for side in _COLUMNS["edges"]}
        glyphs: dict[str, Any] = {
            "faces": models.Quad(**sides, fill_color="fill", line_color=palette.PAPER),
            "edges": models.Quad(**sides, fill_color=None, line_color=palette.ON_ANY_PAGE, line_width=1.5),
            "pips": models.Scatter(x="x", y="y", size="size", fill_color="ink", line_color=None),
        }
        for name, (align, style, ink) in _LETTERING.items():
            glyphs[name] = models.Text(x="x", y="y", text="text", text_color=ink, text_baseline="middle")
            glyphs[name].update(text_align=align, text_font_style=style, text_font_size="13px")
        for name, glyph in glyphs.items():
            self.figure.add_glyph(self.sources[name], glyph)

    def show(self, strips: Sequence[Strip]) -> None:
        rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
        top = 4.0
        for strip in strips:
            pitch = min(LARGEST_PITCH if len(strips) <= 2 else SMALLER_PITCH, WIDTH / strip.sides)
            rows["titles"].append((2, top + LINE / 2, strip.title))
            top = _draw_faces(rows, strip, top + LINE + 3, pitch)
            top = _name_runs(rows["captions"], strip, top + 3, pitch) + 8
        for name, columns in _COLUMNS.items():
            self.sources[name].data = {key: [row[at] for row in rows[name]] for at, key in enumerate(columns)}
        self.figure.height = self.figure.y_range.start = round(top)


def _draw_faces(rows: dict[str, list[tuple[Any, ...]]], strip: Strip, top: float, pitch: float) -> float:
    size, spans = 0.88 * pitch, list(strip.spans())
    for face in range(strip.sides):
        left, ink = 2 + face * pitch, palette.INK
        for outcome, start, end in spans:
            start, end = max(start - face, 0), min(end - face, 1)
            if start < end:
                fill = colour_of(outcome)
                edges = left + start * size, left + end * size, top, top + size
                rows["faces"].append((*edges, fill, outcome.result))
                ink = palette.text_on(fill) if start <= 0.5 < end else ink
        rows["edges"].append((left, left + size, top, top + size))
        x, y = left + size / 2, top + size / 2
        if strip.sides == len(_PIPS):
            rows["pips"] += [(x + i * size / 4, y + j * size / 4, size / 6, ink) for i, j in _PIPS[face]]
        else:
            rows["dark_numbers" if ink == palette.INK else "light_numbers"].append((x, y, str(face + 1)))
    return top + size


def _name_runs(captions: list[tuple[Any, ...]], strip: Strip, top: float, pitch: float) -> float:
    """Each name goes under its faces, on the first line that has room for it."""
    taken_to: list[float] = []
    for outcome, start, end in strip.spans():
        if end - start < 0.2:
            continue  # A sliver is named by the bars alone.
        text = outcome.meaning or outcome.result
        half = LETTER * len(text) / 2
        x = min(max((start + end - 0.12) * pitch / 2 + 2, half), WIDTH - half)
        line = next((at for at, right in enumerate(taken_to) if right + 6 < x - half), len(taken_to))
        taken_to[line : line + 1] = [x + half]
        captions.append((x, top + LINE * (line + 0.5), text))
    return top + LINE * len(taken_to)
