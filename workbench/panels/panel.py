"""What every panel is: controls on one side; the answer, a picture and the working on the other."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets as widgets
import pandas as pd
from bokeh.models import LayoutDOM, Spacer

from workbench.adapters.base import Adapter, adapter_for, offers
from workbench.board.finding import has_role
from workbench.charts.as_html import block, warning
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import unknown
from workbench.engine.paths import PathLike
from workbench.engine.solving.provenance import Read, watching
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import plain
from workbench.games import GAMES, ruleset
from workbench.panels.answer import Answer, sentence_html, sources_html
from workbench.panels.bridge import BokehView
from workbench.panels.controls import close_all, styled, typical
from workbench.panels.copy_button import CopyButton
from workbench.panels.form import Form
from workbench.panels.handout.page import write_pages
from workbench.panels.python_source import call_source, game_source, literal, with_imports


def failures_are_raised() -> bool:
    """Under test a panel raises what it would only show, or a broken one would pass."""
    return os.environ.get("WORKBENCH_STRICT", "1" if "PYTEST_CURRENT_TEST" in os.environ else "0") == "1"


class Panel(widgets.VBox):
    """A subclass states `_parameters`, makes its picture in `_start`, and fills it in `_work_out`."""

    _title: str = ""
    # The games that offer this adapter are in the game picker. With None there is no picker.
    _protocol: ClassVar[type[Adapter] | None] = None
    # Likewise, the games whose board has this role.
    _role: ClassVar[str] = ""

    def __init__(self, game: str | Ruleset, /, **inputs: Any) -> None:
        rules = ruleset(game)
        super().__init__()
        self._inputs: dict[str, Any] = {}
        self._known: dict[str, Parameter] = {}
        self._outcome: Answer | Exception = Answer("", [])
        self._reads: frozenset[Read] = frozenset()
        self._updates_held = 0
        self._lay_out()
        try:
            self._open(rules, inputs)
        except BaseException:
            self.close()
            raise

    # For subclasses.

    def _start(self, same_game: bool) -> LayoutDOM:
        """Get ready for `self.rules`, and return the picture. It may be the one shown already."""
        raise NotImplementedError

    def _parameters(self) -> Iterable[Parameter]:
        """Every input, with its default. Asked before each update, so choices may follow the map."""
        raise NotImplementedError

    def _has_control(self, name: str) -> bool:
        """False for an input that is set on the picture, or that plays no part just now."""
        return True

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
        self._open(ruleset(game), {})

    @property
    def inputs(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self._inputs.items()}

    def set(self, /, **inputs: Any) -> None:
        """Change inputs. If any is refused, none is changed."""
        self._inputs |= self._checked(inputs)
        self._update()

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
            self._form.close()
            for part in (*self.children, self.layout):
                close_all(part)
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.rules.name!r})"

    # The rest is shared machinery.

    def _lay_out(self) -> None:
        self._form = Form(self._edited)
        self._picture = styled(BokehView(Spacer(), on_error=self._report), "wb-picture")
        self._heading, self._sentence = (
            styled(widgets.HTML(), "wb-title"),
            styled(widgets.HTML(), "wb-answer"),
        )
        self._notice, self._below, self._sources = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._copy = CopyButton(self.as_python, self._download_handout)
        self._games: list[Ruleset] = list(
            filter(self._shows, map(ruleset, GAMES if self._protocol or self._role else ()))
        )
        self._picker = widgets.Dropdown(
            description="Game", layout={"display": None if self._games else "none"}
        )
        self._picker.observe(self._picked, "index")
        # A subclass puts its own buttons in these two rows: under the controls, and under the picture.
        self._side_tools, self._tools = (styled(widgets.HBox(), "wb-row") for _ in range(2))
        side = widgets.VBox([self._heading, self._picker, self._form.widget, self._side_tools])
        main = widgets.VBox(
            [self._sentence, self._picture, self._tools, self._notice, self._below, self._sources, self._copy]
        )
        self._side, self._main = side, main
        self.children = [styled(widgets.HBox([styled(side, "wb-side"), styled(main, "wb-main")]), "wb-body")]
        styled(self, "wb-panel")

    def _open(self, rules: Ruleset, inputs: Mapping[str, Any]) -> None:
        before: Ruleset | None = getattr(self, "_rules", None)
        same_game = before is not None and before.game is rules.game
        if self._protocol:
            adapter_for(rules, self._protocol)  # A game without one is refused before anything changes.
        if self._role and not self._shows(rules):
            raise InputError(
                f"This panel cannot show {rules.game.title}, which has no rules for {self._role}."
            )
        with self._one_update():
            self._rules = rules
            self._inputs, self._known = self.inputs if same_game else {}, {}
            picture = self._start(same_game)
            if picture is not self._picture.root:
                self._picture.root = picture
            self._games += [rules] if rules not in self._games else []
            self._picker.options = [(each.name, at) for at, each in enumerate(self._games)]
            self._picker.index = self._games.index(rules)
            self._heading.value = block(escape(self._title))
            self._refresh_parameters()
            self._inputs |= self._checked(inputs)

    def _shows(self, rules: Ruleset) -> bool:
        return offers(rules.game, self._protocol) if self._protocol else has_role(rules.game, self._role)

    def _download_handout(self) -> None:
        with self._reporting():
            for ending, html in self._handout_pages().items():
                self._copy.download(f"{self._title} - {self.rules.name}{ending}.html", html)

    def _picked(self, change: Any) -> None:
        if not self._updates_held and change.new is not None:
            with self._reporting():
                self.rules = self._games[change.new]

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        for name in inputs.keys() - self._known.keys():
            raise unknown(f"input of {self._title}:", name, self._known)
        return {name: self._known[name].kind.read(value, name, self.rules) for name, value in inputs.items()}

    def _refresh_parameters(self) -> None:
        """An input that its parameter no longer allows, such as a unit now gone, goes back to its default."""
        parameters = {each.name: each for each in self._parameters()}
        inputs = {}
        for name, each in parameters.items():
            if name in self._inputs and self._known.get(name) == each:
                inputs[name] = self._inputs[name]
                continue
            try:
                inputs[name] = each.kind.read(self._inputs[name], name, self.rules)
            except (KeyError, WorkbenchError):
                inputs[name] = typical(each, self.rules)
        self._known, self._inputs = parameters, inputs

    def _edited(self, name: str, value: Any) -> None:
        with self._reporting():
            try:
                self.set(**{name: value})
            except WorkbenchError:
                self._show_controls()
                raise

    def _show_controls(self) -> None:
        shown = [each for name, each in self._known.items() if self._has_control(name)]
        self._form.show(self.rules, shown, self._inputs)

    @contextmanager
    def _one_update(self) -> Iterator[None]:
        """Work out the answer once, after several changes."""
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
        with self._picture.hold(), watching() as reads:
            try:
                self._refresh_parameters()
                self._show_controls()
                self._outcome = self._work_out()
            except Exception as failure:
                self._outcome = failure
        self._reads = frozenset(reads)
        self._show_outcome()
        if isinstance(self._outcome, Exception) and failures_are_raised():
            raise self._outcome

    def _show_outcome(self) -> None:
        self._copy.put_away()
        self._notice.value = ""
        if isinstance(self._outcome, Exception):
            self.add_class("wb-failed")
            self._sentence.value = block(warning(_in_words(self._outcome)))
            self._below.value = self._sources.value = ""
            return
        self.remove_class("wb-failed")
        self._sentence.value = sentence_html(self._outcome.sentence, self._reads)
        self._below.value = self._outcome.below_html()
        self._sources.value = sources_html(self.rules, self._reads)

    def _answered(self) -> Answer:
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Around whatever a control or a gesture sets off, where a raised error would show nowhere."""
        try:
            yield
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        """Say why an action was refused. The answer stands, since nothing changed."""
        if error is not self._outcome:
            self._notice.value = block(warning(_in_words(error)))
        if failures_are_raised():
            raise error


def _in_words(error: Exception) -> str:
    return str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"
