"""The page that `workbench app` serves: one project, a bar to steer it, and a tab for each panel."""

from workbench.panels.app.page import TABS, App, served_app

__all__ = ["TABS", "App", "served_app"]
