"""Minefields: buying and laying them, their attacks, and getting through them."""
