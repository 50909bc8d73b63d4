"""A handout whose controls still work: every case is answered beforehand, and its script only picks one."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import product
from typing import Any, NamedTuple

from workbench.charts.as_html import small_print, warning
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import in_words, unknown
from workbench.engine.solving.work import metering
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, plain
from workbench.panels.failures import in_plain_words
from workbench.panels.input_ranges import inner_kind, values_along

MOST_CONTROLS, MOST_CASES = 3, 2_000
MOST_WORK = 100_000_000
# The inputs to keep live: their names, or for each the values to offer.
Live = str | Sequence[str] | Mapping[str, Sequence[Any] | None]

_SCRIPT = """const {answers, cases} = JSON.parse(document.getElementById("cases").textContent)
const controls = [...document.querySelectorAll(".live select")]
function show() {
  const at = controls.reduce((sum, control) => sum * control.length + control.selectedIndex, 0)
  document.getElementById("answer").innerHTML = answers[cases[at]]
}
for (const control of controls) Object.assign(control, {disabled: false, onchange: show})
addEventListener("pageshow", show)"""


class Control(NamedTuple):
    parameter: Parameter
    values: list[Any]
    opens_at: int


def controls_of(
    live: Live, parameters: Mapping[str, Parameter], inputs: Mapping[str, Any], rules: Ruleset
) -> list[Control]:
    """Where no values are given, a number takes its usual range, in steps wide enough for the limit."""
    asked = (
        dict(live) if isinstance(live, Mapping) else dict.fromkeys([live] if isinstance(live, str) else live)
    )
    if len(asked) > MOST_CONTROLS:
        raise InputError(f"A handout can keep {MOST_CONTROLS} controls live, not {len(asked)}.")
    offered: dict[str, list[Any]] = {}
    for name, given in asked.items():
        if name not in parameters:
            raise unknown("input to keep live:", name, parameters)
        offered[name] = _values(parameters[name], given, inputs[name], rules)
    ranges = [name for name in asked if not asked[name] and isinstance(inner_kind(parameters[name]), Amount)]
    while (count := math.prod(map(len, offered.values()))) > MOST_CASES:
        longest = max(ranges, key=lambda name: len(offered[name]), default="")
        if not longest or len(values := offered[longest]) <= 3:
            sizes = " × ".join(f"{len(each)} of {parameters[name].label}" for name, each in offered.items())
            raise InputError(
                f"That is {count:,} cases ({sizes}), and a handout holds {MOST_CASES:,}. Keep less live."
            )
        offered[longest] = values[_place(values, inputs[longest]) % 2 :: 2]
    return [
        Control(parameters[name], values, _place(values, inputs[name])) for name, values in offered.items()
    ]


def _values(parameter: Parameter, given: Sequence[Any] | None, now: Any, rules: Ruleset) -> list[Any]:
    if given is None:
        values = values_along(parameter, now, rules)
        return values if now in values else [now, *values]
    if not parameter.kind.is_several(given) or not 0 < len(given) <= MOST_CASES:
        raise InputError(
            f"Give {parameter.name} a list of 1 to {MOST_CASES:,} values, or None for the usual."
        )
    return [parameter.kind.read(plain(value), parameter.name, rules) for value in given]


def _place(values: list[Any], now: Any) -> int:
    return values.index(now) if now in values else 0


def live_html(controls: Sequence[Control], answer: Callable[[dict[str, Any]], str]) -> str:
    """`answer` gives the HTML for some values of the controls. A refusal is shown as the answer."""
    names = [control.parameter.name for control in controls]
    answers: dict[str, int] = {}
    cases: list[int] = []
    with metering() as meter:
        for values in product(*(control.values for control in controls)):
            try:
                html = answer(dict(zip(names, values, strict=True)))
            except WorkbenchError as refusal:
                html = warning(in_plain_words(refusal))
            cases.append(answers.setdefault(html, len(answers)))
            if meter.spent > MOST_WORK:
                raise InputError(
                    f"These cases take too much work: it ran out at {len(cases):,}. Keep less live."
                )
    opening = 0
    for control in controls:
        opening = opening * len(control.values) + control.opens_at
    # No text in an answer can then end the script.
    data = json.dumps({"answers": list(answers), "cases": cases}).replace("<", "\\u003c")
    return (
        f'<div class="live">{"".join(map(_select, controls))}</div>'
        f'<div id="answer" aria-live="polite">{list(answers)[cases[opening]]}</div>'
        + small_print(f"All {len(cases):,} cases were worked out when this page was made.")
        + f'<script type="application/json" id="cases">{data}</script><script>{_SCRIPT}</script>'
    )


def _select(control: Control) -> str:
    kind = inner_kind(control.parameter)
    unit = f" ({kind.unit})" if isinstance(kind, Amount) and kind.unit not in control.parameter.label else ""
    options = "".join(
        f"<option{' selected' * (at == control.opens_at)}>{escape(in_words(describe(value)))}</option>"
        for at, value in enumerate(control.values)
    )
    return f"<label>{escape(control.parameter.label + unit)} <select disabled>{options}</select></label>"
