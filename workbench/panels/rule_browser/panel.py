"""The rule browser: a search on one side, and a rule's or a table's page on the other."""

from collections.abc import Iterable, Mapping
from contextvars import Context
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from bokeh.models import LayoutDOM

from workbench.analysis.search import Entry, search
from workbench.charts.as_html import block, small_print
from workbench.engine import Rule, Ruleset
from workbench.engine.errors import InputError
from workbench.engine.names import in_words, match
from workbench.engine.paths import PathLike
from workbench.engine.solving.provenance import record
from workbench.engine.solving.traces import Step
from workbench.engine.wording import counted
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Choice, Switch, Text
from workbench.games import GAMES, ruleset
from workbench.panels.answer import Answer
from workbench.panels.echo import mirror
from workbench.panels.handout.live import Live
from workbench.panels.handout.page import write_pages
from workbench.panels.handout.panel_page import rule_page
from workbench.panels.panel import Subject
from workbench.panels.python_source import literal
from workbench.panels.rule_browser.choosers import listed, results_list, shown
from workbench.panels.rule_browser.page import DOUBTS, EXAMPLE, ODDS, Page
from workbench.panels.rule_browser.view import PageView
from workbench.panels.text_panel import TextPanel

ANY_TOPIC = "any topic"
COLUMNS = ["id", "topic", "summary", "source", "provenance", "kind"]


