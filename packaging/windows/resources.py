"""The icon, version information and picture that the Windows programs carry."""

import re
import struct
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

NAME = "Better Minesweeper"
_ROOT = Path(__file__).resolve().parents[2]
_SIDES = (16, 20, 24, 32, 40, 48, 64, 256)
_ENGLISH, _UNICODE = 0x0409, 1200


def icon(build_folder: Path) -> Path:
    """An .ico with a PNG for each size that Windows asks for."""
    pictures = [_png(side) for side in _SIDES]
    header = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(header) + 16 * len(pictures)
    for side, picture in zip(_SIDES, pictures, strict=True):
        header += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    build_folder.mkdir(parents=True, exist_ok=True)
    file = build_folder / "bettermines.ico"
    file.write_bytes(header + b"".join(pictures))
    return file


def side_picture(build_folder: Path) -> Path:
    """The panel of the installer's last page, at the 164 × 314 that NSIS lays out."""
    image = QImage(164, 314, QImage.Format.Format_RGB32)
    image.fill(QColor("#e8ecf2"))
    _draw_icon(image, QRectF(34, 40, 96, 96))
    file = build_folder / "side.bmp"
    if not image.save(str(file)):
        raise OSError(f"{file} could not be written")
    return file


def version_info(version: str) -> Any:
    """What Explorer shows under Properties, Details."""
    from PyInstaller.utils.win32 import versioninfo as info  # It imports only on Windows.

    texts = {
        "FileDescription": NAME,  # "Open with" and the Task Manager show this as the name.
        "FileVersion": version,
        "ProductName": NAME,
        "ProductVersion": version,
        "CompanyName": publisher(),
        "LegalCopyright": copyright_line(),
    }
    table = info.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in texts.items()]
    )
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers(version), prodvers=numbers(version)),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )


def numbers(version: str) -> tuple[int, ...]:
    """The four numbers that Windows wants. "1.2rc1" is 1.2.0.0."""
    release = re.split(r"\.?[^\d.]", version)[0]
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def copyright_line() -> str:
    lines = (_ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("Copyright"))


def publisher() -> str:
    return re.split(r"\d{4} ", copyright_line())[-1]


def _png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    _draw_icon(image, QRectF(image.rect()))
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which fail.
    return bytes(buffer.data().data())


def _draw_icon(image: QImage, place: QRectF) -> None:
    with QPainter(image) as painter:
        QSvgRenderer(str(_ROOT / "resources" / "icons" / "bettermines.svg")).render(painter, place)
