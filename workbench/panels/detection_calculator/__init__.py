"""Who sees whom, and what a search finds."""

from workbench.panels.detection_calculator.panel import DetectionCalculator

__all__ = ["DetectionCalculator"]
