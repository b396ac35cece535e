"""Finding the files in folders and sets, a step at a time, so that a search can be paused."""

import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bettermines.formats.reading import printable
from bettermines.formats.sets.entry import Entry
from bettermines.i18n import _
from bettermines.storage.files import real_path
from bettermines.storage.transfer.placeholders import may_be_read

_STEP_SECONDS = 0.1


class FileWalker:
    """It holds the files of one folder at most, as it travels to the worker process and back."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._named = list(paths)[::-1]
        self._folders: list[str] = []
        self._files: list[tuple[str, bool]] = []
        """The rest of the last folder, last first, each with whether it may be read."""
        self._roots: set[Path] = set()
        """Where the named folders and the links that were followed really are."""

    @property
    def is_done(self) -> bool:
        return not (self._named or self._folders or self._files)

    def step(self) -> list[Entry]:
        """The next entries. A named one need not exist. Raises `OSError`, and can then go on."""
        from bettermines.formats.sets.listing import entries_at  # Loads numpy.

        if self._files:
            path, may_read = self._files.pop()
            return (
                entries_at(path, is_named=False) if may_read else [Entry(path, is_passed_over=True)]
            )
        if not self._folders:
            path = self._named.pop()
            if not os.path.isdir(path):
                return entries_at(path)
            real = real_path(path)
            if not self._roots.isdisjoint((real, *real.parents)):
                return []
            self._roots.add(real)
            self._folders.append(path)
        folder = self._folders.pop()
        files: list[tuple[str, bool]] = []
        folders: list[str] = []
        with os.scandir(folder) as entries:
            for entry in entries:
                is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
                if is_folder:
                    folders.append(entry.path)
                else:
                    files.append((entry.path, may_be_read(entry)))
        inside = real_path(folder)
        self._folders += [each for each in sorted(folders) if self._is_new(each, inside)][::-1]
        self._files = sorted(files, reverse=True)
        return []

    def _is_new(self, folder: str, inside: Path) -> bool:
        real = real_path(folder)
        if real == inside / os.path.basename(folder):  # Neither a link nor a junction.
            return real not in self._roots
        # A link into what we search leads to nothing new, and one above it leads round in a circle.
        if any(real.is_relative_to(root) or root.is_relative_to(real) for root in self._roots):
            return False
        self._roots.add(real)
        return True


class Found(NamedTuple):
    search: FileWalker
    entries: list[Entry]
    failures: list[str]


def walk_briefly(search: FileWalker) -> Found:
    """Search for a moment."""
    found, end = Found(search, [], []), time.monotonic() + _STEP_SECONDS
    while not search.is_done and time.monotonic() < end:
        try:
            found.entries.extend(search.step())
        except OSError as error:
            name = printable(str(error.filename), None)
            text = _("{folder}: it cannot be searched ({cause})")
            found.failures.append(text.format(folder=name, cause=error.strerror))
    return found
