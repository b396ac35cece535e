"""The settings file: one `key = value` a line.

Each line stands alone, so a slip while editing by hand costs one key. Saving rewrites only the
lines whose settings changed, which keeps comments, unknown keys and a newer version's settings.
"""

import codecs
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from bettermines.settings import SETTINGS, Formulas, defaults
from bettermines.storage.files import aside_name, replacing

SETTINGS_VERSION = 1
MAX_BYTES = 1_000_000

_HEADER = [
    "# Better Minesweeper settings. Edits take effect at the next start.",
    f"version = {SETTINGS_VERSION}",
]
_ASSIGNMENT = re.compile(r"\s*([^#;=:\s][^=:]*)[=:](.*)")
_TRAILING_COMMENT = re.compile(r"\s[#;].*")


class Loaded(NamedTuple):
    values: dict[str, Any]
    problems: list[str]


class _UnreadableError(Exception):
    """The file is there, but is not a settings file."""


def load(path: Path) -> Loaded:
    """Every setting, from the file where it has a good value. Changes nothing on disk."""
    loaded = Loaded(defaults(), [])
    try:
        lines = _read_lines(path)
    except (_UnreadableError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        loaded.problems.append(
            f"{path.name} cannot be read ({reason}), so the standard settings apply. "
            "It is kept, and will be set aside when settings are next saved."
        )
        return loaded
    for number, line in enumerate(lines, 1):
        key, text = _split(line)
        where = f"{path.name}, line {number}"
        if key in SETTINGS:
            try:
                loaded.values[key] = _parse(key, text)
            except ValueError as error:
                loaded.problems.append(f"{where}: {key} {error}, so it is ignored.")
        elif not key and line.strip()[:1] not in ("", "#", ";", "["):
            loaded.problems.append(f"{where} is not “key = value”, so it is ignored.")
    rows, cols, mines = (loaded.values[f"custom_{part}"] for part in ("rows", "cols", "mines"))
    if mines >= rows * cols:
        loaded.problems.append(
            f"{path.name}: {mines} mines do not fit a custom board of {cols}×{rows}."
        )
    return loaded


def save(path: Path, changes: Mapping[str, Any]) -> None:
    """Write changed settings into the file as it now stands. Raises OSError."""
    try:
        lines = _read_lines(path)
    except (_UnreadableError, PermissionError, IsADirectoryError):
        path.rename(aside_name(path, "unreadable"))
        lines = []
    missing = {**defaults(), **changes}
    result = []
    for line in lines or _HEADER:
        key, text = _split(line)
        missing.pop(key, None)
        if key in changes:
            try:
                _parse(key, text)
            except ValueError:
                result.append(f"# {line}")  # It may be a page of work with one slip in it.
        result.append(_line(key, changes[key]) if key in changes else line)
    result += [_line(key, value) for key, value in missing.items()]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_text("\n".join(result) + "\n", "utf-8", "backslashreplace")


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16 with or without a mark, or a Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return []
    if len(data) > MAX_BYTES:
        raise _UnreadableError(f"it is over {MAX_BYTES // 1_000_000} MB")
    text = decode_text(data).rstrip("\x1a \t\r\n")
    if "\0" in text:
        raise _UnreadableError("it is not text")
    lines = re.split(r"\r*\n|\r", text) if text else []
    content = [line for line in lines if line.strip()[:1] not in ("", "#", ";", "[")]
    if content and not any(_split(line)[0] in (*SETTINGS, "version") for line in content):
        raise _UnreadableError("it holds no setting")
    return lines


def _split(line: str) -> tuple[str, str]:
    """The key, spelt as the table spells it, and the value's text; or two empty strings."""
    match = _ASSIGNMENT.fullmatch(line)
    if match is None:
        return "", ""
    key = re.sub(r"[\s-]+", "_", _plain(match[1]).strip().strip("\"'").casefold())
    return key.replace("×", "x"), match[2].strip()


def _parse(key: str, text: str) -> Any:
    value: object
    if not isinstance(SETTINGS[key].kind, Formulas):  # Those hold the player's own words.
        text = _plain(text)
    try:
        value, end = json.JSONDecoder().raw_decode(text)
        if text[end:].strip()[:1] not in ("", "#", ";"):
            raise ValueError
    except (ValueError, RecursionError):
        value = _TRAILING_COMMENT.sub("", text).strip("'‘’“”")
    return SETTINGS[key].kind.parse(value)


def _plain(text: str) -> str:
    """With no-break spaces and full-width letters as their ordinary selves."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFKC", text)


def _line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"
