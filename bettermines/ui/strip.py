"""The permanent line under the board: the result, a tip, or what the game is doing."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QSizePolicy, QWidget

from bettermines.core.tiles import FLAG
from bettermines.game.dealing import kernels_for
from bettermines.game.engine import Status
from bettermines.game.rules import Grade
from bettermines.stats.catalogue import STATS
from bettermines.stats.comparison import rank_text
from bettermines.ui.button_row import ButtonRow
from bettermines.ui.chances import Chances
from bettermines.ui.game_model import GameModel
from bettermines.ui.kernels import Kernels
from bettermines.ui.look.style import plain_tip, set_role
from bettermines.ui.mode import LESSON, Offer
from bettermines.ui.preferences import Preferences

if TYPE_CHECKING:
    from bettermines.storage.history import Saved

HEIGHT = 44
_TALLEST = 140
_PADDING = 12
_ROOM_FOR_TEXT = 190
_ROOM_FOR_LESSON = 340
_ROOM_FOR_BAR = 400


class Advice(NamedTuple):
    """What the coach has to say."""

    lesson: str = ""
    verdict: str = ""
    offers: tuple[Offer, ...] = ()


class Strip(QWidget):
    again_wanted = Signal()
    room_changed = Signal()

    def __init__(
        self,
        model: GameModel,
        kernels: Kernels,
        chances: Chances,
        preferences: Preferences,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._model = model
        self._kernels = kernels
        self._chances = chances
        self._preferences = preferences
        self._refusal = ""
        self._advice = Advice()
        self._hint = self._hint_role = ""
        self._trouble = ""
        self._standing = ""
        self._is_record = False
        self._hint_timer = QTimer(self, singleShot=True)
        self._hint_timer.timeout.connect(self._drop_hint)
        self.label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.row = ButtonRow()
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.cancel = QPushButton("Cancel")
        self.cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cancel.clicked.connect(model.dealer.cancel)
        # Its layout stands apart, or a new line would have the whole window laid out again.
        self._content = QWidget(self)
        self._shown: object = None
        row = QHBoxLayout(self._content)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.label, 1)
        for widget in (self.progress, self.cancel, self.row):
            row.addWidget(widget)
        self.setFixedHeight(HEIGHT)
        model.changed.connect(self.refresh)
        model.replaced.connect(self._clear)
        model.ended.connect(self._drop_hint)
        model.dealer.waiting.connect(self.refresh)
        chances.changed.connect(self.refresh)
        kernels.changed.connect(self.refresh)
        preferences.changed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(self.size())
        self.refresh()

    def hint(self, text: str, milliseconds: int, role: str = "") -> None:
        """Show a line for a while, in place of any other."""
        self._hint, self._hint_role = text, role
        self._hint_timer.start(milliseconds)
        self.refresh()

    def set_trouble(self, text: str) -> None:
        """Show a warning, whenever there is nothing more pressing, until it is set to empty."""
        self._trouble = text
        self.refresh()

    def show_reason(self, reason: str) -> None:
        """Say why the finished game counts for less than it could."""
        self._standing = reason
        self.refresh()

    def show_refusal(self, reason: str) -> None:
        """Say why there is no board, until there is one."""
        self._refusal = reason
        self.refresh()

    def show_rank(self, saved: "Saved") -> None:
        if saved.rank and saved.uuid == self._model.session.uuid:
            self._standing = rank_text(saved.rank, saved.ranked_wins)
            self._is_record = saved.rank == 1
            self.refresh()

    def show_advice(self, advice: Advice) -> None:
        self._advice = advice
        self.refresh()

    def _clear(self) -> None:
        self._standing, self._refusal, self._is_record = "", "", False
        self._advice = Advice()
        self._set_height(HEIGHT)
        self._drop_hint()

    def _drop_hint(self) -> None:
        self._hint = ""
        self.refresh()

    def refresh(self) -> None:
        text, role = self._line()
        dealer, offers, width = self._model.dealer, self._offers(), self.width()
        may_cancel = dealer.is_slow or (dealer.awaits_solver and self._kernels.compiling)
        self.row.take(offers)
        labels = [offer.label for offer in offers]
        state = text, role, labels, may_cancel, dealer.is_slow, width, dealer.progress
        if state == self._shown:  # As after nearly every click.
            return
        self._shown = state
        room = width - self.row.arrange(
            width - (_ROOM_FOR_LESSON if role == LESSON else _ROOM_FOR_TEXT)
        )
        must_be_whole = role == LESSON or self._standing.startswith("not ")
        self.label.setToolTip(plain_tip(text))  # A narrow window may not hold it all.
        if not must_be_whole and self._height_of(text, room) > HEIGHT:
            text = text.partition("\n")[0]
        self.label.setText(text)
        set_role(self.label, role)
        self.progress.setFixedWidth(100 if width >= _ROOM_FOR_BAR else 28)
        self.progress.setValue(round(100 * dealer.progress))
        self.progress.setVisible(dealer.is_slow)
        self.cancel.setVisible(may_cancel)
        # The strip keeps the room until the next game, so that the window does not bob.
        if (must_be_whole or self._advice.verdict) and (
            needed := self._height_of(text, room)
        ) > self.height():
            self._set_height(min(needed, _TALLEST))

    def _height_of(self, text: str, width: int) -> int:
        box = self.label.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text)
        return box.height() + _PADDING

    def _set_height(self, height: int) -> None:
        if height != self.height():
            self.setFixedHeight(height)
            self.room_changed.emit()

    def _offers(self) -> list[Offer]:
        model, mode = self._model, self._model.mode
        offers = [*filter(None, [mode.offer()]), *self._advice.offers]
        is_over = model.engine.is_over and not (model.is_veiled or mode.has_more())
        if is_over or not mode.is_live:
            offers.append(Offer(mode.again_label, self.again_wanted.emit))
        return offers

    def _line(self) -> tuple[str, str]:
        engine, dealer = self._model.engine, self._model.dealer
        if self._hint:
            return self._hint, self._hint_role
        if self._kernels.failure:
            return f"The game cannot start: {self._kernels.failure}", "error"
        if dealer.is_slow:
            return "Finding a board, off the clock…", ""
        if dealer.awaits_solver and self._kernels.compiling:
            return "Compiling the solver, just this once…", ""
        if engine.status is Status.DEALING and not self._kernels.is_ready(
            kernels_for(engine.rules)
        ):
            return "Getting ready. Your click is kept, and the clock has not started.", ""
        if self._kernels.compiling and not self._kernels.is_ready("classic"):
            return "Getting ready for this computer. It takes a few seconds, once.", "muted"
        if self._refusal and engine.start is None:
            return self._refusal, "error"
        if self._advice.lesson and not engine.paused:
            return self._advice.lesson, LESSON
        verdict = f"{self._advice.verdict}\n" * bool(self._advice.verdict)
        if own := self._model.mode.line():
            return own if own[1] == "error" else (verdict + own[0], own[1])
        if self._model.is_veiled:
            return "", ""
        if engine.paused:
            return "Paused. Click the board to go on.", "muted"
        if engine.is_over:
            board = self._model.session.board
            grade = f"{Grade(board.grade).label} board" if board and board.grade else ""
            parts = [*self._result(), grade, self._standing, "not saved yet" * bool(self._trouble)]
            return verdict + "★ " * self._is_record + " · ".join(filter(None, parts)), ""
        if self._trouble:
            return self._trouble, "error"
        if (marked := self._model.marked) is not None:
            again = self._model.session.marks_first
            line = "Click the marked tile again to begin." if again else "Start at the marked tile."
            if engine.tiles[marked] == FLAG:
                line = "There is a flag on the start tile: take it off to begin."
            return line + " This game is assisted." * engine.assisted, ""
        if self._chances.note:
            return self._chances.note, "muted"
        if automation := self._model.session.automation:
            names = ["Auto-flag"] * automation.flags + ["Auto-chord"] * automation.chords
            which = "Automation" if len(names) > 1 else names[0]
            return f"{which} is on, so this game is assisted and will not count.", "muted"
        if engine.assisted:
            return "This game is assisted, so it will not count.", "muted"
        if self._preferences["pause_alltime_recording"] and not self._model.mode.is_precious:
            return "Recording is paused, so this game will not be kept.", "muted"
        if engine.rules.force_lose_on_flag_attempt:
            return "No flags: try to place one, and you lose.", "muted"
        return self._tip() if self._preferences["show_tip"] else "", "muted"

    def _result(self) -> list[str]:
        game = self._model.measures
        if game.result == Status.ABANDONED.value:
            return [f"Given up after {game.seconds:.2f} s"]
        if not game.won:
            why = "Boom." if self._model.engine.fatal_flag is None else "Boom: you tried to flag."
            return [f"{why} {game.solved_3bv / game.total_3bv:.0%} cleared in {game.seconds:.2f} s"]
        speed = STATS["threebv_s"].value(game)
        return [f"Won in {game.seconds:.2f} s", f"{speed:.2f} 3BV/s" if speed else ""]

    def _tip(self) -> str:
        rules = self._model.engine.rules
        if not rules.flags:
            return "Open every tile that is not a mine."
        if not rules.chord_left_click:
            return "Right-click flags a mine. Both buttons on a number open the rest."
        return "Right-click flags a mine. Click a fully flagged number to open the rest."
