"""Scenarios, played many times by one loop that knows no game."""
