"""Questions drawn from the rules, with the working after each guess and a score at the end."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from contextvars import Context
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from workbench.analysis.quiz.drawing import COUNT, Question, questions
from workbench.analysis.quiz.question import Sketch
from workbench.analysis.topics import as_list, topic_named, topics_of
from workbench.charts.as_html import block, grid, heading, small_print
from workbench.charts.battle_map import BattleMap
from workbench.charts.sketches import draw_sketch
from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.solving.provenance import record, stand_in_names
from workbench.engine.wording import counted
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.kinds import Amount, Choice, Switch
from workbench.panels.answer import Answer
from workbench.panels.controls import styled
from workbench.panels.handout.quiz_pages import quiz_pages, reference_html
from workbench.panels.panel import Subject
from workbench.panels.text_panel import TextPanel

MOST_CHOICES = 4
ANY_TOPIC = "any topic"
SEED = Parameter("seed", Amount(int, 0, usual=(1, 50)), "Quiz number", "The same number, the same quiz.", 1)
OPEN_BOOK = Parameter(
    "open_book",
    Switch(),
    "Show the rule with the question",
    "Otherwise it is folded away, and not printed.",
    True,
)
RIGHT, WRONG = "✓", "✗"


class Quiz(TextPanel):
    """Takes `topic` (one or several), `seed`, `count` and `open_book`.

    `guesses` carries on from those made so far.
    """

    _title = "Quiz"

    def __init__(self, game: Subject = "", /, *, guesses: Iterable[int | str] = (), **inputs: Any) -> None:
        self._drawn_for: object = None
        self._questions: tuple[Question, ...] = ()
        self._guesses: list[int] = []
        self._at = 0
        self._map: BattleMap | None = None
        self._restored: tuple[list[int], int] | None = None
        super().__init__(game, **inputs)
        try:
            for choice in guesses:
                self._at = len(self._guesses)
                self.guess(self._offered(choice))
        except BaseException:
            self.close()
            raise

    @property
    def questions(self) -> tuple[Question, ...]:
        self._answered()
        return self._questions

    @property
    def score(self) -> int:
        """The right guesses so far."""
        return sum(guess == each.answer for guess, each in zip(self._guesses, self._questions, strict=False))

    @property
    def result(self) -> pd.DataFrame:
        """A row for each question. Its answer is filled in once it has been guessed."""
        return self._answered().frame(())

    def guess(self, choice: int | str) -> bool:
        """Answer the question shown, by a choice's index or its text, and say whether that was right."""
        if self._at == len(self.questions):
            raise InputError("The quiz is over. Start it again with .restart(), or set another seed.")
        if self._at < len(self._guesses):
            raise InputError("This question has had its guess. Go on with .next().")
        question = self._questions[self._at]
        if isinstance(choice, str):
            choice = question.choices.index(match("choice", choice, question.choices))
        self._guesses.append(Amount(int, 0, len(question.choices) - 1).read(choice, "The choice's index"))
        self._update()
        return self._guesses[-1] == question.answer

    def next(self) -> None:
        """Go on to the next question, or after the last to the score."""
        if self._at == len(self.questions):
            raise InputError("The quiz is over. Start it again with .restart(), or set another seed.")
        if self._at == len(self._guesses):
            raise InputError("Make a guess first, with .guess(choice).")
        self._at += 1
        self._update()

    def restart(self) -> None:
        """Forget the guesses, and keep the questions."""
        self._guesses, self._at = [], 0
        self._update()

    def _offered(self, choice: int | str) -> int | str:
        """A guess that was copied from another version's quiz may be past the choices. It counts as wrong."""
        for question in self.questions[self._at : self._at + 1]:
            if isinstance(choice, int) and len(question.choices) <= choice < MOST_CHOICES:
                return (question.answer + 1) % len(question.choices)
        return choice

    def _lay_out(self) -> None:
        super()._lay_out()
        self._facts, self._progress = styled(widgets.HTML(), "wb-prose"), widgets.HTML()
        self._asked, self._reference = widgets.HTML(), styled(widgets.HTML(), "wb-prose")
        self._legend = styled(widgets.HTML(), "wb-legend")
        self._choices = [self._button("", partial(self._choice_pressed, at)) for at in range(MOST_CHOICES)]
        self._next = styled(self._button("Next question", self._next_pressed), "mod-primary")
        # Apart from the choices, so that a double click cannot answer the next question.
        self._next.layout.margin = "0 0 0 auto"
        self._asking = styled(widgets.HBox([*self._choices, self._next]), "wb-row", "wb-guesses")
        self._side_tools.children = [
            self._button("New quiz", lambda: self.set(seed=self._inputs["seed"] + 1)),
            self._button("Start again", self.restart),
        ]
        self._side.children += (self._progress,)
        first = [self._sentence, self._facts, self._asked, self._asking, self._notice, self._below]
        first += [self._picture, self._legend, self._reference]
        self._main.children = [*first, *(each for each in self._main.children if each not in first)]
        styled(self, "wb-quiz")

    def _choice_pressed(self, choice: int) -> None:
        """The second press of a double click does nothing, here and on "Next question"."""
        if self._at == len(self._guesses) < len(self.questions):
            self.guess(choice)

    def _next_pressed(self) -> None:
        if self._at < len(self._guesses):
            self.next()

    def _parameters(self) -> Iterable[Parameter]:
        return [
            self._topics(self._inputs.get("topic", ())),
            SEED,
            Parameter("count", COUNT, "Questions", default=10),
            OPEN_BOOK,
        ]

    def _topics(self, chosen: Iterable[str]) -> Parameter:
        """Those on offer, and any other that was chosen by name and that this game has."""
        topics = set(topics_of(self.rules))
        for topic in chosen:
            with suppress(InputError):
                topics.add(topic_named(self.rules, topic))
        kind = Many(Choice((ANY_TOPIC, *sorted(topics))), fewest=1)
        return Parameter("topic", kind, "Topics", default=(ANY_TOPIC,))

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        checked = super()._checked({name: value for name, value in inputs.items() if name != "topic"})
        if "topic" in inputs:
            given = as_list(inputs["topic"] or ANY_TOPIC)
            named = (each if each == ANY_TOPIC else topic_named(self.rules, each) for each in given)
            checked["topic"] = tuple(named)
        return checked

    @property
    def _topics_chosen(self) -> tuple[str, ...]:
        return tuple(topic for topic in dict.fromkeys(self._inputs["topic"]) if topic != ANY_TOPIC)

    def _handout_pages(self) -> dict[str, str]:
        about = ", ".join([self.rules.name, *self._topics_chosen])
        return quiz_pages(f"Quiz {self._inputs['seed']}: {about}", self.questions, self._inputs["open_book"])

    def _arguments(self) -> dict[str, str]:
        return super()._arguments() | ({"guesses": repr(self._guesses)} if self._guesses else {})

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"guesses": list(self._guesses), "question": self._at}

    def _restore(self, state: Mapping[str, Any]) -> None:
        super()._restore(state)
        guesses = [
            Amount(int, 0, MOST_CHOICES - 1).read(each, "A guess") for each in state.get("guesses", ())
        ]
        self._restored = guesses, Amount(int, 0, len(guesses)).read(state.get("question", 0), "question")

    def _work_out(self) -> Answer:
        wanted = (self.rules, self._inputs["seed"], self._inputs["count"], self._topics_chosen)
        if wanted != self._drawn_for:
            self._drawn_for, self._questions, self._guesses, self._at = None, (), [], 0
            self._show(None, None)
            # In a context of its own, or the set-ups that were drawn and dropped would flag their stand-ins.
            self._questions, self._drawn_for = Context().run(questions, *wanted), wanted
        if self._restored:
            (guesses, at), self._restored = self._restored, None
            asked = zip(guesses, self._questions, strict=False)
            self._guesses = [min(guess, len(each.choices) - 1) for guess, each in asked]
            self._at = min(at, len(self._guesses))
        rows = [self._row(at) for at in range(len(self._questions))]
        if self._at == len(rows):
            self._show(None, None)
            record(*(read for each in self._questions for read in each.reads if read.stand_in))
            return Answer(f"You scored {self.score} out of {len(rows)}.", rows, _review(rows))
        question, place = self._questions[self._at], f"Question {self._at + 1} of {len(rows)}"
        guess = self._guesses[self._at] if self._at < len(self._guesses) else None
        record(*question.reads)
        self._show(question, guess)
        if guess is None:
            return Answer(f"{place}: {question.kind}", rows)
        verdict = "right! The answer is" if guess == question.answer else "not quite. The answer is"
        sentence = f"{place}: {verdict} {question.choices[question.answer]}."
        return Answer(sentence, rows, working=_lines(question.working))

    def _row(self, at: int) -> dict[str, Any]:
        question = self._questions[at]
        row: dict[str, Any] = {"kind": question.kind, "prompt": question.prompt}
        row |= dict.fromkeys(("guess", "answer", "right"))
        if at < len(self._guesses):
            guess, answer = (question.choices[each] for each in (self._guesses[at], question.answer))
            row |= {"guess": guess, "answer": answer, "right": guess == answer}
        return row | {"stand_ins": stand_in_names(question.reads)}

    def _show(self, question: Question | None, guess: int | None) -> None:
        *facts, asked = question.prompt.split("\n") if question else [""]
        self._facts.value, self._asked.value = block(_lines(facts)), block(heading(asked))
        is_open = guess is None and self._inputs["open_book"]
        self._reference.value = _reference_html(question.reference if question else (), is_open)
        self._show_map(question.map if question else None)
        for at, each in enumerate(self._choices):
            text = question.choices[at] if question and at < len(question.choices) else ""
            is_answer = question is not None and guess is not None and at == question.answer
            mark = RIGHT if is_answer else WRONG if at == guess else ""
            with each.hold_sync():
                each.description = each.tooltip = f"{mark} {text}".strip()
                each.button_style = {RIGHT: "info", WRONG: "warning"}.get(mark, "")
                each.disabled = guess is not None
            each.layout.display = None if text else "none"
        self._next.layout.display, self._next.disabled = None if question else "none", guess is None
        self._next.description = "See the score" if self._at + 1 == len(self._questions) else "Next question"
        self._next.tooltip = self._next.description
        marks = [
            RIGHT if g == q.answer else WRONG for g, q in zip(self._guesses, self._questions, strict=False)
        ]
        so_far = heading(f"Score: {self.score} of {len(marks)}")
        dots = " ".join(marks + ["·"] * (len(self._questions) - len(marks)))
        is_short = 0 < len(self._questions) < self._inputs["count"]
        shortage = f"These rules give only {counted(len(self._questions), 'different question')}."
        self._progress.value = block(so_far, dots, small_print(shortage if is_short else ""))

    def _show_map(self, sketch: Sketch | None) -> None:
        self._picture.layout.display = self._legend.layout.display = None if sketch else "none"
        if sketch and self._map is None:
            self._map = BattleMap(sketch.battlefield)
            self._map.on_legend(partial(setattr, self._legend, "value"))
            self._picture.root = self._map.figure
        if sketch and self._map:
            draw_sketch(self._map, sketch)


def _lines(lines: Iterable[str]) -> str:
    return "".join(f'<div style="white-space:pre-wrap">{escape(line)}</div>' for line in lines)


def _reference_html(lines: Iterable[str], is_open: bool) -> str:
    text = reference_html(lines)
    summary = "<summary>The rule and its figures</summary>"
    return block(f"<details{' open' * is_open}>{summary}{text}</details>") if text else ""


def _review(rows: list[dict[str, Any]]) -> str:
    lines = []
    for number, row in enumerate(rows, 1):
        subject, *_, asked = row["prompt"].split("\n")
        mark = f"{number} {RIGHT if row['right'] else WRONG}".replace(" ", "&nbsp;")
        about = escape(asked) + small_print(subject.partition(". ")[0])
        lines.append([mark, about, escape(row["guess"]), escape(row["answer"])])
    return grid(lines, ["", "Question", "Your guess", "Answer"])
