"""Minefields: laying them, passing through them, and clearing them."""
