"""Files on this machine, as the pipe and the console attach them to a message."""

from pathlib import Path

from assistant import MAX_FILE_BYTES, File


def read_attachment(path: Path) -> File:
    """Reads one byte past the limit at most: enough for the assistant to refuse the file in the player's language."""
    if not path.is_file():  # Opening a named pipe or a device could wait forever.
        raise FileNotFoundError(f"No such file: {path}")
    with path.open("rb") as source:
        return File(path.name, source.read(MAX_FILE_BYTES + 1))
