"""Opening JupyterLab on the user's own copy of the notebooks."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.engine.errors import FileError
from workbench.engine.files import PathLike, shipped, write_atomically

DEFAULT_FOLDER = "~/wargame-workbench-notebooks"
FIRST_NOTEBOOK = "00_start_here.ipynb"


def open_lab(folder: PathLike | None = None, jupyter_options: Sequence[str] = ()) -> None:
    """Copy the notebooks into `folder` and run JupyterLab there, until it is shut down."""
    home = copy_notebooks(folder)
    with TemporaryDirectory(prefix="workbench-") as settings:
        _write_settings(Path(settings), home)
        # As files, our settings outrank the user's general ones and yield to their command line.
        _search_first("JUPYTER_CONFIG_PATH", Path(settings))
        # Another environment's kernel, installed under the same name, could not import workbench.
        _search_first("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))

        from jupyterlab.labapp import LabApp  # slow to import, and it reads the paths above

        start: Callable[..., None] = LabApp.launch_instance
        start(argv=list(jupyter_options))


def copy_notebooks(folder: PathLike | None = None) -> Path:
    """Give `folder` each shipped notebook that it lacks, and return its full path."""
    home = Path(DEFAULT_FOLDER if folder is None else folder).expanduser().resolve()
    source = shipped("notebooks")
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    try:
        home.mkdir(parents=True, exist_ok=True)
        for name in names:
            hidden = any(part.startswith((".", "__")) for part in name.parts)
            if not hidden and not os.path.lexists(home / name):
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                write_atomically(home / name, (source / name).read_bytes())
    except OSError as error:
        raise FileError(f"Cannot use {home} as the notebook folder: {error.strerror}.") from None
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
    (settings / "labconfig").mkdir()
    for name, content in [
        ("jupyter_server_config.json", config),
        ("jupyter_lab_config.json", config),
        ("labconfig/page_config.json", no_news_prompt),
    ]:
        write_atomically(settings / name, json.dumps(content))


def _search_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
