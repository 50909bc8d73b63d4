"""The chance of being seen, for every cell at once. A rule is asked once for each distinct set of facts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar, cast

import numpy as np

from workbench.battlefield import Marker
from workbench.battlefield.types import Floats, Indices, Mask
from workbench.board.binding import Reader, facts_of, item_reader
from workbench.board.facts import Facts, ScreenFacts, StretchFacts, UnitFacts, banded, tenths
from workbench.board.questions import Question
from workbench.board.roles.role import AnyRule
from workbench.board.roles.sight import LookFacts
from workbench.board.sweeps import ENDS, End, Sweep, distinct
from workbench.engine.solving.cache import Cache, one_question
from workbench.engine.writing.compound_kinds import Maybe
from workbench.engine.writing.kinds import Amount, Kind

Row = tuple[Hashable, ...]
Key = TypeVar("Key", bound=Hashable)

_answers: Cache[Hashable] = Cache()
# Places of one sort differ in these facts, so a rule that reads one is asked of every cell.
_OF_THE_CELL = {"lines", "stack"}
_FIGURES: Mapping[str, Callable[[Sweep], np.ndarray]] = {
    "distance": lambda sweep: sweep.distances,
    "banded_distance": lambda sweep: banded(sweep.distances),
    "bearing": lambda sweep: sweep.bearings("observer"),
    "off_front": lambda sweep: np.abs(sweep.bearings("observer")),
    "aspect": lambda sweep: sweep.bearings("target"),
    "rise": lambda sweep: sweep.eyes[1] - sweep.eyes[0],
    "blocked": lambda sweep: sweep.crossings.blocked,
}


class Column(NamedTuple):
    """A fact of every line: its distinct values, and which one each line has."""

    values: Sequence[Hashable]
    codes: Indices


def chances(sweep: Sweep) -> Floats:
    """The observer's chance of seeing the target along each line."""
    role = sweep.scene.board.sight
    assert role is not None
    rule = role.rule_for(sweep.units["target"].hidden)
    with one_question():
        return _Columns(sweep).chances(rule, role.hindrance)


def _chance(question: Question[Hashable]) -> float:
    return float(question.odds().chance(bool))


