"""Games, their tables, and variants of them."""
