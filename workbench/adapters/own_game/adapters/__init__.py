"""A user's own rules in the terms that the panels ask in."""
