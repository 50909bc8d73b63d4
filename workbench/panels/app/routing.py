"""Sending a file that the bar was given to the tab where it belongs."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.battlefield import pictures
from workbench.engine.errors import FileError
from workbench.files.army_lists import ArmyListError
from workbench.files.file_kinds import FileKind, kind_of_file
from workbench.files.spreadsheets import Given
from workbench.files.table_reading import TableDoubtError
from workbench.maps import map_in
from workbench.maps.vocabulary import UnknownTerrainError
from workbench.panels.crt_chart import CrtChart
from workbench.panels.forces import Forces
from workbench.panels.map_panel import MapPanel
from workbench.project.files import MOST_BYTES
from workbench.project.opening import TABLE, open_into

if TYPE_CHECKING:
    from workbench.panels.app.page import App


def open_in_app(app: "App", content: bytes, name: str, folder: Path | None) -> str:
    """Gives what to tell the user."""
    if name.casefold().endswith(pictures.ENDINGS):
        _map_tab(app, name)._map_editor.open_picture(content, name)
        return f"{name} is a picture. Mark it, to lay it under the map."
    if len(content) > MOST_BYTES:
        raise FileError(f"{name} is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    called, kind = _open(app, content, name, folder), kind_of_file(content)
    where = " in the umpire's view" * bool(app.project._player and kind is FileKind.PROJECT)
    return f"Opened {name}, {called}. Undo{where} brings back what you had."


def _open(app: "App", content: bytes, name: str, folder: Path | None) -> str:
    """Gives what kind of file it was. One that raises a question goes to the tool that can ask it."""
    try:
        called = open_into(app.project, content, name, folder)
    except UnknownTerrainError:
        _map_tab(app, name)._map_editor.open_file(content, name, folder)
        raise FileError(f"{name} is not open yet. Say below what its terrain is, then press Load.") from None
    except ArmyListError:
        if not isinstance(forces := _map_tab(app, name, "Forces"), Forces):
            raise
        if not forces._army_box.take(Given(content, name)):
            raise FileError(f"{name} is an army list, and is not added yet: see below.") from None
        return "an army list"
    except TableDoubtError:
        if not isinstance(chart := app._go_to("CrtChart"), CrtChart):
            raise
        if not chart._table_box.take(Given(content, name)):
            raise FileError(
                f"{name} is not open yet. Say how to read it, at the foot of the chart."
            ) from None
        return TABLE
    _turn_to_it(app, content, name, called)
    return called


def _turn_to_it(app: "App", content: bytes, name: str, called: str) -> None:
    kind = kind_of_file(content)
    if called == TABLE and isinstance(chart := app._go_to("CrtChart"), CrtChart):
        chart._table_box.take(Given(content, name))
    elif kind is FileKind.MAP:
        saved = map_in(content, name, app.project.house_rules)
        if isinstance(panel := app._go_to(saved.panel), MapPanel):
            panel._load(saved, name)
    elif kind is FileKind.SCENARIO:
        app._go_to("Playtest")
    if called == FileKind.MAP.value[0]:
        with suppress(FileError):
            _map_tab(app, name)


def _map_tab(app: "App", name: str, wanted: str = "") -> MapPanel:
    """The one that is wanted; or else the one in sight, if it has a map."""
    if wanted or not isinstance(app.panel, MapPanel):
        app._go_to(wanted or "DetectionCalculator")
    if not isinstance(panel := app.panel, MapPanel) or panel._follower.refusal:
        raise FileError(f"{name} needs a map, which this game does not have. Pick another game.")
    return panel
