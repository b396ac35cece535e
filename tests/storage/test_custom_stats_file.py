import json
from pathlib import Path

import pytest

from bettermines.storage.custom_stats_file import MAX_BYTES, MAX_STATS, load, save
from bettermines.storage.errors import StorageError

SAMPLE = Path(__file__).parents[1] / "fixtures" / "custom_stats_v1.json"
TEXT = SAMPLE.read_text("utf-8")
STATS = json.loads(TEXT)["custom_stats"]


def test_version_1_is_read_and_written_exactly(tmp_path):
    assert load(SAMPLE) == STATS
    save(tmp_path / "set.json", STATS)
    assert (tmp_path / "set.json").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", " \r\n").encode() + b"\x1a",
        TEXT.replace('"format_string"', '" Format String"')
        .replace('"custom"', '"CUSTOM "')
        .encode(),
        TEXT.replace('"version": 1', '"Version": "1", "author": []').encode(),
        f"```json\n{TEXT}```\n".replace(": 1,", ": 1.0,").replace("Pace ", "Pace\xa0").encode(),
    ],
    ids=["mark", "utf-16", "code page", "crlf", "spelling", "other keys", "pasted"],
)
def test_a_file_from_another_editor_reads_the_same(tmp_path, data):
    (tmp_path / "set.json").write_bytes(data)
    assert load(tmp_path / "set.json") == STATS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (TEXT[:60], "not valid JSON at line"),
        ('{"custom_stats": [{"formula": "1"},\n]}', "no comma"),
        ("// Mine\n" + TEXT, "comments"),
        ("[1]", "no list"),
        ("[" * 100_000, "nested"),
        (" " * (MAX_BYTES + 1), "too large"),
        ('{"version": 2}', "newer version"),
        ('{"version": "x", "custom_stats": []}', "must be 1"),
        ('{"custom_stats": [{"formula": "1"}, {"label": "x"}]}', "stat 2 has no “formula”"),
        ('{"custom_stats": [{"formula": ["1"]}]}', "must be text"),
        (json.dumps({"custom_stats": [{"formula": "1"}] * (MAX_STATS + 1)}), "holds over"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, words):
    (tmp_path / "set.json").write_text(text, "utf-8")
    with pytest.raises(StorageError, match=f"^set.json.*{words}"):
        load(tmp_path / "set.json")


def test_failures_of_the_disk_are_explained(tmp_path):
    with pytest.raises(StorageError, match="cannot be read"):
        load(tmp_path / "missing.json")
    with pytest.raises(StorageError, match="cannot be written"):
        save(tmp_path / "missing" / "set.json", STATS)


def test_a_set_too_large_to_import_is_not_written(tmp_path):
    with pytest.raises(StorageError, match="at most"):
        save(tmp_path / "set.json", STATS * MAX_STATS)
    assert not list(tmp_path.iterdir())
