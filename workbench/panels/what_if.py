"""Pick a rule, a goal and a question."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.analysis.what_if.findings import Finding
from workbench.analysis.what_if.goals import Goal, suggested_goals
from workbench.analysis.what_if.questions import MOST_TRIES, Study
from workbench.analysis.what_if.tactics import tactics_of
from workbench.board.finding import has_role
from workbench.charts.as_html import heading
from workbench.charts.findings import picture_html
from workbench.engine import Rule, Ruleset
from workbench.engine.errors import InputError, TooLargeError, WorkbenchError
from workbench.engine.names import match, unknown
from workbench.engine.solving.simulation import odds_or_estimate
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Choice, Text, plain
from workbench.panels.answer import Answer
from workbench.panels.controls import typical
from workbench.panels.panel import Panel, Subject
from workbench.panels.python_source import call_source, literal, with_imports

MOST_CURVES = 6
GOAL = "goal as given"
# Each question, with the controls that it needs.
QUESTIONS = {
    "curve": ("vary", "against"),
    "heat map": ("vary", "against"),
    "what matters most": (),
    "least needed": ("vary", "wanted"),
    "repeat until success": (),
    "how unlucky": ("score", "tries"),
}
ASKED_ALWAYS = ("rule", "goal", "question")
OWN_NAMES = {*ASKED_ALWAYS, *(name for names in QUESTIONS.values() for name in names)}


def panel_name(name: str) -> str:
    """A rule's input that is named like one of the panel's own gets a prefix."""
    return f"input_{name}" if name in OWN_NAMES else name


class WhatIf(Panel):
    """What moves a rule's result. It takes a game's name, a ruleset, a project or a rule.

    The inputs are `rule`, `goal` (as for `wb.what_if`), `question`, that question's own, and the rule's.
    """

    _title = "What if"
    _role = "tactics"

    def __init__(self, subject: Subject | Rule[..., Any], /, **inputs: Any) -> None:
        self._chart = widgets.HTML(layout={"width": "100%"})
        self._given = subject if isinstance(subject, Rule) else None
        game = subject.ruleset if isinstance(subject, Rule) else subject
        if isinstance(game, Ruleset) and not has_role(game.game, "tactics"):
            self.__dict__.update(_role="")  # A notebook's own rule belongs to no game.
        super().__init__(game, **inputs)

    def _start(self, same_game: bool) -> LayoutDOM:
        self._tools.children = [self._chart]
        self._picture.layout.display = "none"
        self._choices = dict(sorted(self.rules.rules.items()))
        if not same_game:
            # The goals on offer for each rule, by their wording.
            self._goals: dict[str, dict[str, Goal]] = {}
        if self._given and self._given.ruleset.game is self.rules.game:
            self._opening = self._choices.setdefault(self._given.name, self._given).name
        elif has_role(self.rules.game, "tactics"):
            rule, wanted = tactics_of(self.rules).what_if
            self._opening = rule.name
            self._goals.setdefault(rule.name, {str(Goal(wanted)): Goal(wanted)})
        elif self._choices:
            self._opening = next(iter(self._choices))
        else:
            raise InputError(f"{self.rules.name} has no rules to ask about.")
        picture: LayoutDOM = self._picture.root
        return picture

    @property
    def _rule(self) -> Rule[..., Any]:
        return self._choices.get(self._inputs.get("rule", "")) or self._choices[self._opening]

    @property
    def _situation(self) -> dict[str, Any]:
        return {name: self._inputs[panel_name(name)] for name in self._rule.inputs}

    def _parameters(self) -> Iterable[Parameter]:
        with suppress(KeyError):
            self._offer_goals(self._rule, self._situation)
        return self._parameters_for(self._rule, self._inputs.get("goal")).values()

    def _offer_goals(self, rule: Rule[..., Any], inputs: Mapping[str, Any]) -> dict[str, Goal]:
        goals = self._goals.setdefault(rule.name, {})
        with suppress(WorkbenchError):
            for goal in suggested_goals(odds_or_estimate(rule, dict(inputs))):
                goals.setdefault(str(goal), goal)
        return goals

    def _parameters_for(self, rule: Rule[..., Any], wording: str | None) -> dict[str, Parameter]:
        example = rule.example
        goals = self._goals.get(rule.name) or self._offer_goals(rule, example)
        goal = goals.get(wording or "") or next(iter(goals.values()), None)
        is_mean = goal is not None and goal.is_mean
        names = [name for name, each in rule.inputs.items() if not isinstance(each.kind, Text)]
        kinds = {name: rule.inputs[name].kind for name in names}
        names.sort(
            key=lambda name: (not isinstance(kinds[name], Amount), isinstance(kinds[name], Many | Record))
        )
        varied = Choice(tuple(names) or ("nothing",))
        own = [
            Parameter("rule", Choice(tuple(self._choices)), "Rule", default=self._opening),
            Parameter("goal", Choice(tuple(goals) or ("none",)), "Goal"),
            Parameter("question", Choice(tuple(QUESTIONS)), "Question"),
            Parameter("vary", varied, "Vary"),
            Parameter("against", Maybe(varied), "And", "A second input to vary", None),
            Parameter("wanted", Amount(Fraction, usual=(0, 20)), "Wanted mean", default=1)
            if is_mean
            else Parameter("wanted", Amount(Fraction, 0, 100, unit="%"), "Wanted chance", default=90),
            Parameter("score", Amount(Fraction, usual=(0, 40)), "Total rolled", default=0)
            if is_mean
            else Parameter("score", Amount(int, 0, usual=(0, 20)), "Successes", default=0),
            Parameter("tries", Amount(int, 1, MOST_TRIES, usual=(1, 20)), "Tries", default=6),
        ]
        theirs = [
            replace(each, name=panel_name(name), default=example[name], group=each.group or "Situation")
            for name, each in rule.inputs.items()
        ]
        return {each.name: each for each in (*own, *theirs)}

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Another rule starts from its own example, and another kind of goal from its own figures."""
        given, before = dict(inputs), self._rule
        if isinstance(given.get("wanted"), str):
            given["wanted"] = given["wanted"].strip().removesuffix("%")
        rule = self._choices[match("rule", given.get("rule", before.name), self._choices)]
        wording = self._inputs.get("goal") if rule is before else None
        goals = self._offer_goals(rule, rule.example)
        if "goal" in given:
            wording = given["goal"]
            if not (isinstance(wording, str) and wording in goals):
                goal = Goal(wording)
                with suppress(TooLargeError):
                    goal.value_in(odds_or_estimate(rule, rule.example))
                wording = given["goal"] = str(goal)
                goals[wording] = goal
        known = self._parameters_for(rule, wording)
        for name in given.keys() - known.keys():
            raise unknown(f"input of {self._title}:", name, known)
        values = {name: known[name].kind.read(value, name, self.rules) for name, value in given.items()}
        fresh = {
            name: typical(each, self.rules)
            for name, each in known.items()
            if (
                name != "question" if rule is not before else name != "goal" and each != self._known.get(name)
            )
        }
        changed = fresh | values
        after = self._inputs | changed
        if after["against"] == after["vary"]:
            changed["against"] = after["against"] = None
        if after["question"] == "heat map" and after["against"] is None:
            others = (each for each in known["vary"].kind.samples(self.rules) if each != after["vary"])
            changed["against"] = next(others, None)
        return changed

    def _varied(self) -> list[str]:
        needs = QUESTIONS[self._inputs["question"]]
        return [self._inputs[name] for name in ("vary", "against") if name in needs and self._inputs[name]]

    def _has_control(self, name: str) -> bool:
        if name in OWN_NAMES:
            return name in (*ASKED_ALWAYS, *QUESTIONS[self._inputs["question"]])
        return name not in map(panel_name, self._varied())

    def _work_out(self) -> Answer:
        # The last chart would read as the answer to a question that is refused.
        with self._chart.hold_sync():
            self._chart.value = ""
            self._found = finding = self._finding()
            self._chart.value = picture_html(finding)
        about = f'{heading("The rule")}<div style="max-width:48em">{escape(self._rule.summary)}</div>'
        return Answer(finding.sentence, finding.to_frame(), about)

    def _add_book_figure(self) -> None:
        super()._add_book_figure()
        if self._wants_book_figure() and isinstance(twin := self._book_figure.answering_twin, WhatIf):
            self._chart.value = self._chart.value and picture_html(self._found, twin._found)

    def _state(self) -> dict[str, Any]:
        """The goal goes in too, since it may not be among those that another panel would offer."""
        goal = self._goals.get(self._rule.name, {}).get(self._inputs["goal"])
        is_data = goal and not callable(goal.wanted) and goal.wanted == plain(goal.wanted)
        return self.inputs | ({GOAL: goal.wanted} if goal and is_data else {})

    def _restore(self, state: Mapping[str, Any]) -> None:
        super()._restore({name: value for name, value in state.items() if name != GOAL})
        if GOAL in state:
            self._offer_goals(self._rule, self._rule.example).setdefault(
                str(Goal(state[GOAL])), Goal(state[GOAL])
            )

    def _finding(self) -> Finding:
        asked, rule, varied = self._inputs, self._rule, self._varied()
        if (goal := self._goals[rule.name].get(asked["goal"])) is None:
            raise InputError("This rule gives no chance or number to follow. Pick another.")
        study = Study(rule, goal, self._situation)
        if varied and varied[0] not in rule.inputs:
            raise InputError("This rule has no input to vary. Pick another rule, or another question.")
        match asked["question"]:
            case "curve" if len(varied) == 2:
                values = rule.inputs[varied[1]].kind.samples(self.rules)
                is_amount = isinstance(rule.inputs[varied[1]].kind, Amount)
                step = -(-len(values) // MOST_CURVES) if is_amount else 1
                return study.curve(varied[0], **{varied[1]: values[::step]})
            case "curve":
                return study.curve(*varied)
            case "heat map":
                return study.heat_map(*varied)
            case "what matters most":
                return study.what_matters()
            case "least needed":
                return study.least(varied[0], asked["wanted"] / (1 if goal.is_mean else 100))
            case "repeat until success":
                return study.repeated()
        return study.how_unlucky(score=asked["score"], tries=asked["tries"])

    def _arguments(self) -> dict[str, str]:
        arguments = {name: literal(value) for name, value in self._inputs.items() if self._has_control(name)}
        if goal := self._goals[self._rule.name].get(self._inputs["goal"]):
            is_a_test = callable(goal.wanted)
            name = getattr(goal.wanted, "__name__", "<lambda>").replace("<lambda>", "your_test")
            arguments["goal"] = name if is_a_test else literal(goal.wanted)
        return arguments

    def as_python(self) -> str:
        if self.rules.game.package and self._rule.name in self.rules:
            return super().as_python()
        source = call_source("WhatIf", self._rule.definition.function.__name__, named=self._arguments())
        return with_imports(source, "WhatIf")
