"""The screenshot dialog. Most tests give it a reader that makes known mistakes."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QKeySequence,
    QPainter,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from bettermines import core
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats.screenshot.picture import NoGridError
from bettermines.formats.screenshot.result import Grid, Group, Reading
from bettermines.game.given_position import Edge
from bettermines.ui.modes.screenshot import model as model_module
from bettermines.ui.modes.screenshot.dialog import ScreenshotDialog
from bettermines.ui.modes.screenshot.model import Stage
from bettermines.ui.services.kernel_loader import KernelLoader
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.theme.sprites import tile_pixmap
from bettermines.ui.theme.style import apply_theme
from bettermines.ui.theme.theme import load_theme
from tests import boards

FACES = {**{str(number): number for number in range(9)}, "#": COVERED, "F": FLAG, "*": MINE}
TRUE = "F21100 12F100 011211 0001##"
BEGINNER = " ".join(
    ["0001#####", "0001#####", "0012#####", "001F#####", "1122#####", *["#" * 9] * 4]
)
LEFT, TOP, SIDE = 60, 40, 24
LEFT_BUTTON, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def screenshot(text=TRUE):
    rows = text.split()
    size = 2 * LEFT + SIDE * len(rows[0]), 2 * TOP + SIDE * len(rows)
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("#C0C0C0"))
    with QPainter(image) as painter:
        for row, letters in enumerate(rows):
            for col, letter in enumerate(letters):
                tile = tile_pixmap(load_theme("classic"), SIDE, FACES[letter])
                painter.drawPixmap(LEFT + col * SIDE, TOP + row * SIDE, tile)
    return image


def reading_of(text=TRUE, doubtful="", misread=None, **more):
    """A group for each letter. `misread` maps some letters to what they are taken for."""
    letters = np.array([list(row) for row in text.split()])
    kinds, tile_groups = np.unique(letters, return_inverse=True)
    groups = []
    for kind in kinds:
        tiles, face = np.argwhere(letters == kind).tolist(), (misread or {}).get(kind, kind)
        groups.append(Group(FACES[face], tuple(tiles[0]), len(tiles), kind in doubtful))
    grid = Grid(LEFT, TOP, SIDE, SIDE, *letters.shape)
    return Reading(grid, tuple(groups), tile_groups.reshape(letters.shape), **more)


class User:
    def __init__(self, qtbot, monkeypatch, runner):
        self.qtbot, self.monkeypatch = qtbot, monkeypatch
        self.dialog = ScreenshotDialog(runner)
        self.model, self.accepted, self.requests = self.dialog.model, [], []
        self.picture, self.result = self.dialog.picture_panel, self.dialog.result_panel
        self.dialog.position_accepted.connect(self.accepted.append)
        self.dialog.open()
        qtbot.waitUntil(self.dialog.isActiveWindow)

    def reader_gives(self, reading):
        def read(_pixels, *request):
            assert threading.current_thread() is not threading.main_thread()
            self.requests.append(request)
            if reading is None:
                raise NoGridError
            return reading

        self.monkeypatch.setattr(model_module, "read_screenshot", read)

    def paste(self, reading):
        self.reader_gives(reading)
        QGuiApplication.clipboard().setImage(screenshot())
        self.keys("Ctrl+V")

    def settle(self):
        busy = Stage.LOADING, Stage.READING
        self.qtbot.waitUntil(lambda: self.model.stage not in busy and not self.model.is_checking)

    def keys(self, *keys):
        for key in keys:
            pressed = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), pressed.key(), pressed.keyboardModifiers())
            if not self.accepted:
                self.settle()

    def click(self, widget, point=None):
        QTest.mouseClick(widget, LEFT_BUTTON, NO_KEYS, point or QPoint())
        self.settle()

    def click_tile(self, view, *tile):
        self.click(view, view.tile_rect(tile).center().toPoint())

    def drag(self, *corners):
        view = self.picture.view
        start, end = (view.transform().map(QPointF(*corner)).toPoint() for corner in corners)
        QTest.mousePress(view, LEFT_BUTTON, NO_KEYS, start)
        QTest.mouseRelease(view, LEFT_BUTTON, NO_KEYS, end)
        self.settle()

    @property
    def says(self):
        return f"{self.dialog.headline.text()} {self.dialog.detail.text()}"

    @property
    def board(self):
        position = self.model.position
        return boards.picture(position.tiles, position.cols)


@pytest.fixture
def user(qtbot, monkeypatch):
    if not QApplication.instance().styleSheet():
        apply_theme(load_theme("light"))
    core.load("solver")
    kernels = KernelLoader()
    monkeypatch.setattr(kernels, "need", lambda _group: True)
    runner = TaskRunner(kernels)
    user = User(qtbot, monkeypatch, runner)
    yield user
    runner.stop()
    if not user.accepted:
        user.dialog.close()
    QGuiApplication.clipboard().clear()


def test_the_real_reader_needs_only_paste_and_enter(user):
    QGuiApplication.clipboard().setImage(screenshot(BEGINNER))
    user.keys("Ctrl+V")
    assert "size of Beginner" in user.says
    user.keys("Return")
    (position,) = user.accepted
    assert (boards.picture(position.tiles, 9), position.mines) == (BEGINNER, 10)


def test_one_key_mends_each_doubtful_group(user):
    user.paste(reading_of(doubtful="1F", misread={"1": "7"}))
    assert user.model.tiles_of([user.model.selected_group]).sum() == TRUE.count("1")
    assert user.picture.groups.item(0).text() == "9 tiles, doubtfully read as: 7"
    user.keys("1")
    assert user.board == TRUE
    assert "1 group of tiles is doubtful" in user.says
    user.keys("F")
    assert "no conflict was found" in user.says
    user.keys("Return")
    assert [boards.picture(each.tiles, each.cols) for each in user.accepted] == [TRUE]


@pytest.mark.parametrize("side", ["picture", "result"])
def test_two_clicks_mend_a_group(user, side):
    user.paste(reading_of(misread={"2": "5"}))
    assert not user.result.faces.isEnabled()
    user.click_tile(getattr(user, side).view, 2, 3)
    assert user.result.question.text() == "What do these 3 tiles show?"
    user.click(user.result.faces.buttons[2])
    assert user.board == TRUE


def test_the_list_and_the_arrows_select(user):
    user.paste(reading_of())
    user.keys("Right", "Right", "Down", "Up", "Up")
    assert (user.model.selected, user.picture.groups.currentRow()) == ((0, 1), 3)
    user.keys("Alt+G", "Right", "C")
    assert user.board == TRUE.replace("F", "#")


def test_one_tile_can_leave_its_group(user):
    user.paste(reading_of(TRUE.replace("F2", "F1")))
    user.click_tile(user.result.view, 0, 1)
    user.result.one_tile.setFocus()
    user.keys("Space", "2")
    assert user.board == TRUE
    reading = user.model.reading
    for index, group in enumerate(reading.groups):
        assert reading.tile_groups[group.sample] == index
        assert group.size == (reading.tile_groups == index).sum()


def test_a_shown_mine_becomes_a_flag(user):
    user.paste(reading_of(TRUE.replace("F", "*")))
    assert user.board == TRUE


def test_conflicting_numbers_are_ringed_but_may_go_on(user):
    user.paste(reading_of("F21100 12F100 011511 0001##"))
    assert user.model.conflict.numbers == (15,)
    assert "ringed" in user.says
    view = user.result.view
    tile = view.tile_rect((2, 3))
    on_circle = tile.center() + QPointF(tile.width() * 0.68, 0)
    colour = view.grab().toImage().pixelColor(on_circle.toPoint())
    assert colour.red() > 200 > 120 > colour.green()
    assert user.dialog.analyze.text() == "&Analyse anyway"
    user.keys("Down", "2")
    assert (user.board, user.model.conflict, user.dialog.analyze.text()) == (TRUE, None, "&Analyse")


@pytest.mark.parametrize("number", ["2", "5"])
def test_enter_waits_for_the_check_of_the_numbers(user, number):
    user.paste(reading_of(doubtful="2", misread={"2": "7"}))
    for key in (number, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.focusWidget(), key)
    assert user.accepted == []
    user.qtbot.waitUntil(lambda: bool(user.accepted or user.model.conflict))
    assert bool(user.accepted) == (number == "2")


def test_a_cropped_edge_ends_a_conflict_and_the_total(user):
    user.paste(reading_of("2110 2F10 1110"))
    assert "mark the edge as cropped" in user.says
    user.keys("Alt+M", "1")
    user.click(user.result.edges[Edge.LEFT])
    position = user.model.position
    assert (position.cut_edges, position.mines, user.model.conflict) == (Edge.LEFT, None, None)
    assert not user.result.mines.isEnabled()
    user.click(user.result.edges[Edge.LEFT])
    assert (user.model.position.mines, user.result.mines.text()) == (1, "1")


def test_the_readers_cropped_edges_are_shown(user):
    user.paste(reading_of(BEGINNER, cut_edges=Edge.RIGHT))
    assert [edge for edge, button in user.result.edges.items() if button.isChecked()] == [
        Edge.RIGHT
    ]
    assert user.model.position.mines is None


def test_the_total_is_offered_typed_or_unknown(user):
    user.paste(reading_of(BEGINNER))
    assert user.result.mines.text() == "10"
    user.keys("Alt+M", "Backspace")
    assert (user.model.position.mines, user.result.mines.text()) == (None, "")
    user.keys("1")
    assert "A total of 1 mine does not fit" in user.says
    user.keys("2", "3", "Return")
    assert ("more mines than tiles" in user.says, user.accepted) == (True, [])
    user.keys("Backspace", "Return")
    assert [position.mines for position in user.accepted] == [12]


def test_a_rectangle_is_dragged_where_no_grid_is_found(user):
    user.paste(None)
    assert "No Minesweeper board" in user.result.placeholder.title.text()
    assert not user.dialog.analyze.isEnabled()
    user.drag((204, 136), (60, 40))
    assert user.requests[-1][0] == pytest.approx((60, 40, 144, 96), abs=1)
    assert "width and height" in user.result.placeholder.detail.text()
    user.reader_gives(reading_of())
    user.keys("6", "Tab", "4", "Return")
    assert user.requests[-1] == (user.requests[-2][0], 4, 6)
    assert (user.board, user.accepted, user.picture.view.is_selecting) == (TRUE, [], False)
    assert user.result.view.hasFocus()


def test_a_rectangle_is_drawn_by_keyboard(user):
    user.paste(reading_of())
    user.click(user.picture.select)
    user.keys("Ctrl+Right", "Escape")
    assert (len(user.requests), user.dialog.isVisible()) == (1, True)
    user.picture.select.setFocus()
    user.keys("Return", "Ctrl+Left", "Ctrl+Shift+Down", "Ctrl+Shift+Down", "Return")
    assert user.requests[1:] == [((59, 40, 145, 98), None, None)]


def test_a_wrong_count_divides_the_same_grid_again(user):
    user.paste(reading_of(doubtful="012F#"))
    assert "the grid may be wrong" in user.says
    user.click(user.result.edges[Edge.TOP])
    user.keys("Alt+H", "Up")
    assert (user.picture.rows.hasFocus(), user.model.cut_edges) == (True, Edge.TOP)
    assert user.requests[-1] == (reading_of().grid.bounds, 5, 6)


def test_the_latest_picture_wins(user):
    started, release = threading.Event(), threading.Event()

    def slow(*_arguments):
        started.set()
        release.wait(60)
        return reading_of(BEGINNER)

    user.monkeypatch.setattr(model_module, "read_screenshot", slow)
    user.model.load(screenshot())
    user.qtbot.waitUntil(started.is_set)
    assert not user.dialog.analyze.isEnabled()
    user.paste(reading_of())
    release.set()
    user.qtbot.wait(30)
    assert user.board == TRUE


def test_files_are_dropped_and_opened(user, tmp_path):
    (tmp_path / "notes.png").write_text("words")
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(tmp_path / "notes.png")])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(9, 9), Qt.DropAction.CopyAction, mime, LEFT_BUTTON, NO_KEYS)
        QApplication.sendEvent(user.dialog, event)
    user.settle()
    assert "not a PNG" in user.dialog.placeholder.detail.text()
    screenshot().save(str(tmp_path / "shot.png"))
    user.reader_gives(reading_of())
    user.keys("Ctrl+O")
    chooser = user.dialog.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "shot.png"))
    chooser.close()
    user.settle()
    assert user.board == TRUE


def test_pasting_text_keeps_the_reading(user):
    user.paste(reading_of())
    QGuiApplication.clipboard().setText("words")
    user.keys("Ctrl+V")
    assert ("no picture on the clipboard" in user.says, user.board) == (True, TRUE)


def test_it_fits_a_small_laptop_and_tab_reaches_the_controls(user):
    """1366x768 at 150% is 910x512, less a task bar and a title bar."""
    user.paste(reading_of(doubtful="1"))
    smallest = user.dialog.minimumSizeHint()
    assert smallest.width() <= 894
    assert smallest.height() <= 432
    picture, result, reached = user.picture, user.result, set()
    for _ in range(16):
        user.keys("Tab")
        reached.add(QApplication.focusWidget())
    assert reached >= {picture.select, picture.cols, picture.rows, picture.groups, result.mines}
    assert reached >= {*result.edges.values(), result.view, result.one_tile, user.dialog.analyze}


def test_it_is_all_translated(pseudo_locale, user):
    assert pseudo_locale.unmarked() == []
    for reading in (None, reading_of(doubtful="1"), reading_of(BEGINNER), reading_of("08 00")):
        user.paste(reading)
        assert pseudo_locale.unmarked() == []
    user.model.load(b"words")
    user.settle()
    assert pseudo_locale.unmarked() == []
