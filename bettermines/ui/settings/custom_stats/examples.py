"""The examples, on the empty page and as a short list beside the player's own stats."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QVBoxLayout, QWidget

from bettermines.i18n import _
from bettermines.stats.custom import custom_stats
from bettermines.stats.formula.help import EXAMPLES
from bettermines.ui.settings.custom_stats.parts import button
from bettermines.ui.theme.style import plain_tip, scaled, ui_font
from bettermines.ui.widgets.common import label

Add = Callable[[Mapping[str, str]], object]

_LIKE_A_LINK = """
QPushButton {
  background: transparent; color: palette(link); border: 1px solid transparent;
  padding: 2px 10px; text-align: left;
}
QPushButton:disabled { color: palette(placeholder-text); }
QPushButton:hover { background: palette(midlight); }
QPushButton:focus { border-color: palette(highlight); }
"""


def _label_of(example: Mapping[str, str]) -> str:
    english = example["label"]  # Inside `_()`, Babel would extract "label".
    return _(english)


def _example_button(add: Add, example: Mapping[str, str]) -> QPushButton:
    """The new stat's label is translated once, and is the player's own text from then on."""
    name = _label_of(example)
    made = button("", partial(add, {**example, "label": name}))
    made.setAccessibleName(_("Add the example {label}").format(label=name))
    made.setToolTip(plain_tip(example["formula"]))
    return made


class ExampleList(QWidget):
    def __init__(self, add: Add) -> None:
        super().__init__()
        self.buttons = [_example_button(add, example) for example in EXAMPLES]
        heading = label(_("ADD AN EXAMPLE"), "heading")
        heading.setContentsMargins(11, 6, 0, 4)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(heading)
        for each, example in zip(self.buttons, EXAMPLES, strict=True):
            each.setText(_label_of(example))
            each.setStyleSheet(_LIKE_A_LINK)
            column.addWidget(each)

    def enable_all_but(self, formulas: Iterable[str]) -> None:
        taken = set(formulas)
        for each, example in zip(self.buttons, EXAMPLES, strict=True):
            each.setEnabled(example["formula"] not in taken)


class Welcome(QFrame):
    """What shows while there is no custom stat: each example with its present value."""

    def __init__(self, add: Add) -> None:
        super().__init__()
        self.setProperty("role", "card")
        centre = Qt.AlignmentFlag.AlignCenter
        self.buttons = [_example_button(add, example) for example in EXAMPLES]
        self.own = button(_("Write your own"), partial(add, {}))
        self._stats = custom_stats(EXAMPLES)
        self._values = [label() for _example in EXAMPLES]
        tiles = QGridLayout()
        tiles.setSpacing(10)
        for number, (tile, value) in enumerate(zip(self.buttons, self._values, strict=True)):
            value.setFont(ui_font(20, bold=True, tabular=True))
            tile.setStyleSheet(f"QPushButton {{ padding: 0; min-height: {scaled(70)}px; }}")
            words = QVBoxLayout(tile)
            words.setContentsMargins(6, 2, 6, 2)
            words.setSpacing(0)
            words.addStretch()
            words.addWidget(value, alignment=centre)
            name = label(_label_of(EXAMPLES[number]), "muted", wrap=True)
            name.setAlignment(centre)
            words.addWidget(name)
            words.addStretch()
            tiles.addWidget(tile, *divmod(number, 3))
        headline = label(_("Measure what matters to you"))
        headline.setFont(ui_font(15, bold=True))
        text = _("Turn any formula into a live row beside the board. Click an example to start.")
        explanation = label(text, "muted", wrap=True)
        explanation.setAlignment(centre)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 16, 24, 16)
        column.setSpacing(6)
        column.addStretch()
        column.addWidget(headline, alignment=centre)
        column.addWidget(explanation)
        column.addSpacing(14)
        column.addLayout(tiles)
        column.addSpacing(14)
        column.addWidget(self.own, alignment=centre)
        column.addStretch()

    def preview(self, variables: Mapping[str, float | str]) -> None:
        for stat, value in zip(self._stats, self._values, strict=True):
            value.setText(stat.text(stat.value(variables)))
