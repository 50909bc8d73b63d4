"""A comparison of two rulesets as text, as Markdown, and as HTML with its bars."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from workbench.analysis.compare.comparison import Change, Comparison
from workbench.charts.as_text import aligned
from workbench.engine import Odds
from workbench.engine.prose import for_players, without_advice_on_code
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.provenance import stand_in_warnings, stand_ins_for_players
from workbench.engine.wording import Chance, counted, describe, percent

MOST_LINES = 12
MOST_OUTCOMES_DRAWN = 8
WARNINGS_IN_VIEW = 3
_SCROLLING = "overflow:auto;margin:6px 0;border-block:1px solid #8a8f9880"
HEADINGS = ("Rule", "Largest change", "Where", "What moves most")
MEASURE = "A change is the total-variation distance: the share of all chance that moves to other outcomes."


def headline(comparison: Comparison) -> str:
    names = f"{comparison.b.name} against {comparison.a.name}"
    if not comparison.edits:
        return f"{names}: they are the same."
    if not comparison.changes:
        return f"{names}: no odds move."
    first = comparison.changes[0]
    return f"{names}: it moves {counted(len(comparison.changes), 'rule')}, {first.rule} most."


def _shifts(before: Odds[Any], after: Odds[Any]) -> list[tuple[Any, Chance, Chance]]:
    """Each outcome with both its chances, the largest shift first."""
    outcomes = sorted({*before, *after}, key=rank, reverse=True)
    shifts = [(each, before.get(each, 0), after.get(each, 0)) for each in outcomes]
    return sorted(shifts, key=lambda shift: -abs(shift[1] - shift[2]))


def _what_moves(change: Change) -> str:
    before, after = change.worst.before, change.worst.after
    if before is None or after is None:
        return "becomes legal" if before is None else "becomes illegal"
    if len(before) == len(after) == 1:
        return f"{describe(before.likeliest)} → {describe(after.likeliest)}"
    outcome, old, new = _shifts(before, after)[0]
    return f"{describe(outcome)}: {percent(old)} → {percent(new)}"


def _rows(comparison: Comparison) -> list[tuple[str, str, str, str]]:
    return [
        (
            each.rule,
            percent(each.worst.distance) + (f" ± {percent(each.worst.noise)}" if each.worst.noise else ""),
            each.inputs + " (sampled)" * each.sampled,
            _what_moves(each),
        )
        for each in comparison.changes
    ]


def _some(lines: list[str] | tuple[str, ...], where: str) -> list[str]:
    more = [f"... and {len(lines) - MOST_LINES} more, in {where}."] if len(lines) > MOST_LINES else []
    return [*lines[:MOST_LINES], *more]


def _small_print(comparison: Comparison) -> list[str]:
    return [MEASURE, *comparison.notes] if comparison.changes else list(comparison.notes)


def _as_text(comparison: Comparison) -> str:
    table = aligned([HEADINGS, *_rows(comparison)], right=[1]) if comparison.changes else []
    warnings = [f"Warning: {each}" for each in _some(comparison.warnings, ".warnings")]
    edits = [f"  {each}" for each in _some(comparison.edits, ".edits")]
    flags = stand_in_warnings(comparison.reads)
    return "\n".join([headline(comparison), *edits, *table, *warnings, *_small_print(comparison), *flags])


def as_markdown(comparison: Comparison, worded: Callable[[str], str] = str) -> str:
    def text(raw: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", " ".join(worded(raw).split()))

    def bullets(lines: list[str] | tuple[str, ...]) -> str:
        return "\n".join(f"- {text(line)}" for line in lines)

    rows = [HEADINGS, ("---", "---:", "---", "---"), *(map(text, row) for row in _rows(comparison))]
    parts = [
        f"**{text(headline(comparison))}**",
        bullets(comparison.edits),
        "\n".join(f"| {' | '.join(row)} |" for row in rows) if comparison.changes else "",
        f"**Warnings**\n\n{bullets(comparison.warnings)}" if comparison.surprises else "",
        *map(text, [*_small_print(comparison), *stand_ins_for_players(comparison.reads).values()]),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _as_html(comparison: Comparison) -> str:
    from workbench.charts import palette
    from workbench.charts.as_html import block, grid, heading, small_print, stand_ins_html, warning

    def bar(share: Chance, colour: str, width: int) -> str:
        look = f"display:inline-block;height:10px;min-width:1px;background:{colour}"
        drawn = f'<span style="{look};width:{float(share) * width:.0f}px"></span>'
        return f'<div style="white-space:nowrap">{drawn} {escape(percent(share))}</div>'

    def side_by_side(change: Change) -> str:
        before, after = change.worst.before, change.worst.after
        if not before or not after or len(before) == len(after) == 1:
            return ""
        shifts = sorted(_shifts(before, after)[:MOST_OUTCOMES_DRAWN], key=lambda shift: rank(shift[0]))
        rows = [
            (escape(describe(each)), bar(old, palette.GREY, 160), bar(new, palette.BLUE, 160))
            for each, old, new in shifts
        ]
        title = heading(f"{for_players(change.rule)}{' at ' * bool(change.inputs)}{change.inputs}")
        return title + grid(rows, ("Outcome", comparison.a.name, comparison.b.name))

    def folded_warnings(lines: list[str]) -> str:
        summary = f'<summary style="cursor:pointer">{counted(len(lines), "more warning")}</summary>'
        listed = f'<div style="max-height:240px;{_SCROLLING}">{"".join(map(warning, lines))}</div>'
        return f"<details>{summary}{listed}</details>" if lines else ""

    warnings = list(map(for_players, comparison.warnings))
    edits = _some(list(map(for_players, comparison.edits)), "the list of changes")
    rows = [
        (
            escape(for_players(rule)),
            bar(change.worst.distance, palette.ORANGE, 90),
            small_print(where),
            escape(moves),
        )
        for change, (rule, _, where, moves) in zip(comparison.changes, _rows(comparison), strict=True)
    ]
    return block(
        heading(for_players(headline(comparison))),
        *map(small_print, edits),
        *map(warning, warnings[:WARNINGS_IN_VIEW]),
        f'<div style="max-height:340px;{_SCROLLING}">{grid(rows, HEADINGS)}</div>' if rows else "",
        next(filter(None, map(side_by_side, comparison.changes)), ""),
        folded_warnings(warnings[WARNINGS_IN_VIEW:]),
        *(small_print(for_players(without_advice_on_code(each))) for each in _small_print(comparison)),
        stand_ins_html(comparison.reads),
    )


FORMS: dict[str, Callable[[Comparison], str]] = {"text": _as_text, "markdown": as_markdown, "html": _as_html}
