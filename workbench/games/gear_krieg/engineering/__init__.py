"""Field engineering: wire, obstacles and works."""
