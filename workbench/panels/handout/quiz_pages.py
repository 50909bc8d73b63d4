"""A quiz on paper: the questions, and apart from them the answer key."""

from collections.abc import Iterable, Sequence
from html import escape
from string import ascii_uppercase

from workbench.analysis.quiz.question import Question
from workbench.charts.as_html import heading, small_print, stand_ins_html, warning
from workbench.engine.solving.provenance import stand_in_names
from workbench.panels.handout.page import page

KEY_ENDING = "-key"


def quiz_pages(title: str, questions: Sequence[Question]) -> dict[str, str]:
    return {
        "": page(title, *_numbered(map(_asked, questions))),
        KEY_ENDING: page(f"Answer key. {title}", *_numbered(map(_answered, questions))),
    }


def _numbered(bodies: Iterable[str]) -> list[str]:
    return [f'<div class="question"><h2>Question {n}</h2>{body}</div>' for n, body in enumerate(bodies, 1)]


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"<div>{escape(text)}</div>" for text in texts)


def _asked(question: Question) -> str:
    choices = "".join(f"<li>{escape(choice)}</li>" for choice in question.choices)
    names = stand_in_names(question.reads)
    return (
        _lines(question.prompt.splitlines())
        + f"<ol>{choices}</ol>"
        + "".join(map(small_print, question.reference))
        + (warning(f"Stand-ins, our placeholders and not the book's: {names}.") if names else "")
    )


def _answered(question: Question) -> str:
    return (
        _lines(question.prompt.splitlines())
        + heading(f"Answer: {ascii_uppercase[question.answer]}. {question.choices[question.answer]}")
        + _lines(question.working)
        + small_print(question.source)
        + stand_ins_html(sorted(question.reads))
    )
