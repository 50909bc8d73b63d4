"""Save, Open, Download and Upload; and the offer of work that was never saved."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.battlefield import pictures
from workbench.charts.as_html import block
from workbench.engine.errors import FileError, WorkbenchError
from workbench.engine.paths import read_bytes, write_atomically
from workbench.files.file_kinds import FileKind, kind_of_file
from workbench.panels.app.browser import Browser
from workbench.panels.app.drafts import Drafts
from workbench.panels.app.routing import open_in_app
from workbench.panels.controls import styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.failures import in_plain_words
from workbench.panels.folder import OPENED_ENDINGS, confined, path_to_save, saved_files
from workbench.panels.upload import Upload
from workbench.project.files import MOST_BYTES
from workbench.project.opening import open_into

if TYPE_CHECKING:
    from workbench.panels.app.page import App

SECONDS_TO_DRAFT = 0.2


class Filing:
    def __init__(self, app: "App") -> None:
        self._app, self._project = app, app.project
        self._drafts: Drafts | None = None
        # The revisions that a file, and the draft, last took down.
        self._saved = self._drafted = self._project._history.revision
        self._is_draft_due = False
        # The file that Save may replace unasked: its path, its content, and whose view it holds.
        self._own_file: tuple[Path, bytes, str] | None = None
        self._name = widgets.Text("my project", description="Name", tooltip="The file's name")
        self._list = on_edit(widgets.Dropdown(description="Open"), self._listed_file_picked)
        upload = Upload(
            ",".join((*OPENED_ENDINGS, ".txt", ".md", *pictures.ENDINGS)), pictures.MOST_BYTES, self._refused
        )
        self._upload = on_edit(upload, self._uploaded)
        self.browser = Browser(self._visited, self._list_files)
        save = app._button("Save", self._save, "Keep all of this in the app's folder")
        download = app._button("Download", self._download, "Keep all of this on your own device")
        parts = [self._name, save, styled(self._list, "wb-files"), download, self._upload]
        self.widget = styled(widgets.HBox(parts), "wb-row")
        self._offer_text = widgets.HTML()
        answers = [app._button("Restore", self._restore), app._button("Discard", self._discard)]
        self.offer = styled(widgets.HBox([self._offer_text, *answers]), "wb-row", "wb-offer")
        self._list_files()
        self._show_offer()

    def _list_files(self) -> None:
        names = saved_files()
        first = ("Choose a file…" if names else "No files yet", "")
        mirror(self._list, options=(first, *((name, name) for name in names)), index=0)

    # Saving.

    def _save(self, replacing: bool = False) -> str | None:
        path, content = path_to_save(self._name.value), self._project._as_json().encode()
        if os.path.lexists(path) and not replacing and not self._is_own(path):
            question = f"{path} already exists. Type another name, or replace it."
            self._app._say(
                question, **{"Replace it": lambda: self._save(path == path_to_save(self._name.value))}
            )
            return None
        write_atomically(path, content)
        self._own_file = path, content, self._project.view
        self._list_files()
        return self._kept(f"Saved as {path}")

    def _is_own(self, path: Path) -> bool:
        """Another visitor may have saved over it since."""
        try:
            return self._own_file == (path, read_bytes(path, MOST_BYTES), self._project.view)
        except FileError:
            return False

    def _download(self) -> str:
        player, name = self._project._player, self._name.value.strip().removesuffix(".json") or "my project"
        name += f" - {player}.json" if player else ".json"
        self.browser.download(name, self._project._as_json())
        return self._kept(f"Downloaded {name}")

    def _kept(self, message: str) -> str:
        if player := self._project._player:
            message += f", with only what {player} knows"
        else:
            self._saved = self._project._history.revision
            self._keep_draft()
        return f"{message}. {self._project._left_out_of_file()}"

    # Opening.

    def _listed_file_picked(self, name: str) -> None:
        self._list_files()
        if name:
            self._take(lambda: read_bytes(confined(name), MOST_BYTES), name, is_in_folder=True)

    def _uploaded(self, files: Any) -> None:
        if files:
            self._take(lambda: bytes(files[0]["content"]), files[0]["name"])

    def _refused(self, error: FileError) -> None:
        def refuse() -> None:
            raise error

        self._app._act(refuse)

    def _take(self, read: Callable[[], bytes], name: str, *, is_in_folder: bool = False) -> None:
        was_saved, projects = self._saved == self._project._history.revision, []

        def open_it() -> str:
            message = open_in_app(self._app, content := read(), name, Path() if is_in_folder else None)
            if kind_of_file(content) is FileKind.PROJECT:
                projects.append(name)
                self._name.value = name.removesuffix(".json")
                self._own_file = (Path(name), content, self._project.view) if is_in_folder else None
            return message

        self._app._act(open_it)
        # Work that was unsaved before is still one Undo away, so its draft stays until the next change.
        if projects and was_saved:
            self._saved = self._project._history.revision
        if projects:
            self._drafted = self._project._history.revision

    # Unsaved work.

    def project_changed(self) -> None:
        if self._is_draft_due or self._drafted == self._project._history.revision:
            return
        self._is_draft_due = True
        try:
            asyncio.get_running_loop().call_later(SECONDS_TO_DRAFT, self._draft_if_changed)
        except RuntimeError:
            self._draft_if_changed()

    def _draft_if_changed(self) -> None:
        self._is_draft_due = False
        if self._drafted != self._project._history.revision:
            self._keep_draft()

    def _keep_draft(self) -> None:
        self._drafted = self._project._history.revision
        if self._drafts is None:
            return
        try:
            self._drafts.keep(None if self._saved == self._drafted else self._project._as_json(whole=True))
        except WorkbenchError as error:
            self._app._say(f"Save your work, since a reload would lose it. {in_plain_words(error)}")

    def _visited(self, page: str, earlier: list[str]) -> None:
        if self._drafts is None:
            self._drafts = Drafts(page, earlier)
            self._keep_draft()
            self._show_offer()

    def _show_offer(self) -> None:
        when = self._drafts and self._drafts.offered_from
        self.offer.layout.display = None if when else "none"
        if when:
            self._offer_text.value = block(f"You have unsaved work from {when:%H:%M on %d %B}.")

    def _restore(self) -> str | None:
        if self._drafts is None or not self._drafts.offered_from:
            return None
        open_into(self._project, self._drafts.offered(), "Your unsaved work")
        self._drafts.take_over()
        self._show_offer()
        return "Your work is back. It is not saved yet."

    def _discard(self) -> None:
        if self._drafts:
            self._drafts.discard()
        self._show_offer()
