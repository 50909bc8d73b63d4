"""A user's copy of the course: what they never edited is kept up to date, and the rest is left alone."""

import hashlib
import json
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from workbench.engine.errors import FileError
from workbench.engine.paths import write_atomically

RECORD, FORMAT, VERSION = ".workbench-course.json", "wargame-workbench course", 1
# The fingerprints of copies that were made before there was a record.
UNRECORDED = Path(__file__).with_name("unrecorded_copies.json")


def update_copy(source: Path, home: Path) -> list[str]:
    """Bring `home` up to date. Returns the files and folders whose new version was held back by an edit."""
    recorded, held_back = _read_record(home), []
    before, unrecorded = dict(recorded), json.loads(UNRECORDED.read_text("utf-8"))
    for part, names in _parts(source).items():
        latest = {name: fingerprint(source / name) for name in names}
        found = {name: fingerprint(home / name) for name in names if os.path.lexists(home / name)}
        edited = [
            name
            for name, mark in found.items()
            if mark not in (latest[name], recorded.get(name, ""), *unrecorded.get(name, ()))
        ]
        if edited and any(latest[name] not in (recorded.get(name), found.get(name)) for name in names):
            held_back.append(part)
            continue
        for name in (name for name in names if name not in edited):
            if found.get(name) != latest[name]:
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                write_atomically(home / name, (source / name).read_bytes())
            recorded[name] = latest[name] or ""
    if recorded != before and home != source.resolve():
        with suppress(FileError):  # A folder that is only for reading still opens.
            write_atomically(
                home / RECORD, json.dumps({"format": FORMAT, "version": VERSION, "files": recorded})
            )
    return held_back


def _parts(source: Path) -> dict[str, list[str]]:
    """Each file, and each folder with its files. Those of a game fit together, so they are updated as one."""
    parts = defaultdict(list)
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            parts[name.parts[0]].append(name.as_posix())
    return parts


def fingerprint(path: Path) -> str | None:
    """The same for a notebook that was only run and saved. None for a link, or what cannot be read."""
    if path.is_symlink():
        return None
    try:
        content = path.read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return None
    if path.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cells = [
                (cell["cell_type"], "".join(cell["source"]), cell.get("metadata", {}).get("tags") or [])
                for cell in json.loads(content)["cells"]
            ]
            # Running the last cell adds an empty one.
            content = json.dumps([cell for cell in cells if cell[1].strip()]).encode()
    return hashlib.sha256(content).hexdigest()[:16]


def _read_record(home: Path) -> dict[str, str]:
    """Without a sound record, a file that differs from every known version counts as edited."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        record = json.loads((home / RECORD).read_bytes())
        if record["version"] == VERSION:
            return {name: mark for name, mark in record["files"].items() if isinstance(mark, str)}
    return {}
