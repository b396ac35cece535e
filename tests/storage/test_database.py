import sqlite3
from contextlib import closing

from tests.databases import uuids


def test_a_history_whose_making_was_cut_short_reads_as_no_games(tmp_path):
    path, journal = tmp_path / "stats.db", tmp_path / "stats.db-journal"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; BEGIN; PRAGMA user_version = 0")
        left_by_a_kill = journal.read_bytes()
        connection.execute("COMMIT")
    journal.write_bytes(left_by_a_kill)
    assert not uuids(path)
    assert journal.read_bytes() == left_by_a_kill
