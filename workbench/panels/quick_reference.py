"""The panel that makes a sheet for the table."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from bokeh.models import LayoutDOM

from workbench.analysis.reference.sheet import ReferenceSheet, for_the_table, sheet_of
from workbench.analysis.topics import rules_on, topics_of
from workbench.charts.reference_sheet import sheet_html
from workbench.engine.errors import InputError
from workbench.engine.names import folded, in_words
from workbench.engine.wording import counted
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.kinds import Choice, Switch
from workbench.panels.answer import Answer
from workbench.panels.handout.house_rules import house_rules_html
from workbench.panels.handout.page import page, title_of
from workbench.panels.house_rule_lab.changes import changes_of
from workbench.panels.text_panel import TextPanel

HOUSE_RULES = "house rules"


class QuickReference(TextPanel):
    """A sheet for each `topic`, with the figures in force. `.handout(path)` writes them to print.

    `topic` is one or a list, and "house rules" gives the page of what they change. `also` and `without`
    name single rules to add and to leave out. `whole` and `every_table` give more than fits a page.
    """

    _title = "Quick reference"
    _has_undo_buttons = True

    def _parameters(self) -> Iterable[Parameter]:
        topics = [topic for topic in topics_of(self.rules) if topic != HOUSE_RULES]
        fullest = sorted(topics, key=lambda topic: -len(rules_on(self.rules, topic)))[:1]
        opening = ["mines"] if "mines" in topics else fullest
        # A topic that was asked for by another of its names is still a choice.
        offered = Choice(tuple(dict.fromkeys([*topics, HOUSE_RULES, *self._inputs.get("topic", ())])))
        names = Many(Choice(tuple(sorted(self.rules.rules))))
        return [
            Parameter("topic", Many(offered), "Topics", "Each has a page.", tuple(opening)),
            Parameter("also", names, "Other rules to add", default=()),
            Parameter("without", names, "Rules to leave out", default=()),
            Parameter("whole", Switch(), "Whole explanations", "They may take more than a page.", False),
            Parameter(
                "every_table", Switch(), "Every table", "Those too that the page has no room for.", False
            ),
        ]

    def _start(self, same_game: bool) -> LayoutDOM:
        known = topics_of(self.rules)
        if "topic" in self._inputs:
            self._inputs["topic"] = [each for each in self._inputs["topic"] if each in (*known, HOUSE_RULES)]
        return super()._start(same_game)

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        given = {
            name: [value] if name in ("topic", "also", "without") and isinstance(value, str) else value
            for name, value in inputs.items()
        }
        topics = given.pop("topic", None)
        checked = super()._checked(given)
        if topics is not None:
            asked = list(topics) if isinstance(topics, Iterable) else [topics]
            checked["topic"] = tuple(folded(str(topic)) for topic in asked)
            rules_on(self.rules, [topic for topic in checked["topic"] if topic != HOUSE_RULES])
        return checked

    def _sheets(self) -> list[ReferenceSheet]:
        rules, inputs = self.rules, self._inputs
        topics = [topic for topic in dict.fromkeys(inputs["topic"]) if topic != HOUSE_RULES]
        chosen = {in_words(topic): for_the_table(rules_on(rules, topic)) for topic in topics}
        present = {rule.name for listed in chosen.values() for rule in listed}
        added = [rules.rules[name] for name in dict.fromkeys(inputs["also"]) if name not in present]
        chosen.setdefault(next(reversed(chosen), "Chosen rules"), []).extend(added)
        kept = {
            title: [rule for rule in listed if rule.name not in inputs["without"]]
            for title, listed in chosen.items()
        }
        return [sheet_of(title, rules, listed, inputs["whole"]) for title, listed in kept.items() if listed]

    def _work_out(self) -> Answer:
        sheets = self._sheets()
        self._pages = {sheet.title: sheet_html(sheet, self._inputs["every_table"]) for sheet in sheets}
        if HOUSE_RULES in self._inputs["topic"]:
            self._pages["House rules"] = house_rules_html(self.rules)
        if not self._pages:
            raise InputError("The sheet is empty. Add a topic or a rule.")
        rows = [
            {
                "topic": sheet.title,
                "stage": str(line.stage),
                "rule": line.rule.name,
                "text": line.words,
                "changed": line.changed,
                "source": line.rule.source,
            }
            for sheet in sheets
            for line in sheet.lines
        ]
        said = [counted(len(rows), "rule")] * bool(rows)
        if self.rules.is_variant:
            changes = counted(len(changes_of(self.rules)), "change")
            said.append(
                f"under house rules that make {changes} to the book" if rows else f"{changes} to the book"
            )
        sentence = f"{', '.join(self._pages)}: {', '.join(said) or 'as the book has them'}."
        shown = (
            f"<h2>{escape(title)}</h2>" * (len(self._pages) > 1) + html for title, html in self._pages.items()
        )
        return Answer(f"{sentence} Press Handout to print.", rows, "".join(shown))

    def _handout_pages(self) -> dict[str, str]:
        self._answered()
        (first, html), *rest = self._pages.items()
        more = (
            f'<h1 class="new-page">{escape(title_of(title, self.rules))}</h1>{body}' for title, body in rest
        )
        return {"": page(title_of(first, self.rules), html, *more)}
