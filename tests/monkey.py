"""A seeded monkey that uses the mouse, the keys, every menu and every dialog, in any order."""

import random
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QSlider,
    QWidget,
)

from bettermines import paths
from bettermines.core.tiles import COVERED, MINE
from bettermines.game.variants.daily import DIFFICULTIES
from bettermines.settings import SETTINGS, Choice, Switch
from bettermines.storage.history import stored_totals
from bettermines.ui.services import gc_control
from tests.formats import made

FIXTURES = Path(__file__).parent / "fixtures"
KEYS = (
    "1 2 3 R F2 Esc M S P F H H H T V Space Space Left Right Up Down PgUp PgDown Home End "
    "A A 0 4 Backspace Return Ctrl+Z Ctrl+Y Shift+V G N Shift+N Ctrl+R Ctrl+C Ctrl+V Ctrl++ Ctrl+-"
)
# Drills come less often, as each start keeps the worker process busy for seconds.
COACHING = [*["race", "review", "efficiency", "lessons", "insights"] * 4, "drills"]
POPUPS = "QMenu", "QTipLabel"
POSITION = "?????\n??F??\n11211\n"
GESTURES = "Ll Ll Ll Ll Rr LRlr Mm - L l R r"
CHANGED = [
    setting
    for key, setting in SETTINGS.items()
    if isinstance(setting.kind, Switch | Choice) and key not in ("pause_alltime_recording", "sound")
]
DIALOG_KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Tab", "Up", "Down", "Right", "3", "X")]


