"""A game to and from its row in the `games` table."""

import math
import sqlite3
from collections.abc import Mapping
from dataclasses import fields
from datetime import datetime, timedelta, timezone
from typing import Any

from bettermines.game.log import InputLog
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.stats.measures import UNKNOWN, Measures

Row = Mapping[str, Any] | sqlite3.Row

MEASURE_COLUMNS = tuple(field.name for field in fields(Measures))
SUMMARY_COLUMNS = ("id", "uuid", "started_at_ms", "utc_offset_s", "origin", "rules")
"""With the measures, all that lists and exports need: no layout and no log."""


def to_row(recording: Recording, measures: Measures) -> dict[str, Any]:
    row = {name: getattr(measures, name) for name in MEASURE_COLUMNS}
    offset = recording.started_at.utcoffset() or timedelta()
    return {
        **{name: None if _is_unknown(value) else value for name, value in row.items()},
        "uuid": recording.uuid,
        "started_at_ms": round(recording.started_at.timestamp() * 1000),
        "utc_offset_s": round(offset.total_seconds()),
        "origin": recording.origin,
        "rules": recording.rules.to_json(),
        "seed": recording.seed,
        "start_tile": recording.start,
        "layout": recording.layout.pack(),
        "log": recording.log.encode(moves=False),
    }


def measures_of(row: Row) -> Measures:
    values: dict[str, Any] = {
        name: UNKNOWN if row[name] is None else row[name] for name in MEASURE_COLUMNS
    }
    return Measures(**values)


def started_at(row: Row) -> datetime:
    """When the game began, in the time zone where it was played."""
    zone = timezone(timedelta(seconds=row["utc_offset_s"]))
    return datetime.fromtimestamp(row["started_at_ms"] / 1000, zone)


def recording_of(row: Row) -> Recording:
    """Needs the classic kernels."""
    from bettermines.game.layout import Layout  # Loads numpy, which exports do without.

    rules = Rules.from_json(row["rules"])
    return Recording(
        uuid=row["uuid"],
        started_at=started_at(row),
        rules=rules,
        layout=Layout.unpack(row["layout"], rules.rows, rules.cols),
        start=row["start_tile"],
        log=InputLog.decode(row["log"]),
        seed=row["seed"],
        origin=row["origin"],
    )


def _is_unknown(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)
