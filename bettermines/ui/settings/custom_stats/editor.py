"""The form for one custom stat, with its preview."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from bettermines.i18n import _, join_sentences
from bettermines.stats.catalogue import DASH
from bettermines.stats.custom import MAX_LABEL, CustomStat, tidy
from bettermines.stats.formula.formats import CUSTOM_FORMAT, FORMATS
from bettermines.stats.formula.tokens import FormulaError
from bettermines.ui.settings.custom_stats.fields import FormulaField, UnderliningField
from bettermines.ui.settings.custom_stats.glossary import Glossary
from bettermines.ui.theme.style import scaled, set_role, ui_font
from bettermines.ui.widgets.common import label
from bettermines.ui.widgets.flow_layout import FlowLayout

_VALUE_WIDTH = 150


class Editor(QWidget):
    edited = Signal(str, str)
    """A field's name, and its new text."""

    def __init__(self) -> None:
        super().__init__()
        self.label = QLineEdit(placeholderText=_("Its name in the stats"), maxLength=MAX_LABEL)
        self.formula = FormulaField()
        self.formula.setPlaceholderText(_("Such as: solved_3bv / max(1, clicks)"))
        self.format = QComboBox(placeholderText=_("Choose a format"))
        for name, text in FORMATS.items():
            self.format.addItem(_(text), name)
        self.format_string = UnderliningField(lines=1)
        self.format_string.setPlaceholderText(_("Such as: {:.3f}"))
        self.format_string.setAccessibleName(_("Format string"))
        self.value, self.message = label(), label(wrap=True)
        self.glossary = Glossary()
        self._lay_out()
        self.label.textEdited.connect(lambda text: self.edited.emit("label", text))
        self.formula.textChanged.connect(lambda: self._on_edited("formula"))
        self.format.currentIndexChanged.connect(lambda: self._on_edited("format"))
        self.format_string.textChanged.connect(lambda: self._on_edited("format_string"))
        self.glossary.chosen.connect(self.formula.insert)
        self._stat = CustomStat({})

    def load(self, entry: Mapping[str, str]) -> None:
        fields = tidy(entry)
        self.label.setText(fields["label"])
        self.formula.load(fields["formula"])
        self.format_string.load(fields["format_string"])
        with QSignalBlocker(self.format):
            self.format.setCurrentIndex(self.format.findData(fields["format"]))
        self._reparse()

    def preview(self, variables: Mapping[str, float | str]) -> None:
        stat, text, role = self._stat, DASH, "muted"
        fault = stat.formula_error
        if not stat.formula.strip():
            message = _("Type a formula, or pick variables below. Its value will show here.")
        elif stat.error:
            message, role = stat.error, "error"
        else:
            try:
                text = stat.text(stat.evaluate(variables))
                message = _("Its value right now.")
                if stat.is_per_game:
                    also = _("It can also be a column or a chart of your past games.")
                    message = join_sentences([message, also])
            except FormulaError as error:
                message = _("The formula is fine, but has no value right now.")
                message = join_sentences([message, error.message])
        self.formula.underline(fault)
        self.format_string.underline(stat.format_error)
        elide = Qt.TextElideMode.ElideRight
        self.value.setText(self.value.fontMetrics().elidedText(text, elide, scaled(_VALUE_WIDTH)))
        self.value.setVisible(role != "error")
        self.message.setText(message)
        set_role(self.message, role)
        self.formula.setAccessibleDescription(message if fault else "")

    def _fields(self) -> dict[str, str]:
        return {
            "formula": self.formula.toPlainText(),
            "format": self.format.currentData() or "unknown",
            "format_string": self.format_string.toPlainText(),
        }

    def _on_edited(self, field: str) -> None:
        self._reparse()
        self.edited.emit(field, self._fields()[field])

    def _reparse(self) -> None:
        # From the fields and not the setting: Qt tidies line breaks, which moves an error's place.
        self._stat = CustomStat(self._fields())
        self.format_string.setVisible(self._stat.format == CUSTOM_FORMAT)

    def _lay_out(self) -> None:
        card = QFrame()
        card.setProperty("role", "card")
        card.setMinimumHeight(scaled(52))
        self.value.setFont(ui_font(20, bold=True, tabular=True))
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        preview = QHBoxLayout(card)
        preview.setContentsMargins(14, 6, 12, 6)
        preview.setSpacing(14)
        preview.addWidget(self.value)
        preview.addWidget(self.message, 1)
        formats = FlowLayout()
        formats.setSpacing(8)
        formats.addWidget(self.format)
        formats.addWidget(self.format_string, 1)
        formats.addStretch()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(8)
        named = ((_("Label"), self.label), (_("Formula"), self.formula), (_("Format"), self.format))
        for row, (name, field) in enumerate(named):
            grid.addWidget(_caption(name, field), row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.label, 0, 1)
        grid.addWidget(self.formula, 1, 1)
        grid.addLayout(formats, 2, 1)
        grid.addWidget(card, 3, 0, 1, 2)
        grid.addWidget(self.glossary, 4, 0, 1, 2)
        grid.setRowStretch(4, 1)


def _caption(text: str, field: QWidget) -> QLabel:
    field.setAccessibleName(text)
    caption = label(text)
    caption.setFont(ui_font(13, bold=True))
    caption.setFixedHeight(field.fontMetrics().height() + 14)
    caption.setBuddy(field)
    return caption
