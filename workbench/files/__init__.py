"""Reading and writing users' files: spreadsheets, combat tables, house rules and games."""
