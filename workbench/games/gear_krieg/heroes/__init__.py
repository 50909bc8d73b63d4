"""Heroes: hiring them, and what their abilities do."""
