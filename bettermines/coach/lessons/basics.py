"""The lessons that a first game needs."""

from bettermines.coach.lessons.lesson import Goal, Lesson, Step
from bettermines.coach.reason import Pattern
from bettermines.i18n import N_

_COVERED = "###### #*#### ###### ###### ####*# ######"
_CORNERS = "##1000 #*1000 111000 000111 0001*# 0001##"
_THREE_MINES = "#**100 122100 000000 001110 001*10 001#10"
_TWO_FLAGS = "#FF100 122100 000000 001110 001*10 001#10"
_FLAGGED = "000000 011100 12F111 *####* ##*### #####*"
UNFLAGGED = _FLAGGED.replace("F", "*")

# fmt: off
NUMBERS = Lesson("numbers", N_("Numbers"), N_("A number counts the mines that touch it."), (
    Step(N_("Mines are hidden under some of these tiles. You win by opening every tile that has "
            "no mine. If you open a mine, you lose.\n\nIn a lesson nothing is timed, and a wrong "
            "move is stopped and explained."),
         _COVERED),
    Step(N_("The first tile that you open in a game is safe.\n\nOpen the tile with the tick."),
         _COVERED, Goal.START, safe="c4"),
    Step(N_("A number says how many mines touch its tile, at a side or at a corner. A blank tile "
            "touches none, so its neighbours open by themselves.\n\nThe ringed 1 touches only one "
            "covered tile. That tile must be a mine, so it has a cross."),
         _CORNERS, ring="c3", mines="b2"),
    Step(N_("This ringed 1 touches the same mine. It cannot touch a second one, so the tile with "
            "the tick is safe."),
         _CORNERS, ring="c2", known="b2", safe="b1"),
    Step(N_("Your turn. The crossed tile is a mine, and the ringed 1 touches it.\n\nOpen the "
            "other covered tile that this 1 touches."),
         _CORNERS, Goal.SETTLE, ring="d5", known="e5", safe="e6"),
    Step(N_("Now win this board: open every tile but the two mines."),
         _CORNERS, Goal.CLEAR, turn=2),
    Step(N_("One more, with three mines. Begin at a 1 that touches only one covered tile."),
         "*#*100 #21100 #10000 *10000 110000 000000", Goal.CLEAR, turn=5),
), Pattern.ONE_NUMBER)

FLAGS = Lesson("flags", N_("Flags"), N_("Flag a mine only when a number proves it."), (
    Step(N_("The ringed 2 touches exactly two covered tiles, so both are mines."),
         _THREE_MINES, ring="c2", mines="b1 c1"),
    Step(N_("A flag marks a mine, so that you need not work it out again. It also keeps you from "
            "opening the tile by accident.\n\nThe counter above the board shows how many mines "
            "are left to flag."),
         _TWO_FLAGS),
    Step(N_("Flag both mines that the ringed 2 touches.\n\nWithout a right button, choose Mark "
            "above: then a click flags, until you choose Reveal."),
         _THREE_MINES, Goal.SETTLE, ring="c2", mines="b1 c1", turn=6),
    Step(N_("One mine is left. Find it and flag it."),
         _TWO_FLAGS, Goal.SETTLE, ring="c4", mines="d5", hides_ring=True, turn=6),
    Step(N_("Win this board. Flag the mines if that helps you: only opening the safe tiles "
            "counts."),
         "0001*# 00011# 00001# 00001* 00112# 001*##", Goal.CLEAR),
))

CHORDS = Lesson("chords", N_("Chords"), N_("A chord opens every tile around a number that has "
                                           "all its flags."), (
    Step(N_("The ringed 1 has its flag, so its other neighbours are safe.\n\nOne move on the "
            "number opens them all. It is called a chord. A chord trusts your flags: beside a "
            "wrong flag, it opens a mine."),
         _FLAGGED, ring="d3", safe="c4 d4 e4"),
    Step(N_("Chord the ringed 1."),
         _FLAGGED, Goal.CHORD, ring="d3", safe="c4 d4 e4"),
    Step(N_("A chord does nothing until the number has all its flags.\n\nFlag the crossed mine, "
            "then chord the ringed 1."),
         UNFLAGGED, Goal.CHORD, ring="d3", known="c3", safe="c4 d4 e4", turn=5),
    Step(N_("Win this board with flags and chords alone."),
         "##*100 ##2100 #*1000 111000 000011 00001*", Goal.CHORD, turn=2),
))
# fmt: on
