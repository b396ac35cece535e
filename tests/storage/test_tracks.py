"""Pointer paths, through the keeper that writes them."""

import queue
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bettermines.formats import catalogue
from bettermines.game.log import Kind
from bettermines.stats.measures import measure
from bettermines.storage import importing, rows, tracks
from bettermines.storage.errors import StorageError
from bettermines.storage.history import History
from bettermines.storage.keeper import Keeper, Reports
from bettermines.storage.lock import WriterLock
from tests.boards import played
from tests.databases import execute, load_replay, locked, overwrite_root, uuids

FIXTURES = Path(__file__).parents[1] / "fixtures" / "replays"


class Desk:
    """Runs a keeper on this thread, until it has done what it can."""

    def __init__(self, folder):
        self.folder, self.tracks = folder, folder / tracks.FILE_NAME
        self.jobs, self.lock = queue.SimpleQueue(), WriterLock(folder)
        self.troubles, self.had_path_when_saved = [], []
        reports = Reports(*[lambda *_: None] * len(Reports._fields))._replace(
            game_saved=lambda saved: self.had_path_when_saved.append(saved.uuid in self.kept()),
            trouble=self.troubles.append,
        )
        self.keeper = Keeper(folder, self.lock, self.jobs, reports)

    def run(self):
        self.jobs.put(None)
        self.keeper.run()

    def save(self, seed, keeps_path=True, **changes):
        recording, measures = played(seed)
        self.keeper.add_game(recording, replace(measures, **changes), keeps_path)
        self.run()
        return recording

    def kept(self):
        return tracks.kept_among(self.folder, uuids(self.folder / "stats.db"))

    def log(self, recording):
        return list(load_replay(self.folder, recording.uuid).log)


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    yield desk
    desk.lock.release()
    assert not desk.troubles
    assert not desk.keeper.has_work_left


def clicks(recording):
    found = [event for event in recording.log if event.kind != Kind.MOVE]
    assert len(found) < len(recording.log)
    return found


def test_a_path_is_kept_when_asked_for_or_a_best_and_only_after_its_game(desk):
    first = desk.save(1, False, time_ms=9_000)
    slower = desk.save(1, False, time_ms=9_500)
    asked = desk.save(1, True, time_ms=9_500)
    best_time = desk.save(1, False, time_ms=8_000, total_3bv=2, solved_3bv=2)
    best_speed = desk.save(1, False, time_ms=9_900, total_3bv=60, solved_3bv=60)
    assert desk.kept() == {game.uuid for game in (first, asked, best_time, best_speed)}
    assert desk.had_path_when_saved == [False] * 5
    assert desk.log(asked) == list(asked.log)
    assert desk.log(slower) == clicks(slower)


def test_deleting_a_game_deletes_its_track(desk):
    gone, stays = desk.save(1), desk.save(2)
    desk.keeper.doomed.append(1)
    desk.run()
    assert execute(desk.tracks, "SELECT uuid FROM tracks") == [(stays.uuid,)]
    with pytest.raises(StorageError, match="no longer"):
        desk.log(gone)


def test_a_locked_file_holds_up_no_game_and_catches_up(desk, capsys):
    desk.save(1)
    with locked(desk.tracks):
        gone, late = desk.save(2), desk.save(3)
        assert desk.log(late) == clicks(late)
        desk.keeper.doomed += [1, 2]
        desk.run()
        assert gone.uuid not in uuids(desk.folder / "stats.db")
    desk.run()
    assert execute(desk.tracks, "SELECT uuid FROM tracks") == [(late.uuid,)]
    assert capsys.readouterr().err.count("has it locked") == 1


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b"rubbish" * 999),
        lambda path: overwrite_root(path, "tracks"),
        lambda path: execute(path, "DROP TABLE tracks"),
        lambda path: execute(path, "PRAGMA application_id = 7"),
    ],
)
def test_a_damaged_file_costs_only_its_paths_and_is_set_aside(desk, harm):
    old = desk.save(1)
    harm(desk.tracks)
    assert desk.log(old) == clicks(old)
    new = desk.save(2)
    assert desk.log(new) == list(new.log)
    assert len(list(desk.folder.glob("tracks.damaged-*.db"))) == 1
    assert importing.files_in(desk.folder) == [desk.folder / "stats.db"]


def test_a_newer_file_is_left_alone(desk):
    desk.save(1)
    execute(desk.tracks, "PRAGMA user_version = 2")
    before, game = desk.tracks.read_bytes(), desk.save(2)
    assert desk.tracks.read_bytes() == before
    assert desk.log(game) == clicks(game)


def test_a_folder_in_its_place_loses_no_game(desk):
    desk.tracks.mkdir()
    game = desk.save(1)
    assert desk.log(game) == clicks(game)


@pytest.mark.parametrize("log", ["x'0102'", "7", "(SELECT log FROM tracks WHERE rowid = 2)"])
def test_a_track_that_is_garbled_or_of_another_game_is_passed_over(desk, log):
    game, _ = desk.save(1), desk.save(2)
    execute(desk.tracks, f"UPDATE tracks SET log = {log} WHERE rowid = 1")
    assert desk.log(game) == clicks(game)


def test_format_1_is_still_read_and_added_to(desk):
    old = catalogue.read(FIXTURES / "loss-by-chord.bmrp")
    shutil.copy(FIXTURES / "tracks-format-1.db", desk.tracks)
    with closing(History(desk.folder / "stats.db")) as history:
        history.add(rows.to_row(old, measure(old.play())))
    new = desk.save(1)
    assert (desk.log(old), desk.log(new)) == (list(old.log), list(new.log))
