"""The table in the terms that the panels ask in."""
