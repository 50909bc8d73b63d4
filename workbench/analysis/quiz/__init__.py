"""Questions drawn from the rules."""
