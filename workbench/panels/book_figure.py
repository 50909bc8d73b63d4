"""A headline under house rules, with the book's figures beside its own."""

import re

_FIGURE = re.compile(r"((?:[<>] ?|[-+−])?\d+(?:[.,/]\d+)*%?)")


def beside_the_book(sentence: str, by_the_book: str) -> str:
    """Each figure that differs is followed by the book's. If the words differ too, its sentence follows."""
    ours, theirs = _FIGURE.split(sentence), _FIGURE.split(by_the_book)
    if ours[::2] != theirs[::2]:
        return f"{sentence} By the book: {by_the_book}"
    return "".join(
        new if new == old else f"{new} (book: {old})" for new, old in zip(ours, theirs, strict=True)
    )
