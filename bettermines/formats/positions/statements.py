"""What the lines around a grid say of it: its size, its mines and its cut edges."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bettermines.game.given_position import Edge
from bettermines.i18n import _

_COUNT = r"(?<!\d)(\d{1,9})(?:\.0)?(?!\d)"
_SIGNED = r"((?:(?<![^\Wx×])-)?(?<!\d)\d{1,9})(?:\.0)?(?!\d)"
"""A dash that joins it to a word or a number is no sign."""
_IS = r"[\s:=,;\"]+(?:is )?"
_MINES = r"(?:mine|bomb)s?"
_LEFT = r"(?:left|remaining|remain)"
SIZE = re.compile(rf"(?i){_COUNT} ?[x×] ?{_COUNT}(?:(?: ?[x×/,;:-] ?|\s+){_SIGNED})?")
_MINE_HEADER = re.compile(r"(?i)\W*\d+ ?[x×] ?\d+ ?[x×] ?-?\d+\W*")
_COUNTS = {
    "mines_left": rf"{_SIGNED} {_MINES} (?:is |are )?{_LEFT}"
    rf"|(?:{_MINES}[ _]{_LEFT}|{_LEFT}[ _]{_MINES}){_IS}{_SIGNED}",
    "mines": rf"(?:{_MINES}(?:[ _](?:count|total))?|total){_IS}{_SIGNED}|{_SIGNED} ?{_MINES}",
    "rows": rf"(?:rows|height){_IS}{_COUNT}|{_COUNT} rows",
    "cols": rf"(?:columns|cols|width){_IS}{_COUNT}|{_COUNT} (?:columns|cols)",
}
_FILLER = re.compile(
    r"\b(?:size|board|grid|position|beginner|intermediate|expert|custom|with|and|there|are|is"
    r"|in|total|only|number|of|i|have|it|has|a|the|game)\b|[\W_]"
)
_CUT = re.compile(r"\W*(?:cut|cropped)(?: edges?)? *[:=](.*)")
_ABOUT_CUTS = re.compile(r"\b(?:cut|crop|cropped)\b")
_EDGES = {name.lower(): edge for name, edge in Edge.__members__.items()}
_MINUS = str.maketrans("−–", "--")
_LONGEST_LINE = 300


@dataclass
class Statements:
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    mines_left: int | None = None
    """What a game's counter shows: the total less the flags."""
    cut_edges: Edge = Edge.NONE
    is_mine_file: bool = False
    """It has JSMinesweeper's first line, such as 30x16x99."""
    may_be_turned: bool = False
    """People give a size as rows by columns too."""
    faults: list[str] = field(default_factory=list)
    """Why some of it cannot be taken as it stands."""

    @classmethod
    def among(cls, lines: Iterable[tuple[int, str]]) -> "Statements":
        """From lines with their numbers."""
        found, about_cuts = cls(), []
        for number, whole in lines:
            line = whole[:_LONGEST_LINE].lower().translate(_MINUS)
            for sentence in re.split(r"(?<=[.?!]) ", line):
                if cut := _CUT.match(sentence):
                    found._read_cut(number, cut[1])
                elif _ABOUT_CUTS.search(sentence):
                    about_cuts.append(number)
                else:
                    found._read(number, sentence)
        if about_cuts and not found.cut_edges:
            text = _('line {line} speaks of a cut; name the edges as in "cut: top, left"')
            found.faults.append(text.format(line=about_cuts[0]))
        return found

    def is_size(self, rows: int, cols: int) -> bool:
        """Whether both sides are stated, and are these."""
        stated = self.rows, self.cols
        return stated == (rows, cols) or (self.may_be_turned and stated == (cols, rows))

    def check_size(self, rows: int, cols: int) -> None:
        if self.is_size(rows, cols):
            return
        if self.rows not in (None, rows) or self.cols not in (None, cols):
            text = _("it states a size of {stated}, but its grid is {found}")
            stated = f"{self.cols or cols}×{self.rows or rows}"
            raise ValueError(text.format(stated=stated, found=f"{cols}×{rows}"))

    def total(self, flags: int) -> int | None:
        if self.mines_left is None:
            return self.mines
        total = self.mines_left + flags
        if total < 0:
            text = _("it states {left} mines left, but its grid has too few flags for that")
        elif self.mines not in (None, total):
            text = _("it states {left} mines left, but {mines} less its flags is not {left}")
        else:
            return total
        raise ValueError(text.format(left=self.mines_left, mines=self.mines))

    def _read_cut(self, line: int, names: str) -> None:
        for name in re.findall(r"\w+", names) or [""]:
            if name in _EDGES:
                self.cut_edges |= _EDGES[name]
            elif name != "and":
                text = _("line {line} has {name!r}; an edge is top, right, bottom or left")
                self.faults.append(text.format(line=line, name=name))

    def _read(self, line: int, sentence: str) -> None:
        """A question states nothing, nor does a sentence that says anything else."""
        counts, rest = {}, sentence
        for name, pattern in _COUNTS.items():
            if found := re.search(pattern, rest):
                counts[name], rest = int(found[1] or found[2]), rest.replace(found[0], " ", 1)
        if size := SIZE.search(rest):
            counts |= {"cols": int(size[1]), "rows": int(size[2])}
            counts |= {"mines": int(size[3])} if size[3] else {}
            rest = rest.replace(size[0], " ", 1)
        if _FILLER.sub("", rest) or rest.endswith("?"):
            return
        if counts.get("mines", 0) < 0:
            self.faults.append(_("line {line} states a mine total below 0").format(line=line))
        if any(getattr(self, name) not in (None, count) for name, count in counts.items()):
            text = _("line {line} states another size or mine count than was stated before")
            self.faults.append(text.format(line=line))
        vars(self).update(counts)
        if size:
            self.is_mine_file = bool(_MINE_HEADER.fullmatch(sentence))
            self.may_be_turned = not self.is_mine_file
