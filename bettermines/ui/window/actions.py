"""What each command of the menus does, and when it has a check mark."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from bettermines.commands import COMMANDS, HELP
from bettermines.game.setup import rules_for
from bettermines.ui.window.main_window import MainWindow

if TYPE_CHECKING:
    from bettermines.ui.share.controller import ShareController

_PRESETS = ("beginner", "intermediate", "expert")
_MODES = [name for name, command in COMMANDS.items() if command.is_mode]
_HELP_PAGES = [name for name, command in COMMANDS.items() if command.menu == HELP]


def wire_menus(window: MainWindow) -> None:
    controller, preferences = window.controller, window.preferences

    def is_playing(difficulty: str) -> bool:
        size = window.model.engine.rules.size
        return size.difficulty.lower() == difficulty and not window.model.display.title

    def start(mode: str) -> None:
        import_module(f"bettermines.ui.modes.{mode}").start(window.context)

    def is_in(mode: str) -> bool:
        return window.model.policy.name == mode

    handlers: dict[str, Callable[[], object]] = {
        "new_game": controller.new_game,
        "retry": lambda: window.board_codes.retry(),
        "copy_picture": lambda: _share(window).copy_picture(),
        "save_picture": lambda: _share(window).save_picture(),
        "save_gif": lambda: _share(window).save_gif(),
        "copy_board": lambda: window.board_codes.copy(),
        "copy_link": lambda: window.board_codes.copy(as_link=True),
        "paste_board": lambda: window.opener.paste(),
        "no_guess": controller.toggle_no_guess,
        "probabilities": partial(_toggle_probabilities, window),
        "hint": lambda: window.coach.hint(),
        "try_from_here": lambda: window.coach.try_from_here(),
        "review": lambda: window.coach.review(),
        "efficiency": lambda: window.coach.efficiency(),
        "race": lambda: window.coach.race(),
        "pause": controller.toggle_pause,
        "mark_mode": lambda: controller.set_mark_mode(not window.model.engine.flag_mode),
        "replays": lambda: window.history.show_games(),
        "open_replay": lambda: window.opener.choose_file(),
        "import_replays": lambda: window.imports.choose_replays(),
        "own_imports": lambda: window.imports.show_names(),
        "save_data": partial(_save_data, window),
        "import_data": lambda: window.imports.choose_saved_data(),
        "daily": lambda: window.daily.show_calendar(),
        "settings": partial(_open_settings, window),
        "quit": window.close,
        **{name: partial(controller.choose, name) for name in _PRESETS},
        "custom": partial(_open_custom, window),
        "three_bv_range": partial(_open_range, window),
        **{name: partial(start, name) for name in _MODES},
        **{name: partial(_open_help, window, name) for name in _HELP_PAGES},
        "stats": partial(preferences.toggle, "stats_visible"),
        "undock_stats": window.pane.dock.bar.toggle_floating,
        "alltime": lambda: window.history.show(),
        "insights": lambda: window.history.show_insights(),
        "zoom_in": partial(window.sizer.zoom, 1),
        "zoom_out": partial(window.sizer.zoom, -1),
        "zoom_reset": partial(window.sizer.zoom, 0),
        "lock_tile_size": partial(preferences.toggle, "lock_tile_size"),
        "compact_window": partial(preferences.toggle, "compact_window"),
    }
    checked: dict[str, Callable[[], bool]] = {
        "pause": lambda: window.model.engine.paused,
        "mark_mode": lambda: window.model.engine.flag_mode,
        **{name: partial(is_playing, name) for name in (*_PRESETS, "custom")},
        **{name: partial(is_in, name) for name in _MODES},
        "no_guess": lambda: controller.is_no_guess,
        "three_bv_range": lambda: bool(rules_for(preferences).three_bv_range),
        "probabilities": lambda: window.pane.probabilities.is_shown,
        "stats": lambda: preferences["stats_visible"],
        "undock_stats": lambda: preferences["stats_area"] == "floating",
        "lock_tile_size": lambda: preferences["lock_tile_size"],
        "compact_window": lambda: preferences["compact_window"],
    }
    window.menus.wire(handlers, checked, controller.allows_abandoning_by)
    controller.command_requested.connect(lambda name: window.menus.actions[name].trigger())


def _toggle_probabilities(window: MainWindow) -> None:
    from bettermines.ui.play.assist import PROBABILITIES, after_consent

    overlay = window.pane.probabilities
    if window.model.hooks.handle_command("probabilities"):
        return
    if reason := window.model.hooks.assist_blocked_reason():
        window.messages.show(reason, 4_000)
    elif overlay.is_on or not overlay.would_assist:
        overlay.set_on(not overlay.is_on)
    else:
        after_consent(window.preferences, window, partial(overlay.set_on, True), PROBABILITIES)


def _share(window: MainWindow) -> "ShareController":
    from bettermines.ui.share.controller import ShareController

    return window.findChild(ShareController) or ShareController(window.context)


def _save_data(window: MainWindow) -> None:
    from bettermines.ui.importing.save_data import DataSaver

    saver = window.findChild(DataSaver) or DataSaver(window.context)
    saver.ask()


def _open_custom(window: MainWindow) -> None:
    from bettermines.ui.settings.custom_board import CustomBoardDialog

    dialog = CustomBoardDialog(window.preferences, window)
    dialog.chosen.connect(window.controller.choose_custom)
    dialog.open()


def _open_range(window: MainWindow) -> None:
    from bettermines.ui.settings.range_dialog import RangeDialog

    dialog = RangeDialog(rules_for(window.preferences), window.tasks, window)
    dialog.chosen.connect(window.controller.choose_range)
    dialog.open()


def _open_settings(window: MainWindow) -> None:
    from bettermines.ui.settings.dialog import SettingsDialog

    SettingsDialog(window.preferences, window.pane.stats.variables, window, window.themes).open()


def _open_help(window: MainWindow, page: str) -> None:
    from bettermines.ui.help.dialog import HelpDialog

    dialog = HelpDialog(window.menus.keymap, window.storage.data_dir, window)
    dialog.lessons_requested.connect(window.menus.actions["lessons"].trigger)
    dialog.show_page(page)
    dialog.open()