class Monkey:
    def __init__(self, player, seed, folder):
        self.player, self.window, self.rng = player, player.window, random.Random(seed)
        self.replays = folder / "replays"
        self.replays.mkdir()
        for name, data in {**made.GAMES, "board": made.mbf(), "bad": made.rmv(1)[:50]}.items():
            (self.replays / f"{name}.avf").write_bytes(data)
        self.files = [
            *sorted(FIXTURES.glob("replays/*.bmrp")),
            *sorted(FIXTURES.glob("lab/*.json")),
        ]
        self.files += sorted(self.replays.iterdir())[::3]
        self.visits = Counter()
        """The number of actions in each mode, and in each window besides the main one."""
        self.actions = {
            self.click: 38,
            self.play_well: 25,
            self.press: 22,
            self.use_a_control: 6,
            self.choose_from_a_menu: 3,
            self.change_a_setting: 3,
            self.ask_the_coach: 2,
            self.open_something: 2,
            self.copy_something: 1,
        }

    def act(self):
        front = self._front()
        self.visits[type(front or self.player.model.mode).__name__] += 1
        if front is not None:
            self.use_a_window(front)
        else:
            self.rng.choices(list(self.actions), list(self.actions.values()))[0]()
        self.player.wait(self.rng.randrange(900))
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc_control.collect_if_due()  # The game does when it rests, which it never does here.

    def click(self):
        rules, marked = self.player.engine.rules, self.player.model.start_tile
        tile = self.rng.randrange(rules.size.tiles) if marked is None else marked
        self.player.mouse(self.rng.choice(GESTURES.split()), *divmod(tile, rules.cols))

    def play_well(self):
        engine, tiles = self.player.engine, list(self.player.model.highlights)
        if engine.is_over and self.rng.random() < 0.3:
            self.player.keys("F2")
        elif engine.layout is None:
            self.click()
        else:
            tiles = tiles or range(len(engine.tiles))
            safe = [t for t in tiles if engine.layout.numbers[t] != MINE]
            safe = [t for t in safe if engine.tiles[t] == COVERED] or safe
            for tile in self.rng.sample(safe, min(len(safe), 8)):
                if self.player.engine is engine:
                    self.player.mouse("Ll", *divmod(tile, engine.rules.cols))

    def press(self):
        self.player.keys(self.rng.choice(KEYS.split()))

    def choose_from_a_menu(self):
        actions = self.window.menus.actions
        actions[self.rng.choice([name for name in actions if name != "quit"])].trigger()

    def ask_the_coach(self):
        """Most of these load in the background, and the next click would cancel them."""
        self.window.menus.actions[self.rng.choice(COACHING)].trigger()
        self.player.qtbot.waitUntil(lambda: not self.window.controller.is_loading)

    def change_a_setting(self):
        setting = self.rng.choice(CHANGED)
        values = list(setting.kind.labels) if isinstance(setting.kind, Choice) else [False, True]
        # Every other value would leave few games that count.
        value = self.rng.choice([*values, *[setting.default] * 3])
        self.player.preferences.update(**{setting.key: value})

    def open_something(self):
        roll, today = self.rng.random(), self.window.storage.daily.today()
        if roll < 0.3:
            self.window.daily.open(today, self.rng.choice(DIFFICULTIES))
        else:
            self.window.opener.open_file(
                self.replays if roll < 0.4 else self.rng.choice(self.files)
            )

    def copy_something(self):
        roll, clipboard = self.rng.random(), QGuiApplication.clipboard()
        if roll < 0.15:
            clipboard.setImage(self.window.grab().toImage())
        else:
            clipboard.setText(POSITION if roll < 0.4 else str(self.rng.randrange(100)))

    def use_a_control(self, within=None):
        kinds = QAbstractButton, QComboBox, QSlider, QAbstractItemView
        found = (within or self.window).findChildren(QWidget)
        controls = [c for c in found if isinstance(c, kinds) and c.isVisible() and c.isEnabled()]
        if not controls:
            return
        control = self.rng.choice(controls)
        if isinstance(control, QComboBox):
            control.setCurrentIndex(self.rng.randrange(control.count() or 1))
        elif isinstance(control, QSlider):
            control.setValue(self.rng.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QAbstractItemView):
            QTest.keyClick(control, self.rng.choice([*DIALOG_KEYS[1:3], Qt.Key.Key_Return]))
        elif menu := getattr(control, "menu", lambda: None)():
            menu.aboutToShow.emit()  # Showing it would wait for a choice.
            items = [item for item in menu.actions() if not (item.menu() or item.isSeparator())]
            if items:
                self.rng.choice(items).trigger()
        elif control.text() != "Open folder":  # That would start another program.
            control.click()

    def use_a_window(self, front):
        roll = self.rng.random()
        if roll < 0.2 or isinstance(front, QFileDialog):
            front.close()
        elif roll < 0.4:
            QTest.keyClick(front.focusWidget() or front, self.rng.choice(DIALOG_KEYS))
        else:
            self.use_a_control(front)
        if self._front() is None:
            self.window.activateWindow()

    def check_totals(self):
        """Quit, and compare the stored totals with a recount and with the rows themselves."""
        model, writer = self.window.storage.totals, self.window.storage.writer
        while front := self._front():
            front.close()
        self.window.close()
        writer.drain()
        QApplication.processEvents()
        shown, is_stale = model.totals.values, model.is_stale
        attempts = len(self.window.storage.daily.attempts)
        self.player.quit()
        rows = self.player.stored()
        totals = stored_totals.recount(paths.database_file(self.player.data_dir)).totals.values
        smiley = "total_smiley_clicks"
        differences = {name for name, _ in shown.items() ^ totals.items()} - {smiley}
        assert is_stale or not differences, {n: (shown.get(n), totals.get(n)) for n in differences}
        assert sum(row["origin"] == "daily" for row in rows) <= attempts
        counted = [row for row in rows if row["origin"] == "fresh" and not row["assisted"]]
        assert totals["total_games_played"] + totals["total_runs_abandoned"] == len(counted)
        return rows

    def _front(self):
        windows = [
            widget
            for widget in self.window.findChildren(
                QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
            )
            if widget.isWindow() and widget.isVisible() and not any(map(widget.inherits, POPUPS))
        ]
        dialogs = [w for window in windows for w in window.findChildren(QDialog) if w.isVisible()]
        return QApplication.activeModalWidget() or next(reversed(windows + dialogs), None)
