"""Everything that a key or a menu item can do, declared once.

Menus, shortcuts, the `key_*` settings and docs/keys.md all come from `COMMANDS`.
"""

import re
from typing import NamedTuple

from bettermines.i18n import N_, _


class Command(NamedTuple):
    name: str
    english_label: str
    keys: tuple[str, ...] = ()
    """Default keys, in Qt's portable spelling."""
    menu: str = ""
    """Its menu. A command without one belongs to the board, which handles the key itself."""
    starts_group: bool = False
    submenu: str = ""
    """It stands in the menu where its first command is declared."""
    abandons: bool = False
    """It ends a running game, so one accidental press of a letter or digit must not run it."""
    repeats: bool = False
    in_review: bool = False
    """Its keys work only during a review. Lessons use some of them too."""
    in_analysis: bool = False
    """Its keys work only on the analysis board."""
    is_mode: bool = False
    """It calls `start` in the module of its name in `ui/modes`, whose `Mode` has that name too."""

    @property
    def label(self) -> str:
        return _(self.english_label)

    @property
    def title(self) -> str:
        return self.label.rstrip("…")


def menu_title(menu: str) -> str:
    """A menu's translated name without its mnemonic, which Chinese writes as "(&G)"."""
    return re.sub(r"\(&.\)|&", "", _(menu))


GAME, MODE, VIEW, HELP = N_("&Game"), N_("Game &Mode"), N_("&View"), N_("&Help")
COACH = N_("&Coach")
SHARE, DATA = N_("Share"), N_("Import and saved data")
TRAINING = N_("Training")

