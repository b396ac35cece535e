"""Boards to and from the clipboard, and playing a board again."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from bettermines.game import setup
from bettermines.game.board_code import CodeError, read_code_or_seed
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.session import Session
from bettermines.game.setup import Settings
from bettermines.i18n import N_, _, with_stop
from bettermines.ui.context import AppContext

if TYPE_CHECKING:
    from bettermines.game.layout import Layout

# What is said of a code and of a link: for this board, the last one, and a game in progress.
_COPIED = (
    (
        N_("The board code is copied."),
        N_("The last board's code is copied."),
        N_("The board code is copied, so this game is assisted."),
    ),
    (
        N_("A link to the board is copied."),
        N_("A link to the last board is copied."),
        N_("A link to the board is copied, so this game is assisted."),
    ),
)


def play_without_start(context: AppContext, layout: "Layout") -> None:
    """Play a board from another program, which says where its mines are and nothing else."""
    text = _("This board has no marked start, so even the first click may hit a mine.")
    make = partial(setup.board_session, size=layout.size, packed=layout.pack())
    context.controller.play_new(make, then=partial(context.messages.show, text, 10_000))


class BoardCodes(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._controller, self._model = context.controller, context.model
        self._preferences = context.preferences
        self._last_played: Session | None = None
        self._model.ended.connect(self._on_ended)

    def copy(self, as_link: bool = False) -> None:
        """Copy this board's code or link; or the last one's, if this has no mines yet."""
        command = "copy_link" if as_link else "copy_board"
        if self._model.hooks.handle_command(command) or self._is_blocked():
            return
        code, (copied, last_copied, assisted) = self._model.session.code, _COPIED[as_link]
        if code is None and self._last_played is not None:
            code, copied = self._last_played.code, last_copied
        elif code is not None and self._model.policy.is_live and not self._model.engine.is_over:
            self._model.send(Kind.ASSIST)
            copied = assisted
        if code is None:
            self._context.messages.show(_("There is no board to copy yet."))
            return
        from bettermines.formats.foreign.board_text import link_to

        QGuiApplication.clipboard().setText(
            link_to(code.size, code.packed) if as_link else str(code)
        )
        self._context.messages.show(_(copied))

    def load(self, text: str) -> None:
        """Play a board code, a seed or a board, or analyse a position. Other text does nothing."""
        from bettermines.formats.foreign import board_text
        from bettermines.formats.positions import position_text
        from bettermines.ui.modes import analysis

        wants_view = analysis.is_shown(self._context) and position_text.has_view(text)
        if wants_view or position_text.is_position(text):
            self._controller.load(
                partial(position_text.read, text),
                partial(analysis.open_position, self._context),
                self._show_position_error,
                kernels="classic",
                expected=(ValueError,),
            )
            return
        if board_text.is_board(text):
            self._controller.load(
                partial(board_text.read, text),
                self._play_layout,
                self._show_board_error,
                kernels="classic",
                expected=(ValueError,),
            )
            return
        try:
            if not text.strip():
                raise CodeError(_("Copy a board code, a number, a position or a screenshot first"))
            found = read_code_or_seed(text)
        except CodeError as error:
            self._show_error(error)
            return
        if isinstance(found, int):
            size = self._model.engine.rules.size
            if self._model.display.title:  # Its boards are not of a size that the player chose.
                size = setup.rules_for(self._preferences).size
            self._play(partial(setup.seeded_session, size=size, seed=found))
        else:
            from bettermines.ui.modes.replay.questions import confirm_spoiling

            play = partial(self._play, partial(setup.repeated_session, code=found))
            confirm_spoiling(self._context, found.size, found.packed, "play", play)

    def _play_layout(self, layout: "Layout") -> None:
        from bettermines.ui.modes.replay.questions import confirm_spoiling

        play = partial(play_without_start, self._context, layout)
        confirm_spoiling(self._context, layout.size, layout.pack(), "play", play)

    def _show_board_error(self, error: Exception) -> None:
        text = _("That board cannot be played: {cause}.")
        self._context.messages.show(text.format(cause=error), 8_000)

    def _show_position_error(self, error: Exception) -> None:
        text = _("That position cannot be read: {cause}.")
        self._context.messages.show(text.format(cause=error), 8_000)

    def _play(self, make: Callable[[Settings], Session]) -> None:
        request = make(self._preferences).board_request
        if request and request.rules.no_guess and self._model.engine.status is Status.PLAYING:
            # A board that cannot be made must not end the running game.
            self._controller.load(
                request.fill,
                lambda _board: self._controller.play_new(make),
                self._show_error,
                kernels="solver",
                expected=(ValueError,),
            )
        else:
            self._controller.play_new(make)

    def retry(self) -> None:
        """Play this board again; or the last one, if this is fresh and has not begun."""
        if self._model.hooks.handle_command("retry") or self._is_blocked():
            return
        session: Session | None = self._model.session
        if self._model.session.uuid is None and self._model.session.origin == "fresh":
            session = self._last_played
        if session is None or session.code is None:
            self._context.messages.show(_("There is no board to play again yet."))
        else:
            self._controller.play_new(partial(setup.repeated_session, code=session.code))

    def _show_error(self, error: Exception) -> None:
        self._context.messages.show(with_stop(error))

    def _is_blocked(self) -> bool:
        if reason := self._model.hooks.assist_blocked_reason():
            self._context.messages.show(reason)
        return bool(reason)

    def _on_ended(self) -> None:
        if self._model.session.uuid is not None or not self._model.policy.is_live:
            self._last_played = self._model.session
