"""Matching the names that people type, and suggesting the nearest when none fits."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from workbench.engine.errors import UnknownNameError

T = TypeVar("T")

MOST_LISTED = 12


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its letter case and word separators: "Heavy Tank" and "heavy_tank" agree."""
    return re.sub(r"[\s_]+|(?<=[a-z])-(?=[a-z])", " ", name.casefold()).strip()


def in_words(name: object) -> str:
    """An identifier as a label: "heavy_tank" becomes "Heavy tank", and "NE" stays as it is."""
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def unknown(what: str, name: object, known: Iterable[object]) -> UnknownNameError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    names = {folded(str(each)): str(each) for each in known}
    message = f"Unknown {what} {name!r}."
    if not names:
        return UnknownNameError(f"{message} There are none.")
    few = len(names) <= MOST_LISTED
    if nearest := difflib.get_close_matches(folded(str(name)), names, n=1, cutoff=0.4 if few else 0):
        message += f" Did you mean {names[nearest[0]]!r}?"
    if few:
        message += f" Choose from: {', '.join(names.values())}."
    return UnknownNameError(message)


def match(what: str, name: object, known: Iterable[T]) -> T:
    """The one of `known` that `name` spells, in any letter case."""
    choices = list(known)
    text = str(name)
    for same in (lambda choice: str(choice) == text, lambda choice: folded(str(choice)) == folded(text)):
        for choice in filter(same, choices):
            return choice
    raise unknown(what, name, choices)
