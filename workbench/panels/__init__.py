"""Live panels for notebooks. Each takes a game's name or any ruleset."""

from workbench.panels.crt_chart import CrtChart
from workbench.panels.detection_calculator import DetectionCalculator
from workbench.panels.minefield_builder import MinefieldBuilder
from workbench.panels.template_placement import TemplatePlacement

__all__ = ["CrtChart", "DetectionCalculator", "MinefieldBuilder", "TemplatePlacement"]
