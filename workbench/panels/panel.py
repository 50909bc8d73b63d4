"""What every panel is: it holds rules, works out an answer, undoes, and may follow a project."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets as widgets
import pandas as pd
from bokeh.models import LayoutDOM

from workbench.battlefield import SharedBattlefield
from workbench.board.finding import has_role
from workbench.charts.as_html import block
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.history import History
from workbench.engine.paths import PathLike
from workbench.engine.ruleset.blame import blamed
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.provenance import watching
from workbench.games import GAMES, ruleset
from workbench.panels.answer import Answer
from workbench.panels.book_figure import BookFigure
from workbench.panels.controls import button, close_all, styled
from workbench.panels.copy_button import CopyButton
from workbench.panels.echo import mirror, on_edit
from workbench.panels.failures import failures_are_raised
from workbench.panels.follower import Follower, games_of
from workbench.panels.form import Form
from workbench.panels.handout.page import write_pages
from workbench.panels.metaclass import PanelClass
from workbench.panels.panel_inputs import PanelWithInputs
from workbench.panels.panel_state import PanelState, pasted_table, read_state, rules_as_data
from workbench.panels.python_source import call_source, game_source, literal, with_imports
from workbench.project import UMPIRE, Project

# What a panel is given: a game's name, any ruleset, or a project to follow.
Subject = str | Ruleset | Project


class Panel(PanelWithInputs, metaclass=PanelClass):
    """A subclass states `_parameters`, makes its picture in `_start`, and fills it in `_work_out`."""

    # The games whose board has this role are in the game picker. With none there is no picker.
    _role: ClassVar[str] = ""
    # Whether the headline gains the book's figures under a project's house rules.
    _gives_book_figure: ClassVar[bool] = True
    _has_undo_buttons: ClassVar[bool] = True

    def __init__(self, game: Subject, /, **inputs: Any) -> None:
        project = game if isinstance(game, Project) else None
        rules = self._rules_in(game) if isinstance(game, Project) else ruleset(game)
        super().__init__()
        self._updates_held = 0
        self._follower = Follower(self, project, self._shared_history())
        self._book_figure = BookFigure(self)
        self._lay_out()
        try:
            with self._follower.history.step(recorded=False), self._one_update():
                if project:
                    self._follower.follow(project)
                    self._inputs |= self._checked(inputs)
                else:
                    self._open(rules, inputs)
        except BaseException:
            self.close()
            raise

    # For subclasses.

    def _start(self, same_game: bool) -> LayoutDOM:
        """Get ready for `self.rules`, and return the picture. It may be the one shown already."""
        raise NotImplementedError

    def _work_out(self) -> Answer:
        """Patch the picture to match `self._inputs`, and return the answer."""
        raise NotImplementedError

    def _arguments(self) -> dict[str, str]:
        """The source of each keyword argument that rebuilds this set-up."""
        return {name: literal(value) for name, value in self._inputs.items()}

    def _handout_pages(self) -> dict[str, str]:
        """The HTML of each file of the handout, by what is added to the file's name."""
        from workbench.panels.handout.panel_page import panel_page  # It imports this module.

        return {"": panel_page(self)}

    # For users.

    @property
    def rules(self) -> Ruleset:
        """Assign a game's name or a ruleset. A variant of the same game keeps the set-up."""
        return self._rules

    @rules.setter
    def rules(self, game: str | Ruleset) -> None:
        rules, project = ruleset(game), self._follower.project
        if project is None or pasted_table(rules):
            self._open(rules, {})
            return
        self._check_shows(rules)
        with self._one_update():
            if pasted_table(self.rules):
                self._open(self._rules_in(project), {})
                self._follower.note()
            project.rules = game

    @property
    def state(self) -> dict[str, Any]:
        """The rules, the map and every choice, as data that JSON can hold. Assign it to restore them."""
        self._follower.catch_up()
        return rules_as_data(self.rules) | self._map_as_data() | {"inputs": deepcopy(self._state())}

    @state.setter
    def state(self, state: Mapping[str, Any]) -> None:
        self._take_up(read_state(state))

    def undo(self) -> None:
        """Take back the last thing done, here or in a panel that shares this one's project or map."""
        self._follower.history.undo(self._player)

    def redo(self) -> None:
        self._follower.history.redo(self._player)

    @property
    def answer(self) -> str:
        """The sentence above the picture."""
        return self._answered().sentence

    @property
    def result(self) -> pd.DataFrame:
        """The figures behind the picture. It raises the failure, if the panel is showing one."""
        return self._answered().frame(self._reads)

    def as_python(self) -> str:
        """Source that rebuilds this set-up."""
        game = game_source(self.rules)
        return with_imports(
            call_source(type(self).__name__, game, named=self._arguments()), type(self).__name__
        )

    def handout(self, path: PathLike) -> Path:
        """Write what the panel shows as one HTML file, which opens with no Python and no network."""
        return write_pages(path, self._handout_pages())

    def close(self) -> None:
        if self.comm is not None and hasattr(self, "_form"):
            self._follower.stop()
            self._book_figure.close()
            self._form.close()
            close_all(self._undo_row)
            for part in (*self.children, self.layout):
                close_all(part)
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.rules.name!r})"

    # The rest is shared machinery.

    def _lay_out(self) -> None:
        self._games: list[Ruleset] = list(filter(self._shows, map(ruleset, GAMES if self._role else ())))
        picker = widgets.Dropdown(description="Game", layout={"display": None if self._games else "none"})
        copy = CopyButton(self.as_python, self._download_handout)
        self._build_frame(Form(self._edited), on_edit(picker, self._picked, "index"), copy)
        self._undo = button(
            "Undo", lambda: self._guarded(lambda: Panel.undo(self)), "Take back the last step"
        )
        self._redo = button("Redo", lambda: self._guarded(self.redo))
        self._undo_row = styled(widgets.HBox([self._undo, self._redo]), "wb-row", "wb-undo")

    def _opened(self, given: Iterable[str]) -> None:
        """Runs once the panel is wholly made. `given` names the keywords that it was made with."""
        if self._has_undo_buttons:
            self._side.children += (self._undo_row,)
        self._follower.start()

    def _open(self, rules: Ruleset, inputs: Mapping[str, Any]) -> None:
        before: Ruleset | None = getattr(self, "_rules", None)
        same_game = before is not None and before.game is rules.game
        self._check_shows(rules)
        with self._one_update():
            self._rules = rules
            self._inputs, self._known = self.inputs if same_game else {}, {}
            picture = self._start(same_game)
            if picture is not self._picture.root:
                self._picture.root = picture
            self._show_games()
            self._heading.value = block(escape(self._title))
            self._refresh_parameters()
            self._inputs |= self._checked(inputs)

    def _check_shows(self, rules: Ruleset) -> None:
        if self._role and not self._shows(rules):
            raise InputError(
                f"This panel cannot show {rules.game.title}, which has no rules for {self._role}."
            )

    def _show_games(self) -> None:
        if project := self._follower.project:
            self._games = games_of(project, self._rules_in(project), self._shows if self._role else None)
            if any(map(pasted_table, self._games)):
                self._picker.add_class("wb-has-tables")
        self._games += [self.rules] if self.rules not in self._games else []
        options = tuple((each.name, at) for at, each in enumerate(self._games))
        mirror(self._picker, options=options, index=self._games.index(self.rules))

    def _shows(self, rules: Ruleset) -> bool:
        return has_role(rules.game, self._role)

    def _download_handout(self) -> None:
        with self._reporting():
            name = " - ".join(filter(None, [self._title, self.rules.name, self._player]))
            for ending, html in self._handout_pages().items():
                self._copy.download(f"{name}{ending}.html", html)

    def _picked(self, index: int | None) -> None:
        if not self._updates_held and index is not None:
            rules = self._games[index]
            # By name, a project goes back to a game as it was left.
            by_name = self._follower.project and not rules.is_variant and not pasted_table(rules)
            with self._reporting():
                self.rules = rules.game.name if by_name else rules

    @contextmanager
    def _one_update(self) -> Iterator[None]:
        """Work out the answer once, after several changes."""
        with self._step():
            self._updates_held += 1
            try:
                with self._picture.hold():
                    yield
            finally:
                self._updates_held -= 1
            self._update()

    def _update(self) -> None:
        if self._updates_held:
            return
        with self._step():
            with self._picture.hold(), one_question(), watching() as reads:
                try:
                    self._outcome = self._follower.refusal or self._answer_afresh()
                except Exception as failure:
                    self._outcome = blamed(failure, self.rules, reads, "This answer")
                except KeyboardInterrupt:
                    self._outcome = WorkbenchError("This was interrupted. Change an input to try again.")
                    self._show_outcome()
                    raise
            self._reads = frozenset(reads)
            self._add_book_figure()
            self._show_outcome()
            self._follower.note()
        if isinstance(self._outcome, Exception) and not self._follower.refusal and failures_are_raised():
            raise self._outcome

    def _answer_afresh(self) -> Answer:
        self._refresh_parameters()
        self._show_controls()
        return self._work_out()

    def _answered(self) -> Answer:
        self._follower.catch_up()
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    # Undo, and following a project. A map panel overrides what concerns the map and the view.

    def _rules_in(self, project: Project) -> Ruleset:
        return project.rules

    def _shared_history(self) -> History | None:
        return None

    def _map_holder(self) -> SharedBattlefield | None:
        return None

    def _use_map(self, holder: SharedBattlefield | None) -> None:
        return

    def _map_as_data(self) -> dict[str, Any]:
        return {}

    def _view_input(self, view: str) -> dict[str, str]:
        return {}

    @property
    def _viewer(self) -> str:
        """Whose view this is: the umpire's or a side's."""
        return self._follower.project.view if self._follower.project else self._follower.view

    @property
    def _player(self) -> str:
        return "" if self._viewer == UMPIRE else self._viewer

    def _step(self, gesture: Hashable = None) -> AbstractContextManager[None]:
        return self._follower.history.step(self._player, gesture, recorded=self._follower.has_started)

    def _show_undo(self) -> None:
        history = self._follower.history
        self._undo.disabled = not history.can_undo(self._player)
        self._redo.disabled = not history.can_redo(self._player)

    def _restore_what_fits(self, state: Mapping[str, Any]) -> None:
        try:
            self._restore(deepcopy(state))
            self._refresh_parameters()
        except (WorkbenchError, LookupError, TypeError, ValueError):
            # Such as a mode that another release had. The panel must still open.
            self._restore(self._view_input(self._viewer))
            self._refresh_parameters()

    def _take_up(self, state: PanelState) -> None:
        rules = state.rules(self.rules)
        with self._one_update():
            if rules != self.rules:
                self.rules = rules
            self._restore_what_fits(state.inputs)

    def _add_book_figure(self) -> None:
        if isinstance(self._outcome, Answer) and self._wants_book_figure():
            self._outcome = self._book_figure.added_to(self._outcome)

    def _wants_book_figure(self) -> bool:
        return self._gives_book_figure and bool(self._follower.project) and self.rules.is_variant
