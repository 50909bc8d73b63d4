"""An army list checked against a game, and its units with their points."""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from workbench.battlefield import Battlefield, Unit
from workbench.battlefield.tray import NOWHERE
from workbench.battlefield.types import MOST_UNITS
from workbench.board.effects import TraitValue
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.traits import declared_traits
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.names import folded, in_words, match, unknown
from workbench.engine.paths import PathLike
from workbench.engine.writing.kinds import Amount, Kind, Switch, as_fraction, plain
from workbench.files.army_lists import Army, Entry, Vocabulary, army_in, rows_named, with_note
from workbench.files.spreadsheets import FEW_VALUES, Given, read_cells
from workbench.games import ruleset

MOST_KINDS_ASKED = 20
_PLACING: dict[str, Kind] = {"hidden": Switch(), "facing": Amount(float, -360, 360)}
_TICKS = dict.fromkeys(["x", "y", "1", "✓", "✔"], True) | dict.fromkeys(["n", "0"], False)
# A kind is offered only if it is spelt this like the list's, so that none is accepted in haste.
_A_SLIP = 0.85
_POINTS_COLUMNS = ("points", "cost")


class UnknownKindsError(FileError):
    """`nearest` gives, for each kind that the game lacks, one that is spelt nearly alike, or None."""

    def __init__(self, complaint: str, nearest: Mapping[str, str | None], kinds: tuple[str, ...]) -> None:
        example = {name: kind or "..." for name, kind in nearest.items()}
        super().__init__(
            f"{complaint} Say what each stands for, or None to leave it out, as in kinds={example!r}. "
            f"Choose from: {', '.join(kinds)}."
        )
        self.complaint, self.nearest = complaint, dict(nearest)


def read_army(
    source: PathLike | Given,
    game: str | Ruleset | None = None,
    *,
    columns: Mapping[str, str | None] | None = None,
    kinds: Mapping[str, str | None] | None = None,
    sheet: str | None = None,
) -> Army:
    """Read an army list from a CSV, TSV, Markdown or xlsx file, or from text of several lines.

    Our headings are kind, count, name, side, traits, and the name of any trait. For others give `columns`,
    as in {"Qty": "count"}. `kinds` says which of the game's kinds each of the list's own stands for.
    """
    source = Given(source) if isinstance(source, str) and "\n" in source else source
    cells = read_cells(source, sheet, FEW_VALUES)
    if sheet is None and len(cells.sheets) > 1:
        raise FileError(f"{cells.name} has the sheets {', '.join(map(repr, cells.sheets))}. Choose one.")
    if game is None:
        if kinds:
            raise InputError("Name the game whose kinds those are.")
        return army_in(cells, Vocabulary(), columns)
    rules = ruleset(game)
    return in_game_terms(army_in(cells, vocabulary(rules), columns), rules, kinds)


def vocabulary(rules: Ruleset) -> Vocabulary:
    pieces = Pieces(rules)
    traits = declared_traits(pieces.board.traits)
    labels = {folded(trait.parameter.label): name for name, trait in traits.items()}
    return Vocabulary(pieces.unit_kinds(), labels | {folded(name): name for name in (*traits, *_PLACING)})


def in_game_terms(army: Army, rules: Ruleset, kinds: Mapping[str, str | None] | None = None) -> Army:
    """With each kind and trait as the game has it. It refuses a unit that the game cannot have."""
    if not isinstance(kinds, Mapping | None):
        raise InputError(f"kinds must be a dict such as {{'Panzer': 'Heavy Tank'}}, not {kinds!r:.60}.")
    words, scene = vocabulary(rules), Scene(rules, Pieces(rules).battlefield())
    ours = {folded(kind): kind for kind in words.kinds}
    plurals = {f"{name}s": kind for name, kind in ours.items()} | ours
    said = {
        folded(str(name)): kind and match(f"kind for {name!r}:", kind, words.kinds)
        for name, kind in (kinds or {}).items()
    }
    known = plurals | said
    if foreign := [row for row in army.entries if folded(row.kind) not in known]:
        raise _unknown_kinds(army.name, rules, foreign, ours)
    entries = []
    for row in army.entries:
        if kind := known[folded(row.kind)]:
            # The list's own word for the unit stays as its name, unless it is only a misspelling.
            is_ours = plurals.get(folded(row.kind)) == kind or _spelt_like(row.kind, ours) == kind
            name = row.name or ("" if is_ours else row.kind)
            try:
                entries.append(_with_traits(scene, words, row._replace(kind=kind, name=name)))
            except WorkbenchError as error:
                raise FileError(f"{army.name}: Row {row.line}: {error}") from None
    if dropped := [row.line for row in army.entries if not known[folded(row.kind)]]:
        army = with_note(army, f"Left out, as asked: {rows_named(dropped)}.")
    if not entries:
        raise FileError(f"{army.name}: Every unit is left out.")
    if (total := sum(row.quantity for row in entries)) > MOST_UNITS:
        raise FileError(f"{army.name} has {total:,} units: the limit is {MOST_UNITS:,}.")
    return replace(army, entries=tuple(entries))


