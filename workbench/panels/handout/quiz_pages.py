"""A quiz on paper: the questions, and apart from them the answer key."""

from collections.abc import Iterable, Sequence
from html import escape
from string import ascii_uppercase

from workbench.analysis.quiz.question import Question, Sketch
from workbench.charts.as_html import heading, small_print, stand_ins_html, warning
from workbench.charts.battle_map import BattleMap
from workbench.charts.sketches import draw_sketch
from workbench.engine.solving.provenance import stand_ins_for_players
from workbench.panels.bridge.view import BokehView, library
from workbench.panels.handout.page import page

KEY_ENDING = "-key"
_DRAW = """for (const place of document.querySelectorAll(".sketch")) {
  const doc = JSON.parse(place.nextElementSibling.textContent)
  Bokeh.embed.embed_item({doc, root_id: doc.roots[0].id}, place)
}"""


def quiz_pages(title: str, questions: Sequence[Question], open_book: bool = True) -> dict[str, str]:
    asked = (_asked(question, open_book) for question in questions)
    has_maps = any(question.map for question in questions)
    drawing = f"<script>{library().decode()}</script><script>{_DRAW}</script>" if has_maps else ""
    return {
        "": page(title, *_numbered(asked), drawing),
        KEY_ENDING: page(f"Answer key. {title}", *_numbered(map(_answered, questions))),
    }


def reference_html(lines: Iterable[str]) -> str:
    return "".join(
        f'<div style="padding-left:1em;text-indent:-1em">{small_print(line)}</div>' for line in lines
    )


def _numbered(bodies: Iterable[str]) -> list[str]:
    return [f'<div class="question"><h2>Question {n}</h2>{body}</div>' for n, body in enumerate(bodies, 1)]


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"<div>{escape(text)}</div>" for text in texts)


def _asked(question: Question, open_book: bool) -> str:
    choices = "".join(f"<li>{escape(choice)}</li>" for choice in question.choices)
    names = ", ".join(stand_ins_for_players(question.reads))
    return (
        _lines(question.prompt.splitlines())
        + f"<ol>{choices}</ol>"
        + (_map(question.map) if question.map else "")
        + reference_html(question.reference if open_book else ())
        + (warning(f"Stand-ins, our placeholders and not the book's: {names}.") if names else "")
    )


def _map(sketch: Sketch) -> str:
    chart, legends = BattleMap(sketch.battlefield), list[str]()
    draw_sketch(chart, sketch)
    chart.on_legend(legends.append)
    chart.figure.toolbar_location = None
    view = BokehView(chart.figure)
    data = view.on_paper().replace("<", "\\u003c")  # No text in the picture can then end the script.
    view.close()
    return (
        '<div class="sketch" style="--wb-map-height:300px">'
        "<noscript>The map needs JavaScript.</noscript></div>"
        f'<script type="application/json">{data}</script><div class="wb-legend">{legends[0]}</div>'
    )


def _answered(question: Question) -> str:
    return (
        _lines(question.prompt.splitlines())
        + heading(f"Answer: {ascii_uppercase[question.answer]}. {question.choices[question.answer]}")
        + _lines(question.working)
        + small_print(question.source)
        + stand_ins_html(sorted(question.reads))
    )
