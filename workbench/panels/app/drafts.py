"""Unsaved work, kept outside the shared folder under a secret that only its visitor's browser holds."""

import hashlib
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from workbench.engine.errors import FileError
from workbench.engine.paths import read_bytes, write_atomically
from workbench.project.files import MOST_BYTES

DAYS_KEPT = 30


class Drafts:
    """`page` is this visit's secret, and `earlier` those of the same browser's other visits, latest first."""

    def __init__(self, page: str, earlier: Iterable[str]) -> None:
        self._folder = Path(jupyter_data_dir(), "wargame-workbench-drafts")
        self._own = self._path(page)
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > DAYS_KEPT * 86_400:
                    path.unlink()
        self._offered = next((path for path in map(self._path, earlier) if path.is_file()), None)

    def _path(self, secret: str) -> Path:
        return self._folder / f"{hashlib.sha256(ascii(secret).encode()).hexdigest()}.json"

    def keep(self, project: str | None) -> None:
        """With None, there is nothing unsaved."""
        try:
            if project is None:
                self._own.unlink(missing_ok=True)
                return
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot write to {self._folder}: {error.strerror}.") from None
        write_atomically(self._own, project)

    @property
    def offered_from(self) -> datetime | None:
        with suppress(OSError):
            return datetime.fromtimestamp(self._offered.stat().st_mtime) if self._offered else None
        return None

    def offered(self) -> bytes:
        assert self._offered
        return read_bytes(self._offered, MOST_BYTES)

    def take_over(self) -> None:
        """The offered draft becomes this visit's own."""
        assert self._offered
        with suppress(OSError):
            self._offered.replace(self._own)
        self._offered = None

    def discard(self) -> None:
        if self._offered:
            with suppress(OSError):
                self._offered.unlink()
        self._offered = None
