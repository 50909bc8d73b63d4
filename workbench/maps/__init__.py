"""Opening a user's map file, in any format, and checking it against a game."""

import codecs
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from workbench.battlefield import Battlefield, MapFile, from_json
from workbench.battlefield.files import MOST_BYTES
from workbench.battlefield.tiled import is_tiled
from workbench.board.finding import find_board
from workbench.board.mine_sites import kinds_of, mine_facts
from workbench.board.scene import Scene
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.names import folded
from workbench.engine.paths import PathLike, as_path, read_bytes
from workbench.files.file_kinds import FileKind, as_kind, kind_of_file
from workbench.files.spreadsheets import Given
from workbench.games import ruleset
from workbench.maps.importing import from_grid, from_tiled
from workbench.maps.vocabulary import UnknownTerrainError, Vocabulary

__all__ = ["UnknownTerrainError", "as_battlefield", "map_in", "open_map"]

T = TypeVar("T")
_AGAINST_VEHICLES = re.compile("anti ?(tank|armou?r|vehicle)")


def open_map(
    path: PathLike,
    rules: Ruleset | None = None,
    terrain: Mapping[str, str] | None = None,
    squares: float | None = None,
    *,
    any_game: bool = False,
) -> MapFile:
    """The map in a file. With `any_game`, or no `rules`, it is checked against the game that it names."""
    content, folder = read_bytes(path, MOST_BYTES), as_path(path).parent
    return map_in(content, str(path), rules, terrain, squares, any_game=any_game, folder=folder)


def map_in(
    content: bytes,
    source: str,
    rules: Ruleset | None = None,
    terrain: Mapping[str, str] | None = None,
    squares: float | None = None,
    *,
    any_game: bool = False,
    folder: Path | None = None,
) -> MapFile:
    """`folder` is where the file came from, and so where a Tiled map's tilesets are."""
    content = as_kind(content, source, FileKind.MAP)
    if kind_of_file(content) is None and is_tiled(content, source):
        return MapFile(from_tiled(content, source, folder, rules, terrain, squares), {}, _game_of(rules))
    if not _is_json(content, source):
        return MapFile(from_grid(Given(content, source), rules, terrain, squares), {}, _game_of(rules))
    if squares is not None:
        raise InputError(f"{source} has a grid of its own, so squares does not apply to it.")
    saved = from_json(content, source)
    if saved.game and (any_game or not rules) and saved.game != _game_of(rules):
        try:
            rules = ruleset(saved.game)
        except WorkbenchError as error:
            raise FileError(f"{source}: game: {error}") from None
    if rules or terrain:
        try:
            saved = saved._replace(battlefield=_checked(saved.battlefield, rules, terrain, source))
        except FileError as error:
            needed = json.loads(content).get("house_rules")
            if not needed or (rules and rules.name == needed):
                raise
            raise FileError(
                f"{error} It was saved under the house rules {needed!r}: open those first."
            ) from None
    return saved._replace(game=_game_of(rules))


def as_battlefield(given: object, rules: Ruleset) -> Battlefield:
    """From a battlefield, or a map file's path or content."""
    if isinstance(given, Battlefield):
        return given
    if isinstance(given, Mapping):
        return from_json(json.dumps(given, default=str)).battlefield
    if isinstance(given, str | os.PathLike):
        return open_map(given, rules).battlefield
    raise InputError(f"battlefield must be a battlefield, a map file or a map panel, not {given!r:.60}.")


def _game_of(rules: Ruleset | None) -> str:
    return rules.game.name if rules else ""


def _is_json(content: bytes, source: str) -> bool:
    start = content[:200].removeprefix(codecs.BOM_UTF8).lstrip(b"\xff\xfe\0 \t\r\n")
    return start.startswith(b"{") or source.casefold().endswith(".json")


def _checked(
    field: Battlefield, rules: Ruleset | None, terrain: Mapping[str, str] | None, source: str
) -> Battlefield:
    if rules and not find_board(rules.game):
        return field
    words = Vocabulary(rules, terrain)
    places = {field.open_ground: "open_ground"}
    for number, area in enumerate(field.areas):
        if area.kind:
            places.setdefault(area.kind, f"areas[{number}].kind")
    words.translate(places, source)
    if rules:
        field = _with_the_games_mines(Scene(rules, field), source)
        _check_pieces(Scene(rules, field), source)
    if not words.mapping:
        return field
    return replace(
        field,
        open_ground=words.mapping.get(folded(field.open_ground), field.open_ground),
        areas=tuple(replace(a, kind=words.mapping.get(folded(a.kind), a.kind)) for a in field.areas),
    )


def _with_the_games_mines(scene: Scene, source: str) -> Battlefield:
    """Each game has its own word for a mine against vehicles."""
    field, kinds = scene.field, kinds_of(scene) if scene.board.mines else []
    own = [kind for kind in kinds if _AGAINST_VEHICLES.fullmatch(folded(kind))]
    others = {m.kind for m in field.minefields if _AGAINST_VEHICLES.fullmatch(folded(m.kind))} - set(kinds)
    if len(own) != 1 or not others:
        return field
    warnings.warn(f"{source}: {min(others)!r} mines were read as {folded(own[0])}.", stacklevel=2)
    return replace(
        field, minefields=tuple(replace(m, kind=own[0]) if m.kind in others else m for m in field.minefields)
    )


def _check_pieces(scene: Scene, source: str) -> None:
    field = scene.field

    def check(group: str, pieces: Iterable[T], test: Callable[[T], object]) -> None:
        for number, piece in enumerate(pieces):
            try:
                test(piece)
            except WorkbenchError as error:
                raise FileError(f"{source}: {group}[{number}]: {error}") from None

    check("units", field.units, lambda unit: None if unit.symbol == "marker" else scene.check_unit(unit))
    check("tray", field.tray, scene.pieces.traits)
    check("markers", field.markers, lambda marker: scene.pieces.marker_kind(marker.kind))
    if scene.board.mines:
        check("minefields", field.minefields, lambda mines: mine_facts(scene, mines))
