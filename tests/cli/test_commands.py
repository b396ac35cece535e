import csv
import io
import json
import subprocess
import sys
import tomllib
from contextlib import closing
from importlib import metadata
from pathlib import Path

import pytest

from bettermines import cli
from bettermines.stats.catalogue import STATS
from bettermines.storage.history import rows
from bettermines.storage.history.store import History
from tests.boards import played


@pytest.fixture
def data_dir(tmp_path):
    with closing(History(tmp_path / "stats.db")) as history:
        for seed, result in enumerate(["Won", "Lost", "Abandoned"]):
            history.add(rows.to_row(*played(seed, result)))
    return tmp_path


def run(capsys, *arguments):
    status = cli.main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


def test_export_gives_one_game_a_line_with_the_same_keys_in_both_formats(capsys, data_dir):
    lines = run(capsys, "export", "--format", "JSON", "--data-dir", data_dir)[1].splitlines()
    games = [json.loads(line) for line in lines]
    table = csv.DictReader(io.StringIO(run(capsys, "--data-dir", data_dir, "export")[1]))
    assert [game["result"] for game in games] == ["Won", "Lost", "Abandoned"]
    assert games[0].keys() >= {"file", "rows", "cols", "mines", "difficulty", *STATS}
    assert games[0]["threebv_s"] == games[0]["total_3bv"] / games[0]["elapsed_time"]
    assert list(table) == [{key: str(value) for key, value in game.items()} for game in games]


def test_export_loads_neither_qt_nor_numba(data_dir):
    program = (
        "import sys; from bettermines import cli; cli.main(sys.argv[1:]);"
        "sys.exit(bool({'numba', 'numpy', 'PySide6'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", program, "export", "--data-dir", data_dir]
    assert subprocess.check_output(command).count(b"\n") == 4


def test_export_of_no_history_is_empty_and_makes_no_file(capsys, tmp_path):
    assert run(capsys, "export", "--format", "json", "--data-dir", tmp_path / "no") == (0, "", "")
    assert not list(tmp_path.iterdir())


def test_export_says_in_one_line_that_a_game_has_newer_rules(capsys, data_dir):
    with closing(History(data_dir / "stats.db")) as history:
        history.query("UPDATE games SET rules = json_set(rules, '$.hexagons', 1)")
    status, _, error = run(capsys, "export", "--data-dir", data_dir)
    assert (status, error.count("\n"), "from a newer version" in error) == (1, 1, True)


def test_doctor_checks_the_history(capsys, data_dir):
    status, out, _ = run(capsys, "doctor", "--data-dir", data_dir)
    assert (status, "ok, 3 games" in out, str(data_dir / "stats.db") in out) == (0, True, True)


def test_doctor_gives_the_version_of_every_dependency(capsys, data_dir):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    out = run(capsys, "doctor", "--data-dir", data_dir)[1]
    for name in (each.partition(">")[0] for each in project["dependencies"]):
        assert f"{name:<22}{metadata.version(name)}\n" in out


@pytest.mark.parametrize("command", ["export", "doctor"])
def test_a_damaged_history_is_one_line_that_names_file_and_cause(capsys, tmp_path, command):
    (tmp_path / "stats.db").write_text("not a database " * 100)
    status, _, error = run(capsys, command, "--data-dir", tmp_path)
    assert (status, error.count("\n")) == (1, 1)
    assert f"{tmp_path / 'stats.db'}: it is damaged" in error
