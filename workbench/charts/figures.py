"""Chances as HTML that fits the narrow column beside a map."""

from html import escape

from workbench.engine.wording import Chance, fraction, percent

_BAR_OPACITY = "55"


def chance_html(chance: Chance) -> str:
    """A percentage, with the fraction on hovering."""
    return f'<span title="{fraction(chance)}">{escape(percent(chance))}</span>'


def chance_on_bar(chance: Chance, colour: str) -> str:
    """`colour` is written as #rrggbb."""
    share = f"{float(chance):.0%}"
    fill = f"linear-gradient(90deg,{colour}{_BAR_OPACITY} {share},transparent {share})"
    return f'<div style="min-width:52px;background:{fill}">{chance_html(chance)}</div>'


def unbroken(html: str) -> str:
    return f'<span style="white-space:nowrap">{html}</span>'


def section(html: str) -> str:
    return f'<div style="margin-top:6px">{html}</div>' if html else ""


def folded_away(title: str, html: str) -> str:
    return f'<details><summary style="cursor:pointer">{escape(title)}</summary>{html}</details>'
