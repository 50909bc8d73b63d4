"""Rules that only the Skirmish scale has: its turn, its fire and its terrain."""
