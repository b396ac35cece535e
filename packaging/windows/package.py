"""Packs the frozen game as a per-user installer and a portable zip.

This step needs no Windows. A folder that was frozen under Wine is packed with Linux's makensis by:

    .venv/bin/python packaging/windows/package.py build/windows/BetterMinesweeper
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parent), str(HERE.parents[1])]

from contents import is_left_to_windows  # noqa: E402
from file_types import FILE_TYPES  # noqa: E402
from freezing import BuildError  # noqa: E402

import resources  # noqa: E402
from bettermines import __version__  # noqa: E402

_WINE_MARKS = (b"Wine builtin DLL", b"Wine placeholder DLL")


def package(app_folder: Path, dist_folder: Path, version: str) -> None:
    files = sorted(path for path in app_folder.rglob("*") if path.is_file())
    _check(app_folder, files)
    stem = f"BetterMinesweeper-{version}-windows-x64"
    _make_installer(app_folder, files, dist_folder / f"{stem}-setup.exe", version)
    with zipfile.ZipFile(
        dist_folder / f"{stem}.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for file in files:
            archive.write(file, "BetterMinesweeper" / file.relative_to(app_folder))


def _check(app: Path, files: list[Path]) -> None:
    if not (app / "BetterMinesweeper.exe").is_file():
        raise BuildError(f"{app} is not a Windows build: it has no BetterMinesweeper.exe")
    for file in files:
        with file.open("rb") as stream:
            is_wines = stream.read(96)[64:].startswith(_WINE_MARKS)
        if is_wines or is_left_to_windows(file.name):
            raise BuildError(f"{file} belongs to Windows or Wine, and must not be shipped")


def _make_installer(app: Path, files: list[Path], installer: Path, version: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        lists = Path(scratch) / "lists.nsh"
        relative = [PureWindowsPath(file.relative_to(app)) for file in files]
        lists.write_text("\n".join(_macros(relative)) + "\n", encoding="utf-8")
        values = {
            "APP": app.resolve(),
            "INSTALLER": installer.resolve(),
            "LISTS": lists,
            "ICON": resources.icon(Path(scratch)),
            "SIDE_PICTURE": resources.side_picture(Path(scratch)),
            "VERSION": version,
            "VERSION_NUMBERS": ".".join(map(str, resources.numbers(version))),
            "PUBLISHER": resources.publisher(),
            "COPYRIGHT": resources.copyright_line(),
            "KILOBYTES": sum(file.stat().st_size for file in files) // 1024,
        }
        options = ["-V2", "-INPUTCHARSET", "UTF8", *(f"-D{k}={v}" for k, v in values.items())]
        subprocess.run([_makensis(), *options, str(HERE / "installer.nsi")], check=True)


def _macros(files: list[PureWindowsPath]) -> Iterator[str]:
    """The uninstaller names each file, so that it removes nothing that it did not install."""
    folders = sorted({folder for file in files for folder in file.parents[:-1]})
    yield "!macro InstallFiles"
    for folder in [PureWindowsPath(), *folders]:
        yield f'SetOutPath "{"$INSTDIR" / folder}"'
        yield from (f'File "${{APP}}\\{file}"' for file in files if file.parent == folder)
    yield "!macroend"
    yield "!macro RemoveFiles"
    yield from (f'Delete "$INSTDIR\\{file}"' for file in files)
    yield "!macroend"
    yield "!macro RemoveFolders"
    yield from (f'RMDir "$INSTDIR\\{folder}"' for folder in reversed(folders))
    yield "!macroend"
    yield "!macro EachFileType ACTION"
    for kind in FILE_TYPES:
        yield f'!insertmacro ${{ACTION}} "{kind.extension}" "{kind.description}" {kind.is_ours:d}'
    yield "!macroend"


def _makensis() -> str:
    """NSIS's own installer does not put it on the PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if found is None:
        raise BuildError("makensis was not found. Install NSIS 3, or put its folder on the PATH.")
    return found


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    dist = HERE.parents[1] / "dist"
    dist.mkdir(exist_ok=True)
    try:
        package(Path(sys.argv[1]), dist, __version__)
    except (BuildError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    print(f"The downloads are in {dist}")
