"""The lessons on positions where no tile is safe."""

from bettermines.coach.lessons.lesson import Goal, Lesson, Risk, Shows, Step, Wins
from bettermines.i18n import N_

_UNEQUAL = "000000 011100 12F100 *#3210 **4F20 ##*F20"
_EQUAL = "*##*## F2112F 110011 000000 000000 000000"
_PAIR = "002F*# 002F31 001110 000000 000000 000000"
_PAIR_AND_ROW = "002F*# 002F31 001110 110011 F2112F ##*##*"
_SQUARE = "000000 000000 011100 12F100 #*2100 *#1000"

# fmt: off
GUESSING = Lesson("guessing", N_("Guessing well"),
                  N_("Guess where the risk is low and the number will tell you something."), (
    Step(N_("Sometimes no tile is certainly safe. Then count the ways in which the mines could "
            "lie. Here four mines are left.\n\nThe 1 at the left edge has its mine in the ringed "
            "tile or in the tile with the diamond."),
         _UNEQUAL, ring="a4", best="b4"),
    Step(N_("If the ringed tile is the mine, the 3 needs one below the diamond. The 4 needs one "
            "of its two tiles in the bottom row. The last mine is in one of the two tiles that "
            "touch no number.\n\nThat makes 2 × 2 = 4 ways."),
         _UNEQUAL, ring="a4", best="b4"),
    Step(N_("If the diamond is the mine, the 4 has the same two choices, but both tiles that "
            "touch no number must be mines: 2 ways.\n\nOf all 6 ways, the ringed tile is a mine "
            "in 67% and the diamond in 33%. That is their risk, so the diamond is the better "
            "guess."),
         _UNEQUAL, ring="a4", best="b4", claims=(Risk("a4", 67), Risk("b4", 33))),
    Step(N_("Here every tile has 33% risk. But a ringed tile, if safe, always shows a 2, which "
            "tells you nothing.\n\nA tile with a diamond tells you where the mines are. It wins "
            "67% of the time, and a ringed tile 33%."),
         _EQUAL, ring="b1 e1", best="a1 c1 d1 f1",
         claims=(Risk("a1 b1 c1 d1 e1 f1", 33), Shows("b1", 2), Shows("e1", 2),
                 Wins("a1 c1 d1 f1", 67), Wins("b1 e1", 33))),
    Step(N_("No tile is certainly safe. Open the one with the least risk."),
         _UNEQUAL, Goal.BEST_GUESS, best="b4", turn=6),
    Step(N_("All these tiles are equally risky. Open one whose number will tell you something."),
         _EQUAL, Goal.BEST_GUESS, best="a1 c1 d1 f1", claims=(Risk("a1 b1 c1 d1 e1 f1", 33),),
         turn=5),
))

FIFTY_FIFTY = Lesson("fifty_fifty", N_("50/50s"),
                     N_("Waiting cannot help a 50/50, so take it at once."), (
    Step(N_("One of these two tiles is a mine, and each has 50% risk. No number can ever tell "
            "them apart.\n\nThis is a 50/50. Losing it is bad luck, and no mistake."),
         _PAIR, best="e1 f1", claims=(Risk("e1 f1", 50),)),
    Step(N_("Four tiles can make one too. The two mines lie on one diagonal or on the other, and "
            "both ways fit every number."),
         _SQUARE, best="a5 b5 a6 b6", claims=(Risk("a5 b5 a6 b6", 50),)),
    Step(N_("You must take a 50/50 sooner or later. If you take it first, a loss costs you less "
            "time.\n\nFind the 50/50, and open one of its tiles."),
         _PAIR_AND_ROW, Goal.FIFTY_FIFTY, best="e1 f1", turn=4),
    Step(N_("Find the 50/50 on this board too, and open one of its tiles."),
         "*#1000 #*2100 12F100 121111 F2112F #*##*#", Goal.FIFTY_FIFTY, best="a1 b1 a2 b2", turn=2),
))
# fmt: on
