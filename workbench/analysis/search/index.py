"""What each rule and table can be found by."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from workbench.analysis.compare.dependencies import tables_of
from workbench.analysis.search.terms import Terms, stem, terms_in, words_in
from workbench.engine import Rule, Ruleset, Table
from workbench.engine.errors import FileError
from workbench.engine.ruleset.games import Game
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Many, Maybe, Record, RowOf
from workbench.engine.writing.kinds import Choice, Kind

Entry = dict[str, str]

TITLES_FILE = "titles.toml"
# How much a word counts, by where it stands.
NAME, TITLE, SECTION, ROW, SUMMARY, TOPIC, CHOICE, TEXT, ASIDE = 10, 9, 6, 5, 4, 3, 2.5, 2, 1
LEADING_NUMBER = re.compile(r"^\s*\d[\d.]*( (and|to) [\d.]+)? ")
SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+")


@dataclass(frozen=True)
class Document:
    """`weights` has each term's worth. `titles` are the phrases that name it, each with its worth.

    `names` are its own name and its listed titles, word for word. `merit` settles a near tie: a rule with
    an example of the book's has most, and a table whose rows no rule takes has none.
    """

    entry: Entry
    weights: dict[str, float]
    titles: tuple[tuple[Terms, float], ...]
    names: dict[Terms, float]
    merit: float


@dataclass(frozen=True)
class Index:
    """`spellings` gives the term of each word as it was written."""

    documents: tuple[Document, ...]
    spellings: dict[str, str]


@lru_cache(maxsize=32)
def index_of(rules: Ruleset) -> Index:
    tables, documents, spellings = rules.tables, [], dict[str, str]()
    inputs = (each for rule in rules.rules.values() for each in rule.inputs.values())
    takers = Counter(name for each in inputs for name in tables_of(each.kind))
    for entry in rules.entries():
        name = entry["id"].partition(".")[2]
        found = tables[name] if name in tables else rules.rules[name]
        titles = list(_titles(rules.game, found))
        texts = [*titles, (entry["summary"], SUMMARY), (entry["topic"], TOPIC)]
        texts += _table_texts(found) if isinstance(found, Table) else _rule_texts(found)
        texts += [(f"{rules.game.name} {rules.game.title} {entry['kind']}", ASIDE)]
        weights: dict[str, float] = {}
        for text, weight in sorted(texts, key=lambda pair: -pair[1]):
            words = {word: stem(word) for word in words_in(text)}
            spellings |= words
            for term in set(words.values()):
                # A word that stands in several places counts a little more than in its best alone.
                weights[term] = weights[term] + weight / 20 if term in weights else weight
        merit = (
            takers[name] / (takers[name] + 5)
            if isinstance(found, Table)
            else 1 + bool(found.definition.worked) / 2
        )
        rows = (
            [(row.name, SUMMARY) for row in found if isinstance(row.name, str)]
            if isinstance(found, Table)
            else []
        )
        named = tuple((terms_in(text), weight) for text, weight in (*titles, *rows))
        own = [*reversed(titles), (entry["id"], NAME)]
        names: dict[Terms, float] = {tuple(words_in(text)): worth for text, worth in own if worth >= TITLE}
        documents.append(Document(entry, weights, named, names, merit))
    return Index(tuple(documents), spellings)


def _titles(game: Game, entry: Rule[..., Any] | Table) -> Iterator[tuple[str, float]]:
    """Its name, the titles that the game lists for it, and the sections that it cites."""
    yield entry.name, NAME
    for title in _listed_titles(game).get(entry.name, []):
        yield from ((text, TITLE) for text in _forms(title))
    sections = (entry.spec.source if isinstance(entry, Table) else entry.definition.source).split(";")
    # A rule that draws on several sections is less the rule of any one.
    weight = SECTION - min(len(sections) - 1, 2) / 2
    yield from ((text, weight) for section in sections for text in _forms(section))


def _forms(title: str) -> list[str]:
    """A title whole, without its number, by its number alone, and in its parts."""
    unnumbered = LEADING_NUMBER.sub("", title)
    return list(dict.fromkeys([title, unnumbered, *unnumbered.split(":"), *SECTION_NUMBER.findall(title)]))


@lru_cache(maxsize=32)
def _listed_titles(game: Game) -> dict[str, list[str]]:
    path = game.data_folder / TITLES_FILE
    try:
        listed = tomllib.loads(path.read_text("utf-8-sig")) if game.package and path.is_file() else {}
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot read {path}: {error}.") from None
    for name, titles in listed.items():
        if not isinstance(titles, list) or not all(isinstance(title, str) for title in titles):
            raise FileError(f'In {path}, {name} must be a list of titles, such as ["Placing Mines"].')
    return listed


def _table_texts(table: Table) -> Iterator[tuple[str, float]]:
    yield " ".join(str(row.name) for row in table), ROW
    yield " ".join(table.columns), TEXT
    yield (
        " ".join(describe(cell) for row in table for cell in row.cells.values() if isinstance(cell, str)),
        TEXT,
    )
    yield " ".join(table.spec.notes), ASIDE


def _rule_texts(rule: Rule[..., Any]) -> Iterator[tuple[str, float]]:
    yield rule.explanation, TEXT
    yield " ".join(rule.notes), ASIDE
    for worked in rule.definition.worked:
        yield worked.title + (worked.disagrees and f" disagrees {worked.disagrees}"), ASIDE
    yield " ".join(parameter.label for parameter in rule.inputs.values()), ASIDE
    for parameter in rule.inputs.values():
        yield from _choices(parameter.kind, rule.ruleset)


def _choices(kind: Kind, rules: Ruleset) -> Iterator[tuple[str, float]]:
    """The units, kit and methods that an input can name."""
    if isinstance(kind, Choice | RowOf):
        yield " ".join(map(describe, kind.samples(rules))), CHOICE if isinstance(kind, Choice) else ASIDE
    elif isinstance(kind, Maybe | Many):
        yield from _choices(kind.inner if isinstance(kind, Maybe) else kind.item, rules)
    elif isinstance(kind, Record):
        for field in kind.fields.values():
            yield from ((text, ASIDE / 2) for text, _ in _choices(field.kind, rules))
