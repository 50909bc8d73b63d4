"""Finding the files that ship with the package, and reading and writing users' files safely."""

import contextlib
import os
import re
import shutil
import uuid
from pathlib import Path
from typing import Literal

from workbench.engine.errors import FileError

PathLike = str | os.PathLike[str]

ON_WINDOWS = os.name == "nt"
_FORBIDDEN_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["data", "notebooks"]) -> Path:
    """Where a shipped folder is. A checkout wins, since an editable install's copy goes stale."""
    inside_wheel = _PACKAGE / "_shipped" / folder
    return inside_wheel if inside_wheel.is_dir() else _PACKAGE.parent / folder


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise FileError(f"A file is named by text or a Path, not by {path!r}.")
    try:
        os.fsencode(path)
    except UnicodeEncodeError as error:
        raise FileError(f"A file's name cannot hold {error.object[error.start]!r}.") from None
    try:
        return Path(path).expanduser()
    except RuntimeError:  # "~draft.toml" names a file, not a user's home.
        return Path(path)


def read_bytes(path: PathLike, limit: int) -> bytes:
    """A file's content, refused at once if it is over `limit` bytes."""
    try:
        with as_path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise FileError(f"{path} is too large: the limit is {limit / 1e6:g} MB.")
    return content


def check_name_suits_windows(path: Path) -> None:
    if _FORBIDDEN_ON_WINDOWS.search(path.name):
        raise FileError(
            f'Cannot write {path}: on Windows a name may not hold < > : " | ? *, end in a dot or a space, '
            "or be a device's, such as CON."
        )


def write_atomically(path: PathLike, content: str | bytes) -> Path:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    target = as_path(path)
    if ON_WINDOWS:
        check_name_suits_windows(target)
    target = Path(os.path.realpath(target))  # Unlike resolve, it leaves a loop of links for open to refuse.
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            if ON_WINDOWS and not os.access(target, os.W_OK):
                raise FileError(f"Cannot write {path}: it is read-only.")
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        is_locked = ON_WINDOWS and isinstance(error, PermissionError)
        hint = " If it is open in Excel or another program, close it there." if is_locked else ""
        raise FileError(f"Cannot write {path}: {error.strerror}.{hint}") from None
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileError(
            f"Cannot write {path!r}: {character!r} is not a character that text may hold."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return target
