"""This game in the terms that the panels ask in."""
