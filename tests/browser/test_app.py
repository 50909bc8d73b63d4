import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.lab import WINDOW, private_environment
from tests.browser.notebook import PATIENCE, Notebook
from workbench import panels
from workbench.panels.app import TABS

TOKEN = "open-sesame"
HARBOUR_RAID = Path(__file__).parents[2] / "notebooks/harbour_raid"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def app_url(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = ["app", home / "files", "--no-browser", "--port", str(port), "--Voila.port_retries=0"]
    command = [Path(sys.executable).with_name("workbench"), *words, "--token", TOKEN, "--game", HARBOUR_RAID]
    with subprocess.Popen(command, env=private_environment(home), cwd=home) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while server.poll() is None and time.monotonic() < deadline:
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.fixture
def visit(lab, app_url):
    """A new visitor, with a browser of their own. The test fails if their page throws an error."""
    problems = []
    with ExitStack() as contexts:

        def visit(**device):
            context = contexts.enter_context(lab.context.browser.new_context(**{"viewport": WINDOW} | device))
            context.set_default_timeout(PATIENCE * 1000)
            context.add_init_script(path=Path(__file__).with_name("probe.js"))
            page = context.new_page()
            problems.append(Notebook(page, "app").problems)
            page.goto(f"{app_url}?token={TOKEN}")
            expect(page.locator(".wb-picture canvas").first).to_be_visible()
            return page

        yield visit
    assert not any(problems)


def in_bar(page, label):
    return page.locator(".wb-app-bar .widget-dropdown", has=page.get_by_text(label, exact=True)).locator(
        "select"
    )


def open_tab(page, title):
    page.locator(".lm-TabBar-tab", has_text=re.compile(f"^{title}$")).click()
    panel = page.locator(".widget-tab-contents .wb-panel").filter(visible=True).first
    expect(panel.locator(".wb-title").first).to_contain_text(getattr(panels, TABS[title])._title)
    return panel


def upload(page, place, name, content):
    with page.expect_file_chooser() as chooser:
        page.locator(place).get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_app_wants_its_token_and_its_own_host_name(lab, app_url):
    def status(query="", **headers):
        connection = HTTPConnection(urlsplit(app_url).netloc, timeout=PATIENCE)
        with closing(connection):
            connection.request("GET", f"/{query}", headers=headers)
            return connection.getresponse().status

    assert status() == status("?token=wrong") == 302
    assert status(f"?token={TOKEN}", Host="club.example") == 403


def test_a_large_upload_is_refused_and_a_reload_offers_the_work_back(visit, home):
    page = visit()
    expect(in_bar(page, "Game")).to_have_value(re.compile("Harbour", re.IGNORECASE))
    page.get_by_text("Use your own table").click()
    for place in (".wb-paste", ".wb-app-bar"):
        upload(page, place, "huge.csv", b"1" * 14_000_000)
    expect(page.get_by_text("huge.csv is too large")).to_have_count(2)
    upload(page, ".wb-app-bar", "ours.toml", b'version = 1\ngame = "ogre"\nname = "Club rules"\n')
    expect(in_bar(page, "Rules")).to_have_value("Club rules")
    drafts = home / "data/wargame-workbench-drafts"
    while not list(drafts.glob("*.json")):
        page.wait_for_timeout(100)

    kernel = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")
    page.reload()
    page.get_by_role("button", name="Restore").click()
    expect(in_bar(page, "Rules")).to_have_value("Club rules")
    assert page.request.get(urljoin(page.url, f"api/kernels/{kernel}")).status == 404
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert wb.load_variant(download.value.path()).name == "Club rules"


def test_a_phone_fits_every_tab_and_drags_by_touch(visit):
    page = visit(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    in_bar(page, "Game").select_option(label=wb.ruleset("gear_krieg").name)
    for title in ["House rules", "Rules", "Combat results", "Detection"]:
        panel = open_tab(page, title)
        side, main = (panel.locator(part).first.bounding_box() for part in (".wb-side", ".wb-main"))
        assert side["y"] + side["height"] <= main["y"] and main["width"] > 340
        assert page.locator(".wb-app").bounding_box()["width"] <= 390
    expect(panel.locator(".wb-bokeh")).to_have_attribute("aria-busy", "false")
    units = "probe.plain(probe.model('units', 0).data)"
    before = page.evaluate(units)
    start = before["x"][0], before["y"][0]
    (x, y), (far, _) = page.evaluate(
        "(p) => probe.pixels('battle map', 0, p)", [start, (start[0] + 4, start[1])]
    )
    touch = page.context.new_cdp_session(page)
    for kind, across in [("Start", x), ("Move", (x + far) / 2), ("Move", far), ("End", None)]:
        points = [{"x": across, "y": y}] if across else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function(f"Math.abs({units}.x[0] - {start[0] + 4}) < 0.6")


def test_a_visitor_opens_a_tab_saves_a_map_and_takes_a_handout(lab, visit, app_url, home, tmp_path):
    with visit() as page, lab.context.new_page() as paper:
        assert not re.search("import|Python", page.inner_text("body"))
        panel = open_tab(page, "Minefields")
        expect(panel.locator("canvas").first).to_be_visible()
        answer = panel.locator(".wb-answer").inner_text().strip()
        with page.expect_download() as download:
            panel.get_by_role("button", name="Handout").click()
        download.value.save_as(tmp_path / "handout.html")
        for label in ["Edit map", "File", "Save"]:
            panel.get_by_role("button", name=label, exact=True).click()
        expect(panel).to_contain_text("Saved as")
        assert [path.name for path in (home / "files").iterdir()] == ["my map.json"]
        assert page.request.get(f"{app_url}voila/files/launch.py").status in (403, 404)

        requests, errors = [], []
        paper.on("request", lambda request: requests.append(request.url))
        paper.on("pageerror", lambda error: errors.append(error))
        paper.goto((tmp_path / "handout.html").as_uri())
        paper.wait_for_function("() => window.Bokeh?.documents[0]?.is_idle")
        expect(paper.locator("#picture canvas").first).to_be_visible()
        assert paper.locator(".wb-answer").inner_text().strip() == answer
        assert not errors
        assert not [url for url in requests if not url.startswith(("file:", "blob:", "data:"))]
