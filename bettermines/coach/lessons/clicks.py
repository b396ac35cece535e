"""The lessons on playing with fewer clicks."""

from bettermines.coach.lessons.basics import UNFLAGGED
from bettermines.coach.lessons.lesson import Clicks, Goal, Lesson, Step
from bettermines.i18n import N_

_TWO_TILES = "01#100 01*100 011100 000000 000111 0001*#"

# fmt: off
HELD_CHORD = Lesson("click_and_a_half", N_("The 1.5 click"),
                    N_("The press that flags is also half of the chord."), (
    Step(N_("Pressing both buttons on a number chords it. After a flag, the right button is "
            "down already, so keep it down.\n\nPress it on the mine, slide onto the number, and "
            "click the left button. This is the 1.5 click."),
         UNFLAGGED, ring="d3", known="c3", safe="c4 d4 e4"),
    Step(N_("Flag the crossed mine and chord the ringed 1, without letting go between.\n\nOn a "
            "touch screen, which has no button to hold, skip this lesson."),
         UNFLAGGED, Goal.HELD_CHORD, ring="d3", known="c3", safe="c4 d4 e4"),
    Step(N_("Again, in another direction."),
         UNFLAGGED, Goal.HELD_CHORD, ring="d3", known="c3", safe="c4 d4 e4", turn=5),
    Step(N_("Now find the mine yourself, and make a 1.5 click that opens three tiles."),
         UNFLAGGED, Goal.HELD_CHORD, ring="c2 d3", safe="c4 d4 e4", hides_ring=True, turn=3),
))

SAVING_CLICKS = Lesson("saving_clicks", N_("Saving clicks"),
                       N_("Flag a mine only if the chords will save more than the flag costs."), (
    Step(N_("Opening the ticked tiles one by one takes 3 clicks.\n\nA flag and a chord open them "
            "in 2 clicks."),
         UNFLAGGED, ring="d3", known="c3", safe="c4 d4 e4",
         claims=(Clicks("open c4, open d4, open e4"), Clicks("flag c3, chord d3"))),
    Step(N_("Here a flag and a chord take 2 clicks, and open a single tile.\n\nOpening it takes "
            "only 1 click. A win needs no flags."),
         _TWO_TILES, ring="b2", known="c2", safe="c1",
         claims=(Clicks("flag c2, chord b2"), Clicks("open c1"))),
    Step(N_("Win this board in 2 clicks."),
         _TWO_TILES, Goal.FEWEST_CLICKS, solution="open c1, open f6", turn=4),
    Step(N_("Win this board in 4 clicks. The best number to chord may still be covered."),
         "01*#*# 0112## 0001## 0001*# 000111 000000", Goal.FEWEST_CLICKS,
         solution="open e2, flag e1, chord e2, open f4"),
    Step(N_("Win this one in 4 clicks too."),
         "000000 001110 001*10 112#20 *##*10 ####10", Goal.FEWEST_CLICKS,
         solution="open c5, flag d5, chord c5, open a6", turn=4),
))
# fmt: on
