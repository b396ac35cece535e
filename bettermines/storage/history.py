"""The player's history, as its one writer sees it."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bettermines.storage.database import open_for_writing, transaction
from bettermines.storage.errors import explained


class History:
    """Use it from one thread, under the `WriterLock`. Methods raise `StorageError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection = open_for_writing(path)

    def add(self, row: Mapping[str, Any]) -> None:
        """Store a game durably. Adding it again changes nothing, so a retry is always safe."""
        with explained(self.path), transaction(self._connection):
            self._connection.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
                " ON CONFLICT (uuid) DO NOTHING",
                tuple(row.values()),
            )

    def close(self) -> None:
        self._connection.close()
