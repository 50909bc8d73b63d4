"""Opening a user's map file, in either format, and checking it against a game."""

import codecs
import difflib
import json
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from workbench.battlefield import Area, Battlefield, HexGrid, MapFile, Scale, Table, from_json
from workbench.battlefield.files import MOST_BYTES
from workbench.battlefield.terrain_grid import read_terrain_grid
from workbench.board.finding import find_board
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.engine import Ruleset, inches
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.names import folded, match
from workbench.engine.paths import PathLike, read_bytes
from workbench.engine.writing.kinds import Amount
from workbench.files.file_kinds import FileKind, as_kind
from workbench.files.spreadsheets import Given, read_cells
from workbench.games import GAMES, ruleset

MOST_UNKNOWN_LISTED = 12
_ANY_HEXES = Battlefield(HexGrid(1, 1), Scale("hex", inches(1)))


class UnknownTerrainError(FileError):
    """`nearest` gives, for each name that is unknown, the valid one most like it."""

    def __init__(self, complaint: str, nearest: Mapping[str, str]) -> None:
        super().__init__(f"{complaint} Say what each stands for, as in terrain={dict(nearest)!r}.")
        self.complaint, self.nearest = complaint, dict(nearest)


class _Vocabulary:
    """The terrain of one game, or of them all, after the user's own mapping."""

    def __init__(self, rules: Ruleset | None, mapping: Mapping[str, str] | None) -> None:
        games = [rules] if rules else map(ruleset, GAMES)
        self._games = [Pieces(each) for each in games if find_board(each.game)]
        self._owner = rules.game.title if rules else "any game"
        self._kinds = list(dict.fromkeys(folded(k) for each in self._games for k in each.terrain_kinds()))
        if not isinstance(mapping, Mapping | None):
            raise InputError(f"terrain must be a dict such as {{'bog': 'swamp'}}, not {mapping!r:.60}.")
        self.mapping = {
            folded(str(name)): self._known(str(kind)) or match(f"terrain for {name!r}:", kind, self._kinds)
            for name, kind in (mapping or {}).items()
        }

    def _known(self, name: str) -> str | None:
        if folded(name) in self._kinds:
            return folded(name)
        for pieces in self._games:
            try:
                return folded(pieces.terrain_named(name))
            except WorkbenchError:
                continue
        return None

    def kind(self, name: str) -> str | None:
        return self.mapping.get(folded(name)) or self._known(name[:200])

    def height(self, kind: str) -> float:
        return max((pieces.usual_height(kind) for pieces in self._games), default=0.0)

    def translate(self, places: Mapping[str, str], source: str) -> dict[str, str]:
        """The kind for each name. `places` says where the file has each, for the error."""
        kinds, nearest = {}, dict[str, str]()
        for name in places:
            if kind := self.kind(name):
                kinds[name] = kind
                continue
            nearest[name] = difflib.get_close_matches(folded(name)[:40], self._kinds, n=1, cutoff=0)[0]
            if len(nearest) == MOST_UNKNOWN_LISTED:
                break
        if not nearest:
            return kinds
        listed = "; ".join(f"{name[:40]!r} ({places[name]}; nearest: {k})" for name, k in nearest.items())
        more = "; and perhaps more" * (len(kinds) + len(nearest) < len(places))
        raise UnknownTerrainError(
            f"{source}: Terrain unknown to {self._owner}: {listed}{more}. "
            f"Choose from: {', '.join(self._kinds)}.",
            {name[:40]: kind for name, kind in nearest.items()},
        )


def open_map(
    path: PathLike,
    rules: Ruleset | None = None,
    terrain: Mapping[str, str] | None = None,
    squares: float | None = None,
    *,
    any_game: bool = False,
) -> MapFile:
    """The map in a file. With `any_game`, or no `rules`, it is checked against the game that it names."""
    return map_in(read_bytes(path, MOST_BYTES), str(path), rules, terrain, squares, any_game=any_game)


def map_in(
    content: bytes,
    source: str,
    rules: Ruleset | None = None,
    terrain: Mapping[str, str] | None = None,
    squares: float | None = None,
    *,
    any_game: bool = False,
) -> MapFile:
    content = as_kind(content, source, FileKind.MAP)
    if not _is_json(content, source):
        return MapFile(_from_grid(Given(content, source), rules, terrain, squares), {}, _game_of(rules))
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


def _checked(field: Battlefield, rules: Ruleset | None, terrain: Any, source: str) -> Battlefield:
    if rules and not find_board(rules.game):
        return field
    words = _Vocabulary(rules, terrain)
    places = {field.open_ground: "open_ground"}
    for number, area in enumerate(field.areas):
        if area.kind:
            places.setdefault(area.kind, f"areas[{number}].kind")
    words.translate(places, source)
    if rules:
        scene = Scene(rules, field)
        for number, unit in enumerate(field.units):
            try:
                if unit.symbol != "marker":
                    scene.check_unit(unit)
            except WorkbenchError as error:
                raise FileError(f"{source}: units[{number}]: {error}") from None
        for number, unit in enumerate(field.tray):
            try:
                scene.pieces.traits(unit)
            except WorkbenchError as error:
                raise FileError(f"{source}: tray[{number}]: {error}") from None
    if not words.mapping:
        return field
    return replace(
        field,
        open_ground=words.mapping.get(folded(field.open_ground), field.open_ground),
        areas=tuple(replace(a, kind=words.mapping.get(folded(a.kind), a.kind)) for a in field.areas),
    )


def _from_grid(given: Given, rules: Ruleset | None, terrain: Any, squares: float | None) -> Battlefield:
    words = _Vocabulary(rules, terrain)
    model = Pieces(rules).battlefield() if rules else _ANY_HEXES
    side = None if squares is None else Amount(float, 0.01, 100).read(squares, "squares")
    read = read_terrain_grid(read_cells(given), lambda name: bool(words.kind(name)))
    cells: dict[str, list[str]] = {}
    for name, kind in words.translate(read.places, given.name).items():
        cells.setdefault(kind, []).extend(read.cells[name])
    cells.pop(words.kind(model.open_ground) or model.open_ground, None)
    areas = (Area(kind, cells=frozenset(each), height=words.height(kind)) for kind, each in cells.items())
    if side is None:
        return Battlefield(
            HexGrid(read.columns, read.rows), model.scale, "", model.open_ground, (), tuple(areas)
        )
    table = Table(round(read.columns * side, 9), round(read.rows * side, 9), side)
    return Battlefield(table, model.scale if rules else Scale(), "", model.open_ground, (), tuple(areas))
