"""The current settings, with a signal for changes."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal

from bettermines.settings import SETTINGS


class Preferences(QObject):
    changed = Signal(object)
    """The keys that changed, as a dict with their new values."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__()
        self._values = dict(values)

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    @property
    def values(self) -> Mapping[str, Any]:
        return self._values

    def update(self, **values: Any) -> None:
        parsed = {key: SETTINGS[key].kind.parse(value) for key, value in values.items()}
        changes = {key: value for key, value in parsed.items() if value != self._values[key]}
        if changes:
            self._values.update(changes)
            self.changed.emit(changes)

    def toggle(self, key: str) -> None:
        self.update(**{key: not self[key]})
