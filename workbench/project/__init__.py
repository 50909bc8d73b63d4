"""One set-up for many panels, and the file that holds it."""

from workbench.project.model import Project, load_project
from workbench.project.setups import UMPIRE

__all__ = ["UMPIRE", "Project", "load_project"]
