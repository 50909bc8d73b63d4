import gc
import json
import uuid
import weakref

import pytest
from bokeh.layouts import row
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

from workbench.panels.bridge import BokehView


class Wired(BokehView):
    """A view of a small figure, with a list in place of the browser."""

    def __init__(self, shown=True, **options):
        self.sent = []
        self.source = ColumnDataSource({"x": [1], "y": [2]})
        picture = figure(x_range=(0, 10))
        picture.scatter("x", "y", source=self.source)
        super().__init__(picture, **options)
        if shown:
            self.hear(kind="snapshot", dark=False)
            self.sent.clear()

    def send(self, content, buffers=None):
        self.sent.append(content)

    def hear(self, **message):
        self._handle_custom_msg({"view": "a", **message}, [])

    def move_edge(self, *values, batch=1):
        edit = {"kind": "ModelChanged", "model": {"id": self.root.x_range.id}, "attr": "end"}
        self.hear(kind="events", batch=batch, events=[json.dumps({**edit, "new": new}) for new in values])

    def changes(self):
        (message,) = self.sent
        return json.loads(message["changes"])


def test_a_hold_sends_one_message_with_the_last_values():
    view = Wired()
    with view.hold():
        view.root.x_range.end = 20
        with view.hold():
            view.source.stream({"x": [3], "y": [4]})
        view.root.x_range.end = 30
        assert view.sent == []
    edge, data = (change["event"] for change in view.changes())
    assert edge["new"] == 30
    assert dict(data["data"]["entries"]) == {"x": [1, 3], "y": [2, 4]}


def test_a_failed_hold_still_sends_what_changed():
    view = Wired()
    with pytest.raises(ZeroDivisionError), view.hold():
        view.root.x_range.end = 20
        view.root.x_range.start = 1 / 0
    assert [change["event"]["new"] for change in view.changes()] == [20]


def test_nothing_is_sent_without_a_view():
    unseen, closed = Wired(shown=False), Wired()
    closed.hear(kind="closed")
    for view in unseen, closed:
        view.root.x_range.end = 20
        assert view.sent == []


def test_an_edit_is_relayed_to_other_views_only():
    view = Wired()
    view.move_edge(5)
    assert view.root.x_range.end == 5
    assert [change["origin"] for change in view.changes()] == ["a"]


def test_a_corrected_edit_returns_to_its_view():
    view = Wired()
    view.root.x_range.on_change("end", lambda attr, old, new: view.root.x_range.update(end=round(new)))
    view.move_edge(5.2)
    assert [(change["origin"], change["event"]["new"]) for change in view.changes()] == [(None, 5)]


def test_a_repeated_batch_is_acknowledged_but_not_applied():
    view = Wired()
    view.move_edge(5)
    view.root.x_range.end = 7
    view.move_edge(5)
    assert view.root.x_range.end == 7
    assert view.sent[-1]["receipt"] == {"view": "a", "batch": 1}
    assert [message["revision"] for message in view.sent] == [1, 2, 3]


def test_a_failing_callback_is_reported_and_later_events_still_apply():
    errors = []
    view = Wired(on_error=errors.append)
    view.root.x_range.on_change("end", lambda attr, old, new: 1 / (new - 5))
    view.move_edge(5, 6)
    assert [type(error) for error in errors] == [ZeroDivisionError]
    assert view.root.x_range.end == 6
    assert view.sent[-1]["receipt"] == {"view": "a", "batch": 1}


def test_views_on_one_page_share_one_copy_of_bokehjs():
    views, page = [Wired(), Wired()], uuid.uuid4().hex
    for view in views:
        view.hear(kind="library", page=page)
    assert [len(view.sent) for view in views] == [1, 0]
    views[1].hear(kind="library", page=f"{page} reloaded")
    assert views[1].sent == [{"kind": "library"}]


def test_a_new_root_is_one_snapshot_and_the_old_one_falls_silent():
    view = Wired()
    old, new = view.root, figure()
    with view.hold():
        view.root = new
        new.title.text = "Stargrunt"
    old.x_range.end = 20
    (message,) = view.sent
    assert (message["kind"], message["view"]) == ("snapshot", None)
    assert "Stargrunt" in message["document"]
    assert view.root is new and new.sizing_mode == "stretch_width"


def test_figures_in_a_layout_stretch_unless_given_a_width():
    free, fixed = figure(height=200), figure(width=200)
    BokehView(row(free, fixed))
    assert (free.sizing_mode, fixed.sizing_mode) == ("stretch_width", None)


def test_the_theme_yields_to_what_a_figure_sets():
    view = Wired()
    view.root.xaxis.major_label_text_color = "red"
    view.hear(kind="theme", dark=True)
    assert view.dark
    assert view.root.xaxis[0].major_label_text_color == "red"
    assert view.root.yaxis[0].major_label_text_color == "#eeeeee"


def test_a_closed_view_is_freed_with_its_figure():
    view = Wired()
    references = weakref.ref(view), weakref.ref(view.root)
    view.close()
    view.close()
    del view
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_its_text_is_the_same_on_every_run():
    view = BokehView(figure())
    assert repr(view) == view._repr_mimebundle_()[0]["text/plain"] == "BokehView()"


def test_a_model_made_in_the_middle_of_a_batch_is_sent_whole():
    view = Wired()
    view.root.x_range.on_change("end", lambda attr, old, new: new == 20 and view.root.line([0], [0]))
    view.move_edge(20, 30)
    (renderers,) = (each["event"]["new"] for each in view.changes() if each["key"].endswith("renderers"))
    assert ["attributes" in each for each in renderers] == [False, True]
