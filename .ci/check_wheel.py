"""Run by the Python that has the wheel: it must hold the checkout's files, and its commands must work."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from workbench.engine.paths import shipped
from workbench.launch import FIRST_NOTEBOOK
from workbench.panels.bridge import BokehView

WORKBENCH = Path(sys.executable).with_name("workbench")
PATIENCE = 120  # seconds


def files(folder: Path) -> set[Path]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {name for name in names if not any(part.startswith((".", "__")) for part in name.parts)}


@contextmanager
def serving(command: str, *options: str) -> Iterator[int]:
    """Run a server on a free loopback port, with a folder and Jupyter settings of its own."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    private = {f"JUPYTER_{k.upper()}_DIR": str(Path(k).resolve()) for k in ("config", "data", "runtime")}
    words = [WORKBENCH, command, f"{command}-folder", "--no-browser", f"--port={port}", *options]
    with subprocess.Popen(words, env=os.environ | private, stdin=subprocess.DEVNULL) as server:
        try:
            yield port
        finally:
            server.terminate()


def fetch(port: int, path: str) -> str:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.2)
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}", timeout=PATIENCE) as reply:
        return reply.read().decode()


checkout = Path(sys.argv[1])
for name in "data", "notebooks":
    assert shipped(name).is_relative_to(Path(sys.prefix).resolve()), f"{name} came from {shipped(name)}"
    assert files(shipped(name)), f"The wheel has no {name}"
    assert files(shipped(name)) == files(checkout / name), f"The wheel's {name} differ from the checkout's"
assert BokehView._esm, "The wheel lacks the bridge's script"

odds = subprocess.check_output([WORKBENCH, "odds", "ogre.attack", "attack=4", "defense=2", "--json"])
assert {each["outcome"]: each["exact"] for each in json.loads(odds)["outcomes"]}["X"] == "1/2"

with (
    serving("lab", "--IdentityProvider.token=check", "--ServerApp.port_retries=0") as lab,
    serving("app", "--Voila.port_retries=0") as app,
):
    assert "JupyterLab" in fetch(lab, "lab?token=check")
    assert json.loads(fetch(lab, f"api/contents/{FIRST_NOTEBOOK}?token=check"))["content"]["cells"]
    # The page names a widget only if the kernel has built the first panel.
    assert "application/vnd.jupyter.widget-view+json" in fetch(app, ""), "The app's notebook failed"
print("The package finds its data and notebooks, and lab, app and odds work.")
