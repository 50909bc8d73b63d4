"""Looks in words, as rows, and as sums shown term by term."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from workbench.battlefield import Graze
from workbench.board.looks import Check, Look, Sum
from workbench.board.marches import Advance
from workbench.board.questions import Question
from workbench.board.roles.sight import Ladder
from workbench.charts import palette
from workbench.charts.as_html import grid, heading, small_print
from workbench.charts.figures import chance_html, folded_away, unbroken
from workbench.engine.names import folded, in_words
from workbench.engine.wording import chance_in_words, describe, percent, signed
from workbench.panels.answer import Answer

_TURN_IN_THE_SENTENCE = 3
_TURNS_LISTED = (1, 2, 3, 6)


def sight_answer(there: Look, back: Look, graze: Graze = Graze.CLEARER_SIDE) -> Answer:
    if there.blocker and back.blocker:
        sentence = f"{there.observer} and {there.target} cannot see each other: {there.reason}."
    else:
        joint = "and" if bool(there.chance) == bool(back.chance) else "but"
        remark = f" ({there.remark})" if there.remark else ""
        sentence = f"{_verdict(there)}{remark}, {joint} {_verdict(back)}."
    columns = "".join(f'<div style="flex:1 1 300px">{_look_html(look)}</div>' for look in (there, back))
    details = f'<div style="display:flex;flex-wrap:wrap;gap:6px 24px">{columns}</div>'
    if there.line and there.line.grazes:
        rule = f"This line runs along an edge or through a corner: the {graze} counts, in both directions."
        details = f"<div>{escape(rule)}</div>{details}"
    else:
        details += small_print(f"Along an edge or through a corner, the {graze} of a line counts.")
    return Answer(
        sentence,
        [_row(there), _row(back)],
        details + _facts_html(*([*look.earlier, look.question] for look in (there, back))),
    )


def advance_answer(advance: Advance) -> Answer:
    rows = [
        {name: float(value) if isinstance(value, Fraction) else value for name, value in row.items()}
        for row in advance.rows
    ]
    columns = [name for name in rows[0] if name not in advance.unlisted] if rows else []
    figures = ([row[name] for name in columns] for row in advance.rows)
    cells = [
        [chance_html(value) if isinstance(value, Fraction) else escape(describe(value)) for value in row]
        for row in figures
    ]
    facts = _facts_html([advance.question]) if advance.question else ""
    table = grid(cells, list(map(in_words, columns))) if rows else ""
    return Answer(advance.sentence, rows, table + small_print(advance.note) + facts)


def search_answer(look: Look, what: str, by_size: Mapping[str, Look]) -> Answer:
    """`what` is such as "any mines in 3 hexes", and `by_size` holds searches of each size, by name."""
    if not look.chance:
        sentence = f"{look.observer} cannot find {what}: {look.reason}."
    else:
        sentence = f"{look.observer}: {chance_in_words(look.chance)} to find {what} this turn"
        for later in look.by_turn[_TURN_IN_THE_SENTENCE - 1 : _TURN_IN_THE_SENTENCE]:
            sentence += f", and {percent(later)} within {_TURN_IN_THE_SENTENCE} turns"
        sentence += "."
    turns = heading("Chance of success") + _turns_html(by_size, look)
    return Answer(sentence, [_row(look)], turns, _checks_html(look) + _facts_html([look.question]))


def _verdict(look: Look) -> str:
    if look.chance in (0, 1):
        return f"{look.observer} {'can' if look.chance else 'cannot'} see {look.target}"
    return f"{look.observer} can spot {look.target} {percent(look.chance)} of the time"


def _row(look: Look) -> dict[str, Any]:
    exact = look.chance if isinstance(look.chance, Fraction) else None
    row: dict[str, Any] = {"observer": look.observer, "target": look.target}
    row |= {"chance": float(look.chance), "exact": exact, "reason": look.reason}
    if look.distance is not None:
        row |= {"distance": look.distance, "blocked": look.blocker is not None}
    for check in look.checks:
        row |= {folded(f"{check.means} {each.label}").replace(" ", "_"): each.total for each in check.sums}
    return row | {f"by_turn_{turn}": float(chance) for turn, chance in enumerate(look.by_turn, 1)}


def _look_html(look: Look) -> str:
    colour, mark = (palette.GOOD, "✓") if look.chance else (palette.BAD, "✗")
    title = f'<div><b><span style="color:{colour}">{mark}</span> {escape(_verdict(look))}</b></div>'
    body = _checks_html(look) or f"<div>{escape(in_words(look.reason))}.</div>"
    return title + body + (_turns_html({"Spotted": look}) if look.by_turn else "")


def _checks_html(look: Look) -> str:
    return "".join(map(_check_html, look.checks))


def _check_html(check: Check) -> str:
    sums = "".join(map(_sum_html, _without_echoes(check.sums)))
    notes = small_print(" ".join(f"{note.rstrip('.')}." for note in dict.fromkeys(check.notes)))
    ladder = _ladder_html(check.ladder) if check.ladder else ""
    return f"<div>{escape(f'{check.means}: {check.reason}.')}</div>{sums}{ladder}{notes}"


def _facts_html(*columns: Sequence[Question[Any]]) -> str:
    """What each rule was given, so that a player can put the same question in the rule browser."""
    parts = (f'<div style="flex:1 1 300px">{"".join(map(_question_html, asked))}</div>' for asked in columns)
    side_by_side = f'<div style="display:flex;flex-wrap:wrap;gap:6px 24px">{"".join(parts)}</div>'
    return folded_away("What each rule was told", side_by_side)


def _question_html(question: Question[Any]) -> str:
    rule, inputs = question
    cells = ([escape(rule.inputs[name].label), fact_html(value)] for name, value in inputs)
    return heading(rule.definition.title) + grid(cells)


def fact_html(value: object) -> str:
    items = value if type(value) is tuple else (value,)
    return "<br>".join(escape(describe(item).replace("_", " ")) for item in items) or "none"


def _ladder_html(ladder: Ladder) -> str:
    """The rung that it starts on is outlined, and the one that it ends on is filled."""
    rungs = []
    for place, text in enumerate(ladder.rungs):
        style = f"padding:0 4px;border:1px {'dashed' if place == ladder.start else 'solid transparent'};"
        if place == ladder.end:
            style += f"background:{palette.HIGHLIGHT};color:{palette.INK};font-weight:700"
        rungs.append(f'<span style="{style}">{escape(text)}</span>')
    moved = f"Starts at {ladder.rungs[ladder.start]}, and ends at {ladder.rungs[ladder.end]}."
    return f"<div>{escape(ladder.label)} {' '.join(rungs)}</div>{small_print(moved)}"


def _without_echoes(sums: Sequence[Sum]) -> list[Sum]:
    """A sum whose one term is the sum before it only gives that a new name."""
    kept: list[Sum] = []
    for added in (added for added in sums if added.terms):
        if kept and added.terms == ((kept[-1].label, kept[-1].total),):
            added = added._replace(terms=kept.pop().terms)
        kept.append(added)
    return kept


def _sum_html(added: Sum) -> str:
    terms = ", ".join(unbroken(f"{escape(name)} <b>{signed(value)}</b>") for name, value in added.terms)
    total = f"{escape(added.label)} <b>{escape(describe(added.total))}</b>"
    return f'<div style="padding-left:2em;text-indent:-1em">{total} = {terms}</div>'


def _turns_html(looks: Mapping[str, Look], chosen: Look | None = None) -> str:
    rows = []
    for name, look in looks.items():
        cells = [escape(name), *(chance_html(look.by_turn[turn - 1]) for turn in _TURNS_LISTED)]
        cells = [f"<b>{cell}</b>" for cell in (f"▸ {cells[0]}", *cells[1:])] if look == chosen else cells
        rows.append(list(map(unbroken, cells)))
    return grid(rows, ["By turn", *map(str, _TURNS_LISTED)])
