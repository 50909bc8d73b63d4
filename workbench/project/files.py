"""A project as one versioned JSON file. Each part is held as its own kind of file would hold it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pydantic

from workbench import battlefield
from workbench.analysis.playtest.scenario import Scenario
from workbench.battlefield import Battlefield, SharedBattlefield
from workbench.battlefield.files import without_repeats
from workbench.battlefield.types import explained
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, UnknownNameError, WorkbenchError
from workbench.engine.history import History
from workbench.files.combat_tables import CombatTable
from workbench.files.house_rule_files import as_toml, from_toml
from workbench.files.table_labels import ColumnKind
from workbench.files.table_reading import table_as_written
from workbench.games import ruleset
from workbench.maps import as_battlefield
from workbench.project.setups import UMPIRE, PanelStates, Setup, seen_by

FORMAT = "wargame-workbench project"
VERSION = 1
MOST_BYTES = 10_000_000


class Content(NamedTuple):
    game: str
    setups: dict[str, Setup]
    tables: tuple[CombatTable, ...]


class SavedTable(pydantic.BaseModel, extra="forbid", strict=True):
    name: str
    columns: ColumnKind
    text: str


class _SavedSetup(pydantic.BaseModel, extra="forbid", strict=True):
    house_rules: str = ""
    by_the_book: bool = False
    view: str = UMPIRE
    battlefield: dict[str, Any] | None = None
    scenario: dict[str, Any] | None = None
    panels: dict[str, PanelStates] = {}


class _SavedProject(pydantic.BaseModel, extra="forbid", strict=True):
    format: str
    version: int = pydantic.Field(ge=1)
    game: str
    games: dict[str, _SavedSetup]
    tables: list[SavedTable] = []


def table_as_data(table: CombatTable) -> dict[str, str]:
    return {"name": table.name, "columns": table.kind, "text": table.as_pasted()}


def table_from(saved: SavedTable) -> CombatTable:
    return replace(table_as_written(saved.text, saved.columns), name=saved.name)


def map_as_data(field: Battlefield) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(battlefield.to_json(field))
    return data


def rules_from(game: str, house_rules: str) -> Ruleset:
    """A file only names its game, so opening one runs no code."""
    try:
        book = ruleset(game)
    except UnknownNameError:
        raise InputError(
            f"It needs the game {game!r:.60}, which is not open. "
            "Start the app with --game and that game's folder. In Python, open it first with wb.load_game."
        ) from None
    rules = from_toml(house_rules.encode(errors="replace"), "house rules", ruleset) if house_rules else book
    if rules.game is not book.game:
        raise InputError(f"The house rules are for {rules.game.title}, not for {book.game.title}.")
    return rules


def for_player(content: Content) -> Content:
    """The present game alone, as its present player knows it. Orders are the umpire's to know."""
    setup = content.setups[content.game]
    seen = setup.map and SharedBattlefield(seen_by(setup.house_rules, setup.map.current, setup.view))
    known = replace(setup, map=seen, scenario=None, panels={setup.view: setup.panels.get(setup.view, {})})
    return content._replace(setups={content.game: known})


def to_json(content: Content) -> str:
    games = {name: _setup_as_data(setup) for name, setup in content.setups.items()}
    data = {"format": FORMAT, "version": VERSION, "game": content.game, "games": games}
    try:
        text = _laid_out(data | {"tables": [table_as_data(table) for table in content.tables]}) + "\n"
        size = len(text.encode())
    except (TypeError, ValueError) as error:
        raise FileError(f"The project cannot be saved: {error}.") from None
    if size > MOST_BYTES:
        raise FileError(f"The project is too large to save: the limit is {MOST_BYTES / 1e6:g} MB.")
    return text


def _setup_as_data(setup: Setup) -> dict[str, Any]:
    data = {
        "house_rules": setup.house_rules.is_variant and as_toml(setup.house_rules),
        "by_the_book": setup.by_the_book,
        "view": setup.view != UMPIRE and setup.view,
        "battlefield": setup.map and map_as_data(setup.map.current),
        "scenario": setup.scenario and setup.scenario.terms(),
        "panels": {view: dict(sorted(states.items())) for view, states in setup.panels.items() if states},
    }
    return {key: value for key, value in data.items() if value}


def _laid_out(value: object, depth: int = 0) -> str:
    """A line for each part, down to a map's lists of pieces and a panel's inputs."""
    if not isinstance(value, Mapping) or not value or depth > 4:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    indent = "  " * depth
    lines = (f"{indent}  {_laid_out(str(key))}: {_laid_out(each, depth + 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def from_json(text: bytes, source: str, history: History) -> Content:
    """`source` names the file in errors. Its maps join `history`."""
    try:
        return _read(
            json.loads(text, parse_constant=_refuse_constant, object_pairs_hook=without_repeats), history
        )
    except json.JSONDecodeError as error:
        reason = f"This is not a project file: line {error.lineno}, column {error.colno}: {error.msg}."
    except pydantic.ValidationError as error:
        reason = explained(error)
    except WorkbenchError as error:
        reason = str(error)
    except (ValueError, RecursionError):
        reason = "This is not a project file."
    raise FileError(f"{source}: {reason}")


def _refuse_constant(name: str) -> None:
    raise InputError(f"{name} is not a number that a project could hold.")


def _read(data: object, history: History) -> Content:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f'This is not a project file, which has "format": "{FORMAT}".')
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise InputError(f"It has version {version}, but this workbench reads up to {VERSION}. Upgrade it.")
    saved = _SavedProject.model_validate(data)
    setups = {}
    for name, each in {saved.game: _SavedSetup(), **saved.games}.items():
        setup = _setup_from(name, each, history)
        setups[setup.house_rules.game.name] = setup
    return Content(ruleset(saved.game).game.name, setups, tuple(map(table_from, saved.tables)))


def _setup_from(game: str, saved: _SavedSetup, history: History) -> Setup:
    rules = rules_from(game, saved.house_rules)
    setup = Setup(rules, saved.by_the_book and rules.is_variant, view=saved.view, panels=saved.panels)
    if saved.battlefield is not None:
        setup.map = SharedBattlefield(as_battlefield(saved.battlefield, rules), history)
        if saved.scenario is not None:
            setup.scenario = Scenario.from_terms(rules, setup.map.current, saved.scenario)
    return setup
