"""Pages that open with no Python and no network."""
