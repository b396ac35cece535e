"""A past game as a recording, with its mouse trace if it has one, and as a file."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from bettermines import paths
from bettermines.formats import bmrp
from bettermines.formats.errors import FormatError
from bettermines.game.recording import Recording
from bettermines.i18n import _
from bettermines.storage.errors import StorageError
from bettermines.storage.files import write_file
from bettermines.storage.history import rows, traces

if TYPE_CHECKING:
    from bettermines.formats.catalogue import Content


def replay_by_id(connection: sqlite3.Connection, data_dir: Path, game: int) -> Recording:
    """Needs the classic kernels. Raises `StorageError`."""
    row = connection.execute("SELECT * FROM games WHERE id = ?", (game,)).fetchone()
    history = paths.database_file(data_dir)
    if row is None:
        message = _("{path}: that game is no longer in it").format(path=history)
        raise StorageError(message, _("the game is gone"))
    recording = stored_recording(row, history)
    traced = traces.decoded(traces.log_of(data_dir, recording.uuid), recording.log)
    return recording if traced is None else recording._replace(log=traced)


def stored_recording(row: sqlite3.Row, history: Path) -> Recording:
    """Raises `StorageError` if the row is damaged."""
    try:
        return rows.recording_of(row)
    except ValueError as error:
        raise StorageError(f"{history}: {error}", _("the game cannot be read")) from error


def file_name(recording: Recording, suffix: str = bmrp.SUFFIX) -> str:
    difficulty = recording.rules.size.difficulty.lower()
    return f"{difficulty}-{recording.started_at:%Y-%m-%d-%H%M%S}{suffix}"


def save_replay(content: "Content", path: Path) -> None:
    """Write it atomically, in the format that the suffix names. Raises `StorageError`."""
    from bettermines.formats import catalogue  # Loads numpy.

    try:
        write_file(path, catalogue.encode(content, path))
    except FormatError as error:
        raise StorageError(str(error)) from error
