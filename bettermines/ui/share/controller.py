"""Game > Share: the board as a picture, and a replay as a GIF."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMessageBox

from bettermines.formats.gif import frames
from bettermines.game.given_position import MAX_SIDE, GivenPosition
from bettermines.game.recording import Recording
from bettermines.game.rules import Size
from bettermines.game.variants.daily_positions import daily_board_in
from bettermines.i18n import _, with_stop
from bettermines.storage.files import write_file
from bettermines.storage.history.replays import file_name
from bettermines.ui.context import AppContext
from bettermines.ui.modes.replay.questions import confirm_sharing
from bettermines.ui.services.messages import Callback
from bettermines.ui.services.tasks import TaskSlot
from bettermines.ui.share import picture
from bettermines.ui.share.dialogs import GifDialog, PictureDialog
from bettermines.ui.share.gif_job import GifJob
from bettermines.ui.share.scene import Scene, scene_of_game
from bettermines.ui.share.window_scene import recording_in, scene_in
from bettermines.ui.theme.style import current_theme
from bettermines.ui.widgets.file_dialog import documents, file_dialog
from bettermines.ui.widgets.message_box import notice

_MESSAGE_MS = 8_000


class ShareController(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._folder = Path(documents())
        self._loader = TaskSlot(context.tasks, self)

    def copy_picture(self) -> None:
        self._take_scene(lambda scene: self._copy(picture.draw_picture(scene, current_theme())))

    def save_picture(self) -> None:
        recording = recording_in(self._context.model)
        name = f"minesweeper-{datetime.now():%Y-%m-%d-%H%M%S}.png"
        name = file_name(recording, ".png") if recording else name
        self._take_scene(partial(self._offer_picture, name))

    def save_gif(self) -> None:
        model = self._context.model
        recording = recording_in(model)
        is_over = model.engine.is_over and not model.hooks.assist_blocked_reason()
        if recording is None or (model.policy.is_live and not is_over):
            self._show(_("To save a GIF, first finish a game or open a replay."))
        elif self._fits(partial(frames.check_size, recording.rules.size)):
            confirm_sharing(self._context, *recording.board, partial(self._play_through, recording))

    def _take_scene(self, then: Callable[[Scene], object]) -> None:
        """A picture can be analyzed, so there is none of a game that allows no help."""
        model = self._context.model
        rules = model.engine.rules
        if reason := model.hooks.assist_blocked_reason():
            of_round = _("{mode} has no pictures.").format(mode=model.display.title)
            self._show(of_round if model.policy.is_round else reason)
        elif self._fits(partial(picture.check_size, rules.rows, rules.cols)):
            go_on = partial(then, scene_in(self._context))
            if board := self._daily_board():
                confirm_sharing(self._context, *board, go_on)
            else:
                go_on()

    def _daily_board(self) -> tuple[Size, bytes] | None:
        """Today's, if the game is on it or shows its numbers, as the analysis board may."""
        engine, daily = self._context.model.engine, self._context.storage.daily
        size = engine.rules.size
        if engine.layout and daily.is_todays(size, packed := engine.layout.pack()):
            return size, packed
        if max(size.rows, size.cols) > MAX_SIDE:
            return None
        return daily_board_in(daily.today(), GivenPosition.of_game(engine.tiles, size))

    def _fits(self, check: Callback) -> bool:
        try:
            check()
        except ValueError as error:
            self._show(_("The board is too large: {cause}.").format(cause=error))
            return False
        return True

    def _copy(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self._show(_("A picture of the board is copied."))

    def _offer_picture(self, name: str, scene: Scene) -> None:
        dialog = PictureDialog(scene, self._context.parent)
        dialog.copy_requested.connect(self._copy)
        dialog.save_requested.connect(partial(self._save_png, name))
        dialog.open()

    def _save_png(self, name: str, image: QImage) -> None:
        def save(path: Path) -> None:
            self._write(path, lambda: write_file(path, picture.png_of(image)))

        self._ask_where(_("Save picture"), _("PNG picture"), name, save)

    def _play_through(self, recording: Recording) -> None:
        self._loader.start(
            recording.play,
            lambda final: self._offer_gif(
                recording, scene_of_game(recording, final), final.elapsed_ms()
            ),
            kernels="classic",
        )

    def _offer_gif(self, recording: Recording, scene: Scene, duration_ms: int) -> None:
        def ask_where(speed: int) -> None:
            start = partial(self._start_gif, recording, scene, speed)
            name = file_name(recording, ".gif")
            self._ask_where(_("Save replay as GIF"), _("Animated GIF"), name, start)

        dialog = GifDialog(scene, duration_ms, self._context.parent)
        dialog.save_requested.connect(ask_where)
        dialog.open()

    def _start_gif(self, recording: Recording, scene: Scene, speed: int, path: Path) -> None:
        job = GifJob(self._context.tasks, self._context.parent)
        job.made.connect(lambda pieces: self._write(path, partial(write_file, path, *pieces)))
        job.failed.connect(self._on_failed)
        job.start(recording, scene, speed)

    def _ask_where(self, title: str, kind: str, name: str, then: Callable[[Path], object]) -> None:
        suffix = Path(name).suffix
        dialog = file_dialog(self._context.parent, title, str(self._folder), f"{kind} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(name)

        def on_selected(chosen: str) -> None:
            path = Path(chosen)
            self._folder = path.parent
            if path.suffix.lower() == suffix:
                then(path)
            else:  # Such as the name of a replay, or of the settings file.
                text = _("{path}: not written: its name must end in {suffix}")
                self._on_failed(text.format(path=path, suffix=suffix))

        dialog.fileSelected.connect(on_selected)
        dialog.open()

    def _write(self, path: Path, write: Callable[[], int]) -> None:
        def on_written(size: int) -> None:
            text = _("{name} is saved ({kilobytes:,} kB).")
            self._show(text.format(name=path.name, kilobytes=-(-size // 1_000)))

        self._context.tasks.start(write, on_written, self._on_failed, must_finish=True)

    def _on_failed(self, error: Exception | str) -> None:
        detail = with_stop(error)
        box = notice(self._context.parent, _("The file could not be saved."), detail)
        box.setIcon(QMessageBox.Icon.Warning)
        box.show()

    def _show(self, text: str) -> None:
        self._context.messages.show(text, _MESSAGE_MS)
