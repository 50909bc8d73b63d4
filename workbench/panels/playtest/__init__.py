"""The playtest panel."""

from workbench.panels.playtest.panel import Playtest

__all__ = ["Playtest"]
