import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import private_environment
from tests.browser.notebook import PATIENCE, Notebook


@pytest.fixture
def app_url(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = ["app", tmp_path / "files", "--no-browser", "--port", str(port), "--Voila.port_retries=0"]
    command = [Path(sys.executable).with_name("workbench"), *words]
    with subprocess.Popen(command, env=private_environment(tmp_path), cwd=tmp_path) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while server.poll() is None and time.monotonic() < deadline:
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def test_a_visitor_opens_a_tab_saves_a_map_and_takes_a_handout(lab, app_url, tmp_path):
    with lab.context.new_page() as page, lab.context.new_page() as paper:
        problems = Notebook(page, "app").problems
        page.goto(app_url)
        expect(page.locator(".wb-picture canvas").first).to_be_visible()
        assert "import" not in page.inner_text("body")
        page.locator(".lm-TabBar-tab", has_text="Minefields").click()
        panel = page.locator(".wb-map")
        expect(panel.locator("canvas").first).to_be_visible()
        answer = panel.locator(".wb-answer").inner_text().strip()
        with page.expect_download() as download:
            panel.get_by_role("button", name="Handout").click()
        download.value.save_as(tmp_path / "handout.html")
        for label in ["Edit map", "File", "Save"]:
            panel.get_by_role("button", name=label, exact=True).click()
        expect(panel).to_contain_text("Saved as")
        assert [path.name for path in (tmp_path / "files").iterdir()] == ["my map.json"]
        assert page.request.get(f"{app_url}voila/files/launch.py").status in (403, 404)
        assert not problems

        requests, errors = [], []
        paper.on("request", lambda request: requests.append(request.url))
        paper.on("pageerror", lambda error: errors.append(error))
        paper.goto((tmp_path / "handout.html").as_uri())
        paper.wait_for_function("() => window.Bokeh?.documents[0]?.is_idle")
        expect(paper.locator("#picture canvas").first).to_be_visible()
        assert paper.locator(".wb-answer").inner_text().strip() == answer
        assert not errors
        assert not [url for url in requests if not url.startswith(("file:", "blob:", "data:"))]
