"""What the playtest panel says: the HTML that stands beside its map, and its answer."""

from collections import Counter
from html import escape

from workbench.analysis.playtest.balance import Balance
from workbench.analysis.playtest.battle import Battle, Event
from workbench.analysis.playtest.paired import PairedGames
from workbench.analysis.playtest.results import Games, Replay
from workbench.analysis.playtest.scenario import DRAW, Scenario
from workbench.charts.as_html import grid, heading, small_print, steps_html, warning
from workbench.charts.as_text import steps_shown
from workbench.charts.playtests import damage_html, losses_html, report, table_html, turn_in_words
from workbench.engine.solving.provenance import record
from workbench.panels.answer import Answer


def before_play(scenario: Scenario, running: bool) -> tuple[str, Answer]:
    if len(scenario.sides) != 2:
        return "", Answer("Put units of two sides on the map with Edit map, or choose a scenario.", [])
    victories = grid([escape(str(victory))] for victory in scenario.victory)
    details = f"{_about(scenario)}{heading('Victory') + victories if scenario.victory else ''}"
    return details, Answer("Playing the first game…" if running else "Press Play to see who wins.", [])


def of_first_game(battle: Battle) -> tuple[str, Answer]:
    """A large scenario's first game takes some seconds, so its losses are shown as they come."""
    scenario, lost = battle.stage.scenario, Counter(hit.side for hit in battle.losses)
    losses = " and ".join(f"{side} {lost[side]}" for side in scenario.sides)
    sentence = f"Playing the first game. {turn_in_words(battle.turn)}; units lost so far: {losses}."
    return _about(scenario), Answer(sentence, [])


def _about(scenario: Scenario) -> str:
    return f'<div style="max-width:48em">{escape(scenario.about)}</div>'


def _rows(games: Games) -> list[dict[str, str | float]]:
    rows: list[dict[str, str | float]] = []
    for winner in (*games.scenario.sides, DRAW):
        low, high = games.wins.interval(winner)
        rows.append(
            {
                "winner": winner,
                "chance": float(games.wins[winner]),
                "low": low,
                "high": high,
                "games": len(games),
            }
        )
    return rows


def of_games(result: Games | PairedGames | Balance, games: Games) -> tuple[str, Answer]:
    """`games` are those of the result that the map shows."""
    found, rows = report(result), _rows(games)
    record(*found.reads)
    if isinstance(result, PairedGames):
        for row in rows:
            change, low, high = result.difference(winner := str(row["winner"]))
            row |= {
                "book_chance": float(result.before.wins[winner]),
                "change": change,
                "change_low": low,
                "change_high": high,
            }
    working = _about(games.scenario) + "".join([*map(small_print, found.notes), *map(warning, found.guesses)])
    return table_html(found) + losses_html(games), Answer(found.sentence, rows, damage_html(games), working)


def of_turn(replay: Replay, turn: int, events: list[Event]) -> tuple[str, Answer]:
    rows = [{"turn": turn, "phase": event.phase, "unit": event.unit, "event": event.text} for event in events]
    details = "".join(_event_html(replay, event) for event in events) or small_print("Nothing happens.")
    return details, Answer(f"{report(replay).sentence} {turn_in_words(turn)} is shown.", rows)


def _event_html(replay: Replay, event: Event) -> str:
    rolls = replay.working(event)
    record(*(read for roll in rolls for read in roll.reads))
    if not rolls:
        return f'<div style="margin-left:1.1em">{escape(event.text)}</div>'
    dice = ", ".join(str(die) for roll in rolls for die in roll.dice)
    working = "".join(heading(roll.title) + steps_html(steps_shown(roll)[0]) for roll in rolls)
    summary = escape(event.text) + (f' <span style="opacity:.75">Dice: {escape(dice)}</span>' if dice else "")
    opened = f'<div style="margin-left:1.2em">{working}</div>'
    return f'<details><summary style="cursor:pointer">{summary}</summary>{opened}</details>'
