"""What makes the game known to a Linux desktop: menu entry, icons, file types and AppStream."""

from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from contents import ROOT
from file_types import FILE_TYPES, FileType

APPSTREAM_ID = "games.bettermines.BetterMinesweeper"
_HERE = Path(__file__).parent
_ICON = ROOT / "resources" / "icons" / "bettermines.svg"
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)


def files(version: str, date: str) -> dict[str, bytes]:
    """Each file by its path under /usr/share."""
    mimes = [kind.mime for kind in FILE_TYPES]
    entry = _template("bettermines.desktop").format(mime_types=";".join([*mimes, ""]))
    media_types = "\n".join(f"    <mediatype>{mime}</mediatype>" for mime in mimes)
    metainfo = _template("metainfo.xml").format(
        id=APPSTREAM_ID, version=version, date=date, media_types=media_types
    )
    types = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n'
        f"{''.join(map(_mime_type, FILE_TYPES))}</mime-info>\n"
    )
    return {
        "applications/bettermines.desktop": entry.encode(),
        f"metainfo/{APPSTREAM_ID}.metainfo.xml": metainfo.encode(),
        "mime/packages/bettermines.xml": types.encode(),
        "icons/hicolor/scalable/apps/bettermines.svg": _ICON.read_bytes(),
        **{f"icons/hicolor/{n}x{n}/apps/bettermines.png": _png(n) for n in _ICON_SIZES},
    }


def _template(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _mime_type(kind: FileType) -> str:
    # The usual weight is 50, so any other format with the same extension keeps its files.
    lines = [
        f"<comment>{escape(kind.description)}</comment>",
        f'<glob pattern="*{kind.extension}" weight="{50 if kind.is_ours else 10}"/>',
    ]
    if kind.is_ours:
        lines.append('<icon name="bettermines"/>')
    if kind.magic:
        value = "".join(f"\\{byte:03o}" for byte in kind.magic)
        lines.append(f'<magic><match type="string" offset="0" value="{value}"/></magic>')
    body = "".join(f"    {line}\n" for line in lines)
    return f'  <mime-type type="{kind.mime}">\n{body}  </mime-type>\n'


def _png(size: int) -> bytes:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(_ICON)).render(painter)
    with TemporaryDirectory() as folder:
        file = Path(folder, "icon.png")
        image.save(str(file))
        return file.read_bytes()
