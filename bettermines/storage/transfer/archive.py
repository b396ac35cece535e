"""All of a player's data as one file: a ZIP of each store's checked copy, settings and skins."""

import json
import shutil
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from bettermines import live_files, paths
from bettermines.i18n import _
from bettermines.settings import SKIN_PREFIX
from bettermines.storage import copying, recovery, settings_file, skin_files
from bettermines.storage.errors import (
    DamagedError,
    StorageError,
    too_new,
    translate_errors,
)
from bettermines.storage.files import atomic_write, real_path, remove_database
from bettermines.storage.settings_file import Loaded
from bettermines.storage.sqlite import open_read_only
from bettermines.storage.store import Added
from bettermines.storage.transfer import data_sets
from bettermines.storage.transfer.counts import CUSTOM_STATS, SKINS
from bettermines.storage.transfer.data_sets import STORES, DataSet

VERSION = 1
_MARK_BYTES = 10_000


def write(data_dir: Path, target: Path) -> Added:
    """Write the file whole or not at all, beside a running game or not. Returns what it holds."""
    if not data_dir.is_dir():
        raise StorageError(f"{data_dir}: there is no such data folder")
    if not target.parent.is_dir():
        raise StorageError(_("{path}: not written: its folder does not exist").format(path=target))
    is_settings = real_path(target) == real_path(paths.settings_file(data_dir))
    if is_settings or live_files.original_of(target, data_dir):
        raise StorageError(
            _("{path}: not written: it is a part of the data folder").format(path=target)
        )
    held = Added()
    with (
        translate_errors(target),
        atomic_write(target) as partial,
        tempfile.TemporaryDirectory(prefix=f"{target.name}.", dir=target.parent) as scratch,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(paths.BACKUP_MARK, json.dumps({"version": VERSION}))
        for store in STORES:
            path, copy = store.spec.path_in(data_dir), store.spec.path_in(Path(scratch))
            recovery.check_whole(store.spec, path)
            if store.spec.is_used(path):
                with translate_errors(path), closing(open_read_only(path)) as source:
                    copying.copy(source, path, copy)
                with store.spec.reading(copy) as connection:
                    for table in store.spec.tables:
                        [[held[table]]] = connection.execute(f"SELECT count(*) FROM {table.name}")
                archive.write(copy, copy.name)
                remove_database(copy)
        values = settings_file.load(paths.settings_file(data_dir)).values
        settings_file.save(settings := paths.settings_file(Path(scratch)), values)
        archive.write(settings, settings.name)
        held[CUSTOM_STATS] = len(values["custom_stats"])
        if skins := _write_skins(archive, data_dir, leaving_out=(target, partial, Path(scratch))):
            held[SKINS] = skins
    return Added(dict(sorted(held.items(), key=lambda item: -item[1])))


def _write_skins(archive: zipfile.ZipFile, data_dir: Path, leaving_out: tuple[Path, ...]) -> int:
    """Returns how many. The archive may itself be saved among them."""
    folder, unwanted = paths.skins_dir(data_dir), set(map(real_path, leaving_out))
    for entry in skin_files.entries(folder):
        for file in skin_files.files_of(entry):
            if unwanted & {file.resolve(), file.resolve().parent} or live_files.original_of(file):
                continue
            name = file.relative_to(data_dir).as_posix().encode(errors="replace").decode()
            with translate_errors(file):
                source = live_files.open_file(file)
            with source, archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(source, member)
    return len(skin_files.names(folder))


def unpack_with_settings(data: DataSet, data_dir: Path) -> tuple[DataSet, Loaded | None]:
    """The data with any archive unpacked into the data folder, until `clear`; and its settings."""
    data = _unpack(data, data_dir) if data.is_archive else data
    settings = settings_file.load(data.settings) if data.settings else None
    if settings and data.skins and settings.values["theme"].startswith(SKIN_PREFIX):
        with suppress(OSError):  # The merge reports it.
            skin = skin_files.find(data.skins, settings.values["theme"].removeprefix(SKIN_PREFIX))
            places = skin_files.places(data.skins, paths.skins_dir(data_dir))
            if skin and skin in places:  # Another skin here may have its name.
                settings.values["theme"] = SKIN_PREFIX + places[skin].name
    return data, settings


def _unpack(data: DataSet, data_dir: Path) -> DataSet:
    path, folder = data.path, _scratch(data_dir)
    problems = []
    clear(data_dir)
    try:
        with (
            translate_errors(path),
            live_files.open_file(path) as file,
            zipfile.ZipFile(file) as zipped,
        ):
            with zipped.open(paths.BACKUP_MARK) as mark:
                version = json.loads(mark.read(_MARK_BYTES))["version"]
            if version > VERSION:
                raise too_new(path)
            names = {*paths.STORE_FILES, paths.settings_file(folder).name}
            members = [
                member
                for member in zipped.infolist()
                if member.filename in names or _is_of_a_skin(member)
            ]
            size = sum(member.file_size for member in members)
            if shutil.disk_usage(data_dir).free < 2 * size:  # Unpacked, and then merged.
                text = _("{path}: importing it needs {megabytes:,} MB of free space")
                raise StorageError(text.format(path=path, megabytes=2 * size // 10**6))
            folder.mkdir()
            for member in members:
                try:
                    zipped.extract(member, folder)
                except (zipfile.BadZipFile, zlib.error, EOFError):
                    (folder / member.filename).unlink(missing_ok=True)
                    text = _("{path}: it is damaged, so its {member} cannot be read")
                    problems.append(text.format(path=path, member=member.filename))
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise DamagedError(path, _("it is damaged, or is not a file of saved data")) from error
    found = next(iter(data_sets.find(folder)), DataSet(path))
    return found._replace(path=path, folder=None, problems=tuple(problems))


def _is_of_a_skin(member: zipfile.ZipInfo) -> bool:
    first, *rest = member.filename.replace("\\", "/").split("/")
    return first == paths.SKINS_FOLDER and bool(rest) and not {"", ".", ".."} & {*rest}


def clear(data_dir: Path) -> None:
    """Remove what `unpack_with_settings` wrote."""
    shutil.rmtree(_scratch(data_dir), ignore_errors=True)


def _scratch(data_dir: Path) -> Path:
    return data_dir / "unpacked"
