"""The results of playtests, as text and as HTML."""

import math
import re
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from workbench.analysis.playtest.balance import Balance
from workbench.analysis.playtest.paired import Difference, PairedGames
from workbench.analysis.playtest.results import Games, Replay
from workbench.analysis.playtest.scenario import DRAW
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading, small_print, stand_ins_html, warning
from workbench.charts.as_text import aligned
from workbench.charts.findings import bar_html
from workbench.engine.prose import for_players
from workbench.engine.ruleset.rulesets import Ruleset, by_the_book
from workbench.engine.solving.provenance import Read, stand_in_warnings
from workbench.engine.wording import counted, percent

MOST_UNITS_LISTED = 8


class Report(NamedTuple):
    """`rows` begins with its headings, and `bars` has a share for each of the rest, or is empty."""

    sentence: str
    rows: list[list[str]]
    bars: list[float]
    notes: list[str]
    guesses: list[str]
    reads: frozenset[Read]


def _share(games: Games, winner: str) -> str:
    """The margin reaches the further end of the interval, which near 0% or 100% is lopsided."""
    share, (low, high) = games.wins[winner], games.wins.interval(winner)
    return f"{percent(share)} ± {100 * max(share - low, high - share):.1f}"


def _points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-", "\N{MINUS SIGN}")


def _span(difference: Difference) -> str:
    return f"{_points(difference.low)} to {_points(difference.high)}"


def _notes(games: Games) -> list[str]:
    scenario = games.scenario
    victories = "; ".join(map(str, scenario.victory)) or "a side wins when it alone has a unit left"
    return [
        f"Sampled: {counted(len(games), 'game')} from seed {games.seed}, with 95% margins in points. "
        "A figure is only as good as the orders.",
        *(f"Orders of {who}: {words}." for who, words in games.orders.items()),
        f"Victory, within {counted(scenario.turns, 'turn')}: {victories}.",
        *([f"Not played: {'; '.join(games.leaves_out)}."] if games.leaves_out else []),
        *([scenario.source] if scenario.source else []),
    ]


def _guesses(games: Games) -> list[str]:
    return [f"Stand-in: {guess}" for guess in games.scenario.stand_ins]


def _of_games(games: Games) -> Report:
    sides = games.scenario.sides
    first, second = sorted(sides, key=lambda side: -games.wins[side])
    shares = (percent(games.wins[side]) for side in (first, second))
    sentence = "{0} wins {2} of {4}, and {1} {3}.".format(first, second, *shares, counted(len(games), "game"))
    winners = [*sides, DRAW]
    rows = [["Winner", "Games (%)"], *([_named(winner), _share(games, winner)] for winner in winners)]
    bars = [float(games.wins[winner]) for winner in winners]
    return Report(sentence, rows, bars, _notes(games), _guesses(games), games.reads)


def _named(winner: str) -> str:
    return "Draw" if winner == DRAW else winner


def _rules_in_words(rules: Ruleset) -> str:
    return "the book" if rules == by_the_book(rules.game) else rules.name or "the house rules"


def _of_pair(pair: PairedGames) -> Report:
    before, after = pair.before, pair.after
    side = max(before.scenario.sides, key=lambda side: abs(pair.difference(side).change))
    difference = pair.difference(side)
    names = [_rules_in_words(games.scenario.rules) for games in (before, after)]
    verdict = "That is within the noise" if difference.within_noise else "That is more than noise"
    sentence = (
        f"{side} wins {percent(after.wins[side])} of {counted(len(after), 'game')} with {names[1]}, "
        f"and {percent(before.wins[side])} with {names[0]}. {verdict}."
    )
    rows = [["Winner", *(name[:1].upper() + name[1:] for name in names), "Change"]]
    for winner in (*before.scenario.sides, DRAW):
        moved = pair.difference(winner)
        rows.append(
            [
                _named(winner),
                _share(before, winner),
                _share(after, winner),
                f"{_points(moved.change)} ({_span(moved)})",
            ]
        )
    notes = [
        *(f"Changed: {for_players(edit)}" for edit in pair.edits),
        "Each game is played both ways, from one seed.",
    ]
    return Report(sentence, rows, [], [*notes, *_notes(after)], _guesses(after), pair.reads)


