"""A battlefield drawn with Bokeh, with layers and gestures for panels."""

from workbench.charts.battle_map.figure import BattleMap
from workbench.charts.battle_map.overlays import Label, Line, Marker, Shape

__all__ = ["BattleMap", "Label", "Line", "Marker", "Shape"]
