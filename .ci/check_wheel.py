"""Run by the Python that has the wheel installed: it must hold all the data and notebooks of the checkout."""

import sys
from pathlib import Path

from workbench.engine.files import shipped
from workbench.launch import FIRST_NOTEBOOK, copy_notebooks
from workbench.panels.bridge import BokehView


def files(folder: Path) -> set[Path]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {name for name in names if not any(part.startswith((".", "__")) for part in name.parts)}


checkout = Path(sys.argv[1])
for name in "data", "notebooks":
    assert shipped(name).is_relative_to(Path(sys.prefix).resolve()), f"{name} came from {shipped(name)}"
    assert files(shipped(name)), f"The wheel has no {name}"
    assert files(shipped(name)) == files(checkout / name), f"The wheel's {name} differ from the checkout's"
assert (copy_notebooks("notebooks") / FIRST_NOTEBOOK).is_file()
assert BokehView._esm, "The wheel lacks the bridge's script"
print("The wheel finds its data and notebooks.")
