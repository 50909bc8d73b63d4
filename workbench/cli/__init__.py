"""The `workbench` command."""

import io
import json
import shutil
import sys
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import click

import workbench as wb
from workbench.cli.playtest_command import playtest
from workbench.cli.table_command import table
from workbench.engine import Odds, Rule
from workbench.engine.errors import InputError, TooLargeError
from workbench.engine.names import folded, unknown
from workbench.engine.solving.provenance import stand_in_warnings
from workbench.engine.writing.compound_kinds import Many, Maybe, Record
from workbench.engine.writing.kinds import Kind, plain

USER_ERROR = 2

as_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
own_games_option = click.option(
    "--game", "folders", multiple=True, metavar="FOLDER", help="Open a game of your own. This runs its code."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wargame-workbench")
def commands() -> None:
    """Exact odds and live panels for tabletop wargame rules."""


commands.add_command(playtest)
commands.add_command(table)


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTERLAB OPTIONS]...")
def lab(words: tuple[str, ...]) -> None:
    """Open the notebooks in JupyterLab.

    They are copied to FOLDER (by default wargame-workbench-notebooks in your home), never over a file
    that is there. Other options, such as --port 8899 or --no-browser, go to JupyterLab.
    """
    from workbench.launch import open_lab

    open_lab(*_folder_and_options(words))


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [VOILA OPTIONS]...")
@own_games_option
def app(words: tuple[str, ...], folders: tuple[str, ...]) -> None:
    """Serve the panels as a web page, with no code in sight.

    Their Save and Load buttons keep to FOLDER (by default wargame-workbench-files in your home).
    Other options, such as --port 8899, --no-browser or --token=WORD, go to Voila.
    """
    from workbench.launch import open_app

    _own_games(folders)  # A mistake in one shows here, and not in each visitor's page.
    open_app(*_folder_and_options(words), folders)


def _own_games(folders: Sequence[str]) -> tuple[str, ...]:
    return tuple(wb.load_game(folder).game.name for folder in folders)


