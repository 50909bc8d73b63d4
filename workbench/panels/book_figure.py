"""A headline under house rules, with the book's figures beside its own."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.battlefield import SharedBattlefield
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.panels.answer import Answer
from workbench.panels.failures import failures_only_shown, in_plain_words

if TYPE_CHECKING:
    from workbench.panels.panel import Panel

_FIGURE = re.compile(r"((?:[<>] ?|[-+−])?\d+(?:[.,/]\d+)*%?)")


class BookFigure:
    """It puts the same set-up to a second panel, which has the book's rules and is never shown."""

    def __init__(self, panel: "Panel") -> None:
        self._panel = panel
        self._twin: Panel | None = None
        self._last: Answer | None = None
        # The twin, if it could answer the last set-up.
        self.answering_twin: Panel | None = None

    def added_to(self, answer: Answer) -> Answer:
        if answer is not self._last:
            with failures_only_shown():
                sentence = beside_the_book(answer.sentence, self._headline())
            if sentence == answer.sentence and (twin := self.answering_twin):
                is_same = answer.frame(()).equals(twin._answered().frame(()))
                sentence += " The same by the book." if is_same else " The book differs only in the details."
            self._last = replace(answer, sentence=sentence)
        return self._last

    def _headline(self) -> str:
        panel = self._panel
        book, holder = by_the_book(panel.rules.game), panel._map_holder()
        if self._twin is None or self._twin.rules != book:
            self.close()
            self._twin = type(panel)(book)
        twin, self.answering_twin = self._twin, None
        with twin._one_update():
            twin._use_map(SharedBattlefield(holder.current) if holder else None)
            twin._follower.view = panel._viewer
            twin._restore_what_fits(panel._state())
        if isinstance(twin._outcome, Exception):
            return in_plain_words(twin._outcome)
        theirs = twin.inputs
        if any(theirs.get(name, value) != value for name, value in panel.inputs.items()):
            return "there is no such set-up."
        self.answering_twin = twin
        return twin._outcome.sentence

    def close(self) -> None:
        if self._twin is not None:
            self._twin.close()


def beside_the_book(sentence: str, book: str) -> str:
    """Each figure that differs is followed by the book's. If words differ too, its own clauses follow."""
    ours, theirs = _FIGURE.split(sentence), _FIGURE.split(book)
    if ours[::2] != theirs[::2]:
        shared = [
            clause.end() for clause in re.finditer("[,:] ", book) if sentence.startswith(book[: clause.end()])
        ]
        return f"{sentence} By the book: {book[max(shared, default=0) :]}"
    return "".join(
        new if new == old else f"{new} (book: {old})" for new, old in zip(ours, theirs, strict=True)
    )
