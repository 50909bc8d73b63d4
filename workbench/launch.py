"""Opening JupyterLab on the user's own copy of the notebooks, and serving the app through Voila."""

import ipaddress
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from workbench.engine.errors import FileError
from workbench.engine.paths import PathLike, as_path, shipped, write_atomically
from workbench.files.course_copies import update_copy

if TYPE_CHECKING:
    from tornado.web import RequestHandler

DEFAULT_FOLDER = "~/wargame-workbench-notebooks"
FIRST_NOTEBOOK = "00_start_here.ipynb"
DEFAULT_APP_FOLDER = "~/wargame-workbench-files"
APP_NOTEBOOK = Path(__file__).with_name("app.ipynb")

# Voila's own page, less the icons and the diagram library that it would fetch from the network.
_OFFLINE_TEMPLATE = """{%- extends "voila/templates/lab/index.html.j2" -%}
{% block notebook_css %}{{ super() | replace("https://cdn.jsdelivr.net/", "data:text/css,#") }}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
"""


def open_lab(folder: PathLike | None = None, jupyter_options: Sequence[str] = ()) -> None:
    """Copy the notebooks into `folder` and run JupyterLab there, until it is shut down."""
    home = copy_notebooks(folder)
    with TemporaryDirectory(prefix="workbench-") as settings:
        _write_settings(Path(settings), home)
        _use_settings(Path(settings))

        from jupyterlab.labapp import LabApp  # slow to import, and it reads the paths above

        start: Callable[..., None] = LabApp.launch_instance
        start(argv=list(jupyter_options))


def open_app(
    folder: PathLike | None = None, voila_options: Sequence[str] = (), games: Sequence[PathLike] = ()
) -> None:
    """Serve the panels until stopped. Their file boxes keep to `folder`. `games` are users' own folders."""
    home = Path(DEFAULT_APP_FOLDER if folder is None else folder).expanduser().resolve()
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot use {home} as the app's folder: {error.strerror}.") from None
    os.environ["WORKBENCH_APP_FOLDER"] = str(home)
    os.environ["WORKBENCH_APP_GAMES"] = json.dumps([str(as_path(game).resolve()) for game in games])
    with TemporaryDirectory(prefix="workbench-") as settings:
        _write_app_settings(Path(settings))
        _search_first("JUPYTER_PATH", Path(settings))
        _use_settings(Path(settings))

        from jupyter_core.paths import jupyter_config_path
        from voila.app import Voila

        # Voila would also take settings from the current folder, where a visitor may have saved a file.
        voila = Voila.instance(config_file_paths=jupyter_config_path())
        voila.aliases = {**voila.aliases, "ip": "Voila.ip"}
        voila.initialize([str(APP_NOTEBOOK), *voila_options])
        # Voila answers to any Host header, which would let a web page reach a server on loopback.
        voila.tornado_settings = {"allow_remote_access": not _is_loopback(voila.ip), **voila.tornado_settings}
        if not (voila.voila_configuration.prelaunch_hook or voila.voila_configuration.preheat_kernel):
            voila.voila_configuration.prelaunch_hook = _set_xsrf_cookie
        voila.start()


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address.casefold() == "localhost"


def _set_xsrf_cookie(request: "RequestHandler", notebook: object, cwd: object) -> None:
    """Reading the token sets it. Without it, a page that closes is not allowed to stop its kernel."""
    request.xsrf_token  # noqa: B018


def copy_notebooks(folder: PathLike | None = None) -> Path:
    """Give `folder` the course, or update what was never edited there, and return its full path."""
    home = Path(DEFAULT_FOLDER if folder is None else folder).expanduser().resolve()
    try:
        home.mkdir(parents=True, exist_ok=True)
        held_back = update_copy(shipped("notebooks"), home)
    except OSError as error:
        raise FileError(f"Cannot use {home} as the notebook folder: {error.strerror}.") from None
    if held_back:
        print(
            f"You have edited these in {home}, so they were not updated: {', '.join(held_back)}. "
            "Rename one to get its new version beside it.",
            file=sys.stderr,
        )
    return home


def _write_settings(settings: Path, home: Path) -> None:
    config = {
        "ServerApp": {"ip": "127.0.0.1", "root_dir": str(home), "allow_root": True},
        "LabApp": {
            "default_url": f"/lab/tree/{FIRST_NOTEBOOK}",
            # Each of these would otherwise reach for the network.
            "news_url": None,
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "extension_manager": "readonly",
        },
    }
    no_news_prompt = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    # The lessons link to tables that the reader is to change, and the usual viewer only shows them.
    editable_tables = {"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"csv": "Editor"}}}
    (settings / "labconfig").mkdir()
    for name, content in [
        ("jupyter_server_config.json", config),
        ("jupyter_lab_config.json", config),
        ("labconfig/page_config.json", no_news_prompt),
        ("labconfig/default_setting_overrides.json", editable_tables),
    ]:
        write_atomically(settings / name, json.dumps(content))


def _write_app_settings(settings: Path) -> None:
    config = {
        "Voila": {"ip": "127.0.0.1"},
        "VoilaConfiguration": {"template": "workbench", "file_allowlist": []},
        # Each visit has a kernel, which would outlive a browser that crashed.
        "MappingKernelManager": {"cull_idle_timeout": 3600},
    }
    template = settings / "voila" / "templates" / "workbench"
    template.mkdir(parents=True)
    write_atomically(template / "conf.json", json.dumps({"base_template": "lab"}))
    write_atomically(template / "index.html.j2", _OFFLINE_TEMPLATE)
    write_atomically(settings / "voila.json", json.dumps(config))


def _use_settings(settings: Path) -> None:
    # As files, our settings outrank the user's general ones and yield to their command line.
    _search_first("JUPYTER_CONFIG_PATH", settings)
    # Another environment's kernel, installed under the same name, could not import workbench.
    _search_first("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))


def _search_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
