"""Off-board artillery: the batteries, calling for fire, and the fall of shot."""