def _folder_and_options(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The folder is the first word that is neither an option nor an option's value."""
    switches = ("--no-browser", "--allow-root", "--debug", "--expose-app-in-browser", "-y")
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        is_a_value = before.startswith("-") and "=" not in before and before not in switches
        if not word.startswith("-") and not is_a_value:
            return word, [*words[:place], *words[place + 1 :]]
    return None, list(words)


@commands.command()
@click.argument("word", nargs=-1, metavar="[WORDS]...")
@own_games_option
@as_json_option
def rules(word: tuple[str, ...], folders: tuple[str, ...], as_json: bool) -> None:
    """List the rules and tables, or those that WORDS find, best first.

    Given a whole id, such as ogre.attack, it explains that rule and its inputs. --game lists your own.
    """
    from workbench.analysis.search import search

    typed = " ".join(word)
    books = [wb.ruleset(game) for game in _listed_games(typed, folders)]
    everything = search(books)
    found = [entry for entry in everything if entry["id"].startswith(f"{typed}.") or entry["id"] == typed]
    is_an_id = "." in typed and any(typed.startswith(f"{rules.game.name}.") for rules in books)
    found = found or (
        [entry for entry in everything if folded(typed) in folded(entry["id"])]
        if is_an_id
        else search(books, typed)
    )
    if not found:
        known = {
            part for entry in everything for part in (entry["id"], entry["topic"], *entry["id"].split("."))
        }
        raise unknown("word", typed, sorted(known))
    if as_json:
        click.echo(json.dumps([entry | _inputs_as_json(_entry(entry["id"])) for entry in found], indent=2))
    elif found[0]["id"] == typed:
        click.echo(repr(_entry(typed)))
    else:
        width = max(len(entry["id"]) for entry in found) + 2
        columns = max(shutil.get_terminal_size((120, 24)).columns, width + 40)
        for entry in found:
            line = f"{entry['id']:{width}}{entry['summary']}"
            click.echo(textwrap.fill(line, columns, subsequent_indent=" " * width))


def _listed_games(word: str, folders: Sequence[str]) -> tuple[str, ...]:
    own = _own_games(folders)
    return own if own and word.partition(".")[0] not in wb.GAMES else (*own, *wb.GAMES)


@commands.command()
@click.argument("rule")
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--house-rules", metavar="FILE", help="Use this house-rule file.")
@click.option("--field", metavar="NAME", help="Give the odds of one field of the outcome.")
@click.option("--simulate", type=int, metavar="N", help="Estimate from N rolls instead.")
@click.option("--seed", type=int, default=1, show_default=True, help="The seed for --simulate.")
@own_games_option
@as_json_option
def odds(
    rule: str,
    inputs: tuple[str, ...],
    house_rules: str | None,
    field: str | None,
    simulate: int | None,
    seed: int,
    folders: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print the odds of a rule, as in: workbench odds ogre.attack attack=4 defense=2

    Write a list as attacks=4,2,2, and a record as JSON.
    """
    own = _own_games(folders)
    chosen = _entry(f"{own[0]}.{rule}" if own and "." not in rule else rule, house_rules)
    if not isinstance(chosen, Rule):
        raise InputError(
            f"{chosen.id} is a table, so it has no odds. See it with: workbench rules {chosen.id}"
        )
    values = _inputs(chosen, inputs)
    answer = _exact(chosen, values) if simulate is None else chosen.simulate(simulate, seed=seed, **values)
    answer = answer.marginal(field) if field else answer
    click.echo(json.dumps(_odds_as_json(chosen, values, answer), indent=2) if as_json else repr(answer))


@commands.command("map")
@click.argument("file")
@click.option("--game", metavar="NAME", help="Check the terrain and units against this game.")
@click.option("--terrain", multiple=True, metavar="NAME=KIND", help="Say what a name stands for. Repeatable.")
@click.option("--squares", type=float, metavar="SIDE", help="A grid's cells are squares, not hexes.")
@as_json_option
def map_(file: str, game: str | None, terrain: tuple[str, ...], squares: float | None, as_json: bool) -> None:
    """Check a map and say what is on it.

    FILE is a map saved by a panel, a Tiled map, or a CSV or xlsx grid with a terrain's name in each cell.
    """
    from workbench.cli import map_command

    facts = map_command.summary(map_command.read(file, game, terrain, squares))
    click.echo(json.dumps(facts, indent=2) if as_json else map_command.as_text(facts))


def _exact(rule: Rule[..., Any], inputs: dict[str, Any]) -> Odds[Any]:
    try:
        return rule.odds(**inputs)
    except TooLargeError:
        raise TooLargeError(
            f"{rule.id} is too large to work out exactly. Estimate it with --simulate 10000."
        ) from None


def _entry(rule_id: str, house_rules: str | None = None) -> Any:
    game, dot, name = rule_id.partition(".")
    if not dot:
        raise unknown(
            "rule", rule_id, (entry["id"] for each in wb.GAMES for entry in wb.ruleset(each).entries())
        )
    book = wb.ruleset(game)
    ruleset = wb.load_variant(house_rules) if house_rules else book
    if ruleset.game is not book.game:
        raise InputError(
            f"{house_rules} holds house rules for {ruleset.game.name}, not for {book.game.name}."
        )
    return ruleset[name]


def _inputs(rule: Rule[..., Any], words: Sequence[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not equals or name in values:
            raise InputError(f"Write each input once, as name=value; {word!r} does not fit.")
        if name not in rule.inputs:
            raise unknown(f"input of {rule.name}:", name, rule.inputs)
        values[name] = _value(name, text, rule.inputs[name].kind)
    return values


def _value(name: str, text: str, kind: Kind) -> Any:
    """Single values stay text, which every kind reads."""
    if isinstance(kind, Maybe):
        return None if text.lower() == "none" else _value(name, text, kind.inner)
    if isinstance(kind, Many | Record) and ("{" in text or text.count("[") > 1):
        try:
            return json.loads(text)
        except ValueError as error:
            raise InputError(f"{name} is not valid JSON: {error}.") from None
    if isinstance(kind, Many):
        return [part.strip(" '\"") for part in text.strip("[]()").split(",") if part.strip()]
    return text


def _inputs_as_json(entry: object) -> dict[str, Any]:
    if not isinstance(entry, Rule):
        return {}
    return {
        "inputs": {name: each.kind.allowed for name, each in entry.inputs.items()},
        "example": entry.example,
    }


def _odds_as_json(rule: Rule[..., Any], inputs: dict[str, Any], answer: Odds[Any]) -> dict[str, Any]:
    sys.set_int_max_str_digits(0)  # An exact chance can be longer than Python prints by default.
    outcomes = [
        {"outcome": plain(outcome), "chance": float(chance)}
        | ({"exact": str(chance)} if isinstance(chance, Fraction) else {})
        | ({"interval": answer.interval(outcome)} if answer.trials else {})
        for outcome, chance in answer.items()
    ]
    return {
        "rule": rule.id,
        "inputs": {
            name: plain(each) for name, each in rule.definition.read(rule.ruleset, (), inputs).items()
        },
        "outcomes": outcomes,
        "leftover": float(answer.leftover),
        "exactness": answer.exactness,
        "source": answer.source,
        "stand_ins": stand_in_warnings(answer.reads),
    }


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input prints one line and gives the exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # A user's text may not fit the terminal's encoding.
    try:
        commands.main(arguments, prog_name="workbench", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except (wb.WorkbenchError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"workbench: {' '.join(message.split())}", err=True)
        return USER_ERROR
    except click.Abort:
        return 130
    return 0
