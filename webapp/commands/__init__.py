"""Management commands that need no database and no data folder."""
