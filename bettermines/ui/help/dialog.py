"""How to play, the modes, the coach's marks, the keys, the stats and About."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal, qVersion
from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from bettermines import __version__, paths
from bettermines.coach.ratings import Rating
from bettermines.commands import COMMANDS, menu_title
from bettermines.i18n import N_, _
from bettermines.stats.catalogue import CATEGORIES, STATS
from bettermines.ui.help import basics, marks, modes
from bettermines.ui.help.topic import Topic
from bettermines.ui.modes.review.words import MEANINGS
from bettermines.ui.services.keymap import Keymap
from bettermines.ui.theme.diagram import Diagram
from bettermines.ui.theme.sprites import app_icon
from bettermines.ui.theme.style import scaled, set_role
from bettermines.ui.widgets.common import card_title, label
from bettermines.ui.widgets.folder_button import folder_button
from bettermines.ui.widgets.paged_dialog import PagedDialog, described, muted, titled_page

_FIRST_COLUMN = 190
_PICTURE_WIDTH = 130
_REPLAY_KEYS = {
    N_("Play or pause"): ("left_button",),
    N_("Step back or forward"): ("cursor_left", "cursor_right"),
    N_("Faster or slower"): ("cursor_up", "cursor_down"),
}
_CREDITS = N_(
    "The code and art are under the MIT licence. The game is built on Python, Qt {qt} and PySide6, "
    "NumPy, Numba with LLVM, pyqtgraph, asteval, platformdirs and tqdm, and is set in Inter. Qt "
    "and PySide6 are used under the GNU LGPL, version 3."
)


class HelpDialog(PagedDialog):
    lessons_requested = Signal()

    def __init__(self, keymap: Keymap, data_dir: Path, parent: QWidget) -> None:
        super().__init__(_("Help"), parent)
        self._keymap, self._data_dir = keymap, data_dir
        self.lessons = QPushButton(_("Open the lessons"), autoDefault=False)
        self.lessons.clicked.connect(self._start_lessons)
        self._page_builders = {
            "how_to_play": self._add_basics,
            "game_modes": self._add_modes,
            "coach_marks": self._add_marks,
            "keys": self._add_keys,
            "stat_meanings": self._add_stats,
            "about": self._add_about,
        }
        for command, build in self._page_builders.items():
            page, column = titled_page(COMMANDS[command].title)
            build(column)
            column.addStretch(1)
            self.add_page(COMMANDS[command].title, page)
        self.finish()

    def show_page(self, command: str) -> None:
        self.pages.setCurrentRow(list(self._page_builders).index(command))

    def _keys_of(self, command: str) -> list[str]:
        native = QKeySequence.SequenceFormat.NativeText
        return [QKeySequence(key).toString(native) for key in self._keymap.keys_of(command)]

    def _add_basics(self, column: QVBoxLayout) -> None:
        row = QHBoxLayout()
        row.addWidget(muted(_("The lessons teach all this on the board, a step at a time.")), 1)
        row.addWidget(self.lessons)
        column.addLayout(row)
        self._add_topics(column, basics.topics(self._keys_of))

    def _add_modes(self, column: QVBoxLayout) -> None:
        self._add_topics(column, modes.topics())

    def _add_marks(self, column: QVBoxLayout) -> None:
        self._add_topics(column, marks.topics())
        column.addWidget(_heading(_("On a review's timeline")))
        for rating in Rating:
            row = QHBoxLayout()
            row.addWidget(marks.RatingShape(rating), 0, Qt.AlignmentFlag.AlignTop)
            row.addLayout(described(card_title(rating.label), _(MEANINGS[rating])), 1)
            column.addLayout(row)

    def _add_topics(self, column: QVBoxLayout, topics: list[Topic]) -> None:
        for topic in topics:
            words, row = described(card_title(topic.title), topic.text), QHBoxLayout()
            if topic.command:
                words.addWidget(place := label(self._place_of(topic.command)))
                place.setWordWrap(True)
            words.addStretch()
            tile_size = _PICTURE_WIDTH // len(topic.picture.split()[0])
            row.setSpacing(20 + _PICTURE_WIDTH % tile_size)
            picture = Diagram(topic.picture, tile_size, topic.overlays)
            row.addWidget(picture, 0, Qt.AlignmentFlag.AlignTop)
            row.addLayout(words, 1)
            column.addLayout(row)

    def _place_of(self, name: str) -> str:
        """Such as "Coach > Review (V)"."""
        command = COMMANDS[name]
        path = " > ".join(
            filter(None, (menu_title(command.menu), _(command.submenu), command.title))
        )
        return path + "".join(_(" ({key})").format(key=key) for key in self._keys_of(name)[:1])

    def _start_lessons(self) -> None:
        self.accept()
        self.lessons_requested.emit()

    def _add_keys(self, column: QVBoxLayout) -> None:
        column.addWidget(muted(_("Change any of them in Settings > Controls.")))
        groups: dict[str, list[tuple[str, QWidget]]] = {_("On the board"): []}
        for name, command in COMMANDS.items():
            if keys := self._keys_of(name):
                where = _("In a review") if command.in_review else _("On the board")
                if command.in_analysis:
                    where = _("On the analysis board")
                group = groups.setdefault(menu_title(command.menu) or where, [])
                group.append((command.title, _key_caps(keys)))
        groups[_("In a replay")] = [
            (_(does), _key_caps([key for command in commands for key in self._keys_of(command)]))
            for does, commands in _REPLAY_KEYS.items()
        ]
        for name, rows in groups.items():
            _add_table(column, name, rows)

    def _add_stats(self, column: QVBoxLayout) -> None:
        for category in CATEGORIES:
            stats = [stat for stat in STATS.values() if stat.category == category]
            _add_table(column, _(category), [(s.label, muted(s.description)) for s in stats])

    def _add_about(self, column: QVBoxLayout) -> None:
        emblem, name, row = QLabel(), QLabel("Better Minesweeper"), QHBoxLayout()
        emblem.setPixmap(app_icon().pixmap(64, 64))
        set_role(name, "title")
        words = described(name, _("Version {version}").format(version=__version__))
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        row.setSpacing(16)
        row.addWidget(emblem)
        row.addLayout(words, 1)
        column.addLayout(row)
        column.addWidget(
            QLabel(
                _("For people who play to get better. It never uses the network."), wordWrap=True
            )
        )
        for title, text, folder in (
            (_("Your games and settings"), str(self._data_dir), self._data_dir),
            (_("Licences"), _(_CREDITS).format(qt=qVersion()), paths.bundled("licenses")),
        ):
            row = QHBoxLayout()
            row.setSpacing(24)
            row.addLayout(described(card_title(title), text), 1)
            if folder.is_dir():
                row.addWidget(folder_button(folder, title))
            column.addLayout(row)


def _key_caps(keys: list[str]) -> QWidget:
    caps = QWidget()
    row = QHBoxLayout(caps)
    row.setContentsMargins(0, 0, 0, 0)
    for key in keys:
        cap = QLabel(key, textFormat=Qt.TextFormat.PlainText)
        set_role(cap, "key")
        row.addWidget(cap)
    row.addStretch()
    return caps


def _heading(text: str) -> QLabel:
    title, capitals = QLabel(text), QFont()
    capitals.setCapitalization(QFont.Capitalization.AllUppercase)
    title.setFont(capitals)
    set_role(title, "heading")
    return title


def _add_table(column: QVBoxLayout, heading: str, rows: list[tuple[str, QWidget]]) -> None:
    if not rows:
        return
    grid = QGridLayout()
    grid.setVerticalSpacing(6)
    grid.setColumnMinimumWidth(0, scaled(_FIRST_COLUMN))
    grid.setColumnStretch(1, 1)
    grid.addWidget(_heading(heading), 0, 0, 1, 2)
    for place, (name, meaning) in enumerate(rows, 1):
        first = QLabel(name, wordWrap=True)
        if isinstance(meaning, QLabel):
            first.setAlignment(Qt.AlignmentFlag.AlignTop)
        grid.addWidget(first, place, 0)
        grid.addWidget(meaning, place, 1)
    column.addLayout(grid)
