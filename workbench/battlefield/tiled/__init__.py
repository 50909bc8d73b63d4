"""Maps from the Tiled editor, as layers of numbered tiles and what those are called."""

from workbench.battlefield.tiled.layers import TiledMap, is_tiled, read_tiled

__all__ = ["TiledMap", "is_tiled", "read_tiled"]
