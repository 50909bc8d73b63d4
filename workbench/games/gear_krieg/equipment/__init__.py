"""Equipment: the weapon and gear tables, and what their traits do."""
