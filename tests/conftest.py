import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=" + os.path.relpath(
    Path(__file__).with_name("screen.json")
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def replays():
    """A folder of other programs' replays, with their figures in expected.json."""
    folder = os.environ.get("BETTERMINES_REPLAYS")
    if not folder:
        pytest.skip("BETTERMINES_REPLAYS names no folder of real replays")
    return Path(folder)


@pytest.fixture
def launch(qtbot, tmp_path):
    """A function that opens the real window on this test's data folder, and gives its player."""
    from tests.player import Player

    players = []

    def launch(**options):
        players.append(Player(qtbot, options.pop("data_dir", tmp_path / "data"), **options))
        return players[-1]

    yield launch
    for player in players:
        player.quit()


@pytest.fixture
def player(launch):
    return launch()
