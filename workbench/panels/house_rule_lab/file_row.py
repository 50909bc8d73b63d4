"""Saving and opening house-rule files by button, where nothing may be lost without a second click."""

import os
import warnings
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.charts.as_html import block
from workbench.engine.errors import FileError
from workbench.engine.prose import for_players
from workbench.engine.ruleset.stacking import ClashError
from workbench.files.house_rule_files import what_a_file_cannot_keep, write_variant
from workbench.panels.controls import button, styled

if TYPE_CHECKING:
    from workbench.panels.house_rule_lab.lab import HouseRuleLab


class FileRow:
    def __init__(self, lab: "HouseRuleLab") -> None:
        self._lab = lab
        self._offered: Callable[[], None] | None = None
        self._name = widgets.Combobox(
            "house rules.toml",
            description="File",
            tooltip="A file of house rules alone, to share or to stack",
        )
        self._name.observe(lambda _: self.say(""), "value")
        self._status, self.entry_was_refused = widgets.HTML(), False
        self._go_ahead = self._button("", lambda: None, "")
        actions = [
            self._button("Save", self._save, "Write your changes to this file"),
            self._button("Open", self._open, "Put the file's changes in place of yours"),
            self._button("Stack", self._stack, "Add the file's changes to yours"),
        ]
        self.controls = [self._name, *actions]
        self.message = styled(widgets.HBox([self._status, self._go_ahead]), "wb-row")
        self._list_files()
        self.say("")

    def _button(self, text: str, action: Callable[[], None], tooltip: str) -> Any:
        def pressed() -> None:
            if text == "Save" and self.entry_was_refused and self._lab._notice.value:
                self.say("Not saved, since your last entry was refused.", "Save without it", self._save)
                return
            chosen = action if text else self._offered
            self.say("")
            self._lab._notice.value = ""
            with self._lab._reporting():
                if chosen:
                    chosen()

        return button(text, pressed, tooltip)

    def say(self, text: str, offer: str = "", action: Callable[[], None] | None = None) -> None:
        self.entry_was_refused &= bool(action)
        self._status.value, self._offered = block(escape(text)) if text else "", action
        self._go_ahead.description = offer
        self._go_ahead.layout.display = None if action else "none"

    def _list_files(self) -> None:
        self._name.options = sorted(path.name for path in Path().glob("*.toml"))

    def _path(self, *endings: str) -> Path:
        """A bare name, since whoever presses the button may not own the machine."""
        name = self._name.value.strip()
        path = Path(name if name.casefold().endswith((".toml", *endings)) else f"{name}.toml")
        if not name or name.startswith("~") or any(each in name for each in "/\\:\0") or path.is_symlink():
            raise FileError("Type the name of a file in the notebook's folder, such as house rules.toml.")
        return path

    def _save(self, replacing: bool = False) -> None:
        path, variant = self._path(), self._lab.variant
        if os.path.lexists(path) and not replacing:
            self.say(f"{path} already exists. Type another name, or:", "Replace it", lambda: self._save(True))
            return
        write_variant(variant, path)
        self._lab._kept[path.resolve()] = variant
        self._list_files()
        self.say(f"Saved as {path}. {what_a_file_cannot_keep(variant)}")

    def _open(self, dropping: bool = False) -> None:
        path = self._path(".json")
        if self._lab._would_lose_changes(path) and not dropping:
            self.say("Your changes are not saved. Stack keeps them.", "Open anyway", lambda: self._open(True))
            return
        self._lab.load(path)
        self.say(f"Opened {path}.")

    def _stack(self, file_wins: bool = False) -> None:
        path = self._path(".json")
        try:
            with warnings.catch_warnings(action="ignore"):  # The clashes were shown before this click.
                self._lab.load(path, stack=True, later_wins=file_wins)
        except ClashError as clash:
            self.say(
                f"Nothing was changed. {for_players(str(clash))}",
                "Let the file win",
                lambda: self._stack(True),
            )
        else:
            self.say(f"Stacked {path} on your changes.")