def _of_balance(balance: Balance) -> Report:
    best, unit = balance.tried[balance.best], balance.unit
    kind, sides = unit.kind or unit.symbol, best.scenario.sides
    change = "as now" if balance.best == balance.now else f"in place of {balance.now}"
    shares = " and ".join(f"{side} {percent(best.wins[side])}" for side in sides)
    opening = "The sides" if balance.is_finished else "The search is not finished. So far the sides"
    sentence = (
        f"{opening} are nearest to even when {unit.side} has {balance.best} × {kind}, {change}: {shares}."
    )
    tried = sorted(balance.tried.items())
    rows = [
        [kind, *sides],
        *([str(number), *(_share(games, side) for side in sides)] for number, games in tried),
    ]
    bars = [float(games.wins[unit.side]) for _, games in tried]
    return Report(sentence, rows, bars, _notes(best), _guesses(best), best.reads)


def turn_in_words(turn: int) -> str:
    return f"Turn {turn}" if turn > 0 else f"Preparation, {counted(1 - turn, 'turn')} to go"


def _of_replay(replay: Replay) -> Report:
    rows = [["Turn", "What happens"]]
    for turn, events in groupby(replay.events[1:], key=lambda event: event.turn):
        rows += [["" if later else turn_in_words(turn), event.text] for later, event in enumerate(events)]
    sentence = f"Game {replay.number} ends on turn {replay.turns[-1]} ({replay.ending.result})."
    return Report(sentence, rows, [], [], [], frozenset())


def report(result: object) -> Report:
    if isinstance(result, Games):
        return _of_games(result)
    if isinstance(result, PairedGames):
        return _of_pair(result)
    if isinstance(result, Balance):
        return _of_balance(result)
    assert isinstance(result, Replay)
    return _of_replay(result)


def table_html(report: Report) -> str:
    headings, *rows = report.rows
    bars = [[bar_html(0, share, 120)] for share in report.bars] or [[]] * len(rows)
    cell = _with_margin_below if len(headings) > 3 else escape
    return grid(([*map(cell, row), *bar] for row, bar in zip(rows, bars, strict=True)), headings)


def _with_margin_below(text: str) -> str:
    figure, *margin = re.split(r"(?<=[\d%]) (?=[±(])", text, maxsplit=1)
    return f'<div style="white-space:nowrap">{escape(figure)}{small_print("".join(margin))}</div>'


def losses_html(games: Games) -> str:
    """Each side's mean losses up to each turn, as lines."""
    losses = games.losses_by_turn()
    turns = list(next(iter(losses.values())))
    most = max(1, math.ceil(max(max(line.values()) for line in losses.values())))

    def x_of(turn: int) -> float:
        return 30 + 220 * (turn - turns[0] + 1) / len(turns)

    parts = ['<path d="M30,8V108H250" fill="none" stroke="currentColor" opacity=".4"/>']
    parts += [f'<text x="25" y="{y}" text-anchor="end">{level}</text>' for y, level in ((13, most), (110, 0))]
    ticks = turns[:: -math.ceil(len(turns) / 6)]
    parts += [f'<text x="{x_of(turn):.0f}" y="122" text-anchor="middle">{turn}</text>' for turn in ticks]
    keys = []
    for (side, line), colour, dashes in zip(losses.items(), palette.SIDES, ("none", "6 3"), strict=True):
        stroke = f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-dasharray="{dashes}"'
        points = " ".join(f"{x_of(turn):.1f},{108 - 100 * lost / most:.1f}" for turn, lost in line.items())
        parts.append(f'<polyline points="30,108 {points}" {stroke}/>')
        sample = f'<svg width="24" height="8"><path d="M0,4H22" {stroke}/></svg>'
        keys.append(f'<span style="margin-right:12px">{sample} {escape(side)} {line[turns[-1]]:.1f}</span>')
    title = "Units lost by each turn, on average"
    picture = (
        f'<svg width="262" height="126" role="img" aria-label="{title}" font-size="11" fill="currentColor">'
    )
    return f"{heading(title)}{picture}{''.join(parts)}</svg><div>{''.join(keys)}</div>"


def damage_html(games: Games) -> str:
    damage = games.damage()
    rows = ([escape(name), f"{kills:.2f}", f"{hits:.2f}"] for name, kills, hits in damage[:MOST_UNITS_LISTED])
    rest = len(damage) - MOST_UNITS_LISTED
    return grid(rows, ["Damage in a game by", "Kills", "Hits"]) + small_print(
        f"And {rest} more." if rest > 0 else ""
    )


def _notes_html(report: Report) -> str:
    return "".join(
        [*map(small_print, report.notes), *map(warning, report.guesses), stand_ins_html(report.reads)]
    )


def shown(result: object, form: Literal["text", "html"]) -> str:
    found = report(result)
    if form == "html":
        return block(heading(found.sentence), table_html(found), _notes_html(found))
    table = [f"  {line}" for line in aligned(found.rows)]
    return "\n".join([found.sentence, *table, *found.notes, *found.guesses, *stand_in_warnings(found.reads)])
