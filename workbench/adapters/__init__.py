"""The protocols by which a game offers combat, templates, detection and minefields to the panels."""
