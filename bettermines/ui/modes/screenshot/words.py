"""What the dialog says."""

from typing import NamedTuple

from bettermines.coach.analysis.results import Conflict
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats.screenshot.result import Group, Reading
from bettermines.game.given_position import Edge
from bettermines.i18n import N_, _, ngettext, pgettext
from bettermines.ui.modes.screenshot.model import ScreenshotModel, Stage

_FEW_GROUPS = 4
"""So many may hold most tiles even in a good grid, as when covered and blank are in doubt."""


class Status(NamedTuple):
    headline: str = ""
    detail: str = ""
    role: str = ""
    """The headline's, in the style sheet."""


EDGE_TIPS = {
    Edge.LEFT: N_("The board goes on to the left of the picture"),
    Edge.TOP: N_("The board goes on above the picture"),
    Edge.RIGHT: N_("The board goes on to the right of the picture"),
    Edge.BOTTOM: N_("The board goes on below the picture"),
}


def face_name(face: int) -> str:
    names = {
        0: pgettext("tile", "Blank"),
        COVERED: pgettext("tile", "Covered"),
        FLAG: pgettext("tile", "Flag"),
        MINE: pgettext("tile", "Mine"),
    }
    return names.get(face, str(face))


def describe_group(group: Group) -> str:
    if group.doubtful:
        text = ngettext(
            "{count} tile, doubtfully read as: {face}",
            "{count} tiles, doubtfully read as: {face}",
            group.size,
        )
    else:
        text = ngettext(
            "{count} tile, read as: {face}", "{count} tiles, read as: {face}", group.size
        )
    return text.format(count=group.size, face=face_name(group.face))


def question(count: int) -> str:
    """What the row of faces asks about so many selected tiles."""
    if not count:
        return _("Click a misread tile to correct it")
    return ngettext("What does this tile show?", "What do these {count} tiles show?", count).format(
        count=count
    )


def selecting_status() -> Status:
    return Status(
        _("Drag a rectangle around the tiles."),
        _("Or move one corner with the arrow keys and the other with Shift, then press Enter."),
    )


def status_of(model: ScreenshotModel) -> Status:
    reading, doubtful = model.reading, len(model.doubtful_groups)
    if model.stage is Stage.READING:
        return Status(_("Reading the picture…"))
    if model.stage is not Stage.READ or reading is None:
        return Status()
    if model.position is None:
        return Status(
            _("There are more mines than tiles."),
            _("Correct the total, or clear it if you do not know it."),
            "error",
        )
    if doubtful > _FEW_GROUPS and model.tiles_of(model.doubtful_groups).mean() > 0.5:
        return Status(
            _("Most tiles are doubtful, so the grid may be wrong."),
            _("Select the board again, or correct its width and height."),
            "error",
        )
    if model.conflict is not None:
        return _conflict_status(model.conflict, model, reading)
    if doubtful:
        headline = ngettext(
            "{count} group of tiles is doubtful.", "{count} groups of tiles are doubtful.", doubtful
        )
        detail = _("Click or type what the marked tiles show. One answer corrects a whole group.")
        return Status(headline.format(count=doubtful), detail)
    size = {"cols": reading.grid.cols, "rows": reading.grid.rows}
    if model.is_checking:
        return Status(_("Checking the numbers…"), _total_note(model))
    headline = _("The {cols}×{rows} board is read, and no conflict was found.")
    return Status(headline.format(**size), _total_note(model), "good")


def _total_note(model: ScreenshotModel) -> str:
    if model.cut_edges:
        return _("It goes on past the dotted edges. Check that the solid ones are really walls.")
    if (position := model.position) is None or position.mines is None:
        return _("Give the mine total for exact chances, or mark the edges that are cropped.")
    if (preset := model.preset) and preset.mines == model.mines:
        text = _("It is the size of {difficulty}. Change the mine total if yours differs.")
        return text.format(difficulty=_(preset.difficulty))
    text = _("The total includes flagged mines, so the game's counter would show {left}.")
    return text.format(left=position.mines - position.tiles.count(FLAG))


def _conflict_status(conflict: Conflict, model: ScreenshotModel, reading: Reading) -> Status:
    if conflict.needs_total:
        headline = ngettext(
            "A total of {count} mine does not fit this board.",
            "A total of {count} mines does not fit this board.",
            model.mines or 0,
        )
        detail = _("It counts all mines, flagged or not. Correct it, or clear it.")
        return Status(headline.format(count=model.mines), detail, "error")
    count = len(conflict.numbers)
    headline = ngettext(
        "The ringed tile does not fit its neighbours.",
        "The {count} ringed tiles cannot all be right.",
        count,
    )
    if model.doubtful_groups:
        detail = _("First click or type what the doubtful tiles show.")
    elif _walls_touched(conflict, reading) & ~model.cut_edges:
        detail = _("Correct a misread tile, select the board again, or mark the edge as cropped.")
    else:
        detail = _("Compare that spot with the picture, and click a misread tile.")
    return Status(headline.format(count=count), detail, "error")


def _walls_touched(conflict: Conflict, reading: Reading) -> Edge:
    rows, cols, edges = reading.grid.rows, reading.grid.cols, Edge.NONE
    for tile in conflict.numbers:
        row, col = divmod(tile, cols)
        for edge, is_on in (
            (Edge.TOP, row == 0),
            (Edge.BOTTOM, row == rows - 1),
            (Edge.LEFT, col == 0),
            (Edge.RIGHT, col == cols - 1),
        ):
            edges |= edge if is_on else Edge.NONE
    return edges
