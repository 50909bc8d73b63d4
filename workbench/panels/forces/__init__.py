"""Army lists, and the grid of who sees and can kill whom."""

from workbench.panels.forces.panel import Forces

__all__ = ["Forces"]
