"""What `workbench map` prints."""

import shlex
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from workbench.battlefield import HexGrid, MapFile
from workbench.engine.errors import FileError, InputError
from workbench.games import ruleset
from workbench.maps import UnknownTerrainError, open_map


def read(file: str, game: str | None, terrain: Sequence[str], squares: float | None) -> MapFile:
    mapping = {}
    for pair in terrain:
        name, _, kind = pair.rpartition("=")
        if not name or not kind:
            raise InputError(f"Write --terrain as NAME=KIND, such as bog=swamp; {pair!r} does not fit.")
        mapping[name] = kind
    try:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as notes:
            saved = open_map(file, ruleset(game) if game else None, mapping, squares)
    except UnknownTerrainError as error:
        options = (f"--terrain {shlex.quote(f'{name}={kind}')}" for name, kind in error.nearest.items())
        raise FileError(f"{error.complaint} Say what each stands for, as in {' '.join(options)}") from None
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    return saved


def summary(saved: MapFile) -> dict[str, Any]:
    field = saved.battlefield
    (columns, rows), kinds = field.grid.shape, [terrain.kind for terrain in field.ground.cells]
    return {
        "name": field.name,
        "game": saved.game or None,
        "grid": "hexes" if isinstance(field.grid, HexGrid) else "squares",
        "pointy": isinstance(field.grid, HexGrid) and field.grid.pointy,
        "columns": columns,
        "rows": rows,
        "terrain": dict(Counter(kinds).most_common()),
        "features": dict(Counter(feature.kind for feature in field.features)),
        "units": dict(Counter(unit.side for unit in field.units)),
        "minefields": dict(Counter(mines.kind for mines in field.minefields)),
        "cells": [kinds[row::rows] for row in range(rows)],
    }


def as_text(facts: dict[str, Any]) -> str:
    size = f"{facts['columns']} by {facts['rows']} {'pointy-topped ' * facts['pointy']}{facts['grid']}"
    lines = [", ".join(filter(None, [facts["name"], size, facts["game"]]))]
    for group in ("terrain", "features", "units", "minefields"):
        if facts[group]:
            lines.append(f"{group.capitalize()}: " + ", ".join(f"{n} {k}" for k, n in facts[group].items()))
    # A name from a file must not steer the terminal.
    return "\n".join("".join(each if each.isprintable() else "?" for each in line) for line in lines)
