"""Obstacles: crossing them as they stand, and opening them."""
