"""The roles that join a game's rules to the map."""
