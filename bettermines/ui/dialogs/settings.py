"""The settings dialog, generated from the table of settings. Changes apply as they are made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from bettermines.settings import (
    CONTROLS,
    CUSTOM_STATS,
    GAMEPLAY,
    PAGES,
    PRESETS,
    SETTINGS,
    Choice,
    Keys,
    Number,
    Setting,
)
from bettermines.ui import screens
from bettermines.ui.dialogs.custom_stats.page import CustomStatsPage
from bettermines.ui.dialogs.key_bindings import KeyBindings
from bettermines.ui.look.style import ui_font
from bettermines.ui.preferences import Preferences

_PAGE_NOTES = {GAMEPLAY: "A game that has begun keeps its rules. Only automation applies at once."}


class SettingsDialog(QDialog):
    def __init__(
        self,
        preferences: Preferences,
        variables: Callable[[], Mapping[str, float | str]],
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.editors: dict[str, QWidget] = {}
        self._rows: dict[str, QWidget] = {}
        self._setters: dict[str, Callable[[Any], object]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Settings")
        self.pages = QListWidget()
        self.pages.setObjectName("pages")
        self.pages.setAccessibleName("Pages")
        self.pages.setFixedWidth(150)
        self._stack = QStackedWidget()
        self.keys = KeyBindings(preferences)
        self.custom_stats = CustomStatsPage(preferences, variables)
        self.presets = {name: QPushButton(name, autoDefault=False) for name in PRESETS}
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 16, 16, 16)
        grid.setSpacing(16)
        grid.addWidget(self.pages, 0, 0)
        grid.addWidget(self._stack, 0, 1)
        for page in PAGES:
            self.pages.addItem(page)
            self._stack.addWidget(self.custom_stats if page == CUSTOM_STATS else self._page(page))
        grid.addLayout(self._footer(), 1, 0, 1, 2)
        self.pages.currentRowChanged.connect(self._stack.setCurrentIndex)
        self.pages.setCurrentRow(0)
        self.resize(880, 580)
        preferences.changed.connect(self._show_values)
        self._show_values({key: preferences[key] for key in self.editors})

    def _footer(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(_muted("Presets"))
        for name, button in self.presets.items():
            changes = [
                f"{SETTINGS[k].label}: {SETTINGS[k].wording(v)}" for k, v in PRESETS[name].items()
            ]
            button.setToolTip("\n".join(changes))
            button.setCheckable(True)
            button.clicked.connect(partial(self._apply_preset, name))
            row.addWidget(button)
        close = QPushButton("Close", autoDefault=False)
        close.clicked.connect(self.reject)
        row.addStretch()
        row.addWidget(close)
        return row

    def _apply_preset(self, name: str) -> None:
        self._preferences.update(**PRESETS[name])
        self._show_values({})

    def _page(self, name: str) -> QWidget:
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(4, 4, 12, 4)
        column.setSpacing(14)
        title = QLabel(name)
        title.setProperty("role", "title")
        column.addWidget(title)
        for setting in SETTINGS.values():
            if setting.page == name and not isinstance(setting.kind, Keys):
                self._rows[setting.key] = self._row(setting)
                column.addWidget(self._rows[setting.key])
        if name == CONTROLS:
            column.addWidget(self.keys)
        column.addStretch()
        if name in _PAGE_NOTES:
            column.addWidget(_muted(_PAGE_NOTES[name]))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(content)
        return scroller

    def _row(self, setting: Setting) -> QWidget:
        editor = self.editors[setting.key] = self._editor(setting)
        description = setting.description
        if setting.key == "stats_window_follows_game" and not screens.can_place_windows():
            editor.setEnabled(False)
            description = "Not available here: Wayland lets no window choose its own position."
        editor.setAccessibleName(setting.label)
        editor.setAccessibleDescription(description)
        label = QLabel(setting.label)
        label.setFont(ui_font(13, bold=True))
        label.setBuddy(editor)
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(label)
        words.addWidget(_muted(description))
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(24)
        row.addLayout(words, 1)
        row.addWidget(editor)
        return holder

    def _editor(self, setting: Setting) -> QWidget:
        kind, key = setting.kind, setting.key

        def store(value: object) -> None:
            self._preferences.update(**{key: value})

        if isinstance(kind, Choice):
            options, combo = list(kind.labels), QComboBox()
            combo.addItems(list(kind.labels.values()))
            combo.setMinimumWidth(160)
            combo.currentIndexChanged.connect(lambda index: store(options[index]))
            self._setters[key] = lambda value: combo.setCurrentIndex(options.index(value))
            return combo
        if isinstance(kind, Number):
            spin = QSpinBox(minimum=kind.low, maximum=kind.high)
            spin.setKeyboardTracking(False)
            spin.setSuffix(f" {kind.unit}".rstrip())
            spin.setMinimumWidth(160)
            spin.valueChanged.connect(store)
            self._setters[key] = spin.setValue
            return spin
        box = QCheckBox()
        box.toggled.connect(store)
        self._setters[key] = box.setChecked
        return box

    def _show_values(self, values: dict[str, Any]) -> None:
        for key in values.keys() & self.editors.keys():
            with QSignalBlocker(self.editors[key]):
                self._setters[key](values[key])
        for key, row in self._rows.items():
            row.setEnabled(SETTINGS[key].matters(self._preferences.__getitem__))
        for name, button in self.presets.items():
            button.setChecked(all(self._preferences[k] == v for k, v in PRESETS[name].items()))


def _muted(text: str) -> QLabel:
    label = QLabel(text, wordWrap=True)
    label.setProperty("role", "muted")
    return label
