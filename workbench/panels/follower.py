"""A panel's link to its undo history and, if it has one, to its project."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.battlefield import SharedBattlefield
from workbench.engine import Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.history import History
from workbench.engine.ruleset.games import opened_games
from workbench.games import GAMES, ruleset
from workbench.panels.panel_state import pasted_table, rules_of_table
from workbench.project import UMPIRE, Project
from workbench.project.setups import PanelStates

if TYPE_CHECKING:
    from workbench.panels.panel import Panel

# In a project, the name of the pasted table that a panel shows is kept among its inputs.
TABLE = "pasted table"


def games_of(project: Project, present: Ruleset, shows: Callable[[Ruleset], bool] | None) -> list[Ruleset]:
    """What a panel's picker lists: each game once, and the pasted tables. With no test, every game."""
    games = {name: ruleset(name) for name in (*GAMES, *opened_games)} | {present.game.name: present}
    return list(filter(shows, [*games.values(), *map(rules_of_table, project.tables if shows else ())]))


class Snapshot(NamedTuple):
    rules: Ruleset
    map: SharedBattlefield | None
    view: str
    state: dict[str, Any]


class Follower:
    """A panel that is not `shown` only notes that it is behind, and catches up when it is next needed."""

    def __init__(self, panel: "Panel", project: Project | None, history: History | None) -> None:
        self._panel, self.project = panel, project
        self.history = project._history if project else history or History()
        self.shown = True
        # Whose view it is, where no project and no input says.
        self.view = UMPIRE
        # Why the panel cannot show its project's game, if it cannot.
        self.refusal: WorkbenchError | None = None
        self._is_behind = self.has_started = False
        self._last: Snapshot | None = None
        self._reverted: Snapshot | None = None
        self._states: PanelStates | None = None
        self._rules: Ruleset | None = None

    def start(self) -> None:
        """What the panel did while it opened is no step."""
        with self.history.step(recorded=False):
            self.has_started = True
            self.note()
            self.history.join(self, follows_view=True)
            self.history.listeners.append(self._history_changed)
            if self.project:
                self.project._listeners.append(self.fall_behind)

    def stop(self) -> None:
        if self.has_started:
            self.has_started = False
            self.history.leave(self)
            self.history.listeners.remove(self._history_changed)
            if self.project:
                self.project._listeners.remove(self.fall_behind)

    def snapshot(self) -> Snapshot | None:
        return self._last

    def revert(self, snapshot: Snapshot) -> None:
        self._reverted, self._is_behind = snapshot, True

    def note(self) -> None:
        """Take down how the panel now stands, for undo and for its project."""
        if not self.has_started or self.refusal:
            return
        panel, project, before = self._panel, self.project, self._last
        holder = None if project else panel._map_holder()
        self._last = now = Snapshot(panel.rules, holder, panel._viewer, panel._state())
        if project is None:
            if before and before.view != now.view:
                self.history.seal()
            return
        if now.view != project.view:
            self._states = project._setup.panels.setdefault(now.view, {})
            project.view = now.view
        table = pasted_table(now.rules)
        project._panel_states[type(panel).__name__] = now.state | ({TABLE: table.name} if table else {})
        if table and (table, table.name) not in [(each, each.name) for each in project.tables]:
            project.add_table(table)

    def lead(self, project: Project, rules: Ruleset) -> None:
        """Give the project rules that the panel already shows."""
        self._rules = rules
        project.rules = rules

    @property
    def _is_needed(self) -> bool:
        """A hidden tab must not keep another's view, which a player would glimpse on turning to it."""
        if self.shown or self.project is None or self._last is None:
            return self.shown
        return self.project.view not in (UMPIRE, self._last.view)

    def fall_behind(self, *_: object) -> None:
        self._is_behind = True
        if self._is_needed and not self.history.reverting:
            self.catch_up()

    def _history_changed(self) -> None:
        if self._is_needed or self._reverted:
            self.catch_up()
        self._panel._show_undo()

    def catch_up(self) -> None:
        if not self._is_behind:
            return
        panel, reverted = self._panel, self._reverted
        self._is_behind, self._reverted = False, None
        with self.history.step(recorded=False), panel._one_update():
            if self.project:
                self.follow(self.project)
            if reverted and not self.refusal:
                self._go_back_to(reverted)

    def follow(self, project: Project) -> None:
        """Another game, view or file brings the inputs that were last used with it."""
        panel, rules, states = self._panel, self._panel._rules_in(project), project._panel_states
        is_elsewhere, saved = states is not self._states, dict(states.get(type(panel).__name__, {}))
        name = saved.pop(TABLE, None)
        table = next((each for each in project.tables if each.name == name), None)
        was_refused, self.refusal = self.refusal, None
        if is_elsewhere or was_refused or (rules != self._rules and not table):
            try:
                panel._open(rules_of_table(table) if table else rules, {})
            except WorkbenchError as refusal:
                if not self.has_started:
                    raise
                self.refusal = refusal
                return
        if is_elsewhere and (self.has_started or saved or project.view != UMPIRE):
            panel._restore_what_fits(saved | panel._view_input(project.view))
        self._states, self._rules = states, rules
        panel._show_games()

    def _go_back_to(self, snapshot: Snapshot) -> None:
        panel, rules = self._panel, snapshot.rules
        if self.project and not pasted_table(rules):
            rules = panel._rules_in(self.project)
        if rules != panel.rules:
            panel._open(rules, {})
        if not self.project:
            panel._use_map(snapshot.map)
        # Inputs that were set in another's view stay there.
        if rules.game == snapshot.rules.game and snapshot.view == panel._viewer:
            panel._restore_what_fits(snapshot.state)
