"""The harness notices what it claims to, and the Lab that it drives is the one that users get."""

from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from tests.browser.notebook import Notebook

CONTROLS = """
import sys
import ipywidgets as w
game = w.Dropdown(options=["Ogre", "Stargrunt"], description="Game")
night, skill = w.Checkbox(description="Night"), w.IntText(description="Skill")
roll, answer = w.Button(description="Roll"), w.HTML()
roll.on_click(lambda _: setattr(answer, "value", f"{game.value} {night.value} {skill.value}"))
w.VBox([game, night, skill, roll, answer])
"""


def test_controls_overflow_and_errors(open_notebook):
    notebook = open_notebook(CONTROLS, "w.HTML('<div style=\"width: 3000px\">wide</div>')")
    notebook.pick("Game", "Stargrunt")
    notebook.tick("Night")
    notebook.type("Skill", 3)
    notebook.click("Roll")
    assert "Stargrunt True 3" in notebook.text(0)
    assert notebook.overflow(0) == []
    assert notebook.overflow(1)
    assert notebook.value("__import__('os').environ.get('WORKBENCH_STRICT')") is None
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        notebook.value("1 / 0")

    assert notebook.problems == []
    with notebook.page.expect_event("pageerror"):
        notebook.page.evaluate("setTimeout(() => { throw new Error('broken') })")
    assert "broken" in notebook.problems.pop()


def test_a_request_beyond_loopback_is_a_problem():
    page = Mock()
    notebook = Notebook(page, "any.ipynb")
    listeners = dict(call.args for call in page.on.call_args_list)
    for url in ["http://127.0.0.1:8888/lab", "data:text/plain,", "https://fonts.invalid/icons.css"]:
        listeners["request"](Mock(url=url))
    assert notebook.problems == ["Request beyond loopback: https://fonts.invalid/icons.css"]


def test_lab_is_on_loopback_wants_its_token_and_opens_the_first_notebook(lab):
    address = urlsplit(lab.url)
    assert address.hostname == "127.0.0.1"

    def get(path):
        connection = HTTPConnection(address.netloc)
        connection.request("GET", path)
        response = connection.getresponse()
        connection.close()
        return response

    assert get("/api/contents").status == 403
    assert get(f"/api/contents?token={lab.token}").status == 200
    assert get(f"/?token={lab.token}").headers["Location"].startswith("/lab/tree/00_start_here.ipynb")
