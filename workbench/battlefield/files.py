"""Battlefields as readable, versioned JSON, together with a panel's own inputs."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from workbench.battlefield.grids import Grid, HexGrid
from workbench.battlefield.model import AnyGrid, Battlefield
from workbench.battlefield.tray import NOWHERE
from workbench.battlefield.types import explained
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.paths import PathLike, read_bytes, write_atomically

FORMAT = "wargame-workbench battlefield"
VERSION = 2
MOST_BYTES = 10_000_000


class MapFile(NamedTuple):
    """`inputs` are those of `panel`, which was showing `game`. Either name may be empty."""

    battlefield: Battlefield
    inputs: dict[str, Any]
    game: str = ""
    panel: str = ""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(
    battlefield: Battlefield,
    inputs: Mapping[str, Any] | None = None,
    game: str = "",
    panel: str = "",
    house_rules: str = "",
) -> str:
    """The file's text, one piece a line, with defaults left out."""
    grid = battlefield.grid
    content = _adapter(Battlefield).dump_python(battlefield, mode="json", exclude_defaults=True)
    content["grid"] = {"type": grid.type, **content["grid"]}
    for unit in content.get("tray", []):
        del unit["at"]
    if isinstance(grid, HexGrid):
        for piece in (*content.get("units", []), *content.get("markers", [])):
            piece["at"] = _labelled(grid, piece["at"])
        for feature in content.get("features", []):
            feature["points"] = [_labelled(grid, point) for point in feature["points"]]
    photo = content.pop("photo", None)  # It goes last, out of a reader's way.
    content = {
        "format": FORMAT,
        "version": VERSION,
        **({"game": game} if game else {}),
        **({"house_rules": house_rules[:200]} if house_rules else {}),
        **content,
        **({"panel": panel} if panel else {}),
        **({"inputs": dict(inputs)} if inputs else {}),
        **({"photo": photo} if photo else {}),
    }
    try:
        text = "{\n" + ",\n".join(f'  "{key}": {_lines(value)}' for key, value in content.items()) + "\n}\n"
        text.encode()  # Half of a surrogate pair would fail only when written.
    except (TypeError, ValueError) as error:
        raise InputError(f"The inputs cannot be saved: {error}.") from None
    return text


def _labelled(grid: Grid, point: list[float]) -> str | list[float]:
    cell = grid.cell_at((point[0], point[1]))
    return cell if list(grid.centre(cell)) == point else point


def _lines(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_lines(piece)}" for piece in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def from_json(text: str | bytes, source: str = "The map") -> MapFile:
    """Read a file's text. `source` names it in errors."""
    if len(text) > MOST_BYTES:
        raise FileError(f"{source} is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    try:
        return _read(json.loads(text, object_pairs_hook=without_repeats))
    except json.JSONDecodeError as error:
        reason = f"line {error.lineno}, column {error.colno}: {error.msg}."
    except ValidationError as error:
        reason = explained(error)
    except WorkbenchError as error:
        reason = str(error)
    except (ValueError, RecursionError):
        reason = "This is not JSON text that a map could hold."
    raise FileError(f"{source}: {reason}")


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise FileError(f"The key {repeated!r} is given twice. Join the two, or delete one.")
    return found


def _read(content: object) -> MapFile:
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise InputError(f'This is not a battlefield file, which has "format": "{FORMAT}".')
    if (version := content.pop("version", None)) not in range(1, VERSION + 1):
        raise InputError(f"version: This release reads up to version {VERSION}, not {version!r:.20}.")
    if not isinstance(inputs := content.pop("inputs", {}), dict):
        raise InputError("inputs: Input should be an object.")
    names = {key: content.pop(key, "") for key in ("game", "panel", "house_rules")}
    for key, name in names.items():
        if not isinstance(name, str) or len(name) > 200:
            raise InputError(f"{key}: Input should be a name.")
    try:
        content["grid"] = grid = _adapter(AnyGrid).validate_python(content.get("grid"))
    except ValidationError as error:
        raise InputError(explained(error, "grid")) from None
    for group, key in (("units", "at"), ("markers", "at"), ("features", "points"), ("areas", "polygon")):
        pieces = content.get(group)
        for number, piece in enumerate(pieces if isinstance(pieces, list) else []):
            if isinstance(piece, dict) and key in piece:
                try:
                    piece[key] = _positions(grid, piece[key])
                except InputError as error:
                    raise InputError(f"{group}[{number}].{key}: {error}") from None
    if isinstance(tray := content.get("tray"), list):
        content["tray"] = [{**unit, "at": NOWHERE} if isinstance(unit, dict) else unit for unit in tray]
    return MapFile(_adapter(Battlefield).validate_python(content), inputs, names["game"], names["panel"])


def _positions(grid: Grid, written: object) -> object:
    """Labels as positions: "0305" is a cell's centre, and "0305|0306" both ends of the side between."""
    if isinstance(written, str):
        return grid.centre(written)
    if not isinstance(written, list):
        return written
    points: list[object] = []
    for item in written:
        if isinstance(item, str) and "|" in item:
            points += grid.side(*item.split("|", 1))
        else:
            points.append(grid.centre(item) if isinstance(item, str) else item)
    return points


def save_map(
    path: PathLike,
    battlefield: Battlefield,
    inputs: Mapping[str, Any] | None = None,
    game: str = "",
    panel: str = "",
    house_rules: str = "",
) -> Path:
    """`house_rules` is only their name, to say what is missing if the map is opened without them."""
    if str(path).casefold().endswith((".csv", ".tsv", ".xlsx")):
        raise FileError(f"A map is saved as JSON, which {path} could not hold. End its name with .json.")
    content = to_json(battlefield, inputs, game, panel, house_rules).encode()
    if len(content) > MOST_BYTES:
        raise FileError(f"The map is too large to save: the limit is {MOST_BYTES / 1e6:g} MB.")
    return write_atomically(path, content)


def load_map(path: PathLike) -> MapFile:
    return from_json(read_bytes(path, MOST_BYTES), str(path))
