"""One attack: the table behind it, and the chance of each result."""

from workbench.panels.crt_chart.panel import CrtChart

__all__ = ["CrtChart"]
