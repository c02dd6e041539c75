"""How trouble with the database is reported."""


class StorageError(Exception):
    """The database is full, locked, damaged or too new. Nothing of the failed call was kept."""
