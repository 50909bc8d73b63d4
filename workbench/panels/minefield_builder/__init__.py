"""The panel for laying minefields and getting through them."""

from workbench.panels.minefield_builder.panel import MinefieldBuilder

__all__ = ["MinefieldBuilder"]
