"""Scoring rules and tables against what was typed."""

import math
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from workbench.analysis.search.index import NAME, Document, Entry, index_of
from workbench.analysis.search.terms import rewordings, stem, telling_words, terms_in, words_in
from workbench.engine import Row, Ruleset, Table

# How much a term counts, beside the very one that was typed.
REWORDED, SLIP, BEGUN, PART, SHUFFLED = 0.75, 0.8, 0.7, 0.5, 0.75
SHORTEST_PART, SHORTEST_SLIP, TWO_SLIPS = 3, 4, 8
MOST_WORDS = 12

# The terms that a typed word may stand for, each with how much it counts.
Meanings = Mapping[str, float]


def search(books: Iterable[Ruleset], words: str = "", topic: str = "") -> list[Entry]:
    """The catalogue's rows that have every word, best first. If none has, those that have most of them."""
    if not words.strip():
        return [entry for rules in books for entry in rules.entries() if topic in ("", entry["topic"])]
    indexes = [index_of(rules) for rules in books]
    documents = [each for index in indexes for each in index.documents if topic in ("", each.entry["topic"])]
    spellings = {word: term for index in indexes for word, term in index.spellings.items()}
    typed, terms = telling_words(words)[:MOST_WORDS], set(spellings.values())
    others = [each for each in rewordings(typed) if all(w in typed or stem(w) in terms for w in each)]
    meanings = {word: _meanings(word, spellings) for each in (typed, *others) for word in each}
    scores = [(0.0, 0.0)] * len(documents)
    for wording, worth in [(typed, 1), *((each, REWORDED) for each in others)] if typed else ():
        found = _scores(documents, [meanings[word] for word in wording])
        scores = [max(old, (share, score * worth)) for old, (share, score) in zip(scores, found, strict=True)]
    as_typed = tuple(words_in(words))
    most = max((share for share, _ in scores), default=0)
    ranked = [
        (-document.names.get(as_typed, 0), -score, at)
        for at, (document, (share, score)) in enumerate(zip(documents, scores, strict=True))
        if share == most >= 0.5
    ]
    return [documents[at].entry for *_, at in sorted(ranked)]


def rows_named(table: Table, words: str) -> tuple[Row, ...]:
    """The rows whose names have every word."""
    wanted = set(terms_in(words))
    return tuple(row for row in table if wanted and wanted <= set(terms_in(str(row.name))))


def _meanings(word: str, spellings: Mapping[str, str]) -> Meanings:
    own = stem(word)
    if word[0].isdigit():
        return {term: PART for term in spellings if term.startswith(f"{word}.")} | {own: 1}
    found = {}
    if own not in spellings.values():
        slips = 0 if len(word) < SHORTEST_SLIP else 1 if len(word) < TWO_SLIPS else 2
        near = process.extract(word, list(spellings), scorer=OSA.distance, score_cutoff=slips, limit=None)
        found = {
            term: BEGUN if each.startswith(word) else PART for each, term in spellings.items() if word in each
        }
        found |= {spellings[each]: SLIP for each, distance, _ in near if distance == near[0][1]}
    for part in {word, word.removesuffix("s")}:
        for each, term in spellings.items():
            # Only a compound will do: "minefield" has "mine" in it, but "bridge" has no "ridge".
            rest = each.removeprefix(part) if each.startswith(part) else each.removesuffix(part)
            if rest != each and min(len(rest), len(part)) >= SHORTEST_PART and rest in spellings:
                found.setdefault(term, BEGUN)
    return found | {own: 1}


def _scores(documents: Sequence[Document], words: Sequence[Meanings]) -> list[tuple[float, float]]:
    """For each document, the share of the words that it has, and how well it has them."""
    weights = [[_weight(document, meanings) for meanings in words] for document in documents]
    rarity = [
        math.log(2 + len(documents) / (1 + sum(map(bool, word)))) for word in zip(*weights, strict=True)
    ]
    scores = []
    for document, row in zip(documents, weights, strict=True):
        if not any(row):
            scores.append((0.0, 0.0))
            continue
        score = sum(weight * rare for weight, rare in zip(row, rarity, strict=True)) / sum(rarity)
        score += max(worth * _likeness(title, words) for title, worth in document.titles) * 2
        score += document.merit
        scores.append((sum(map(bool, row)) / len(row), score))
    return scores


def _weight(document: Document, meanings: Meanings) -> float:
    shared = meanings.keys() & document.weights.keys()
    return max((min(document.weights[term], NAME + 1) * meanings[term] for term in shared), default=0)


def _likeness(title: Sequence[str], words: Sequence[Meanings]) -> float:
    """1 for a title that says just what was typed, and far less for one that says more or less."""
    matched = sum(max((meanings.get(term, 0) for term in title), default=0) for meanings in words)
    in_order = all(term in meanings for term, meanings in zip(title, words, strict=False))
    return (matched / max(len(set(title)), len(words))) ** 2 * (1 if in_order else SHUFFLED)
