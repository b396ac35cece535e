"""Writing a file where something other than an ordinary one has its name."""

import os
import sys

import pytest

from bettermines.storage import custom_stats_file
from bettermines.storage.errors import StorageError
from bettermines.storage.files import write_file
from bettermines.storage.transfer import archive
from bettermines.storage.transfer.export import ExportFile

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs links and pipes.")


def export(path):
    file = ExportFile(path, "csv", {})
    try:
        file.add([], is_first=True)
        file.finish()
    finally:
        file.discard()


every_writer = pytest.mark.parametrize(
    "write",
    [
        lambda path: write_file(path, b"a", b"b"),
        lambda path: custom_stats_file.save(path, []),
        lambda path: archive.write(path.parent, path),
        export,
    ],
)


@every_writer
def test_a_link_is_written_through(tmp_path, write):
    (link := tmp_path / "link").symlink_to("real")
    write(link)
    assert link.is_symlink()
    assert (tmp_path / "real").stat().st_size


@every_writer
def test_a_link_to_itself_is_replaced(tmp_path, write):
    (link := tmp_path / "link").symlink_to("link")
    write(link)
    assert link.stat().st_size


@every_writer
def test_a_pipe_is_left_alone(tmp_path, write):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(StorageError, match="not an ordinary file"):
        write(pipe)
    assert pipe.is_fifo()
    assert list(tmp_path.iterdir()) == [pipe]
