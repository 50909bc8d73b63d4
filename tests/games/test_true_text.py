"""A rule's text gives the figures of the ruleset at hand."""

import re
import tomllib
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import workbench as wb
from workbench.engine.ruleset.figures import Figure, parts_of, with_figures
from workbench.engine.ruleset.rulesets import Changes, Ruleset
from workbench.engine.ruleset.tables import Row
from workbench.engine.writing.kinds import Choice
from workbench.engine.writing.lengths import Length

GAMES = ["ogre", "epic_ogre", "gear_krieg", "stargrunt", "battlefront"]
WORDS = "two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: n for n, word in enumerate(WORDS.split(), 2)} | {"half": Fraction(1, 2)}
# Not a die's name, a section's number or a part of a fraction.
WRITTEN = re.compile(rf"(?<![\w./])\d+(?:[./]\d+)?(?![\w/]|\.\d)|\b(?:{'|'.join(NUMBERS)})\b", re.IGNORECASE)


def texts(rule):
    return [rule.definition.explanation, *rule.definition.notes]


@cache
def noting_every_cell(game):
    """The book, with each cell marked as a house rule's, so that a result names those that it read."""
    book, tables = wb.ruleset(game), {}
    for name, table in book.tables.items():
        rows = tuple(Row(table.id, row.name, row.cells, row.stand_ins) for row in table)
        cells = frozenset((row.name, column) for row in rows for column in table.columns)
        tables[name] = replace(table, rows=rows, entered=cells)
    return Ruleset(book.game, "Noted", Changes(tables=tables))


def figures_read(rule):
    """The numbers that the rule's example reads, each with the way to cite it."""
    rules, found = rule.ruleset, {}
    for read in rule.roll(**rule.example, seed=1).reads:
        if read.kind == "setting":
            found[read.name] = rules.settings[read.name]
        elif read.kind == "edit":
            found[f"{read.name}[{read.row}][{read.column}]"] = rules[read.name][read.row].cells[read.column]
    amounts = {
        name: value.to(value.unit) if isinstance(value, Length) else value for name, value in found.items()
    }
    return {name: value for name, value in amounts.items() if type(value) in (int, Fraction)}


def written_out(rule, excused=()):
    """Numbers typed into the text that equal a figure which the rule reads, and a house rule could change."""
    plain = [part for text in texts(rule) for part in parts_of(text, rule.ruleset) if isinstance(part, str)]
    words = " ".join(" ".join(plain).split())
    for phrase in excused:
        assert phrase in words, f"{rule.name} no longer says {phrase!r}"
        words = words.replace(phrase, "")
    read = figures_read(rule) if WRITTEN.search(words) else {}
    for found in WRITTEN.finditer(words):
        value = NUMBERS.get(found[0].lower()) or Fraction(found[0])
        if names := sorted(name for name, figure in read.items() if abs(figure) == value):
            around = words[max(found.start() - 25, 0) : found.end() + 20]
            yield f"{rule.name}: {found[0]} in '{around}' may be {' or '.join(names[:4])}"


@pytest.mark.parametrize("game", GAMES)
def test_no_text_types_out_a_figure_that_its_rule_reads(game):
    listed = Path(__file__).parent / game / "fixed_figures.toml"
    excused = tomllib.loads(listed.read_text(encoding="utf-8")) if listed.exists() else {}
    rules = noting_every_cell(game).rules
    found = [line for name, rule in rules.items() for line in written_out(rule, excused.get(name, ()))]
    assert not found, "\n".join([f"Cite these, or list a coincidence in {listed}:", *found])


@pytest.mark.parametrize("game", GAMES)
def test_every_figure_cited_is_found(game):
    book = wb.ruleset(game)
    shown = [text for rule in book.rules.values() for text in (rule.explanation, *rule.notes)]
    shown += [text for table in book.tables.values() for text in (table.summary, *table.spec.notes)]
    assert [text for text in shown if re.search(r"[{}]|not in the table\)", text)] == []
    for name, setting in book.game.contents.settings.items():
        count = len(setting.kind.options) if isinstance(setting.kind, Choice) else 2
        for text in (text for rule in book.rules.values() for text in texts(rule)):
            for form in re.findall(rf"\{{{name}:([^}}]*\|[^}}]*)\}}", text):
                assert form.count("|") == count - 1, (name, form)


def others(book, figure):
    """House rules that change one figure."""
    if figure.row:
        now = book[figure.name][figure.row].cells[figure.column]
        column = [row.cells[figure.column] for row in book[figure.name]]
    else:
        now = book.settings[figure.name]
        column = getattr(book.game.contents.settings[figure.name].kind, "options", ())
    if isinstance(now, bool):
        values = [not now]
    elif isinstance(now, Length):
        values = [now * 2, now * Fraction(1, 2), Length.of(1, now.unit)]
    else:
        values = (
            [now + 1, now - 1, now + 2, Fraction(now, 2)] if isinstance(now, int | Fraction) else [f"{now}s"]
        )
    for value in (value for value in [*values, *column] if value != now):
        cell = {"tables": {figure.name: {(figure.row, figure.column): value}}}
        try:
            yield book.variant("Other", **(cell if figure.row else {"settings": {figure.name: value}}))
        except wb.WorkbenchError:
            continue


@pytest.mark.parametrize("game", GAMES)
def test_a_text_changes_with_each_figure_that_it_cites(game):
    book = wb.ruleset(game)
    cited = [
        (rule, part)
        for rule in book.rules.values()
        for text in texts(rule)
        for part in parts_of(text, book)
        if isinstance(part, Figure)
    ]
    assert cited
    for rule, figure in cited:
        changed = (house[rule.name] for house in others(book, figure))
        said = rule.explanation, rule.notes
        assert any((each.explanation, each.notes) != said for each in changed), (rule.name, figure)


@pytest.mark.parametrize(
    ("text", "by_the_book", "at_the_club"),
    [
        ("on {engineering_task_table[place mine][target]} or more", "on 5 or more", "on 4 or more"),
        ("{mine_tread_dice: die | dice}, {mine_tread_dice:+}", "1 die, +1", "2 dice, +2"),
        ("{detection_pooling: together |\n    each alone}", "together", "each alone"),
        ("it {warning_is_detection: counts | does not}", "it counts", "it does not"),
        ("{1, 2} and {nothing}", "{1, 2} and {nothing}", "{1, 2} and {nothing}"),
    ],
)
def test_the_ways_to_cite(text, by_the_book, at_the_club):
    book = wb.ruleset("ogre")
    house = book.variant(
        "Club",
        settings={"mine_tread_dice": 2, "detection_pooling": "alone", "warning_is_detection": False},
        tables={"engineering_task_table": {("place mine", "target"): 4}},
    )
    assert (with_figures(text, book), with_figures(text, house)) == (by_the_book, at_the_club)
