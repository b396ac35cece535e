"""Gathers the licences of everything in a frozen build."""

import platform
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from contents import DISTRIBUTIONS, ROOT

_TEXTS = Path(__file__).with_name("licenses")
_WITHOUT_TEXTS = ("PySide6-Essentials", "shiboken6")


def write(folder: Path) -> None:
    shutil.copytree(_TEXTS, folder)
    shutil.copy(ROOT / "LICENSE", folder / "BetterMinesweeper.txt")
    shutil.copy(ROOT / "resources" / "fonts" / "OFL.txt", folder / "Inter.txt")
    shutil.copy(_python_licence(), folder / "Python.txt")
    for name in (*DISTRIBUTIONS, "pyinstaller"):
        if name not in _WITHOUT_TEXTS:
            (folder / f"{name}.txt").write_text(_licences_of(name), encoding="utf-8")
    index = folder / "README.txt"
    qt = metadata.version("PySide6-Essentials")
    versions = {name: metadata.version(name) for name in (*DISTRIBUTIONS, "pyinstaller")}
    versions["Python"] = platform.python_version()
    listed = "\n".join(f"  {name} {version}" for name, version in versions.items())
    text = index.read_text(encoding="utf-8").format(qt=qt, versions=listed)
    index.write_text(text, encoding="utf-8")


def _licences_of(name: str) -> str:
    """A wheel's licence files as one text. They cover the libraries that the wheel carries."""
    files = [
        file
        for file in metadata.files(name) or []
        if file.parts[0].endswith(".dist-info")
        and (file.parts[1] == "licenses" or file.name.startswith(("LICENSE", "COPYING")))
    ]
    if not files:
        raise FileNotFoundError(f"{name} comes with no licence file")
    return "\n".join(
        f"==== {'/'.join(file.parts[1:])} ====\n\n{file.read_text('utf-8')}" for file in files
    )


def _python_licence() -> Path:
    for folder in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):
            if (folder / name).is_file():
                return folder / name
    raise FileNotFoundError(f"the Python in {sys.base_prefix} comes with no LICENSE.txt")
