"""What to say when a rule is too large: the line at which it branches most, and the call that would not."""

import linecache
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from workbench.engine.solving.weights import Weights

_ENGINE = str(Path(__file__).parents[1])
_POOLS = (
    "Ask for less than every face: play.hits, play.highest, play.total or play.keep, "
    "and play.pair_off or play.cancel for opposed pools"
)
_STATES = "Use fewer states: keep counts of turns out of the state, and merge those that play alike"
_CURES = {
    "pool": _POOLS,
    "keep": "Keep fewer dice, or add them all with play.total",
    "draw": "Use play.draw_total, or put only what matters about each card in the pack, such as its rank",
    **dict.fromkeys(("repeat", "repeat_timed", "turns_until", "fold", "tries"), _STATES),
}


class Site(NamedTuple):
    """A line of a rule that calls a method of `play`."""

    code: CodeType
    line: int
    method: str
    is_recursive: bool

    @property
    def text(self) -> str:
        return linecache.getline(self.code.co_filename, self.line).strip()

    def __str__(self) -> str:
        name = Path(self.code.co_filename).name
        place = "its cell" if name.removesuffix(".py").isdecimal() or name.startswith("<") else name
        return f"line {self.line} of {place}" + (f" ({self.text})" if self.text else "")


def site_in(stack: Iterable[tuple[FrameType, int]]) -> Site | None:
    """The innermost line outside the engine, in a stack that is given innermost first."""
    frames, method = list(stack), ""
    for place, (frame, line) in enumerate(frames):
        code = frame.f_code
        if code.co_filename.startswith(_ENGINE):
            method = code.co_name
        elif method:
            return Site(code, line, method, any(outer.f_code is code for outer, _ in frames[place + 1 :]))
    return None


def advice(rolls: Sequence[tuple[Site, Weights]], stopped_at: Site | None) -> str:
    """`rolls` are those of one branch, and are empty unless it was the branching that was too much."""
    by_line = defaultdict(list)
    for site, choices in rolls:
        by_line[site.code, site.line].append((site, choices))
    if by_line:
        worst = max(by_line.values(), key=lambda made: math.prod(len(each.outcomes) for _, each in made))
        return f"It branches most at {worst[0][0]}. {_cure(worst)}."
    if stopped_at is None:
        return ""
    usual = "Roll fewer dice" if stopped_at.method in ("total", "hits", "d") else "See that its loops end"
    return f"It was stopped at {stopped_at}. {_CURES.get(stopped_at.method, usual)}."


def _cure(rolls: Sequence[tuple[Site, Weights]]) -> str:
    site, totals = rolls[0][0], [choices.total for _, choices in rolls]
    if site.method in ("pool", "keep", "draw"):
        return _CURES[site.method]
    if len(rolls) == 1:
        return "Wrap rolls whose faces are not needed later in play.merge(lambda: ...)"
    if any(made.is_recursive for made, _ in rolls):
        return (
            "For a die that is rolled again, use wb.Die(6).exploding() or .rerolling([1]), "
            "with play.keep(dice, highest=2) for the best of several"
        )
    if totals == list(range(totals[0], totals[0] - len(totals), -1)):
        return "Deal without replacement with play.draw(cards, count)"
    if any(word in text for text in _lines_of(site.code) for word in ("sorted(", ".sort(")):
        return "Keep the best dice of a pool with play.keep(dice, highest=3)"
    return (
        "Write the loop with play.sum_of(count, roll), play.fold(step, items, start) or play.repeat, "
        "which merge equal results after each pass"
    )


def _lines_of(code: CodeType) -> Iterator[str]:
    return (linecache.getline(code.co_filename, line) for _, _, line in code.co_lines() if line)
