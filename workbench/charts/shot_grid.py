"""The grid of shots, and the table of two forces' points, as HTML."""

from collections.abc import Callable, Sequence
from html import escape

from workbench.analysis.forces.armies import Force, Strength
from workbench.analysis.forces.shots import Shot
from workbench.battlefield import Unit
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.charts.battle_map.symbols import side_colours
from workbench.engine.names import in_words
from workbench.engine.wording import chance_in_words, counted, number, percent

SELDOM = 0.05
KEY = (
    "→ is the row's unit firing, and ← the column's. ●\xa0Sees it; ◐\xa0may see it; ○\xa0does not. "
    "The figure is the chance that its best single shot kills; in brackets, that it harms. "
    "A dash is no shot."
)
_HEAD = "padding:2px 4px;font-weight:600;font-size:11px;line-height:1.15;overflow-wrap:anywhere"
_STICKY = "position:sticky;background:var(--jp-layout-color0,#fff)"
_SQUARE = "padding:0;border:1px solid #8884"
_HALF = (
    "display:block;width:100%;min-width:62px;border:0;padding:1px 4px;font:inherit;font-size:12px;"
    "text-align:left;white-space:nowrap;cursor:pointer;print-color-adjust:exact"
)


def in_a_sentence(shot: Shot, exact: bool = False) -> str:
    """Without the full stop."""
    written = chance_in_words if exact else percent
    often = "" if shot.sight in (None, 0, 1) else f" {written(shot.sight or 0)} of the time"
    sight = "" if shot.sight is None else f"{'sees' if shot.sight else 'does not see'} {shot.target}{often}"
    opening, it = (f"{shot.firer} {sight}, and", "it") if sight else (shot.firer, shot.target)
    if shot.kill is None or shot.harm is None:
        if len(shot.reasons) != 1:
            return f"{opening} has no shot at {it}"
        (reason,) = shot.reasons
        return f"{opening} has no shot at {it}: {reason[:1].lower()}{reason[1:].rstrip('.')}"
    weapon = f" with its {in_words(shot.weapon)}" if shot.weapon else ""
    means = weapon + (f", aimed at the {in_words(shot.part)}" if shot.part else "")
    if shot.kill and _harm_matters(shot):
        harm = f"harms {it} {written(shot.harm)} of the time{means}"
        return f"{opening} {harm}, but kills it only {written(shot.kill)}"
    if shot.kill:
        return f"{opening} kills {it} {written(shot.kill)} of the time{means}"
    if shot.harm:
        return f"{opening} harms {it} {written(shot.harm)} of the time{means}, but no one shot can kill it"
    return f"{opening} cannot harm {it} alone"


def _harm_matters(shot: Shot) -> bool:
    """As against a squad, which one shot seldom wipes out."""
    return shot.kill is not None and shot.kill < SELDOM and (shot.harm or 0) > shot.kill


def _half(shot: Shot, arrow: str, is_chosen: bool) -> str:
    sight = "" if shot.sight is None else "●" if shot.sight == 1 else "◐" if shot.sight else "○"
    figure = "\N{EN DASH}" if shot.kill is None else percent(shot.kill)
    if shot.harm and _harm_matters(shot):
        figure = f"{figure if shot.kill else ''} ({percent(shot.harm)})".strip()
    look = "background:none;color:inherit" + ";opacity:.55" * (shot.kill is None and not is_chosen)
    if shot.kill:
        fill = palette.ramp(0.8 * float(shot.kill))
        look = f"background:{fill};color:{palette.text_on(fill)}"
    look += f";outline:2px solid {palette.BLUE};outline-offset:-2px;font-weight:700" * is_chosen
    reasons = " ".join(shot.reasons) if shot.reasons[1:] else ""
    about = escape(f"{in_a_sentence(shot, exact=True)}. Range {number(round(shot.distance, 1))}. {reasons}")
    return (
        f'<button data-firer="{escape(shot.firer)}" data-target="{escape(shot.target)}" title="{about}" '
        f'aria-label="{about}" style="{_HALF};{look}">{arrow} {sight} {escape(figure)}</button>'
    )


def shots_html(
    rows: Sequence[Unit],
    columns: Sequence[Unit],
    sides: Sequence[str],
    shot: Callable[[Unit, Unit], Shot],
    chosen: tuple[str, str],
) -> str:
    colours = dict(zip(sides, side_colours(sides), strict=True))

    def heading(unit: Unit, edge: str, place: str) -> str:
        look = f"{_HEAD};{_STICKY};{place};border-{edge}:3px solid {colours[unit.side]}"
        return f'<th style="{look}" title="{escape(unit.side)}">{escape(unit.name)}</th>'

    def square(ours: Unit, theirs: Unit) -> str:
        ways = ((ours, theirs, "→"), (theirs, ours, "←")) if ours.side != theirs.side else ()
        halves = (_half(shot(a, b), arrow, (a.name, b.name) == chosen) for a, b, arrow in ways)
        return f'<td style="{_SQUARE}">{"".join(halves)}</td>'

    top = "".join(heading(unit, "bottom", "top:0;max-width:70px;text-align:center") for unit in columns)
    lines = [f"<td></td>{top}"] + [
        heading(unit, "right", "left:0;z-index:1;min-width:64px;max-width:110px;text-align:right")
        + "".join(square(unit, other) for other in columns)
        for unit in rows
    ]
    table = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
    look = "border-collapse:collapse;table-layout:auto;margin:0;color:inherit"
    return f'<div class="wb-shots"><table style="{look}">{table}</table></div>{small_print(KEY)}'


def forces_html(forces: Sequence[Force], points: str) -> str:
    """`points` is the game's name for them, or "" if it has none."""

    def written(strength: Strength) -> str:
        worth = f" ({number(strength.points)})" if strength.points is not None and strength.units else ""
        return counted(strength.units, "unit") + worth

    rows = []
    for side, placed, waiting in forces:
        total = [f"<b>{number((placed.points or 0) + (waiting.points or 0))}</b>"] if points else []
        rows.append([escape(side), written(placed), written(waiting), *total])
    return grid(rows, ["Side", "On the map", "In the tray", *filter(None, [points])]) if rows else ""
