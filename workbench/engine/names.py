"""Matching the names that people type, and suggesting the nearest when none fits."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from workbench.engine.errors import UnknownNameError

T = TypeVar("T")

MOST_LISTED = 12
LEAST_LIKENESS = 0.65
_SHORT_FORMS = "AA AE AP AVRE CAF CP CPs CRT DD FAE FOO GEV HMG HQ LMG MMG MP MU MUs ROF TV"
_INITIALS = {each.lower(): each for each in _SHORT_FORMS.split()}


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its letter case and word separators: "Heavy Tank" and "heavy_tank" agree."""
    return re.sub(r"[\s_]+|(?<=[a-z])-(?=[a-z])", " ", name.casefold()).strip()


def spaced(name: object) -> str:
    """An identifier within a sentence: "road_mp" becomes "road MP"."""
    return " ".join(_INITIALS.get(word, word) for word in str(name).split("_"))


def in_words(name: object) -> str:
    """An identifier as a label: "heavy_tank" becomes "Heavy tank", and "NE" stays as it is."""
    text = spaced(name)
    return text[:1].upper() + text[1:]


def unknown(what: str, name: object, known: Iterable[object]) -> UnknownNameError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    names = {folded(str(each)): str(each) for each in known}
    message = f"Unknown {what} {name!r}."
    if not names:
        return UnknownNameError(f"{message} There are none.")
    few = len(names) <= MOST_LISTED
    if nearest := _nearest(folded(str(name)), list(names)):
        message += f" Did you mean {names[nearest]!r}?"
    if few:
        message += f" Choose from: {', '.join(names.values())}."
    elif not nearest:
        message += f" There are {len(names)}, such as {', '.join(list(names.values())[: MOST_LISTED // 2])}."
    return UnknownNameError(message)


def _nearest(name: str, known: list[str]) -> str | None:
    """One that is spelt nearly alike, holds this one or shares a word. A far one would only mislead."""
    words = {word for word in name.split() if len(word) > 2}
    related = [each for each in known if (len(name) > 2 and name in each) or words & set(each.split())]
    close = difflib.get_close_matches(name, known, n=1, cutoff=LEAST_LIKENESS)
    return next(iter(close or difflib.get_close_matches(name, related, n=1, cutoff=0)), None)


def match(what: str, name: object, known: Iterable[T]) -> T:
    """The one of `known` that `name` spells, in any letter case."""
    choices = list(known)
    text, names = str(name), list(map(str, choices))
    if text not in names:
        text, names = folded(text), list(map(folded, names))
    if text in names:
        return choices[names.index(text)]
    raise unknown(what, name, choices)
