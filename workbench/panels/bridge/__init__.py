"""Bokeh inside ipywidgets. The kernel holds the document, and each view in a browser is a copy of it."""

from workbench.panels.bridge.view import BokehView

__all__ = ["BokehView"]
