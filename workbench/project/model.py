"""A project: the game, house rules, map, scenario, pasted tables and panels' inputs, with one undo."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from workbench.analysis.playtest.results import under
from workbench.analysis.playtest.scenario import Scenario
from workbench.analysis.playtest.scenario import scenario as shipped_scenario
from workbench.battlefield import Battlefield, SharedBattlefield
from workbench.board.finding import find_board
from workbench.engine import Ruleset
from workbench.engine.errors import InputError
from workbench.engine.history import History, call_all
from workbench.engine.names import match
from workbench.engine.paths import PathLike, as_path, read_bytes, write_atomically
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.files.combat_tables import CombatTable
from workbench.games import ruleset
from workbench.maps import as_battlefield
from workbench.project import files
from workbench.project.examples import first_map
from workbench.project.opening import open_into
from workbench.project.setups import UMPIRE, PanelStates, Setup


class Project:
    """Give it to panels in place of a game, and they all follow it.

    Each game keeps its own house rules, map and inputs while another is being worked on.
    """

    def __init__(self, game: str | Ruleset = "ogre", /, battlefield: object = None) -> None:
        rules = ruleset(game)
        self._history = History()
        self._listeners: list[Callable[[], object]] = []
        self._changes_open = 0
        self._setup = Setup(rules)
        self._setups = {rules.game.name: self._setup}
        self._tables: tuple[CombatTable, ...] = ()
        if battlefield is not None:
            self._shared_map(lambda: as_battlefield(battlefield, rules))
        self._member = _Member(self)
        self._history.join(self._member)

    @property
    def rules(self) -> Ruleset:
        """The rules in force. Assign a ruleset, or a game's name to go back to that game as it was left."""
        rules = self._setup.house_rules
        return by_the_book(rules.game) if self._setup.by_the_book else rules

    @rules.setter
    def rules(self, game: str | Ruleset) -> None:
        rules = ruleset(game)
        with self._changing():
            is_another = rules.game.name != self.rules.game.name
            self._setup = setup = self._setups.setdefault(rules.game.name, Setup(rules))
            if not (is_another and isinstance(game, str) and rules.game is setup.house_rules.game):
                setup.house_rules, setup.by_the_book = rules, False

    @property
    def house_rules(self) -> Ruleset:
        """The same as `rules`, unless `by_the_book` has set them aside."""
        return self._setup.house_rules

    @property
    def by_the_book(self) -> bool:
        """Set it to play by the book for a while. The house rules are kept."""
        return not self.rules.is_variant

    @by_the_book.setter
    def by_the_book(self, wanted: bool) -> None:
        with self._changing():
            self._setup.by_the_book = bool(wanted) and self.house_rules.is_variant

    @property
    def battlefield(self) -> Battlefield:
        """The map and its forces. Until one is given, the first map panel brings its own."""
        return self._shared_map(lambda: first_map(self.rules)).current

    @battlefield.setter
    def battlefield(self, battlefield: object) -> None:
        field = as_battlefield(battlefield, self.rules)
        with self._history.step(self._player):
            self._shared_map(lambda: field).update(field)

    @property
    def scenario(self) -> Scenario | None:
        """It is played on the project's map, by its rules. Assigning one, or its name, brings its map."""
        scenario = self._setup.scenario
        return scenario and scenario.on_map(self.rules, self.battlefield)

    @scenario.setter
    def scenario(self, scenario: str | Scenario) -> None:
        chosen = (
            shipped_scenario(self.rules, scenario) if isinstance(scenario, str) else under(scenario, None)
        )
        with self._changing():
            if chosen.rules.game.name != self.rules.game.name:
                self.rules = chosen.rules if chosen.rules.is_variant else chosen.rules.game.name
            self._setup.scenario, self.battlefield = chosen, chosen.battlefield

    @property
    def view(self) -> str:
        """Whose view it is: "umpire", or a side. A side's panels and saved file hold only what it knows."""
        return self._setup.view

    @view.setter
    def view(self, view: str) -> None:
        view = view if view == self.view else match("view", view, self._views())
        if view != self.view:
            with self._changing():
                self._setup.view = view
                self._history.seal()

    @property
    def tables(self) -> tuple[CombatTable, ...]:
        """The combat tables that were pasted or uploaded."""
        return self._tables

    def add_table(self, table: CombatTable) -> None:
        """Keep a table from `read_table`, in place of any of the same name."""
        if not isinstance(table, CombatTable):
            raise InputError(f"Give a table from wb.read_table, not {table!r:.60}.")
        with self._changing():
            self._tables = (*(each for each in self._tables if each.name != table.name), table)

    def undo(self) -> None:
        """Take back the last thing done, here or in any panel. A player takes back only their own."""
        self._history.undo(self._player)

    def redo(self) -> None:
        self._history.redo(self._player)

    def save(self, path: PathLike) -> Path:
        """Write it all to one file, which never holds code. A player's view writes only what it knows."""
        written = write_atomically(path, self._as_json())
        if lost := self._left_out_of_file():
            warnings.warn(lost, stacklevel=2)
        return written

    def load(self, path: PathLike) -> None:
        """Open a project in place of this one; or take in a map, scenario, house-rule file or combat table.

        It can be undone. If it is refused, nothing changes.
        """
        open_into(self, read_bytes(path, files.MOST_BYTES), str(path), as_path(path).parent)

    def __repr__(self) -> str:
        return f"Project({self.rules.name!r})"

    # For panels and the app.

    @property
    def _player(self) -> str:
        return "" if self.view == UMPIRE else self.view

    @property
    def _panel_states(self) -> PanelStates:
        return self._setup.panels.setdefault(self.view, {})

    def _views(self) -> tuple[str, ...]:
        has_map = self._setup.map or find_board(self.rules.game)
        return UMPIRE, *(self.battlefield.sides if has_map else ())

    def _shared_map(self, first: Callable[[], Battlefield]) -> SharedBattlefield:
        if self._setup.map is None:
            self._setup.map = SharedBattlefield(first(), self._history)
        return self._setup.map

    def _as_json(self, *, whole: bool = False) -> str:
        content = files.Content(self.rules.game.name, self._setups, self._tables)
        return files.to_json(content if whole or not self._player else files.for_player(content))

    def _left_out_of_file(self) -> str:
        names: list[str] = []
        for setup in self._setups.values():
            orders = setup.scenario.orders if setup.scenario else {}
            names += setup.house_rules.changes.rules
            names += [f"the orders of {who}" for who in orders if callable(orders[who])]
        return f"A project file holds no code, so these are not in it: {', '.join(names)}." if names else ""

    def _take(self, content: files.Content) -> None:
        with self._changing():
            self._setups, self._tables = content.setups, content.tables
            self._setup = content.setups[content.game]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._history.step(self._player):
            self._changes_open += 1
            try:
                yield
            finally:
                self._changes_open -= 1
            if not self._changes_open:
                call_all(self._listeners)


class _Member:
    """A project's place in its history. The map and the panels have their own."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def snapshot(self) -> Any:
        project = self._project
        setups = [
            (setup, setup.house_rules, setup.by_the_book, setup.scenario)
            for setup in project._setups.values()
        ]
        return project._setup, setups, project._tables

    def revert(self, snapshot: Any) -> None:
        project = self._project
        project._setup, setups, project._tables = snapshot
        project._setups = {}
        for setup, *values in setups:
            setup.house_rules, setup.by_the_book, setup.scenario = values
            project._setups[setup.house_rules.game.name] = setup
        call_all(project._listeners)


def load_project(path: PathLike) -> Project:
    """Open a file that `Project.save` wrote. If it has a game of your own, open that first."""
    project = Project()
    blank = project._setup
    project.load(path)
    project._setups = {
        name: setup
        for name, setup in project._setups.items()
        if setup is project._setup or setup is not blank
    }
    project._history.join(project._member)
    project._history.forget()
    return project
