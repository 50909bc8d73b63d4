"""The panel itself. Its one state is the variant; the list of changes is read from that."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.analysis.compare.comparison import Comparison, compare
from workbench.analysis.compare.dependencies import Part, depending_on, tables_of
from workbench.charts.as_html import block, heading, small_print
from workbench.charts.side_by_side import SideBySideChart
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import in_words, match, spaced
from workbench.engine.paths import PathLike, as_path
from workbench.engine.prose import for_players
from workbench.engine.ruleset.games import Game, opened_games
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.ruleset.stacking import stacked
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import plain
from workbench.files.house_rule_files import load_variant
from workbench.games import GAMES, ruleset
from workbench.panels.answer import Answer
from workbench.panels.controls import styled
from workbench.panels.house_rule_lab.changes import Place, changes_of, is_idle, without
from workbench.panels.house_rule_lab.editor import ChangeList, Editor
from workbench.panels.house_rule_lab.file_row import FileRow
from workbench.panels.house_rule_lab.mirror import Mirror
from workbench.panels.house_rule_lab.report import Report
from workbench.panels.house_rule_lab.showcase import moves, nearest_rule, opening_table, where_it_shows
from workbench.panels.house_rule_lab.sides import Sides, case_html
from workbench.panels.house_rule_lab.table_entry import TableEntry
from workbench.panels.live_panel import LivePanel
from workbench.panels.panel import Subject
from workbench.project import Project

FIRST_NAME = "House rules"


class HouseRuleLab(LivePanel):
    """Edit a game's readings, numbers and tables. `.variant` is the result, for any other panel.

    `chart_rule`, `chart_field` and `open_table` say what is shown; other keywords are the rule's inputs.
    """

    _title = "House rule lab"
    _gives_book_figure = False

    def __init__(
        self,
        game: Subject,
        /,
        *,
        chart_rule: str = "",
        chart_field: str = "",
        open_table: str = "",
        **inputs: Any,
    ) -> None:
        rules = game.house_rules if isinstance(game, Project) else ruleset(game)
        table = open_table and rules.table(open_table).name
        rule = chart_rule and match(f"rule of {rules.game.name}:", chart_rule, rules.rules)
        self._chart, self._sides = SideBySideChart(), Sides(None, None)
        self._changes: dict[Place, str] = {}
        self._drafts: dict[Game, Ruleset] = {}
        # What each file held when it was last saved or opened.
        self._kept: dict[Path, Ruleset] = {}
        self._rule = self._table = self._field = ""
        super().__init__(game)
        try:
            with self._one_update():
                self.show_table(table or self._table)
                self.show_rule(rule or self._rule, chart_field or ("" if rule else self._field), **inputs)
        except BaseException:
            self.close()
            raise

    # For users.

    @property
    def variant(self) -> Ruleset:
        """The book with your changes. Later edits make a new ruleset, and leave this one as it is."""
        return self.rules

    @property
    def changes(self) -> list[str]:
        """Each change in words, oldest first."""
        return list(self._changes.values())

    def change(self, name: str = "", **changes: Any) -> None:
        """Add `settings`, `tables`, `add_rows` or `rules`, as `Ruleset.variant` takes them, or rename."""
        for key in changes:
            match("kind of change:", key, ["settings", "tables", "add_rows", "rules"])
        self._take_changes(self.rules.variant(name or self.rules.name, **changes))

    def undo(self, change: int | str = -1) -> None:
        """Take back one of `.changes`, by its position or its words. By default, the latest."""
        places = {text: place for place, text in self._changes.items()}
        if isinstance(change, int) and not -len(places) <= change < len(places):
            raise InputError(f"There is no change number {change} to undo: the list holds {len(places)}.")
        text = self.changes[change] if isinstance(change, int) else match("change", change, places)
        self._put_in_force(without(self.rules, places[text]))

    def show_rule(self, name: str, chart_field: str = "", /, **inputs: Any) -> None:
        """Chart this rule. `chart_field` picks one field of an outcome that is charted field by field."""
        rule = self.rules.rules[match(f"rule of {self.rules.game.name}:", name, self.rules.rules)]
        kept = self.inputs if rule.name == self._rule else rule.example
        values = rule.definition.read(self.rules, (), kept | inputs)
        field = chart_field and match(f"field of {rule.name}:", chart_field, rule.odds(**values).fields)
        self._rule, self._field, self._inputs, self._known = rule.name, field, values, {}
        self._update()

    def show_table(self, name: str) -> None:
        """Open a table in the editor. A chart that shows no change moves to a rule that reads the table."""
        with self._one_update():
            before, self._table = self._table, self.rules.table(name).name
            if before != self._table and not self._sides.distance:
                self._chart_what_reads(Part("table", self._table))

    def compare(self, **options: Any) -> Comparison:
        """`wb.compare` of the book and the variant. The panel shows it too, until the next change."""
        comparison: Comparison = compare(by_the_book(self.rules.game), self.rules, **options)
        self._full_report.show(comparison)
        return comparison

    def save(self, path: PathLike) -> Path:
        """Write a house-rule file, in place of any of that name."""
        written = self.rules.save(path)
        self._kept[written.resolve()] = self.rules
        return written

    def load(self, path: PathLike, *, stack: bool = False, later_wins: bool = False) -> None:
        """Open a house-rule file in place of your changes, or with `stack` on top of them."""
        opened = load_variant(path, ruleset)
        self._kept[as_path(path).resolve()] = opened
        if stack:
            layers = [self.rules.variant("your changes"), opened.variant(str(path))]
            opened = stacked(layers, self.rules.name, later_wins)
        self.rules = opened

    # What a panel must supply.

    def _lay_out(self) -> None:
        def chooser(label: str, chosen: Callable[[str], None]) -> Mirror:
            return Mirror(widgets.Dropdown(description=label), chosen, self._reporting)

        super()._lay_out()
        self._editor, self._list = Editor(self._asked), ChangeList(self._asked)
        self._files, self._full_report = FileRow(self), Report(self.compare, self._reporting)
        self._about, self._entry = widgets.HTML(), TableEntry(self)
        self._game_list = chooser("Game", lambda name: setattr(self, "rules", self._draft_of(name)))
        self._rule_list = chooser("Rule to chart", self.show_rule)
        self._field_list = chooser("Figure", lambda field: self.show_rule(self._rule, field))
        styled(self._game_list.widget, "wb-game")
        box = widgets.Text(description="Name", continuous_update=False)
        self._name_box = Mirror(box, lambda text: self.change(text.strip() or FIRST_NAME), self._reporting)
        lists = [each.widget for each in (self._game_list, self._name_box, self._rule_list, self._field_list)]
        self._side.children = [self._heading, self._picker, *lists, self._form.widget, self._side_tools]
        self._tools.children = [self._full_report.button, *self._files.controls]
        editing = widgets.VBox([self._editor, self._notice, self._entry.widget, self._list])
        bench = styled(widgets.HBox([editing, widgets.VBox([self._picture, self._about])]), "wb-bench")
        self._main.children = [
            *(self._sentence, bench, self._tools, self._files.message, self._full_report.widget),
            *(self._below, self._sources, self._copy),
        ]
        styled(self, "wb-lab")

    def _open(self, rules: Ruleset, inputs: Mapping[str, Any]) -> None:
        variant = rules if rules.is_variant else rules.variant(FIRST_NAME)
        with self._one_update():
            if not self._rule or variant.game is not self.rules.game:
                self._table, self._changes, self._field = opening_table(rules.game), {}, ""
                self._rule = nearest_rule(by_the_book(rules.game), Part("table", self._table))
                super()._open(by_the_book(rules.game), {})
            self._adopt(variant)
            if tables := [place.part.name for place in self._changes if place.part.kind == "table"]:
                self._table = tables[-1]

    def _start(self, same_game: bool) -> LayoutDOM:
        figure: LayoutDOM = self._chart.figure
        return figure

    def _parameters(self) -> Iterable[Parameter]:
        rule = self.rules.rules[self._rule]
        example = rule.example
        return [replace(each, default=example[name]) for name, each in rule.inputs.items()]

    def _show_controls(self) -> None:
        # Controls are made afresh for each ruleset, which only those that list rows need.
        lists_rows = any(
            set(tables_of(each.kind)) & {*self.rules.changes.tables} for each in self._known.values()
        )
        self._form.show(
            self.rules if lists_rows else by_the_book(self.rules.game), [*self._known.values()], self._inputs
        )
        self._editor.show(self.rules, self._table)
        self._entry.show(self.rules.table(self._table))
        self._list.lines = [for_players(each) for each in self.changes]
        parts = {Part("table", self._table), *(place.part for place in self._changes)}
        reached = sorted({self._rule, *depending_on(self.rules, parts)})
        self._rule_list.show(self._rule, {name: in_words(name) for name in reached})
        game = self.rules.game
        self._game_list.show(
            game.name,
            {name: ruleset(name).name for name in (*GAMES, *opened_games)} | {game.name: game.title},
        )
        self._name_box.show(self.rules.name)

    def _work_out(self) -> Answer:
        rule = self.rules.rules[self._rule]
        self._about.value = block(heading(rule.definition.title), small_print(rule.summary))
        self._sides = Sides(None, None)
        self._sides = sides = Sides.of(self.rules, self._rule, self.inputs)
        views = {
            field: sides.marginal(field)
            for field in dict.fromkeys(filter(None, [*sides.fields, self._field]))
        }
        field = self._field or max(views, key=lambda each: views[each].distance, default="")
        self._field_list.show(field or None, {each: in_words(each) for each in views})
        self._field_list.widget.layout.display = None if views else "none"
        view = views.get(field, sides)
        self._chart.show(view.pairs)
        title = rule.definition.title + (f", {spaced(field)}" if field else "")
        advice = "" if self._changes else " Change a cell, a reading or a number to see what it does."
        return Answer(f"{title}: {view.in_words}{advice}", view.rows, view.sheets_html)

    def _case(self, changed: Mapping[str, Any]) -> str:
        sides = Sides.of(self.rules, self._rule, self.inputs | plain(dict(changed)))
        return case_html(self.rules.rules[self._rule].definition.title, sides, self._field, "wb-answer")

    def _arguments(self) -> dict[str, str]:
        shown = {"chart_rule": self._rule, "chart_field": self._field, "open_table": self._table}
        return {name: repr(value) for name, value in shown.items() if value} | super()._arguments()

    def _state(self) -> dict[str, Any]:
        return {"rule": self._rule, "field": self._field, "table": self._table, "inputs": self.inputs}

    def _restore(self, state: Mapping[str, Any]) -> None:
        self._table = self.rules.table(state.get("table") or opening_table(self.rules.game)).name
        rule = state.get("rule") or nearest_rule(by_the_book(self.rules.game), Part("table", self._table))
        self._rule = match("rule", rule, self.rules.rules)
        self._field = str(state.get("field", ""))
        super()._restore(state.get("inputs", {}))

    def _rules_in(self, project: Project) -> Ruleset:
        return project.house_rules

    # Following the edits.

    def _take_changes(self, variant: Ruleset) -> None:
        for place, text in changes_of(variant).items():
            if text != self._changes.get(place) and is_idle(variant, place):
                variant = without(variant, place)
        self._put_in_force(variant)

    def _put_in_force(self, variant: Ruleset) -> None:
        with self._one_update():
            self._adopt(variant)
            if project := self._follower.project:
                is_the_book = not self._changes and variant.name == FIRST_NAME
                self._follower.lead(project, by_the_book(variant.game) if is_the_book else variant)

    def _adopt(self, variant: Ruleset) -> None:
        before, now = self.rules, changes_of(variant)
        new = [place for place in now if now[place] != self._changes.get(place)]
        with self._one_update():
            self._changes = {
                place: now[place] for place in self._changes if place not in new and place in now
            }
            self._changes |= {place: now[place] for place in new}
            self._inputs, self._known = self.inputs, {}
            self._rules = self._drafts[variant.game] = variant
            if self._rule not in variant.rules:
                self._rule, self._field, self._inputs = (
                    nearest_rule(variant, Part("table", self._table)) or next(iter(variant.rules)),
                    "",
                    {},
                )
            self._full_report.show(None)
            self._files.say("")
            # A change that breaks a rule is still made, and the update then says what it broke.
            with suppress(WorkbenchError):
                self._refresh_parameters()
                if new:
                    self._bring_into_view(before, new[-1])

    def _bring_into_view(self, before: Ruleset, place: Place) -> None:
        """Leave the chart where it is if the edit moves it. Otherwise go to where the edit shows."""
        if moves(before, self.rules, self._rule, self.inputs):
            return
        if found := where_it_shows(before, self.rules, place, self._rule):
            self.show_rule(found.rule, **found.inputs)
        else:
            self._chart_what_reads(place.part)

    def _chart_what_reads(self, part: Part) -> None:
        if self._rule not in depending_on(self.rules, [part]) and (name := nearest_rule(self.rules, part)):
            self.show_rule(name)

    def _asked(self, request: Mapping[str, Any]) -> None:
        with self._reporting():
            try:
                if "undo" in request:
                    # A second click may come before the line has gone.
                    if request["undo"] in self._list.lines:
                        self.undo(self._list.lines.index(request["undo"]))
                elif "setting" in request:
                    self.change(settings={request["setting"]: request["value"]})
                elif "row" in request:
                    self.change(
                        tables={request["table"]: {(request["row"], request["column"]): request["value"]}}
                    )
                else:
                    self.show_table(request["table"])
            except Exception:
                self._editor.put_back()
                self._files.entry_was_refused = True
                raise

    def _draft_of(self, name: str) -> Ruleset:
        """Each game keeps its changes while another is being worked on."""
        if (project := self._follower.project) and name in project._setups:
            return project._setups[name].house_rules
        return self._drafts.get(ruleset(name).game, ruleset(name))

    def _would_lose_changes(self, path: PathLike) -> bool:
        draft = self._draft_of(load_variant(path, ruleset).game.name)
        return bool(changes_of(draft)) and (draft not in self._kept.values() or bool(draft.changes.rules))
