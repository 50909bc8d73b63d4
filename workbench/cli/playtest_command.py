"""`workbench playtest`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

import workbench as wb
from workbench.engine.errors import InputError
from workbench.engine.solving.provenance import stand_in_warnings

if TYPE_CHECKING:
    from workbench.analysis.playtest.results import Games


@click.command()
@click.argument("game")
@click.argument("scenario", default="")
@click.option("--games", type=int, default=1000, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--house-rules", metavar="FILE", help="Play each game by this file and by the book.")
@click.option("--style", metavar="NAME", help="Use another of the scenario's sets of orders.")
@click.option("--replay", type=int, metavar="N", help="Tell this game, turn by turn.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def playtest(
    game: str,
    scenario: str,
    games: int,
    seed: int,
    house_rules: str | None,
    style: str | None,
    replay: int | None,
    as_json: bool,
) -> None:
    """Play a scenario many times, as in: workbench playtest ogre "Mark III attack"

    GAME is a game's name or folder, and SCENARIO a name or a file. With none, it lists the game's scenarios.
    """
    from workbench.analysis.playtest.results import under
    from workbench.analysis.playtest.series import Series

    book = wb.load_game(game) if (Path(game) / "game.toml").is_file() else wb.ruleset(game)
    if not scenario:
        names = wb.scenarios(book)
        click.echo(json.dumps(names, indent=2) if as_json else "\n".join(names))
        return
    is_file = scenario.lower().endswith(".json")
    chosen = wb.load_scenario(scenario, book) if is_file else wb.scenario(book, scenario)
    chosen = under(
        chosen.in_style(style) if style else chosen, wb.load_variant(house_rules) if house_rules else None
    )
    if replay is not None:
        if replay < 0:
            raise InputError(f"Games are numbered from 0, so there is no game {replay}.")
        told = Series(chosen, seed, paired=False).replay(replay)
        events = [{"turn": event.turn, "unit": event.unit, "event": event.text} for event in told.events]
        click.echo(json.dumps({"winner": told.winner, "events": events}, indent=2) if as_json else repr(told))
    elif house_rules:
        pair = wb.compare(book, chosen.rules, scenario=chosen, games=games, seed=seed)
        changes = {side: pair.difference(side) for side in chosen.sides}
        differences = {
            side: change._asdict() | {"within_noise": change.within_noise} for side, change in changes.items()
        }
        data = _as_data(pair.after) | {"book": _as_data(pair.before), "difference": differences}
        click.echo(json.dumps(data, indent=2) if as_json else repr(pair))
    else:
        played = wb.playtest(chosen, games, seed)
        click.echo(json.dumps(_as_data(played), indent=2) if as_json else repr(played))


def _as_data(games: "Games") -> dict[str, object]:
    winners = (*games.scenario.sides, "draw")
    return {
        "game": games.scenario.rules.game.name,
        "scenario": games.scenario.name,
        "games": len(games),
        "seed": games.seed,
        "wins": {winner: games.wins[winner] for winner in winners},
        "intervals": {winner: games.wins.interval(winner) for winner in winners},
        "results": dict(games.results.items()),
        "losses_by_turn": games.losses_by_turn(),
        "damage": [{"by": name, "kills": kills, "hits": hits} for name, kills, hits in games.damage()],
        "orders": games.orders,
        "leaves_out": games.leaves_out,
        "stand_ins": [*games.scenario.stand_ins, *stand_in_warnings(games.reads)],
    }
