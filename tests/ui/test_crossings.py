"""A seeded monkey changes mode, board and settings in the middle of everything."""

import random
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from bettermines import paths
from bettermines.game import setup
from bettermines.game.daily import DIFFICULTIES
from bettermines.settings import SETTINGS, Choice, Switch
from bettermines.storage import stored_totals

REPLAYS = sorted((Path(__file__).parents[1] / "fixtures" / "replays").glob("*.bmrp"))
KEYS = "1 2 3 R F2 Esc M S P F Space Left Right Up Down Ctrl+R Ctrl+C Ctrl+V Ctrl++ Ctrl+-"
GESTURES = "Ll Ll Ll Ll Rr LRlr Mm - L l R r"
CHANGED = [
    setting
    for key, setting in SETTINGS.items()
    if isinstance(setting.kind, Switch | Choice) and key != "pause_alltime_recording"
]


def act(player, rng):
    window, rules, roll = player.window, player.engine.rules, rng.random()
    boxes = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    if boxes:
        rng.choice([button for button in boxes[0].buttons() if button.isEnabled()]).click()
        window.activateWindow()
    elif roll < 0.6:
        tile = (
            rng.randrange(rules.size.tiles) if player.model.marked is None else player.model.marked
        )
        player.mouse(rng.choice(GESTURES.split()), *divmod(tile, rules.cols))
    elif roll < 0.88:
        player.keys(rng.choice(KEYS.split()))
    elif roll < 0.94:
        setting = rng.choice(CHANGED)
        values = list(setting.kind.labels) if isinstance(setting.kind, Choice) else [False, True]
        player.preferences.update(**{setting.key: rng.choice(values)})
    elif roll < 0.95:
        window.menus.actions[rng.choice(("classic", "roulette", "last_tile", "aim"))].trigger()
    elif roll < 0.96:
        window.daily.open(window.daily.today(), rng.choice(DIFFICULTIES))
    elif roll < 0.98:
        window.opener.open_file(rng.choice(REPLAYS))
    else:
        QGuiApplication.clipboard().setText(str(rng.randrange(100)))
    player.wait(rng.randrange(900))
    QApplication.processEvents()


@pytest.mark.parametrize("seed", range(2))
def test_nothing_raises_or_counts_twice(player, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(setup, "random_seed", lambda: rng.getrandbits(63))
    for _ in range(700):
        act(player, rng)
    player.quit()
    rows = player.stored()
    assert len(rows) > 5
    assert sum(row["origin"] == "daily" for row in rows) <= len(player.window.daily.book.attempts)
    totals = stored_totals.recount(paths.database_file(player.data_dir)).totals
    counted = [row for row in rows if row["origin"] == "fresh" and not row["assisted"]]
    assert totals.values["total_games_played"] + totals.values["total_runs_abandoned"] == len(
        counted
    )
