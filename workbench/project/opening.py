"""Taking a file of any of our kinds into a project."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.playtest.scenario import scenario_from_json
from workbench.battlefield.tiled import is_tiled
from workbench.engine.errors import FileError, WorkbenchError
from workbench.files.army_lists import ArmyListError
from workbench.files.file_kinds import FileKind, kind_of_file, refuse_ours
from workbench.files.house_rule_files import from_toml
from workbench.files.spreadsheets import Given
from workbench.files.table_reading import TableDoubtError, read_table
from workbench.games import ruleset
from workbench.maps import map_in
from workbench.project import files

if TYPE_CHECKING:
    from workbench.project.model import Project

TABLE = "a combat table"


def open_into(project: "Project", content: bytes, name: str, folder: Path | None = None) -> str:
    """Says what kind of file it was. Each is read whole before anything changes."""
    kind = kind_of_file(content)
    kind = FileKind.MAP if kind is None and is_tiled(content, name) else kind
    if kind is FileKind.PROJECT or (kind is None and name.casefold().endswith(".json")):
        project._take(files.from_json(content, name, project._history))
    elif kind is FileKind.HOUSE_RULES or (kind is None and name.casefold().endswith(".toml")):
        project.rules = from_toml(content, name, lambda game: files.rules_from(game, ""))
    elif kind is FileKind.SCENARIO:
        project.scenario = scenario_from_json(content, name)
    elif kind is FileKind.MAP:
        _open_map(project, content, name, folder)
    else:
        refuse_ours(content, name, "something that a project holds")
        return _open_spreadsheet(project, content, name)
    return kind.value[0] if kind else "a file"


def _open_map(project: "Project", content: bytes, name: str, folder: Path | None = None) -> None:
    saved = map_in(content, name, project.house_rules, any_game=True, folder=folder)
    with project._changing():
        if saved.game != project.rules.game.name:
            project.rules = ruleset(saved.game).game.name
        project.battlefield = saved.battlefield


def _open_spreadsheet(project: "Project", content: bytes, name: str) -> str:
    try:
        table = read_table(Given(content, name))
    except TableDoubtError:
        raise
    except WorkbenchError as not_a_table:
        try:
            _open_map(project, content, name)
        except WorkbenchError as not_a_map:
            if str(not_a_map) == str(not_a_table) or isinstance(not_a_map, ArmyListError):
                raise
            raise FileError(f"As a combat table: {not_a_table} As a map: {not_a_map}") from None
        return FileKind.MAP.value[0]
    project.add_table(table)
    return TABLE
