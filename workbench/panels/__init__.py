"""Live panels for notebooks. Each takes a game's name or any ruleset."""

__all__: list[str] = []
