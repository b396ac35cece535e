"""The settings dialog, generated from the table of settings. Changes apply as they are made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QWidget,
)

from bettermines.i18n import _, join_sentences, labelled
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
from bettermines.ui.services.language import has_font
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.themes import Themes
from bettermines.ui.settings.custom_stats.page import CustomStatsPage
from bettermines.ui.settings.key_bindings import KeyBindings
from bettermines.ui.settings.theme_picker import SkinRow, ThemeBox
from bettermines.ui.theme.style import scaled
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.common import card_title
from bettermines.ui.widgets.paged_dialog import PagedDialog, described, muted, titled_page


class SettingsDialog(PagedDialog):
    def __init__(
        self,
        preferences: Preferences,
        variables: Callable[[], Mapping[str, float | str]],
        parent: QWidget | None = None,
        themes: Themes | None = None,
    ) -> None:
        super().__init__(_("Settings"), parent)
        self._preferences, self._themes = preferences, themes
        self.editors: dict[str, QWidget] = {}
        self._rows: dict[str, QWidget] = {}
        self._setters: dict[str, Callable[[Any], object]] = {}
        self.keys = KeyBindings(preferences)
        self.custom_stats = CustomStatsPage(preferences, variables)
        self.presets = {name: QPushButton(_(name), autoDefault=False) for name in PRESETS}
        for page in PAGES:
            self.add_page(_(page), self.custom_stats if page == CUSTOM_STATS else self._page(page))
        self._connect_presets()
        self.finish(muted(_("Presets")), *self.presets.values())
        preferences.changed.connect(self._show_values)
        self._show_values({key: preferences[key] for key in self.editors})

    def _connect_presets(self) -> None:
        for name, button in self.presets.items():
            changes = [
                labelled(SETTINGS[k].label, SETTINGS[k].wording(v))
                for k, v in PRESETS[name].items()
            ]
            button.setToolTip("\n".join(changes))
            button.setCheckable(True)
            button.clicked.connect(partial(self._apply_preset, name))

    def _apply_preset(self, name: str) -> None:
        self._preferences.update(**PRESETS[name])
        self._show_values({})

    def _page(self, name: str) -> QWidget:
        scroller, column = titled_page(_(name))
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for setting in SETTINGS.values():
            if setting.page == name and not isinstance(setting.kind, Keys):
                self._rows[setting.key] = self._row(setting)
                column.addWidget(self._rows[setting.key])
                if setting.key == "theme" and self._themes:
                    column.addWidget(SkinRow(self._themes))
        if name == CONTROLS:
            column.addWidget(self.keys)
        column.addStretch()
        if name == GAMEPLAY:
            note = _("A game that has begun keeps its rules. Only automation applies at once.")
            column.addWidget(muted(note))
        return scroller

    def _row(self, setting: Setting) -> QWidget:
        editor = self.editors[setting.key] = self._editor(setting)
        description = setting.description
        if setting.key == "stats_window_follows_game" and not screens.can_place_windows():
            editor.setEnabled(False)
            description = _("Not available here: Wayland lets no window choose its own position.")
        if setting.key == "language" and not has_font("zh_CN"):
            note = _("Chinese needs a font that this computer lacks, such as Noto Sans CJK.")
            description = join_sentences([description, note])
        editor.setAccessibleName(setting.label)
        editor.setAccessibleDescription(description)
        label = card_title(setting.label)
        label.setBuddy(editor)
        label.setWordWrap(True)
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(24)
        row.addLayout(described(label, description), 1)
        row.addWidget(editor)
        return holder

    def _editor(self, setting: Setting) -> QWidget:
        kind, key = setting.kind, setting.key

        def store(value: object) -> None:
            self._preferences.update(**{key: value})

        if key == "theme":
            themes = ThemeBox(self._preferences, self._themes)
            themes.setMinimumWidth(scaled(160))
            self._setters[key] = themes.show_value
            return themes
        if isinstance(kind, Choice):
            options, combo = list(kind.labels), QComboBox()
            combo.addItems(list(kind.labels.values()))
            combo.setMinimumWidth(scaled(160))
            combo.currentIndexChanged.connect(lambda index: store(options[index]))
            self._setters[key] = lambda value: combo.setCurrentIndex(options.index(value))
            return combo
        if isinstance(kind, Number):
            spin = QSpinBox(minimum=kind.low, maximum=kind.high)
            spin.setKeyboardTracking(False)
            spin.setSuffix(f" {_(kind.unit)}".rstrip())
            spin.setMinimumWidth(scaled(160))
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
