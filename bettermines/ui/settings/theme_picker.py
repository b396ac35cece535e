"""The list of themes and skins, and the row below it for making a skin."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from bettermines import paths
from bettermines.i18n import _, ngettext
from bettermines.settings import SETTINGS, SKIN_PREFIX, Choice
from bettermines.storage import skin_files
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.tasks import TaskSlot
from bettermines.ui.services.themes import Themes
from bettermines.ui.theme.new_skin import files_like
from bettermines.ui.theme.skin import one_line
from bettermines.ui.theme.style import current_theme
from bettermines.ui.widgets.common import card_title, label
from bettermines.ui.widgets.paged_dialog import described

_MOST_PROBLEMS = 5


class ThemeBox(QComboBox):
    """It stores the choice. It lists the skins again whenever its window comes to the front."""

    def __init__(self, preferences: Preferences, themes: Themes | None) -> None:
        super().__init__()
        self._preferences, self._themes = preferences, themes
        self._listing = TaskSlot(themes.tasks, self) if themes else None
        self._skins: list[str] = []
        self._values: list[str] = []
        """The setting's value for each item."""
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.currentIndexChanged.connect(self._store)
        self.show_value(preferences["theme"])
        self.list_skins()

    def show_value(self, value: str) -> None:
        kind = SETTINGS["theme"].kind
        assert isinstance(kind, Choice)
        skins, chosen = self._skins, value.removeprefix(SKIN_PREFIX)
        if value.startswith(SKIN_PREFIX):
            alike = [n for n in skins if skin_files.comparable(n) == skin_files.comparable(chosen)]
            skins = skins if alike else [*skins, chosen]  # One that is missing stays chosen.
            value = SKIN_PREFIX + (alike[0] if alike and chosen not in alike else chosen)
        items = kind.labels | {SKIN_PREFIX + name: one_line(name) for name in skins}
        with QSignalBlocker(self):
            if list(items) != self._values:
                self._values = list(items)
                self.clear()
                self.addItems(list(items.values()))
            self.setCurrentIndex(self._values.index(value))

    def list_skins(self) -> None:
        if self._themes and self._listing:
            work = partial(skin_files.names, paths.skins_dir(self._themes.data_dir))
            self._listing.start(work, self._on_listed, lambda _error: self._on_listed([]))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.list_skins()

    def _on_listed(self, names: list[str]) -> None:
        self._skins = names
        self.show_value(self._preferences["theme"])

    def _store(self, index: int) -> None:
        self._preferences.update(theme=self._values[index])


class SkinRow(QWidget):
    """Its two buttons, and what is wrong with the chosen skin."""

    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes, self._folder = themes, paths.skins_dir(themes.data_dir)
        self._writing = TaskSlot(themes.tasks, self)
        self.new_button = QPushButton(_("New skin"), autoDefault=False)
        self.new_button.clicked.connect(self._create)
        self.folder_button = QPushButton(_("Open folder"), autoDefault=False)
        self.folder_button.setAccessibleName(_("Open the skins folder"))
        self.folder_button.clicked.connect(self._open_folder)
        self.faults, self.note = label(role="error"), label(role="muted")
        description = _(
            "A skin is a folder with your own colours and tiles. A new one starts as a copy of "
            "the theme in use."
        )
        row = QHBoxLayout()
        row.addLayout(described(card_title(_("Skins")), description), 1)
        row.addSpacing(16)
        row.addWidget(self.new_button)
        row.addWidget(self.folder_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        for line in (self.note, self.faults):
            line.setWordWrap(True)
            line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            column.addWidget(line)
        self.note.hide()
        themes.problems_changed.connect(self._show_problems)
        self._show_problems()

    def _show_problems(self) -> None:
        lines = list(self._themes.problems[:_MOST_PROBLEMS])
        if more := len(self._themes.problems) - len(lines):
            text = ngettext("There is {count} more fault.", "There are {count} more faults.", more)
            lines.append(text.format(count=more))
        self.faults.setText("\n".join(lines))
        self.faults.setVisible(bool(lines))

    def _create(self) -> None:
        if not self._writing.is_busy:
            files = files_like(current_theme())
            work = partial(skin_files.create, self._folder, _("My skin"), files)
            self._writing.start(work, self._on_created, self._on_failed)

    def _on_created(self, skin: Path) -> None:
        self._themes.preferences.update(theme=SKIN_PREFIX + skin.name)
        self._themes.reload()  # The setting may have named it already, while it was missing.
        self._show_folder(skin)
        text = _("Edit {file} in {folder}, and switch back here to see the change.")
        self._say(text.format(file=skin_files.COLOURS_FILE, folder=skin))

    def _open_folder(self) -> None:
        work = partial(self._folder.mkdir, parents=True, exist_ok=True)
        self._writing.start(work, lambda _none: self._show_folder(self._folder), self._on_failed)

    def _show_folder(self, folder: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
            self._say(_("No file manager could be started for {folder}.").format(folder=folder))

    def _on_failed(self, error: Exception) -> None:
        self._say(_("The skins folder cannot be written: {cause}").format(cause=error))

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self.note.show()