class RuleBrowser(TextPanel):
    """Takes `word`, `topic` and `all_games`; without a game it searches them all.

    `page` opens a rule or table by its id; `section`, `example` and `dice` are as for `show`.
    `rule_inputs` sets up the page's live odds.
    """

    _title = "Rule browser"

    def __init__(
        self,
        game: Subject = "",
        /,
        word: str = "",
        *,
        page: str = "",
        section: str = "",
        example: int | None = None,
        dice: int | None = None,
        rule_inputs: Mapping[str, Any] | None = None,
        **inputs: Any,
    ) -> None:
        # Each game's rules as they were given, and the switches flipped since.
        self._books = {name: ruleset(name) for name in GAMES}
        self._flipped: dict[str, dict[str, Any]] = {}
        self._page: Page | None = None
        self._history: list[str] = []
        self._searched: object = None
        asked = {name: value for name, value in {"word": word, "all_games": game == ""}.items() if value}
        super().__init__(game, **asked | inputs)
        try:
            if page or section or example is not None or dice is not None:
                self._turn_to(self._find(page or self.page).turned(section, example, dice))
            if rule_inputs and self.panel is None:
                raise InputError(f"{self.page} is a table, so it takes no rule_inputs.")
            if rule_inputs:
                self.panel.set(**rule_inputs)
        except BaseException:
            self.close()
            raise

    @property
    def result(self) -> pd.DataFrame:
        """The catalogue's rows that the search found."""
        return self._answered().frame(())

    @property
    def page(self) -> str:
        """The id of the open rule or table."""
        return self._open_page.entry.id

    @property
    def section(self) -> str:
        return self._open_page.section

    def visit(self, page: str, section: str = "") -> None:
        """Turn to a rule or table by its id, or by its name in the present game."""
        wanted = self._find(page).turned(section)
        if wanted.entry.id != self.page:
            self._history.append(self.page)
        self._turn_to(wanted)

    def back(self) -> None:
        if not self._history:
            raise InputError("There is no page to go back to.")
        self._turn_to(self._find(self._history.pop()).turned())

    def show(self, section: str, example: int | None = None, dice: int | None = None) -> None:
        """Open "example", "odds", "inputs", "doubts", "tables" or "links"; of a table, "table" or "links".

        `example` picks one of several by its index, and `dice` says how many of its dice have fallen.
        """
        self._turn_to(self._open_page.turned(section, example, dice))

    def rewind(self) -> None:
        """Take the example back to before its first die."""
        self.show(EXAMPLE, dice=0)

    def step(self, dice: int = 1) -> None:
        """Let the example's next die fall, or with -1 take the last one back. It stops at either end."""
        page = self._open_page
        self.show(
            EXAMPLE, dice=max(0, min(page.dice_shown + Amount(int).read(dice, "dice"), page.dice_in_all))
        )

    def finish(self) -> None:
        """Show the whole example."""
        self.step(self._open_page.dice_in_all)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The example's working, as far as its dice have fallen."""
        page = self._open_page
        return page.replay.until(page.dice_shown)[0] if page.replay else ()

    @property
    def switches(self) -> dict[str, Any]:
        """The value of each setting that the open rule can reach."""
        return self._open_page.switches

    def switch(self, /, **settings: Any) -> None:
        """Change settings of the present game. `.rules` becomes a variant that has them."""
        game = self.rules.game.name
        book = self._books[game]
        checked = book.variant("Checked", settings=self._flipped.get(game, {}) | settings)
        self._flipped[game] = {name: v for name, v in checked.settings.items() if v != book.settings[name]}
        self._turn_to(replace(self._open_page, rules=self._rules_of(game)))

    @property
    def uses(self) -> list[str]:
        """The ids of the rules and tables that the open rule names."""
        return [f"{self.rules.game.name}.{part.name}" for part in self._open_page.uses]

    @property
    def used_by(self) -> list[str]:
        return [f"{self.rules.game.name}.{part.name}" for part in self._open_page.used_by]

    @property
    def panel(self) -> Any:
        """The open rule's live panel, or None for a table. Turning to another page closes it."""
        return self._view.live(self._open_page)

    @property
    def _open_page(self) -> Page:
        assert self._page is not None
        return self._page

    def _rules_of(self, game: str) -> Ruleset:
        book, flipped = self._books[game], self._flipped.get(game)
        return book.variant(f"{book.name}, switched", settings=flipped) if flipped else book

    def _find(self, page: str) -> Page:
        game, _, name = Text().read(page, "page").rpartition(".")
        rules = self._rules_of(match("game", game or self.rules.game.name, self._books))
        return Page(rules, rules[name].name)

    def _turn_to(self, page: Page) -> None:
        with self._one_update():
            self._take(page)

    def _take(self, page: Page) -> None:
        self._page, self._rules = page, page.rules
        names = [each.game.name for each in self._games]
        book = self._books[page.rules.game.name]
        mirror(
            self._picker,
            index=self._games.index(book) if book in self._games else names.index(book.game.name),
        )

    def _lay_out(self) -> None:
        super()._lay_out()
        self._count, self._list = widgets.HTML(), results_list(self._callback(self.visit))
        self._back = self._button("Back", self.back, "Go back to the last page")
        self._view = PageView(self, self._callback, self._button)
        self._side.children = [*self._side.children[:-1], self._count, self._list.widget, self._side_tools]
        self._side_tools.children = [self._back]
        sentence, *rest = self._main.children
        self._main.children = [sentence, self._notice, self._view.widget]
        self._main.children += tuple(each for each in rest if each is not self._notice)
        shown(self._below, False)

    def _open(self, rules: Ruleset, inputs: Mapping[str, Any]) -> None:
        """A word that was searched for is kept for the next game."""
        super()._open(rules, {"word": self._inputs.get("word", ""), **inputs})

    def _start(self, same_game: bool) -> LayoutDOM:
        game = self.rules.game.name
        self._books[game], self._flipped[game] = self.rules, {}
        kept = self._page if same_game and self._page and self._page.name in self.rules else None
        self._page = Page(self.rules, kept.name).turned() if kept else None
        return super()._start(same_game)

    def _parameters(self) -> Iterable[Parameter]:
        return [
            Parameter("all_games", Switch(), "Search all the games", default=False),
            Parameter(
                "word",
                Text(),
                "Search",
                "A word or two, a section's title or number, or a unit. Then press Enter.",
                "",
            ),
            Parameter("topic", self._topics(self._inputs), "Topic", default=ANY_TOPIC),
        ]

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """A topic may come with the wider search that has it."""
        others = super()._checked({name: value for name, value in inputs.items() if name != "topic"})
        if "topic" not in inputs:
            return others
        return others | {"topic": self._topics(self._inputs | others).read(inputs["topic"], "topic")}

    def _topics(self, inputs: Mapping[str, Any]) -> Choice:
        return Choice(
            (ANY_TOPIC, *sorted({entry["topic"] for entry in search(self._searched_books(inputs))}))
        )

    def _searched_books(self, inputs: Mapping[str, Any]) -> list[Ruleset]:
        return list(self._books.values()) if inputs.get("all_games") else [self._books[self.rules.game.name]]

    def _state(self) -> dict[str, Any]:
        page = self._page
        place = page and [page.entry.id, page.section, page.example, page.dice]
        return super()._state() | {"page": place}

    def _restore(self, state: Mapping[str, Any]) -> None:
        super()._restore(state)
        if place := state.get("page"):
            page, section, example, dice = place
            self._take(self._find(page).turned(section, example or None, dice))
            self._searched = state.get("word"), state.get("topic")
        else:  # Such as a player's first view, which must not open where the umpire was reading.
            self._page, self._searched, self._history = None, None, []

    def _arguments(self) -> dict[str, str]:
        page = self._open_page
        place = {
            "page": self.page,
            "section": page.section,
            "example": page.example or None,
            "dice": page.dice,
            "rule_inputs": self._view.changed_inputs or None,
        }
        return super()._arguments() | {
            name: literal(each) for name, each in place.items() if each is not None
        }

    def handout(self, path: PathLike, live: Live = ()) -> Path:
        """Write the open page as one HTML file. `live` names its rule's inputs to keep live."""
        if live and self.panel is None:
            raise InputError("A table has no inputs to keep live. Open a rule.")
        return write_pages(path, self.panel._pages_with(live) if live else self._handout_pages())

    def _handout_pages(self) -> dict[str, str]:
        page = self._open_page
        if page.section in (ODDS, DOUBTS) and (live := self.panel._chosen_live):
            return dict(self.panel._pages_with(live))
        return {"": rule_page(self, self.answer)}

    def _work_out(self) -> Answer:
        books, word, topic = self._searched_books(self._inputs), self._inputs["word"], self._inputs["topic"]
        found = search(books, word, "" if topic == ANY_TOPIC else topic)
        is_new = (word, topic) != self._searched
        is_lost = self._page is None or self.page not in {entry["id"] for entry in found}
        if self._page is None or (found and is_new and (word.strip() or is_lost)):
            best = self._find(found[0]["id"]) if found and word.strip() else self._showpiece(found)
            self._history += [self.page] if self._page and best.entry.id != self.page else []
            self._take(best.turned())
        self._searched, page = (word, topic), self._open_page
        self._list.show(listed(found, {each.game.name: each.game.title for each in books}), self.page)
        count = counted(len(found), "rule or table", "rules and tables")
        self._count.value = block(small_print(count if found else "Nothing found. Try fewer or other words."))
        self._back.disabled = not self._history
        # Only an example rests on anything: the live panel flags its own stand-ins and sources.
        Context().run(self._view.show, page, word)
        if page.section == EXAMPLE and page.replay:
            record(*page.replay.roll.stand_ins)
        return Answer(f"{in_words(page.name)} ({page.rules.name})", pd.DataFrame(found, columns=COLUMNS))

    def _showpiece(self, found: list[Entry]) -> Page:
        """With no word to go by: the first that has an example to step through, or else the first rule."""
        pages = [self._find(entry["id"]) for entry in found or search([self.rules])]
        rules = [page for page in pages if isinstance(page.entry, Rule)]
        return next((page for page in rules if page.dice_in_all), (rules or pages)[0])
