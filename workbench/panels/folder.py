"""The folder that buttons keep to, since whoever presses one may not own the machine."""

import os
from contextlib import suppress
from pathlib import Path

from workbench.engine.errors import FileError
from workbench.engine.paths import as_path, check_name_suits_windows

OPENED_ENDINGS = (".json", ".toml", ".csv", ".tsv", ".xlsx", ".tmx", ".tmj")
MOST_LISTED = 500


def confined(name: str) -> Path:
    """A network path is refused unseen, since merely resolving one would call on that host."""
    path, inside = Path(name), False
    if not (path.anchor or name.startswith(("~", "\\")) or str(path).startswith("~")):
        with suppress(OSError, ValueError, RuntimeError, FileError):
            inside = Path.cwd().resolve() in as_path(path).resolve().parents
    if not inside:
        raise FileError("Type the name of a file in the notebook's folder, such as saturday.json.")
    return path


def path_to_save(name: str) -> Path:
    """On any system, since the file may well be sent to someone on Windows."""
    check_name_suits_windows(path := _as_saved(name))
    return path


def _as_saved(name: str) -> Path:
    name = str(confined(name.strip()))
    return confined(name if name.casefold().endswith(".json") else f"{name}.json")


def path_to_open(name: str) -> Path:
    """By the name that it was saved under, with or without its ending."""
    path = confined(name.strip())
    if path.suffix.casefold() in OPENED_ENDINGS:
        return path
    as_saved = _as_saved(name)
    return path if os.path.lexists(path) and not os.path.lexists(as_saved) else as_saved


def saved_files() -> tuple[str, ...]:
    names = (path.name for path in Path().glob("[!.]*") if path.suffix.casefold() in OPENED_ENDINGS)
    return tuple(sorted(names, key=str.casefold)[:MOST_LISTED])
