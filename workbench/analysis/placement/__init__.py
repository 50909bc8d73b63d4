"""Template attacks worked out in full, and the best place to aim."""
