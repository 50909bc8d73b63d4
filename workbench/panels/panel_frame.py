"""The widgets that every panel has, and how an answer or a failure shows in them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager

import ipywidgets as widgets
from bokeh.models import Spacer

from workbench.charts.as_html import block, warning
from workbench.engine import Ruleset
from workbench.engine.solving.provenance import Read
from workbench.panels.answer import Answer, sentence_html, sources_html
from workbench.panels.bridge import BokehView
from workbench.panels.controls import styled
from workbench.panels.copy_button import CopyButton
from workbench.panels.failures import failures_are_raised, in_plain_words
from workbench.panels.follower import Follower
from workbench.panels.form import Form


class PanelFrame(widgets.VBox):
    """Controls on one side; the answer, a picture and the working on the other."""

    _title: str = ""
    _rules: Ruleset
    _follower: Follower

    def __init__(self) -> None:
        super().__init__()
        self._outcome: Answer | Exception = Answer("", [])
        self._reads: frozenset[Read] = frozenset()

    def _step(self, gesture: Hashable = None) -> AbstractContextManager[None]:
        """All that changes inside it undoes as one."""
        raise NotImplementedError

    def _labels(self) -> dict[str, str]:
        """What each input is called on the screen."""
        raise NotImplementedError

    def _build_frame(self, form: Form, picker: widgets.Dropdown, copy: CopyButton) -> None:
        self._form, self._picker, self._copy = form, styled(picker, "wb-game"), copy
        self._picture = styled(BokehView(Spacer(), on_error=self._report), "wb-picture")
        self._heading, self._sentence = (
            styled(widgets.HTML(), "wb-title"),
            styled(widgets.HTML(), "wb-answer"),
        )
        self._notice, self._sources = widgets.HTML(), widgets.HTML()
        self._below = styled(widgets.HTML(), "wb-figures-pane")
        # A subclass puts its own buttons in these two rows: under the controls, and under the picture.
        self._side_tools, self._tools = (styled(widgets.HBox(), "wb-row") for _ in range(2))
        side = widgets.VBox([self._heading, self._picker, self._form.widget, self._side_tools])
        main = widgets.VBox(
            [self._sentence, self._picture, self._tools, self._notice, self._below, self._sources, self._copy]
        )
        self._side, self._main = side, main
        self.children = [styled(widgets.HBox([styled(side, "wb-side"), styled(main, "wb-main")]), "wb-body")]
        styled(self, "wb-panel")

    def _show_outcome(self) -> None:
        self._copy.put_away()
        self._notice.value = ""
        (self.add_class if self._follower.refusal else self.remove_class)("wb-refused")
        if isinstance(self._outcome, Exception):
            self.add_class("wb-failed")
            self._sentence.value = block(warning(in_plain_words(self._outcome, self._labels())))
            self._below.value = self._sources.value = ""
            return
        self.remove_class("wb-failed")
        self._sentence.value = sentence_html(self._outcome.sentence, self._reads)
        self._below.value = self._outcome.below_html()
        self._sources.value = sources_html(self._rules, self._reads)

    @contextmanager
    def _reporting(self, gesture: Hashable = None) -> Iterator[None]:
        """Around whatever a control or a gesture sets off, where a raised error would show nowhere."""
        self._main.add_class("wb-busy")
        try:
            with self._step(gesture):
                yield
        except Exception as error:
            self._report(error)
        finally:
            self._main.remove_class("wb-busy")

    def _guarded(self, action: Callable[[], object]) -> None:
        with self._reporting():
            action()

    def _report(self, error: Exception) -> None:
        """Say why an action was refused. The answer stands, since nothing changed."""
        if error is not self._outcome:
            self._notice.value = block(warning(in_plain_words(error, self._labels())))
        if failures_are_raised():
            raise error
