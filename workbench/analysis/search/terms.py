"""Reducing text to terms, so that two ways to write a word agree."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import snowballstemmer

Terms = tuple[str, ...]

# A section's number stays whole, and "T34" parts as "T-34" does.
WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about an and are as at be by can could do does for from get happens how i if in into is it its
        me much my need of on or our rule rules s should the their them there to versus vs we what when
        where which who why will with you your""",
    )
)
AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w{3})our(?=(s|ed|ing|y|less)?$)", "or"),
        (r"(?<=fen)c(?=es?$)", "s"),
        (r"(?<=\w{3})is(?=(e|es|ed|ing|ation|ations)$)", "iz"),
        (r"oeuv(re?|er)", "euver"),
        (r"(?<=\w{2}[bt])re(?=s?$)", "er"),
        (r"(?<=stor)eys?$", "y"),
        (r"^plough", "plow"),
    ]
]
IRREGULAR = {
    "laid": "lay",
    "dug": "dig",
    "built": "build",
    "seen": "see",
    "hid": "hide",
    "hidden": "hide",
    "burnt": "burn",
    "fell": "fall",
    "found": "find",
    "men": "man",
    "recovery": "recover",
}
# Words that players use for one another, in any game.
SYNONYMS = [
    ("forward observer", "forward observation officer", "foo"),
    ("line of sight", "los"),
    ("combat results table", "crt"),
    ("indirect fire", "idf"),
    ("direct fire", "df"),
    ("rate of fire", "rof"),
    ("fuel air explosive", "fae"),
    ("tactical nuke", "tacnuke", "nuke", "nuclear"),
    ("command point", "cp"),
    ("threat value", "tv"),
    ("hovercraft", "gev"),
    ("built up sector", "bus"),
    ("engineer", "sapper", "pioneer"),
    ("lay", "place", "plant"),
    ("clear", "disarm", "defuse", "lift", "sweep"),
    ("spot", "detect", "see", "find"),
    ("shoot", "fire"),
    ("scatter", "deviate", "drift"),
    ("repair", "fix", "mend"),
    ("trench", "entrench", "foxhole"),
    ("bunker", "pillbox", "fort"),
    ("close combat", "melee", "hand to hand"),
    ("ammo", "ammunition"),
    ("night", "dark"),
    ("stuck", "bogged"),
    ("woods", "forest"),
    ("bulldozer", "dozer"),
    ("move", "movement"),
]


def words_in(text: str) -> list[str]:
    """Without case, accents or punctuation, and spelt the American way."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [_respelt(word) for word in WORD.findall(plain.casefold())]


def telling_words(text: str) -> list[str]:
    """Without "the", "how" and their like, unless that leaves nothing."""
    words = words_in(text)
    return [word for word in words if word not in FILLERS] or words


def terms_in(text: str) -> Terms:
    return tuple(map(stem, telling_words(text)))


@lru_cache(maxsize=50_000)
def _respelt(word: str) -> str:
    for british, american in AMERICAN:
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer has state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(IRREGULAR.get(word, word)))


def rewordings(words: list[str]) -> Iterator[list[str]]:
    """The words with one synonym swapped in, or with two neighbours run together."""
    terms = tuple(map(stem, words))
    for group in SYNONYMS:
        for phrase in map(terms_in, group):
            for at in range(len(terms)):
                if terms[at : at + len(phrase)] == phrase:
                    others = (telling_words(other) for other in group if terms_in(other) != phrase)
                    yield from ([*words[:at], *other, *words[at + len(phrase) :]] for other in others)
    for at in range(len(words) - 1):
        if (joined := words[at] + words[at + 1]).isalpha():
            yield [*words[:at], joined, *words[at + 2 :]]
