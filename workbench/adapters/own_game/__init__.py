"""The adapters that every game opened from a folder shares."""
