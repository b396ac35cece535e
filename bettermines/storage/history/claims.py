"""The player's answers to "which of these are you?", and the standing that they give to imports.

An answer is for a name, and so for later imports too. Anyone's game may be anonymous, so those
are answered for one by one. The latest answer holds, on whichever computer it was given.
Callers that write hold a transaction.
"""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bettermines.game.recording import IMPORTED
from bettermines.game.rules import CHEAT, KNOWN_BOARD
from bettermines.stats.standing import Standing
from bettermines.storage.history import stored_totals
from bettermines.storage.history.own_games import FAIR_WIN, OWN

_IMPORTS = f"origin = '{IMPORTED}'"
_AMONG = "uuid IN (SELECT value FROM json_each(:games))"
_IS_CLAIMED = """coalesce((SELECT is_own FROM claims
    WHERE (claims.player = games.player AND game = '') OR (claims.player = '' AND game = uuid)
    ORDER BY changed_at_ms DESC, is_own LIMIT 1), 0)"""
# Only a replay of one of our own daily or seeded games has both a foreign mode and `no_guess`.
_WAS_KNOWN = f"""json_extract(rules, '$.foreign_mode') IN ({KNOWN_BOARD}, {CHEAT})
    OR (json_extract(rules, '$.foreign_mode') AND json_extract(rules, '$.no_guess'))"""
_STANDING = f"""CASE
    WHEN NOT {_IS_CLAIMED} OR assisted OR {_WAS_KNOWN} THEN {Standing.HISTORY_ONLY:d}
    WHEN {FAIR_WIN} THEN {Standing.RANKED:d} ELSE {Standing.TOTALS:d} END"""
"""What `judge` says of a game played here. It is SQL because a name may have 100,000 games."""
_STORE = """INSERT INTO claims (player, game, is_own, changed_at_ms)
    VALUES (:player, :game, :is_own, :changed_at_ms)
    ON CONFLICT (player, game) DO UPDATE SET is_own = :is_own, changed_at_ms = :changed_at_ms
    WHERE (:changed_at_ms, is_own) > (changed_at_ms, :is_own)"""


class Player(NamedTuple):
    """A name in imported games. It is empty for those that have none."""

    name: str
    games: int
    claimed: int
    """How many of them the player has said are theirs."""

    @property
    def is_own(self) -> bool:
        return self.claimed == self.games


def is_anonymous(name: str) -> bool:
    """Whether it is no name, or one that a program gives to every player who types none."""
    return not name.strip() or "anonym" in name.lower()


def players(connection: sqlite3.Connection, games: Collection[str] | None = None) -> list[Player]:
    """The names in the imports with these UUIDs, the commonest first.

    With None: those in all imports, and then the player's own names that have no game left.
    """
    found = connection.execute(
        f"SELECT player, count(*), sum(CASE WHEN {OWN} THEN 1 ELSE {_IS_CLAIMED} END) FROM games"
        f" WHERE {_imports_among(games)} GROUP BY player ORDER BY 2 DESC, 1",
        {"games": json.dumps(list(games or ()))},
    )
    by_name = {row[0]: Player(*row) for row in found}
    if games is None:
        for (name,) in connection.execute("SELECT player FROM claims WHERE is_own AND game = ''"):
            by_name.setdefault(name, Player(name, 0, 0))
    return list(by_name.values())


def answer(
    connection: sqlite3.Connection,
    names: Mapping[str, bool],
    games: Collection[str] | None = None,
) -> None:
    """Say of each name whether it is the player's. `games` narrows the anonymous ones."""
    [[latest]] = connection.execute("SELECT coalesce(max(changed_at_ms), 0) FROM claims")
    now = max(round(time.time() * 1000), latest + 1)  # The clock may have been set back.
    query = f"SELECT '', uuid FROM games WHERE {_imports_among(games)} AND player = :name"
    among = json.dumps(list(games or ()))
    answers = [
        {"player": player, "game": game, "is_own": is_own, "changed_at_ms": now}
        for name, is_own in names.items()
        for player, game in (
            connection.execute(query, {"name": name, "games": among})
            if is_anonymous(name)
            else [(name, "")]
        )
    ]
    merge(connection, answers)


def merge(connection: sqlite3.Connection, answers: Iterable[Mapping[str, object]]) -> None:
    """Take the answers that are later than ours. If a game changes hands, the totals are stale."""
    taken = [each for each in answers if connection.execute(_STORE, each).rowcount]
    changed = judge_imports(connection, [str(each["game"]) for each in taken if each["game"]])
    for each in taken:
        if not each["game"]:
            changed += _judge(connection, f"{_IMPORTS} AND player = :player", each)
    if changed:
        stored_totals.mark_stale(connection)


def judge_imports(connection: sqlite3.Connection, games: Collection[str]) -> int:
    """Give the imports with these UUIDs their standing. Returns how many of them changed."""
    return _judge(connection, _imports_among(games), {"games": json.dumps(list(games))})


def is_sound(row: sqlite3.Row) -> bool:
    has_texts = isinstance(row["player"], str) and isinstance(row["game"], str)
    has_time = isinstance(row["changed_at_ms"], int) and 0 <= row["changed_at_ms"] < 2**62
    is_for_one = bool(row["player"]) != bool(row["game"])
    return has_texts and has_time and is_for_one and row["is_own"] in (0, 1)


def _imports_among(games: Collection[str] | None) -> str:
    """The plus has SQLite look up the UUIDs, and not go through all imports."""
    return _IMPORTS if games is None else f"+{_IMPORTS} AND {_AMONG}"


def _judge(connection: sqlite3.Connection, where: str, values: Mapping[str, object]) -> int:
    statement = f"UPDATE games SET standing = {_STANDING} WHERE {where} AND standing != {_STANDING}"
    return connection.execute(statement, values).rowcount
