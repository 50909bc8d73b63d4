"""What stands below the picture."""

from collections.abc import Iterable
from html import escape

from workbench.charts.as_html import grid, heading, small_print
from workbench.engine.wording import describe, percent
from workbench.engine.writing.kinds import plain
from workbench.panels.crt_chart.sides import Side, by_meaning, title_of


def lines(texts: Iterable[str]) -> str:
    return "".join(f"<div>{escape(text)}</div>" for text in texts)


def advice_html(advice: Iterable[str]) -> str:
    return heading("Worth knowing") + said if (said := lines(advice)) else ""


def comparison_html(side: Side, other: Side) -> str:
    """What the other set-up is, and how each chance differs, if the two have results in common."""
    subject = other.attack.briefing(other.rules).subject
    if other.rules.game is not side.rules.game:
        return heading(f"{other.name}, from {title_of(other.rules)}: {subject}")
    about = heading(f"{other.name}: {subject}")
    if other.parameters == side.parameters:
        changes = (
            f"{side.parameters[name].label}: {describe(was)} → {describe(side.inputs[name])}"
            for name, was in other.inputs.items()
            if plain(was) != plain(side.inputs[name])
        )
        about += small_print("; ".join(changes))
    ours, theirs = by_meaning(side.odds), by_meaning(other.odds)
    if not ours.keys() & theirs.keys():
        return about
    rows = []
    for meaning in {**ours, **theirs}:
        now, before = ours.get(meaning, 0), theirs.get(meaning, 0)
        change = f"{'▲' if now > before else '▼'} {percent(abs(now - before))[:-1]}" if now != before else ""
        rows.append([escape(cell) for cell in (meaning, percent(now), percent(before), change)])
    return about + grid(rows, ("", side.name, other.name, "Change, in points"))
