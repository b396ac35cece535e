"""The lessons on reading several numbers together."""

from bettermines.coach.lessons.lesson import Goal, Lesson, Step
from bettermines.coach.reason import Pattern
from bettermines.i18n import N_

_ONE_ONE = "000000 000000 111221 *##**# ##*### #####*"
_ONE_TWO = "000000 000000 112221 #*#**# *##### ###*##"
_ONE_TWO_ONE = "000000 000000 112121 #*#*#* *##### ###*##"
_ONE_TWO_TWO_ONE = "000000 000000 122111 #**##* ####*# *#####"
_REDUCED = "#*##*# #12221 #11F10 *11110 #21000 #F1000"
_ONE_FOUR = "#*##*# ##211# #*101# ##422* #***## ##**##"
_CHAIN = "01#### 12*### #*#### ###### ###*## *#**##"
_ONE_LEFT = "001110 001F10 012210 12F100 #*2100 ##1000"

_OPEN = N_("Open the tile that the ringed numbers prove safe.")
_SETTLE = N_("Flag every mine and open every safe tile that the ringed numbers prove.")

# fmt: off
ONE_ONE = Lesson("1-1", "1-1", N_("When two 1s share a mine, their other tiles are safe."), (
    Step(N_("Sometimes no number proves anything alone.\n\nThe ringed 1 at the edge touches just "
            "two covered tiles. One of them is a mine, but you cannot tell which."),
         _ONE_ONE, ring="a3 a4 b4"),
    Step(N_("The 1 beside it touches both of those tiles, so their mine is its mine too.\n\nIts "
            "third tile is safe. This pattern of two numbers is called a 1-1."),
         _ONE_ONE, ring="a3 b3 a4 b4", safe="c4"),
    Step(_OPEN, _ONE_ONE, Goal.SETTLE, ring="a3 b3", safe="c4", turn=6),
    Step(N_("Find the 1-1 that begins at an edge, and open its safe tile."),
         "01*### 01##*# 01#### 12*### #*##*# *##*#*", Goal.SETTLE, ring="b1 b2", safe="c3",
         hides_ring=True, turn=2),
    Step(N_("At a corner, the second 1 has more tiles of its own. Open all three."),
         "*##*## ###### ###*#* *#*### ##211* #*101#", Goal.SETTLE, ring="e5 e6", safe="d4 e4 f4"),
), Pattern.ONE_ONE)

ONE_TWO = Lesson("1-2", "1-2", N_("Beyond the 2 is a mine, and beyond the 1 it is safe."), (
    Step(N_("The ringed 1 and 2 share two covered tiles. Because of the 1, those hold one mine at "
            "most.\n\nThe 2 needs another, so its third tile is a mine."),
         _ONE_TWO, ring="b3 c3 b4 c4", mines="d4"),
    Step(N_("The 2 still needs one mine in the shared tiles. That mine is the 1's as well, so the "
            "1's third tile is safe."),
         _ONE_TWO, ring="b3 c3 b4 c4", mines="d4", safe="a4"),
    Step(_SETTLE, _ONE_TWO, Goal.SETTLE, ring="b3 c3", mines="d4", safe="a4", turn=4),
    Step(N_("Find the 1-2 that proves a mine. Flag that mine, and open the safe tile."),
         "####*# ####21 #*#*10 **##20 ###*21 #####*", Goal.SETTLE, ring="e3 e4", safe="d2",
         mines="d5", hides_ring=True, turn=6),
), Pattern.ONE_TWO)

ONE_TWO_ONE = Lesson("1-2-1", "1-2-1", N_("In a 1-2-1, the mines are in front of the 1s."), (
    Step(N_("A 1-2-1 along a straight row of covered tiles is a 1-2 from each end.\n\nRead from "
            "the left, it gives a mine beyond the 2."),
         _ONE_TWO_ONE, ring="b3 c3", mines="d4"),
    Step(N_("Read from the right, it gives the other mine.\n\nAll three numbers now have their "
            "mines, so their other tiles are safe."),
         _ONE_TWO_ONE, ring="b3 c3 d3", mines="b4 d4", safe="a4 c4 e4"),
    Step(_SETTLE, _ONE_TWO_ONE, Goal.SETTLE, ring="b3 c3 d3", mines="b4 d4", safe="a4 c4 e4",
         turn=7),
    Step(N_("Find the 1-2-1. Flag its two mines, and open its two safe tiles."),
         "##1000 #*2121 ###*#* #*##*# #*###* *####*", Goal.SETTLE, ring="d2 e2 f2", safe="c3 e3",
         mines="d3 f3", hides_ring=True, turn=4),
), Pattern.ONE_TWO_ONE)

ONE_TWO_TWO_ONE = Lesson("1-2-2-1", "1-2-2-1",
                         N_("In a 1-2-2-1, the mines are in front of the 2s."), (
    Step(N_("A 1-2-2-1 is a 1-2 from each end too.\n\nRead from the left, it gives a mine beyond "
            "the first 2."),
         _ONE_TWO_TWO_ONE, ring="a3 b3", mines="c4"),
    Step(N_("Read from the right, it gives the other mine.\n\nAll four numbers now have their "
            "mines, so their other tiles are safe."),
         _ONE_TWO_TWO_ONE, ring="a3 b3 c3 d3", mines="b4 c4", safe="a4 d4 e4"),
    Step(_SETTLE, _ONE_TWO_TWO_ONE, Goal.SETTLE, ring="a3 b3 c3 d3", mines="b4 c4",
         safe="a4 d4 e4", turn=6),
    Step(N_("Find the 1-2-2-1. Flag its two mines, and open its three safe tiles."),
         "#*#**# ####21 *###10 ###*20 ###*20 #*##10", Goal.SETTLE, ring="e3 e4 e5 e6",
         safe="d2 d3 d6", mines="d4 d5", hides_ring=True, turn=4),
), Pattern.ONE_TWO_TWO_ONE)