class _Columns:
    def __init__(self, sweep: Sweep) -> None:
        self.sweep, self.scene = sweep, sweep.scene
        role = self.scene.board.sight
        assert role is not None
        self.known = facts_of(LookFacts, self.scene.board)
        self.rules = {rule.name: rule for rule in role.works_out}
        self.figures = dict(_FIGURES)
        self.figures |= {m.__name__: partial(Sweep.measured, measure=m) for m in role.measures}
        self.setting = (*self.scene.controls.items(), self.scene.field.scale)
        self.first_line = self._line(*(sweep.standing(end)[0][0] for end in ENDS))
        self._worked_out: dict[str, Column] = {}

    def chances(self, rule: AnyRule, hindrance: str) -> Floats:
        columns = self._inputs(rule)
        levels = columns.pop(hindrance, None)
        groups, sorts, ask = self._questions(rule, columns, _chance, *([hindrance] if levels else []))
        if levels is None:
            return np.array(ask(groups), dtype=float)[sorts]
        order = np.argsort(np.array(levels.values))
        ranked, ranks = [levels.values[n] for n in order.tolist()], np.argsort(order)[levels.codes]
        wanted = np.zeros((len(groups), len(ranked)), dtype=bool)
        wanted[sorts, ranks] = True
        table = _bisected(
            wanted, lambda cases: ask([(*groups[group], ranked[rank]) for group, rank in cases])
        )
        return table[sorts, ranks]

    def _outcomes(self, rule: AnyRule) -> Column:
        rows, sorts, ask = self._questions(rule, self._inputs(rule), Question.outcome)
        return _merged(ask(rows), sorts)

    def _inputs(self, rule: AnyRule) -> dict[str, Column]:
        in_force, (readers, _) = self.scene.binding(rule, LookFacts)
        inputs = in_force.inputs
        return {name: self._input(rule, name, inputs[name].kind, read) for name, read in readers.items()}

    def _questions(
        self,
        rule: AnyRule,
        columns: Mapping[str, Column],
        ask: Callable[[Question[Hashable]], Hashable],
        *further: str,
    ) -> tuple[list[Row], Indices, Callable[[Iterable[Row]], list[Hashable]]]:
        """The distinct rows of the facts that vary, each line's row, and a function that answers rows."""
        scene = self.scene
        in_force, (_, controls) = scene.binding(rule, LookFacts)
        varying = {name: column for name, column in columns.items() if len(column.values) > 1}
        names = (*varying, *further)
        fixed = (
            *((name, column.values[0]) for name, column in columns.items() if name not in varying),
            *((name, scene.controls[name]) for name in controls if name in scene.controls),
        )

        def answer(row: Row) -> Hashable:
            return ask(Question(in_force, (*fixed, *zip(names, row, strict=True))))

        rows, sorts = self._rows(list(varying.values()))
        return rows, sorts, partial(self._recalled, (rule.name, ask, fixed, names), answer)

    def _recalled(
        self, topic: Hashable, work_out: Callable[[Key], Hashable], keys: Iterable[Key]
    ) -> list[Hashable]:
        # A token stands for the topic, which is slow to hash.
        token = _answers.recall((self.scene.rules, topic), object)
        return _answers.recall_all(token, keys, work_out)

    def _rows(self, columns: Sequence[Column]) -> tuple[list[Row], Indices]:
        firsts, sorts = distinct((column.codes for column in columns), len(self.sweep))
        picked = [[values[code] for code in codes[firsts].tolist()] for values, codes in columns]
        return list(zip(*picked, strict=True)) if columns else [()], sorts

    def _input(self, rule: AnyRule, name: str, kind: Kind, read: Reader) -> Column:
        fact, topic = name if name in self.known else name.partition("_")[0], (rule.name, name, self.setting)
        if fact == self.sweep.tried:
            return self._of_the_tried_unit(read)
        if fact in ENDS or fact in facts_of(Facts, self.scene.board):
            return Column([read(self.first_line)], np.zeros(len(self.sweep), dtype=np.intp))
        if fact in self.rules:
            if fact not in self._worked_out:
                self._worked_out[fact] = self._outcomes(self.rules[fact])
            return self._as_given(topic, fact, read, self._worked_out[fact])
        if fact in self.figures:
            return self._as_given(topic, fact, read, _column(_rounded(self.figures[fact](self.sweep), kind)))
        if fact in ("walls", "lining"):
            counts = self.sweep.crossings.walls if fact == "walls" else self.sweep.lining
            rows, sorts = self._rows([_column(count) for count in counts.values()])
            met = [_listed(zip(counts, cast(tuple[float, ...], row), strict=True)) for row in rows]
            return self._as_given(topic, fact, read, Column(met, sorts))
        if fact == "crossed":
            return self._crossed(topic, item_reader(StretchFacts, kind, self.scene.board, rule.name))
        if fact == "screens":
            return self._screens(topic, item_reader(ScreenFacts, kind, self.scene.board, rule.name))
        return self._cell_by_cell(read)

    def _as_given(self, topic: Hashable, fact: str, read: Reader, measured: Column) -> Column:
        """Values in the form that the input declares."""

        def convert(value: Hashable) -> Hashable:
            return read(LookFacts(self.scene, **{fact: value}))

        return _merged(self._recalled(topic, convert, measured.values), measured.codes)

    def _line(self, observer: UnitFacts, target: UnitFacts) -> LookFacts:
        return self.scene.line(LookFacts, observer, target, observer=observer, target=target)

    def _line_with(self, tried: UnitFacts) -> LookFacts:
        line = self.first_line
        return self._line(
            *((tried, line.target) if self.sweep.tried == "observer" else (line.observer, tried))
        )

    def _of_the_tried_unit(self, read: Reader) -> Column:
        units, sorts = self.sweep.standing(cast(End, self.sweep.tried))
        values = [read(self._line_with(unit)) for unit in units]
        return self._cell_by_cell(read) if _OF_THE_CELL & vars(units[0]).keys() else _merged(values, sorts)

    def _cell_by_cell(self, read: Reader) -> Column:
        cells = np.arange(len(self.sweep))
        return _merged([read(self._line_with(self.sweep.tried_in(cell))) for cell in cells.tolist()], cells)

    def _crossed(self, topic: Hashable, read: Reader) -> Column:
        depths: dict[str, Floats] = defaultdict(lambda: np.zeros(len(self.sweep)))
        for kind, depth in self.sweep.crossings.depths.items():
            depths[self.scene.pieces.terrain_named(kind)] += depth

        def item(kind: str, depth: Hashable) -> Hashable:
            return read(StretchFacts(self.scene, kind=kind, depth=depth)) if depth else None

        items = []
        for kind in sorted(depths):
            values, codes = _column(tenths(depths[kind]))
            items.append(_merged(self._recalled((topic, kind), partial(item, kind), values), codes))
        return self._gathered(items)

    def _screens(self, topic: Hashable, read: Reader) -> Column:
        def item(marker: Marker, measured: Row) -> Hashable:
            depth, covers_an_end = cast(tuple[float, bool], measured)
            return read(self.scene.screen(marker, depth, covers_an_end)) if depth else None

        items, ends = [], [self.sweep.points(end) for end in ENDS]
        for marker in self.scene.markers:
            covers = np.any([np.hypot(*(end - marker.at).T) <= marker.radius for end in ends], axis=0)
            rows, sorts = self._rows([_column(tenths(marker.chords(*ends))), _column(covers)])
            items.append(_merged(self._recalled((topic, marker), partial(item, marker), rows), sorts))
        return self._gathered(items)

    def _gathered(self, items: Sequence[Column]) -> Column:
        rows, sorts = self._rows(items)
        return _merged([tuple(item for item in row if item is not None) for row in rows], sorts)


