"""Above the board: mines left, the face, the clock, and the two quick switches."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QToolButton, QWidget

from bettermines.game.engine import Status
from bettermines.i18n import _, ngettext
from bettermines.stats.measures import clock_text
from bettermines.ui.play.game_model import GameModel
from bettermines.ui.play.mode import Readouts
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.sprites import Mood, face_pixmap, icon
from bettermines.ui.theme.style import current_theme, scaled, ui_font
from bettermines.ui.window.dimensions import Dimensions

_MENU_BUTTON = 24


class Readout(QWidget):
    """A large number with a small unit. Unlike a label's, its changes ask for no new layout."""

    def __init__(self, name: str, alignment: Qt.AlignmentFlag, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = self._unit = ""
        self._alignment = alignment | Qt.AlignmentFlag.AlignVCenter
        self.set_small(False)
        self.setAccessibleName(name)
        self.setToolTip(name)

    def set_small(self, is_small: bool) -> None:
        self._font = ui_font(20 if is_small else 26, bold=True, tabular=True)
        self._panel_height = scaled(26 if is_small else 34)

    def show_value(self, text: str, unit: str = "") -> None:
        if (text, unit) != (self.text, self._unit):
            self.text, self._unit = text, unit
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = current_theme(), QFontMetrics(self._font)
        width = metrics.horizontalAdvance(self.text)
        baseline = (self.height() + metrics.capHeight()) // 2
        at_right = bool(self._alignment & Qt.AlignmentFlag.AlignRight)
        with QPainter(self) as painter:
            if theme.art == "classic" and (panel := self._paint_leds(painter, at_right)):
                width = panel
            else:
                painter.setFont(self._font)
                painter.setPen(QColor(theme.text))
                painter.drawText(self.width() - width if at_right else 0, baseline, self.text)
            painter.setFont(self.font())
            if width + 6 + self.fontMetrics().horizontalAdvance(self._unit) <= self.width():
                painter.setPen(QColor(theme.muted))
                painter.drawText(width + 6, baseline, self._unit)

    def _paint_leds(self, painter: QPainter, at_right: bool) -> int:
        """Returns the panel's width, or 0 for a text that seven segments cannot show."""
        from bettermines.ui.window import led

        room = QRect(0, (self.height() - self._panel_height) // 2, self.width(), self._panel_height)
        return led.paint(painter, room, self.text, at_right) if led.can_show(self.text) else 0


class Face(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.mood = Mood.READY
        self.setAccessibleName(_("New game"))
        self.setToolTip(_("New game"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_mood(self, mood: Mood) -> None:
        if mood is not self.mood:
            self.mood = mood
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        side = self.width() - 4 * self.isDown()
        pixmap = face_pixmap(current_theme(), self.mood, round(side * ratio))
        inset = round((self.width() - side) / 2 * ratio)
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.drawPixmap(inset, inset, pixmap)


class MarkSwitch(QWidget):
    chosen = Signal(bool)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.reveal = self._button(_("Reveal"), _("Reveal mode"), _("A click or tap opens a tile"))
        self.mark = self._button(_("Mark"), _("Mark mode"), _("A click or tap flags a tile"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.reveal)
        row.addWidget(self.mark)
        self.reveal.clicked.connect(lambda: self.chosen.emit(False))
        self.mark.clicked.connect(lambda: self.chosen.emit(True))

    def _button(self, text: str, name: str, tip: str) -> QToolButton:
        button = QToolButton(self)
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setText(text)
        button.setToolTip(tip)
        button.setAccessibleName(name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def restyle(self, *, with_text: bool) -> None:
        style = Qt.ToolButtonStyle
        for button, name in ((self.reveal, "reveal"), (self.mark, "flag")):
            button.setIcon(icon(name, current_theme().text))
            button.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if with_text else style.ToolButtonIconOnly
            )


class Header(QWidget):
    """It spans the window, and lines its parts up with the board below."""

    def __init__(
        self, model: GameModel, mode_menu: QMenu, preferences: Preferences, dimensions: Dimensions
    ) -> None:
        super().__init__()
        self._preferences, self._dimensions = preferences, dimensions
        self._model = model
        self._board = QRect()
        self._spare = QRect()
        self._names = "", ""
        self.mines = Readout(_("Mines left"), Qt.AlignmentFlag.AlignLeft, self)
        self.clock = Readout(_("Time"), Qt.AlignmentFlag.AlignRight, self)
        self.face = Face(self)
        self.switch = MarkSwitch(self)
        self.mode = QToolButton(self)
        self.mode.setMenu(mode_menu)
        self.mode.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.mode.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.mode.setAccessibleName(_("Game mode"))
        self.menu_button = QToolButton(self)
        """It stands for the menu bar in the compact window."""
        self.menu_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.menu_button.setAccessibleName(_("Menus"))
        self.menu_button.setToolTip(_("Menus, and the way back to the full window"))
        preferences.changed.connect(self._on_settings_changed)
        model.replaced.connect(self._show_rules)
        model.changed.connect(self._show_state)
        model.ticked.connect(self._show_numbers)
        self.set_dimensions(dimensions)
        self._show_state()

    def set_dimensions(self, dimensions: Dimensions) -> None:
        self._dimensions = dimensions
        for readout in (self.mines, self.clock):
            readout.set_small(dimensions.is_compact)
        self.mode.setVisible(not dimensions.is_compact)
        self.menu_button.setVisible(dimensions.is_compact)
        self._show_rules()

    def align(self, board: QRect, spare: QRect) -> None:
        """Line up with the board. `spare` is the free space above the stats, if any."""
        if (board, spare) != (self._board, self._spare):
            self._board, self._spare = board, spare
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._arrange()

    def _on_settings_changed(self, changes: dict[str, object]) -> None:
        if "mark_switch" in changes:
            self._show_rules()

    def _arrange(self) -> None:
        dimensions, left, width = self._dimensions, self._board.x(), self._board.width()
        height, face = dimensions.counters_height, scaled(28 if dimensions.is_compact else 36)
        side = min((width - face) // 2 - 4, scaled(124))
        self.clock.setGeometry(left + width - side, 0, side, height)
        self.face.setGeometry(left + (width - face) // 2, (height - face) // 2, face, face)
        if dimensions.is_compact:
            x, y = self.face.x() - _MENU_BUTTON - 2, (height - _MENU_BUTTON) // 2
            self.menu_button.setGeometry(x, y, _MENU_BUTTON, _MENU_BUTTON)
            self.menu_button.setIcon(icon("menu", current_theme().muted))
            self.mines.setGeometry(left, 0, min(side, x - left), height)
            return
        self.mines.setGeometry(left, 0, side, height)
        if self.height() > height:
            room = QRect(left, height - 4, width, dimensions.switches_height - 4)
        elif width < dimensions.one_row_header and not self._spare.isEmpty():
            room = self._spare
        else:
            room = QRect(left + side, 0, width - 2 * side, height)
        self._place_switches(
            room, self.face.x() - room.x() if room.contains(self.face.geometry().center()) else 0
        )

    def _place_switches(self, room: QRect, before_face: int) -> None:
        """Put the two switches at the ends of `room`, with as many words as fit."""
        full, short = self._names
        for with_text, name in ((True, full), (False, full), (False, short)):
            self.switch.restyle(with_text=with_text)
            self.mode.setText(f"{name}  ▾")
            mode, switch = self.mode.sizeHint(), self.switch.sizeHint()
            if self.switch.isHidden():
                switch.setWidth(0)
            if before_face and max(mode.width(), switch.width()) <= before_face:
                break
            if not before_face and mode.width() + switch.width() <= room.width():
                break
        mode = mode.boundedTo(QSize(before_face or room.width() - switch.width(), room.height()))
        for widget, size, x in (
            (self.mode, mode, room.x()),
            (self.switch, switch, room.x() + room.width() - switch.width()),
        ):
            widget.setGeometry(x, room.center().y() + 1 - size.height() // 2, *size.toTuple())

    def _show_rules(self) -> None:
        rules = self._model.engine.rules
        self._names = self._mode_names()
        is_wanted = self._preferences["mark_switch"] and not self._dimensions.is_compact
        self.switch.setVisible(is_wanted and rules.flags and self._model.policy.is_live)
        self._arrange()

    def _mode_names(self) -> tuple[str, str]:
        """The mode button's full text, and a short one for a narrow header."""
        display, rules = self._model.display, self._model.engine.rules
        if display.title:
            return display.title, display.tag or display.title
        name = rules.size.label
        if rules.foreign_mode:
            name = f"{name} {rules.foreign_label}"
        ranged = [rules.three_bv_range.label] if rules.three_bv_range else []
        if display.tag or rules.force_lose_on_flag_attempt:
            tag = display.tag or _("Roulette")
            return " · ".join([name, *ranged, tag]), tag
        full = " · ".join([name, _("No-guess")]) if rules.no_guess else name
        if self._model.session.origin == "seeded":
            seeded = _("Seeded")
            return f"{full} · {seeded}", seeded
        return " · ".join([full, *ranged]), ranged[0] if ranged else name

    def _show_state(self) -> None:
        engine = self._model.engine
        self._show_numbers()
        (self.switch.mark if engine.flag_mode else self.switch.reveal).setChecked(True)
        mood = {Status.WON: Mood.WON, Status.LOST: Mood.LOST}.get(engine.status, Mood.READY)
        if engine.paused:
            mood = Mood.PAUSED
        elif self._model.pressed:
            mood = Mood.PRESSING
        self.face.set_mood(mood)

    def _show_numbers(self) -> None:
        number, unit, clock = self._model.display.readouts() or self._usual_readouts()
        self.mines.show_value(number, unit)
        self.clock.show_value(clock)

    def _usual_readouts(self) -> Readouts:
        count = self._model.engine.mines_left
        clock = clock_text(self._model.measures.seconds)
        return Readouts(str(count).replace("-", "−"), ngettext("mine", "mines", count), clock)
