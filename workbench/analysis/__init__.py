"""Questions that can be asked of any rule. Knows no game."""
