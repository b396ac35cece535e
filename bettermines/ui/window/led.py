"""Seven-segment counters, for the Classic theme."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QPolygonF

PANEL, LIT, UNLIT = "#000000", "#FF2A1A", "#3A0A06"

_SEGMENTS = {
    "0": "abcdef",
    "1": "bc",
    "2": "abdeg",
    "3": "abcdg",
    "4": "bcfg",
    "5": "acdfg",
    "6": "acdefg",
    "7": "abc",
    "8": "abcdefg",
    "9": "abcdfg",
    "−": "g",
    "?": "g",
}
"""By their usual letters: a is the top, b to f follow clockwise, and g is the middle."""
_ENDS = {
    "a": ((0, 0), (1, 0)),
    "b": ((1, 0), (1, 1)),
    "c": ((1, 1), (1, 2)),
    "d": ((0, 2), (1, 2)),
    "e": ((0, 1), (0, 2)),
    "f": ((0, 0), (0, 1)),
    "g": ((0, 1), (1, 1)),
}
_DOTS = {".": (0.93,), ":": (0.32, 0.68)}
"""How far down each dot is."""
_PLACES = 3
_LEAST_HEIGHT = 4
"""In device pixels. Below it, a dot would have no width."""
# The rest are shares of the panel's height.
_DIGIT, _DOT, _PADDING, _GAP, _STROKE = 0.52, 0.16, 0.12, 0.05, 0.105


def can_show(text: str) -> bool:
    return bool(text) and all(each in _SEGMENTS or each in _DOTS for each in text)


def padded(text: str) -> str:
    """With zeros up to three places, of which a minus sign takes one."""
    if text == "?":
        return text * _PLACES
    if (match := re.fullmatch(r"(−?)(\d+)(\.\d+)?", text)) is None:
        return text
    sign, whole, decimals = match.groups("")
    return sign + whole.zfill(_PLACES - len(sign)) + decimals


def paint(painter: QPainter, room: QRect, text: str, at_right: bool) -> int:
    """Paint a panel as tall as `room`, or a smaller one if it must be. Returns its width."""
    text, ratio = padded(text), painter.device().devicePixelRatioF()
    shares = _PADDING + sum(_DOT if each in _DOTS else _DIGIT for each in text)
    height = max(int(min(room.height(), room.width() / (shares + 0.1)) * ratio), _LEAST_HEIGHT)
    cells, edge = [_cell(each, height) for each in text], round(height * _PADDING / 2)
    width = sum(cell.width() for cell in cells) + 2 * edge
    x = round((room.right() + 1) * ratio) - width if at_right else round(room.x() * ratio)
    y = round((room.y() + room.height() / 2) * ratio - height / 2)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.fillRect(x, y, width, height, QColor(PANEL))
    for cell in cells:
        painter.drawPixmap(x + edge, y, cell)
        x += cell.width()
    painter.restore()
    return round(width / ratio)


@lru_cache(maxsize=64)
def _cell(character: str, height: int) -> QPixmap:
    pixmap = QPixmap(round(height * (_DOT if character in _DOTS else _DIGIT)), height)
    pixmap.fill(QColor(PANEL))
    half = max(round(height * _STROKE), 2) / 2
    side, top = round(height * _GAP) + half, round(height * _PADDING) + half
    box = QRectF(pixmap.rect()).adjusted(side, top, -side, -top)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for down in _DOTS.get(character, ()):
            x, y = round(pixmap.width() / 2 - half), round(box.y() + box.height() * down)
            painter.fillRect(QRectF(x, y, 2 * half, 2 * half), QColor(LIT))
        for name, ends in _ENDS.items() if character in _SEGMENTS else ():
            start, end = (
                box.topLeft() + QPointF(x * box.width(), round(y * box.height() / 2))
                for x, y in ends
            )
            painter.setBrush(QColor(LIT if name in _SEGMENTS[character] else UNLIT))
            painter.drawPolygon(_segment(start, end, half))
    return pixmap


def _segment(start: QPointF, end: QPointF, half: float) -> QPolygonF:
    """A bar with pointed ends, which stops just short of its neighbours."""
    along = QPointF(half, 0) if start.y() == end.y() else QPointF(0, half)
    across = QPointF(along.y(), along.x())
    start, end = start + along * 0.4, end - along * 0.4
    near, far = start + along, end - along
    return QPolygonF([start, near + across, far + across, end, far - across, near - across])
