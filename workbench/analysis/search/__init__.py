"""Finding rules and tables by a player's words."""

from workbench.analysis.search.index import Entry
from workbench.analysis.search.ranking import rows_named, search

__all__ = ["Entry", "rows_named", "search"]
