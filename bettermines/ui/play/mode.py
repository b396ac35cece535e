"""What differs between kinds of game.

A mode has a `ModePolicy`, which is fixed. When it becomes the current one, its `enter` returns what
to show, and the hooks through which it changes the course of the game.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from bettermines.i18n import _
from bettermines.ui.services.messages import Callback, Message, StatusAction


@dataclass(frozen=True)
class ModePolicy:
    name: str = ""
    """The command that has a check mark in this mode, if any."""
    overrides: Mapping[str, object] = field(default_factory=dict)
    """Settings that its games take in place of the player's."""
    is_live: bool = True
    """The player is playing, and not watching."""
    is_replay: bool = False
    saves_to_history: bool = True
    always_saved: bool = False
    """Saved with its mouse trace whatever the settings say. The mode itself confirms leaving."""
    is_automated: bool = True
    """Auto-flag and auto-chord work, if the player has them on."""
    pauses_for_dialogs: bool = False
    """An ordinary game does not, as a pause would cost it its rank."""
    is_round: bool = False
    """Many boards make up one game."""
    can_be_reviewed: bool = True
    can_be_played_on: bool = True
    """Whether "Try from here" may start a practice game from it."""
    lets_game_wait: bool = False
    """A game that was set aside goes on waiting. Any other mode's game takes its place."""
    returns_to: "ModePolicy | None" = None
    """The policy of the next classic game, if that is the one from before this mode."""
    another_try: Callable[[], bool] | None = field(default=None, compare=False)
    """Starts a game in place of the next new one, or returns False to leave it a classic one."""

    @property
    def successor(self) -> "ModePolicy":
        """The policy of the next classic game: a new one, a retry or a pasted board."""
        return self.returns_to or (self if self.overrides or self.another_try else CLASSIC)


CLASSIC = ModePolicy("classic")
ROULETTE = ModePolicy("roulette", {"force_lose_on_flag_attempt": True})


def study_policy(before: ModePolicy, name: str = "", *, is_live: bool = True) -> ModePolicy:
    """For a board that is only studied: nothing is saved, and a game that was set aside waits."""
    return ModePolicy(
        name,
        is_live=is_live,
        saves_to_history=False,
        is_automated=False,
        can_be_reviewed=False,
        can_be_played_on=False,
        lets_game_wait=True,
        returns_to=before.successor,
    )


class Readouts(NamedTuple):
    """The header's two large numbers."""

    number: str
    unit: str
    clock: str


class ModeDisplay(NamedTuple):
    """How the window differs from a classic game's. None means no difference."""

    title: str = ""
    """The header's whole label, if the board's size has no place in it."""
    tag: str = ""
    """A word for the header, in place of the game's rules."""
    bar: QWidget | None = None
    """Controls for under the board."""
    card: QWidget | None = None
    """What the stats dock shows in place of the stats."""
    tiles_wide: float = 0
    """A board with fewer columns is drawn as wide as this many tiles of the player's size."""
    status: Callable[[], Message | None] = lambda: None
    action: Callable[[], StatusAction | None] = lambda: None
    readouts: Callable[[], Readouts | None] = lambda: None
    needs_card: bool = False
    """The card is shown even if the player has hidden the stats."""
    way_back: StatusAction | None = None
    """The button that leaves the mode, in place of "New game"."""
    more_actions: Callable[[], Sequence[StatusAction]] = lambda: ()
    """Buttons that follow `action`."""
    keeps_tile_size: bool = False
    """Its tiles are no larger than those of the game before, even in a maximised window."""
    result_note: Callable[[], str] = lambda: ""
    """What follows a finished game's result, in place of its rank or why it has none."""
    widens_card: bool = False
    """On a low screen, the card takes the width that the board leaves."""


class ModeHooks(NamedTuple):
    """Where a mode changes the course of the game. The defaults are a classic game's."""

    handle_command: Callable[[str], bool] = lambda _name: False
    """Act on a key's command in the mode's own way. False leaves it its usual meaning."""
    confirm_leaving: Callable[[Callback], object] = lambda leave: leave()
    commit_before_reveal: Callable[[Callback], object] | None = None
    """Called with a callback before a first reveal or a loss is drawn, which waits for it."""
    assist_blocked_reason: Callable[[], str | None] = lambda: None
    """Why hints, probabilities and the board's code are unavailable just now."""
    progress_ms: Callable[[], int | None] = lambda: None
    """The playing time that leaving now would lose, if that is not the game's own time."""
    is_waiting: Callable[[], bool] = lambda: False
    """Whether the mode has opened tiles itself, and the player has yet to move."""
    has_more: Callable[[], bool] = lambda: False
    """Whether another board follows by itself, so that this one's end is not the game's."""


class Mode:
    def __init__(self, policy: ModePolicy = CLASSIC) -> None:
        self.policy = policy

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        """Called just before its first game is shown."""
        return ModeDisplay(), ModeHooks()

    def leave(self) -> None:
        """Called before its game is replaced by the controller, or the window closes."""

    def renewed(self) -> "Mode":
        """The mode in which its game goes on after it was set aside."""
        return self


def paused_message() -> Message:
    return _("Paused. Click the board to go on."), "muted"
