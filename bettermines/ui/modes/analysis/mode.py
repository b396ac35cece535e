"""The mode that shows the document on the board, with its analysis."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from bettermines.core.tiles import FLAG
from bettermines.formats.positions import position_text
from bettermines.game.given_position import GivenPosition
from bettermines.i18n import _, ngettext
from bettermines.ui.context import AppContext
from bettermines.ui.modes import lessons
from bettermines.ui.modes.analysis import NAME, words
from bettermines.ui.modes.analysis.analyst import Analyst
from bettermines.ui.modes.analysis.bar import ToolBar
from bettermines.ui.modes.analysis.board_dialog import BoardDialog
from bettermines.ui.modes.analysis.card import AnalysisCard
from bettermines.ui.modes.analysis.document import Document
from bettermines.ui.modes.analysis.editor import Editor
from bettermines.ui.modes.analysis.practice import play_from
from bettermines.ui.modes.analysis.session import PositionSession, tiles_wide
from bettermines.ui.modes.replay.escape import EscapeKey
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.play.hint_stages import numbered
from bettermines.ui.play.mode import Mode, ModeDisplay, ModeHooks, Readouts, study_policy
from bettermines.ui.play.mode_keys import ModeKeys
from bettermines.ui.play.probabilities import Guesses
from bettermines.ui.services.messages import EXPLANATION, Callback, Message, StatusAction


class AnalysisMode(Mode):
    def __init__(
        self, context: AppContext, document: Document, way_back: StatusAction | None
    ) -> None:
        super().__init__(study_policy(context.model.policy, NAME, is_live=False))
        self._context, self._model = context, context.model
        self.document, self._way_back = document, way_back
        self.bar = ToolBar(document, context.preferences)
        self.analyst = Analyst(context, document, self.bar)
        self.editor = Editor(document, self.bar, context.parent)
        self.card = AnalysisCard(document, self.analyst)
        self.session = PositionSession(document.position, self.editor.handle_mouse)
        self._is_shown = False
        self._commands: dict[str, Callback] = {
            "hint": self._hint,
            "try_from_here": self.play_from_here,
            "copy_board": self.copy_text,
            "copy_link": self.copy_link,
            "probabilities": partial(
                self._say, _("The analysis board always shows the probabilities.")
            ),
            "retry": partial(self._say, _("A position has no board to play again.")),
        }
        self._wire_board()
        self._wire_card()

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        return self._display(), ModeHooks(self._handle_command)

    def begin(self) -> None:
        self._is_shown = True
        self.document.changed.connect(self._on_edited)
        self._choose_first_tool()
        self._on_edited()
        self.card.refresh()

    def leave(self) -> None:
        if self._is_shown:
            self._is_shown = False
            self.document.changed.disconnect(self._on_edited)
            self.analyst.stop()
            self._context.board.show_cursor(None)
            self._context.board.show_cut_edges(None)

    def load(self, position: GivenPosition) -> None:
        self.document.load(position)
        self.editor.place_cursor(None)
        self._choose_first_tool()

    def play_from_here(self) -> None:
        context, document, way_back = self._context, self.document, self._way_back
        restore = document.restorer()

        def go_back() -> None:
            restore()
            show(context, document, way_back)

        if self.analyst.can_be_played:
            play_from(context, document.position, go_back, way_back)
        else:
            self._say(_("Only a position that is analysed and has a tile to open can be played."))

    def copy_text(self) -> None:
        QGuiApplication.clipboard().setText(position_text.write(self.document.position))
        self._say(_("The position is copied as text."))

    def copy_link(self) -> None:
        try:
            QGuiApplication.clipboard().setText(position_text.link_to(self.document.position))
        except ValueError as error:
            self._say(_("There is no link for this position: {cause}.").format(cause=error))
        else:
            self._say(_("A link to the position is copied."))

    def _wire_board(self) -> None:
        context, editor, analyst = self._context, self.editor, self.analyst
        self.bar.tool_chosen.connect(editor.choose_tool)
        self.bar.tool_chosen.connect(analyst.dismiss)
        editor.changed.connect(self._on_editor_changed)
        editor.asked.connect(analyst.ask)
        editor.moved_on.connect(analyst.dismiss)
        analyst.changed.connect(self._show_analysis)
        keys: dict[str, Callback] = {
            "undo": self.document.undo,
            "redo": self.document.redo,
            "explain": partial(editor.handle_command, "left_button"),
        }
        ModeKeys(context.preferences, keys, self.bar)
        EscapeKey(self.bar, context.parent).pressed.connect(self._on_escape)

    def _wire_card(self) -> None:
        card, request = self.card, self._context.controller.command_requested.emit
        card.outcomes.chosen.connect(self._try_move)
        card.take_back.clicked.connect(self.document.take_back)
        card.board.clicked.connect(lambda: BoardDialog(self.document, self._context.parent).open())
        card.play.clicked.connect(self.play_from_here)
        card.screenshot.clicked.connect(self._ask_for_screenshot)
        card.load.menu().addAction(_("Paste"), partial(request, "paste_board"))
        card.load.menu().addAction(_("From a screenshot…"), self._ask_for_screenshot)
        card.load.menu().addAction(_("Open a file…"), partial(request, "open_replay"))
        card.load.menu().addAction(_("Empty board"), self._clear)
        card.copy.menu().addAction(_("As text"), self.copy_text)
        card.copy.menu().addAction(_("As a link"), self.copy_link)

    def _display(self) -> ModeDisplay:
        position = self.document.position
        return ModeDisplay(
            _("Analysis board"),
            _("Analysis"),
            self.bar,
            self.card,
            tiles_wide(position.rows, position.cols, self._context.preferences["tile_size"]),
            self._status,
            self._action,
            self._readouts,
            needs_card=True,
            way_back=self._way_back,
            more_actions=self._links,
        )

    def _handle_command(self, name: str) -> bool:
        if name in self._commands:
            self._commands[name]()
            return True
        return self.editor.handle_command(name)

    def _choose_first_tool(self) -> None:
        self.editor.choose_tool(1 if self.document.is_empty else None)

    def _clear(self) -> None:
        self.document.clear()
        self._choose_first_tool()

    def _ask_for_screenshot(self) -> None:
        from bettermines.ui.modes.screenshot.dialog import open_screenshot

        def load(position: GivenPosition) -> None:
            if self._is_shown:
                self.load(position)

        open_screenshot(self._context, None, load)

    def _hint(self) -> None:
        """Explain the best move, or go on with the explanation that is shown."""
        analyst = self.analyst
        if analyst.tile is not None and analyst.step + 1 < len(analyst.stages):
            analyst.go_on()
        elif analyst.found is not None and (best := analyst.found.best_move) is not None:
            self.editor.place_cursor(best)
            analyst.ask(best)

    def _try_move(self, number: int) -> None:
        tile, outcomes = self.analyst.tile, self.analyst.outcomes
        if tile is not None and any(outcome.face == number for outcome in outcomes):
            self.document.try_move(tile, number)
            self._context.board.setFocus()

    def _on_escape(self) -> None:
        if self.analyst.tile is not None:
            self.analyst.dismiss()
        elif self._way_back is not None:
            self._way_back.run()
        else:
            self._context.controller.new_game()

    def _on_edited(self) -> None:
        position, model = self.document.position, self._model
        self._context.board.probabilities.give(None)
        self._context.messages.clear()
        if self.session.fits(position):
            model.notify_views(self.session.show(position))
        else:
            self.editor.forget_tiles()
            self.session = PositionSession(position, self.editor.handle_mouse)
            model.display = self._display()
            model.replace(self.session, self)
        self._context.board.show_cut_edges(position.cut_edges)
        self.analyst.start()

    def _on_editor_changed(self) -> None:
        if self._is_shown:
            self.bar.show_tool(self.editor.tool)
            self._context.board.show_cursor(self.editor.cursor)
            self._context.messages.changed.emit()

    def _show_analysis(self) -> None:
        """A proof is shown without the chances, among which its marks would be lost."""
        if not self._is_shown:
            return
        analyst, overlay = self.analyst, self._context.board.probabilities
        best = analyst.found.best_move if analyst.found else None
        overlay.give(None if analyst.is_proof else analyst.percents, Guesses(best, {}))
        overlay.changed.emit()
        self._model.highlight(self._highlights())
        if analyst.stages:
            self._context.messages.clear()
        if analyst.is_proof or (analyst.found and analyst.found.conflict):
            self._context.board.show_highlights()
        self.card.refresh()
        self._context.messages.changed.emit()

    def _highlights(self) -> dict[int, Highlight]:
        analyst = self.analyst
        marks = {move.tile: Highlight.MOVE for move in self.document.tried}
        if analyst.found and analyst.found.conflict:
            return marks | dict.fromkeys(analyst.found.conflict.numbers, Highlight.MINE)
        return marks | analyst.stages[analyst.step].marks if analyst.stages else marks

    def _status(self) -> Message:
        analyst = self.analyst
        if analyst.stages:
            text, steps = analyst.stages[analyst.step].text, len(analyst.stages)
            return numbered(text, analyst.step + 1, steps) if steps > 1 else text, EXPLANATION
        if self.document.is_empty and self.editor.tool is None:
            return _("Place some numbers first: the reasons come from them."), "muted"
        if not self._context.tasks.kernels.is_ready("guess") and not self.document.is_empty:
            return _("The analysis will show as soon as the solver is ready."), "muted"
        if self.editor.tool is None and analyst.found and analyst.found.conflict:
            return _("To correct a tile, click it and type, or pick a number above."), "muted"
        return "" if analyst.problem else words.tool_help(self.editor.tool), "muted"

    def _action(self) -> StatusAction | None:
        analyst = self.analyst
        if analyst.step + 1 < len(analyst.stages):
            return StatusAction(_("Next step"), analyst.go_on)
        return StatusAction(_("Show the chances"), analyst.dismiss) if analyst.is_proof else None

    def _links(self) -> list[StatusAction]:
        stages = self.analyst.stages
        if not stages or (lesson := stages[self.analyst.step].lesson) is None:
            return []
        return [lessons.link(partial(lessons.start, self._context, lesson))]

    def _readouts(self) -> Readouts:
        position = self.document.position
        if position.mines is None:
            return Readouts("?", ngettext("mine", "mines", 0), "")
        left = position.mines - position.tiles.count(FLAG)
        return Readouts(str(left).replace("-", "−"), ngettext("mine", "mines", left), "")

    def _say(self, text: str) -> None:
        self._context.messages.show(text)


def show(
    context: AppContext,
    document: Document,
    way_back: StatusAction | None,
    *,
    sets_game_aside: bool = False,
) -> None:
    """Put the analysis board in place of the current game."""
    mode = AnalysisMode(context, document, way_back)
    if sets_game_aside:
        context.controller.set_aside(mode.session, mode)
        mode.begin()
    else:
        context.controller.play(mode.session, mode, mode.begin)
    context.parent.activateWindow()
