"""A private JupyterLab, started as users start it, and a Chromium that cannot leave loopback."""

import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.notebook import PATIENCE, Notebook

WINDOW = {"width": 1366, "height": 768}
LAUNCH = "import sys; from workbench.launch import open_lab; open_lab(sys.argv[1], sys.argv[2:])"
SETTINGS = {
    # Every cell is in the page even when scrolled out of sight, so tests can read it.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Lab:
    def __init__(self, url, token, folder, browser):
        self.url, self.token, self.folder = url, token, folder
        self.context = browser.new_context(viewport=WINDOW)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.notebooks = []
        self._spare = None

    def open(self, *cells, shipped=None, sidebar=False, fresh=False):
        """Open a notebook of these code cells, or a copy of a shipped one, and run it.

        Unless it must be `fresh`, it takes over the last test's page and kernel, which saves ten seconds.
        """
        if self._spare and not (fresh or shipped):
            notebook, self._spare = self._spare, None
            self.notebooks.append(notebook)
            notebook.start_again([dedent(cell).strip() for cell in cells])
            notebook.show_sidebar(sidebar)
            notebook.run_all()
            return notebook
        self._close(*filter(None, [self._spare]))
        self._spare = None
        name = uuid.uuid4().hex[:8]
        path = self.folder / f"{name}.ipynb"
        if shipped:
            shutil.copy(self.folder / shipped, path)
        else:
            content = nbformat.v4.new_notebook(
                cells=[nbformat.v4.new_code_cell(dedent(cell).strip()) for cell in cells],
                metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            )
            nbformat.write(content, path)
        notebook = Notebook(self.context.new_page(), path.name)
        self.notebooks.append(notebook)
        notebook.visit(f"{self.url}lab/workspaces/{name}/tree/{path.name}?token={self.token}")
        notebook.show_sidebar(sidebar)
        notebook.run_all()
        return notebook

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        return self.context.request.fetch(f"{self.url}api/{path}", method=method, headers=headers)

    def close_notebooks(self, keep_one=False):
        """Close the pages and their kernels, and return what went wrong in the pages."""
        notebooks, self.notebooks = self.notebooks, []
        problems = [problem for notebook in notebooks for problem in notebook.problems]
        themes = list(self.folder.parent.glob("config/lab/user-settings/*/apputils-extension/themes.*"))
        if keep_one and notebooks and not problems and not themes:
            self._spare = notebooks.pop()
        self._close(*notebooks)
        for theme in themes:
            theme.unlink()
        return problems

    def _close(self, *notebooks):
        for notebook in notebooks:
            notebook.page.close()
            for session in self.api("sessions").json():
                if session["name"] == notebook.name:
                    self.api(f"sessions/{session['id']}", "DELETE")


@contextmanager
def running_lab():
    expect.set_options(timeout=PATIENCE * 1000)
    with TemporaryDirectory(prefix="lab-") as name, _server(Path(name)) as process, sync_playwright() as play:
        # Blocking by name look-up, unlike Playwright's routes, leaves the HTTP cache working.
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        browser = play.chromium.launch(executable_path=find_chromium(), args=offline)
        server = _wait_for(process, Path(name))
        yield Lab(server["url"], server["token"], Path(name, "notebooks"), browser)
        browser.close()


def private_environment(home):
    # Without WORKBENCH_STRICT, panels show their failures as they do for users.
    env = {
        k: v for k, v in os.environ.items() if not k.startswith(("JUPYTER", "WORKBENCH_STRICT", "PYTEST_"))
    }
    env |= {f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ["config", "data", "runtime"]}
    env["IPYTHONDIR"] = str(home / "ipython")
    return env


@contextmanager
def _server(home):
    for name, values in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    env = private_environment(home)
    options = ["--no-browser", "--port=0", "--expose-app-in-browser"]
    with (home / "lab.log").open("w") as log:
        command = [sys.executable, "-c", LAUNCH, home / "notebooks", *options]
        process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()


def _wait_for(process, home):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "lab.log").read_text():
            # The file may be missing or half written for a moment yet.
            with suppress(StopIteration, ValueError):
                return json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'lab.log').read_text()}")