def _spelt_like(name: str, ours: dict[str, str]) -> str | None:
    return next((ours[close] for close in difflib.get_close_matches(folded(name), ours, 1, _A_SLIP)), None)


def _unknown_kinds(source: str, rules: Ruleset, rows: list[Entry], ours: dict[str, str]) -> UnknownKindsError:
    first: dict[str, Entry] = {}
    for row in rows:
        first.setdefault(folded(row.kind), row)
    asked = list(first.values())[:MOST_KINDS_ASKED]
    listed = ", ".join(f"{row.kind!r} (row {row.line})" for row in asked)
    more = f", and {len(first) - len(asked)} more" if len(first) > len(asked) else ""
    return UnknownKindsError(
        f"{source}: {rules.game.title} has no such kind of unit as {listed}{more}.",
        {row.kind: _spelt_like(row.kind, ours) for row in asked},
        tuple(ours.values()),
    )


def _with_traits(scene: Scene, words: Vocabulary, row: Entry) -> Entry:
    declared, traits = declared_traits(scene.board.traits), dict[str, TraitValue]()
    kind_row = scene.pieces.kind_of(_unit(scene.pieces, row._replace(traits=()), "Blue"))
    for written, text in row.traits:
        if (name := words.meaning(written)) not in (*declared, *_PLACING):
            raise unknown("trait", written, [*declared, *_PLACING])
        kind = declared[name].parameter.kind if name in declared else _PLACING[name]
        label = declared[name].parameter.label if name in declared else in_words(name)
        if name in traits:
            raise InputError(f"{label} is given twice.")
        value = plain(kind.read(_as_typed(text, kind), label, scene.rules))
        if name not in declared or declared[name].applies_to(kind_row):
            traits[name] = value
        elif value != plain(declared[name].parameter.default):
            raise InputError(f"{label} does not apply to {in_words(row.kind)}. Leave that cell blank.")
    checked = row._replace(traits=tuple(sorted(traits.items())))
    scene.check_unit(_on_the_map(scene, _unit(scene.pieces, checked, "Blue")))
    return checked


def _as_typed(text: TraitValue, kind: Kind) -> TraitValue:
    """A tick for yes, and a decimal comma."""
    if isinstance(kind, Switch):
        return _TICKS.get(str(text).casefold(), text)
    is_decimal = isinstance(kind, Amount) and re.fullmatch(r"-?\d+,\d\d?", str(text))
    return str(text).replace(",", ".") if is_decimal else text


def _unit(pieces: Pieces, row: Entry, side: str) -> Unit:
    side = row.side or side
    # With the side in it, a number that is skipped tells nothing of the enemy's hidden units.
    unit = pieces.make_unit(row.kind, row.name or f"{side} {in_words(row.kind)}", side, NOWHERE)
    traits = dict(row.traits)
    hidden, facing = bool(traits.pop("hidden", False)), float(traits.pop("facing", 0))
    return replace(unit, hidden=hidden, facing=facing, traits=(*unit.traits, *traits.items()))


def units_of(army: Army, rules: Ruleset, side: str) -> Iterator[Unit]:
    """Of an army in the game's terms. `side` is for the rows that name none."""
    pieces = Pieces(rules)
    for row in army.entries:
        yield from [_unit(pieces, row, side)] * row.quantity


def _on_the_map(scene: Scene, unit: Unit) -> Unit:
    """A rule may ask about the ground under a unit, so one that waits is put on the first cell."""
    return replace(unit, at=scene.field.grid.centre(scene.field.grid.cells[0]))


class Strength(NamedTuple):
    """`points` is None in a game without them."""

    units: int
    points: Fraction | None


class Force(NamedTuple):
    side: str
    placed: Strength
    waiting: Strength


def name_of_points(rules: Ruleset) -> str:
    """What the game calls a unit's value, or "" if it has none."""
    board = Pieces(rules).board
    if board.turn.points:
        return in_words(board.turn.points.name)
    tables = [rules[table] for table in board.unit_tables()]
    shared = (name for name in _POINTS_COLUMNS if all(name in row.cells for table in tables for row in table))
    return in_words(next(shared, ""))


def forces(rules: Ruleset, field: Battlefield) -> list[Force]:
    """Each side that has any units."""
    scene, column = Scene(rules, field), name_of_points(rules).lower()

    def points(unit: Unit) -> Fraction:
        if rule := scene.board.turn.points:
            odds = scene.ask(rule, scene.acting(scene.unit(unit))).odds()
            return sum((Fraction(value) * Fraction(chance) for value, chance in odds.items()), Fraction(0))
        cell = scene.pieces.kind_of(unit).cells[column]
        if (figure := as_fraction(cell or 0)) is None:
            raise InputError(f"The {column} of {unit.kind} must be a number, not {cell!r}.")
        return figure

    def strength(units: list[Unit]) -> Strength:
        return Strength(len(units), sum(map(points, units), Fraction(0)) if column else None)

    placed = [unit for unit in field.units if unit.symbol != "marker"]
    waiting = [_on_the_map(scene, unit) for unit in field.tray]
    return [
        Force(side, *(strength([unit for unit in units if unit.side == side]) for units in (placed, waiting)))
        for side in field.sides
        if any(unit.side == side for unit in (*placed, *waiting))
    ]
