"""Put a blast or fire template on the map, and see who is at risk."""

from workbench.panels.template_placement.panel import TemplatePlacement

__all__ = ["TemplatePlacement"]