def _bisected(wanted: Mask, ask: Callable[[list[tuple[int, int]]], list[Hashable]]) -> Floats:
    """A table whose rows never rise, filled where `wanted`. Between two equal entries none is asked for."""
    table, (rows, width) = np.full(wanted.shape, np.nan), wanted.shape
    spans = [(row, 0, width - 1) for row in range(rows)]
    while spans:
        places = [
            [low + n for n in np.flatnonzero(wanted[row, low : high + 1]).tolist()]
            for row, low, high in spans
        ]
        cases = [
            (row, place)
            for (row, *ends), inside in zip(spans, places, strict=True)
            for place in (inside if len(inside) <= 2 else ends)
        ]
        table[tuple(np.array(cases).T)] = np.array(ask(cases), dtype=float)
        halves = []
        for (row, low, high), inside in zip(spans, places, strict=True):
            if len(inside) > 2 and table[row, low] == table[row, high]:
                table[row, low:high] = table[row, low]
            elif len(inside) > 2:
                halves += [(row, low, (low + high) // 2), (row, (low + high) // 2, high)]
        spans = halves
    return table


def _listed(counts: Iterable[tuple[str, float]]) -> tuple[str, ...]:
    return tuple(kind for kind, count in sorted(counts) for _ in range(int(count)))


def _rounded(figures: np.ndarray, kind: Kind) -> np.ndarray:
    """Up, for an input that is a whole number: it is rounded anyway, and then far fewer values differ."""
    kind = kind.inner if isinstance(kind, Maybe) else kind
    whole = isinstance(kind, Amount) and kind.holds is int and figures.dtype == float
    return np.ceil(figures.round(6)) if whole else figures


def _column(figures: np.ndarray) -> Column:
    values, codes = np.unique(figures, return_inverse=True)
    return Column(values.tolist(), codes)


def _merged(values: Sequence[Hashable], codes: Indices) -> Column:
    numbers: dict[Hashable, int] = {}
    renumbered = np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.intp)
    return Column(list(numbers), renumbered[codes])
