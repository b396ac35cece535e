"""The result of a round of training, which is no game of the history's."""

import uuid
from datetime import datetime
from typing import Any, NamedTuple


class Score(NamedTuple):
    mode: str
    setting: str
    """Scores of one mode and setting are like for like."""
    points: float
    details: dict[str, Any]
    """Whatever else its mode keeps. It is stored as JSON."""
    started_at: datetime
    uuid: str

    @classmethod
    def now(cls, mode: str, setting: str, points: float, details: dict[str, Any]) -> "Score":
        return cls(mode, setting, points, details, datetime.now().astimezone(), str(uuid.uuid4()))
