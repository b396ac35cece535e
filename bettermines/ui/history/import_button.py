"""The button on an empty page, which leads to having games of one's own."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from bettermines.i18n import _
from bettermines.storage.history import overview
from bettermines.ui.history.reader import Steps, read


class ImportButton(QPushButton):
    import_requested = Signal()
    names_requested = Signal()
    """The player wants to say which imported games are theirs."""

    def __init__(self) -> None:
        super().__init__(_("Import replays…"))
        self._has_imports = False
        self.clicked.connect(self._request)
        self.hide()

    def offer(self) -> Steps[None]:
        """Show it, unless some imports are the player's own already."""
        imported, own = yield read(overview.count_imports)
        self._has_imports = imported > 0
        self.setText(_("My imported games…") if imported else _("Import replays…"))
        self.setVisible(not own)

    def _request(self) -> None:
        (self.names_requested if self._has_imports else self.import_requested).emit()
