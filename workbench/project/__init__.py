"""One set-up for many panels, and the file that holds it."""

from workbench.project.model import UMPIRE, Project, load_project

__all__ = ["UMPIRE", "Project", "load_project"]