SUBTRACTING = Lesson("subtracting", N_("Subtracting known mines"),
                     N_("Subtract the known mines from each number, then look for a pattern."), (
    Step(N_("The ringed 2 touches a flag, so it needs only one more mine. Read it as a 1.\n\nWith "
            "the ringed 1 it makes a 1-1, and the ticked tile is safe."),
         _REDUCED, ring="e2 f2", safe="d1"),
    Step(N_("This row reads 1-2-2, but its last 2 touches a flag.\n\nSubtract that mine, and it "
            "is a 1-2-1."),
         "*##100 *#*210 122F10 001110 000000 000000", ring="a3 b3 c3", safe="b2", mines="a2 c2"),
    Step(N_("Subtract the flagged mines from the ringed numbers, and open the safe tile."),
         _REDUCED, Goal.SETTLE, ring="e2 f2", safe="d1", turn=5),
    Step(N_("The ringed 2s are a 1-2 in disguise. Flag its mine, and open its safe tile."),
         "##*F10 *##310 #**200 *#*200 *##210 ###F10", Goal.SETTLE, ring="d4 d5", safe="c6",
         mines="c3", turn=4),
    Step(N_("Find the hidden 1-2-1. Flag its two mines, and open its two safe tiles."),
         "001*## 012### 01F2## 0112*# 0002## 0001*#", Goal.SETTLE, ring="d4 d5 d6", safe="e3 e5",
         mines="e4 e6", hides_ring=True),
))

TWO_NUMBERS = Lesson("two_numbers", N_("Any two numbers"),
                     N_("Ask how many mines the shared tiles can hold."), (
    Step(N_("The idea of the 1-2 works for any two numbers that share tiles.\n\nBecause of the 1, "
            "the shared tiles hold one mine at most. The 4 needs three more, and has just three "
            "tiles of its own."),
         _ONE_FOUR, ring="c3 c4 b3 b4", mines="b5 c5 d5"),
    Step(N_("The 4's last mine is in the shared tiles. It is the 1's mine too, so the 1's own "
            "tile is safe."),
         _ONE_FOUR, ring="c3 c4 b3 b4", mines="b5 c5 d5", safe="b2"),
    Step(_SETTLE, "###### ##***# #224*# *101#* #311#* *#*###", Goal.SETTLE, ring="d3 d4",
         safe="e5", mines="c2 d2 e2", turn=4),
    Step(N_("Subtract the flagged mine from both ringed numbers first. Then flag the two mines, "
            "and open the safe tile."),
         "*##### *##*** F224*# 111F21 001110 000000", Goal.SETTLE, ring="c3 d3", safe="b2",
         mines="e2 e3"),
), Pattern.TWO_NUMBERS)

CHAINS = Lesson("chains", N_("Chains"),
                N_("Suppose a mine, and follow it from number to number."), (
    Step(N_("Here no two numbers prove anything. It takes a chain of three.\n\nSuppose that the "
            "tile with the dashed outline were a mine. The 2 would have room for one more."),
         _CHAIN, ring="b1 a2 b2", supposed="c3"),
    Step(N_("But each 1 needs a mine of its own, and the 2 touches all their tiles. That would "
            "give the 2 three mines.\n\nSo the tile cannot be a mine."),
         _CHAIN, ring="b1 a2 b2", safe="c3"),
    Step(_OPEN, _CHAIN, Goal.SETTLE, ring="b1 a2 b2", safe="c3", turn=3),
    Step(N_("The ringed numbers make an L. The 2 at its corner gets a mine from each of the other "
            "two. Open the tile that is left over."),
         "###### #*#### 13**## 02**## 12##*# #*#*##", Goal.SETTLE, ring="b4 a5 b5", safe="c6",
         turn=4),
), Pattern.CHAIN)

MINE_COUNT = Lesson("mine_count", N_("The mine count"),
                    N_("Near the end, count the mines before you guess."), (
    Step(N_("No number touches the last covered tile. But the counter above the board says that "
            "no mine is left, so the tile is safe."),
         "0002F# 0002FF 000122 000000 000000 000000", safe="f1", uses_count=True),
    Step(N_("Here one mine is left. The ringed 2 needs it in one of the two ringed tiles.\n\nSo "
            "every other tile is safe."),
         _ONE_LEFT, ring="c5 b5 b6", safe="a5 a6", uses_count=True),
    Step(N_("One mine is left, and the ringed 2 needs it. Open the two tiles that this 2 does "
            "not touch."),
         _ONE_LEFT, Goal.SETTLE, ring="c5", safe="a5 a6", uses_count=True, turn=7),
    Step(N_("Three mines are left in four tiles. Open the only tile that can be the safe one."),
         "000000 000000 012210 01FF21 0123#* 0001**", Goal.SETTLE, ring="e4 d5", safe="e5",
         uses_count=True, hides_ring=True, turn=2),
), Pattern.MINE_COUNT)
# fmt: on
