"""`workbench table`: how a combat results table was read, and its odds."""

import json
import sys
from typing import Any, get_args

import click

from workbench.charts.as_text import aligned
from workbench.engine.errors import InputError
from workbench.engine.wording import percent, signed
from workbench.files.combat_tables import CombatTable
from workbench.files.exports import export
from workbench.files.spreadsheets import MOST_BYTES, Given
from workbench.files.table_labels import ColumnKind
from workbench.files.table_reading import Direction, read_table


@click.command()
@click.argument("file")
@click.option("--die", metavar="DICE", help="Such as 6, d10 or 2d6, if the table does not say.")
@click.option("--columns", type=click.Choice(get_args(ColumnKind), False), help="What the headings are.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--table", metavar="TITLE", help="One of several tables, by its title or number.")
@click.option("--rolls", type=click.Choice(get_args(Direction), False), help="Which way the rolls run.")
@click.option("--match-case", is_flag=True, help="Keep results such as D and d apart.")
@click.option("--column", metavar="HEADING", help="Give the odds of this column alone.")
@click.option("--attack", metavar="N", help="Give the odds for this attack strength.")
@click.option("--defense", metavar="N", help="The defense strength, with --attack.")
@click.option("--shift", default=0, metavar="N", help="Move N columns to the right.")
@click.option("--modifier", default=0, metavar="N", help="Add N to the roll.")
@click.option("--export", "target", metavar="FILE", help="Also write the table to a .csv or .xlsx file.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def table(file: str, target: str | None, as_json: bool, **options: Any) -> None:
    """Read a combat results table, and print it with how it was read and its odds.

    FILE is CSV, TSV, Markdown or xlsx of at most 2 MB.
    Give - to read standard input.
    """
    source = Given(sys.stdin.buffer.read(MOST_BYTES + 1), "Standard input") if file == "-" else file
    how = {name: options.pop(name) for name in ("die", "columns", "sheet", "match_case", "table", "rolls")}
    read = read_table(source, **how)
    one = any(options[name] is not None for name in ("column", "attack", "defense"))
    asked: list[dict[str, Any]] = [options] if one else [options | {"column": each} for each in read.columns]
    if options["shift"] and not one:
        raise InputError("--shift needs --column, or --attack and --defense.")
    odds = {
        read.columns[read.look_up(each["column"], each["attack"], each["defense"], each["shift"]).place]: (
            read.odds(**each)
        )
        for each in asked
    }
    if target:
        export(read, target)
    if as_json:
        click.echo(json.dumps(_as_json(read, odds), indent=2))
    elif one:
        click.echo(f"{read!r}\n\n{next(iter(odds.values()))!r}")
    else:
        corner = f"Die {signed(options['modifier'])}" if options["modifier"] else "Result"
        rows = [[result, *(percent(each[result]) for each in odds.values())] for result in read.results]
        lines = aligned([[corner, *odds], *rows], right=range(1, len(odds) + 1))
        click.echo("\n".join([repr(read), "", *lines]))


def _as_json(read: CombatTable, odds: dict[str, Any]) -> dict[str, Any]:
    return {
        "die": read.die,
        "die_assumed": not read.die_source,
        "kind": read.kind,
        "columns": read.columns,
        "rows": read.rows,
        "cells": read.cells,
        "reading": read.reading,
        "notes": read.notes,
        "odds": {
            column: [
                {"outcome": result, "chance": float(chance), "exact": str(chance)}
                for result, chance in each.items()
            ]
            for column, each in odds.items()
        },
    }