# fmt: off
_TABLE = (
    Command("new_game", N_("New game"), ("F2", "R"), GAME, abandons=True),
    Command("retry", N_("Same board again"), ("Ctrl+R",), GAME, abandons=True),
    Command("pause", N_("Pause"), ("Esc",), GAME),
    Command("mark_mode", N_("Mark mode"), ("M",), GAME),
    Command("copy_picture", N_("Copy picture"), ("Ctrl+Shift+C",), GAME, starts_group=True,
            submenu=SHARE),
    Command("save_picture", N_("Save picture…"), (), GAME, submenu=SHARE),
    Command("save_gif", N_("Save replay as GIF…"), (), GAME, submenu=SHARE),
    Command("copy_board", N_("Copy board code"), ("Ctrl+C",), GAME, starts_group=True,
            submenu=SHARE),
    Command("copy_link", N_("Copy board as link"), (), GAME, submenu=SHARE),
    Command("paste_board", N_("Paste a board or screenshot"), ("Ctrl+V",), GAME, abandons=True),
    Command("replays", N_("Replays…"), ("Ctrl+L",), GAME, starts_group=True),
    Command("open_replay", N_("Open a file…"), ("Ctrl+O",), GAME),
    Command("import_replays", N_("Import replays…"), (), GAME, submenu=DATA),
    Command("own_imports", N_("My imported games…"), (), GAME, submenu=DATA),
    Command("save_data", N_("Save all my data…"), (), GAME, starts_group=True, submenu=DATA),
    Command("import_data", N_("Import saved data…"), (), GAME, submenu=DATA),
    Command("settings", N_("Settings…"), ("Ctrl+,",), GAME, starts_group=True),
    Command("quit", N_("Quit"), ("Ctrl+Q",), GAME, abandons=True),
    Command("beginner", N_("Beginner"), ("1", "B"), MODE, abandons=True),
    Command("intermediate", N_("Intermediate"), ("2", "I"), MODE, abandons=True),
    Command("expert", N_("Expert"), ("3", "E"), MODE, abandons=True),
    Command("custom", N_("Custom…"), (), MODE),
    Command("no_guess", N_("No-guess boards"), (), MODE, starts_group=True),
    Command("three_bv_range", N_("3BV range…"), (), MODE),
    Command("daily", N_("Daily runs…"), ("D",), MODE, abandons=True),
    Command("classic", N_("Classic"), (), MODE, starts_group=True, abandons=True, is_mode=True),
    Command("roulette", N_("Russian Roulette"), (), MODE, abandons=True, is_mode=True),
    Command("analysis", N_("Analysis board"), ("A",), MODE, is_mode=True),
    Command("lab", N_("Lab…"), (), MODE, abandons=True, is_mode=True),
    Command("hint", N_("Hint"), ("H",), COACH),
    Command("try_from_here", N_("Try from here"), ("T",), COACH, starts_group=True),
    Command("review", N_("Review"), ("V",), COACH),
    Command("efficiency", N_("Efficiency"), ("Shift+V",), COACH),
    Command("race", N_("Race this game"), ("G",), COACH),
    Command("insights", N_("Insights"), ("Alt+I",), COACH, starts_group=True),
    Command("lessons", N_("Lessons"), (), COACH, is_mode=True),
    Command("drills", N_("Drills"), (), COACH, submenu=TRAINING, abandons=True, is_mode=True),
    Command("last_tile", N_("Last Tile Remaining"), (), COACH, submenu=TRAINING, abandons=True,
            is_mode=True),
    Command("aim", N_("Aim Trainer"), (), COACH, submenu=TRAINING, abandons=True, is_mode=True),
    Command("stats", N_("Stats"), ("S",), VIEW),
    Command("undock_stats", N_("Stats in their own window"), (), VIEW),
    Command("alltime", N_("All-time stats"), ("Alt+S",), VIEW),
    Command("probabilities", N_("Probabilities"), ("P",), VIEW),
    Command("zoom_in", N_("Zoom in"), ("Ctrl++", "Ctrl+="), VIEW, starts_group=True, repeats=True),
    Command("zoom_out", N_("Zoom out"), ("Ctrl+-",), VIEW, repeats=True),
    Command("zoom_reset", N_("Standard tile size"), ("Ctrl+0",), VIEW),
    Command("lock_tile_size", N_("Lock tile size"), (), VIEW),
    Command("compact_window", N_("Compact window"), ("Ctrl+M",), VIEW, starts_group=True),
    Command("how_to_play", N_("How to play"), ("F1",), HELP),
    Command("game_modes", N_("Game modes"), (), HELP),
    Command("coach_marks", N_("The coach's marks"), (), HELP),
    Command("keys", N_("Keys"), (), HELP),
    Command("stat_meanings", N_("What stats mean"), (), HELP),
    Command("about", N_("About"), (), HELP, starts_group=True),
    Command("left_button", N_("Left button"), ("Space",)),
    Command("right_button", N_("Right button"), ("F",)),
    Command("cursor_left", N_("Cursor left"), ("Left",)),
    Command("cursor_right", N_("Cursor right"), ("Right",)),
    Command("cursor_up", N_("Cursor up"), ("Up",)),
    Command("cursor_down", N_("Cursor down"), ("Down",)),
    Command("cursor_next", N_("Cursor to the next unfinished number"), ("J",)),
    Command("cursor_previous", N_("Cursor to the previous unfinished number"), ("Shift+J",)),
    Command("read_neighbours", N_("Screen reader: the neighbours"), ("C",)),
    Command("read_row", N_("Screen reader: the row"), ("X",)),
    Command("read_column", N_("Screen reader: the column"), ("Shift+X",)),
    Command("read_status", N_("Screen reader: mines left and time"), ("Z",)),
    Command("next_mistake", N_("Next mistake or guess"), ("N", "PgDown"), in_review=True),
    Command("previous_mistake", N_("Previous mistake or guess"), ("Shift+N", "PgUp"),
            in_review=True),
    Command("explain", N_("Explain the move"), ("Return", "Enter"), in_review=True),
    Command("next_hesitation", N_("Next hesitation"), ("W",), in_review=True),
    Command("undo", N_("Undo"), ("Ctrl+Z",), in_analysis=True),
    Command("redo", N_("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), in_analysis=True),
)
# fmt: on

COMMANDS: dict[str, Command] = {command.name: command for command in _TABLE}
