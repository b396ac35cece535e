"""How to make a step's moves, under the player's own settings and keys."""

from PySide6.QtGui import QKeySequence

from bettermines.coach.lessons.basics import NUMBERS
from bettermines.coach.lessons.lesson import Goal, Lesson, Step
from bettermines.i18n import _
from bettermines.ui.services.keymap import read_keymap
from bettermines.ui.services.preferences import Preferences


def how_to(lesson: Lesson, step: Step, preferences: Preferences, is_marking: bool) -> str:
    """A line for the mouse, and one for the keyboard if the keys are bound."""
    if step.goal is Goal.READ:
        return ""
    if is_marking:
        return _("Mark is on, so a click flags. To open a tile, choose Reveal above.")
    left_chords = preferences["chord_left_click"]
    if step.goal is Goal.HELD_CHORD:
        mouse = _("Hold the right button on the mine, move to the number, and click the left.")
        keys = _("Or hold {right} on the mine, move with the arrows, and press {left}.")
    elif step.goal in (Goal.CHORD, Goal.FEWEST_CLICKS) and left_chords:
        mouse = _("Right-click to flag. Click a number to chord it.")
        keys = _("Or move with the arrows: {right} flags, and {left} chords.")
    elif step.goal in (Goal.CHORD, Goal.FEWEST_CLICKS):
        mouse = _("Right-click to flag. Press both buttons on a number to chord it.")
        keys = _("Or move with the arrows: {right} flags, and Shift+{left} chords.")
    elif lesson is NUMBERS or not (step.mines or step.goal is Goal.CLEAR):
        mouse = _("Click a tile to open it.")
        keys = _("Or move with the arrows, and press {left}.")
    else:
        mouse = _("Click to open, and right-click to flag.")
        keys = _("Or move with the arrows: {left} opens, and {right} flags.")
    left, right = (key_of(name, preferences) for name in ("left_button", "right_button"))
    return "\n".join([mouse, keys.format(left=left, right=right)]) if left and right else mouse


def key_of(command: str, preferences: Preferences) -> str:
    """Its first key as the system writes it. Empty if it has none."""
    keys = read_keymap(preferences).keys_of(command)
    key = "Enter" if {"Return", "Enter"} <= set(keys) else "".join(keys[:1])  # As keyboards say.
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
