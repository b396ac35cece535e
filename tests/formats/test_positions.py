"""Positions as `.mine` files, links, Metasweeper's views and typed grids."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bettermines.formats import catalogue
from bettermines.formats.errors import FormatError
from bettermines.formats.positions import position_text
from bettermines.game.given_position import Edge, GivenPosition
from bettermines.game.layout import Layout
from tests.coach.layouts import given, random_position
from tests.formats import made
from tests.formats.test_board_text import GRID, HEX, LINK
from tests.pseudo_locale import is_unmarked

ROWS = "001HH\n001HH\n112HH\nFHHHH"
SEEN = given(ROWS.replace("\n", "/"), 5)
NO_TOTAL = replace(SEEN, mines=None)
VIEW = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nrows: 4\ncolumns: 5\nmines: 5\n\n[view]\n"
EXAMPLE = "https://davidnhill.github.io/JSMinesweeper/?board=4x3x4&analysis=aeadaaaec2Sc2Sc2S"


def drawn(blank="0", covered="H", flag="F", between="", row="{}"):
    symbols = {"0": blank, "H": covered, "F": flag}
    lines = (between.join(symbols.get(each, each) for each in line) for line in ROWS.split())
    return "\n".join(map(row.format, lines))


def keycaps(text):
    return "".join(f"{each}\ufe0f\u20e3" if each.isdigit() else each for each in text)


def decoded(data):
    return catalogue.decode(data, datetime.now(UTC))


WITH_TOTAL = [
    f"5x4x5\n{ROWS}\n",
    f"5X4X5 \r\n\r\n{ROWS.lower()}".replace("H\n", "H \r\n"),
    f"5x4x5\r{ROWS}".replace("\n", "\r"),
    f"5x4x5\n{drawn(covered='?', flag='M')}",
    f"5x4x5\n{drawn(covered='z')}",
    f"5x4x5\n{drawn('.', '#')}",
    f"5 × 4 / 5\n{ROWS}",
    f"4x5, 5 mines\n{ROWS}",
    f"{ROWS}\nMines: 5",
    f"4 5 5\n{ROWS}",
    f"I have 4 mines left\n{ROWS}\nAre there 2 mines?",
    f"{ROWS}\n5x4x5",
    f"width: 5\nheight: 4\nmines = 5\n\n{ROWS}",
    f"What do I click? 4 mines left.\n```text\n{drawn('.', '#', between=' ')}\n```\nthx",
    f"5x4x5,,,,\n{drawn(between=',')}",
    f"Expert - 5 mines, 4 mines left\n{ROWS}",
    VIEW + drawn(covered="U"),
    VIEW + drawn(covered="@", flag="#"),
    VIEW + keycaps(drawn(covered="⬜", flag="🚩")),
    position_text.link_to(SEEN),
    f"Help: <{position_text.link_to(SEEN).replace('&', '&amp;')}>.\nThanks",
    position_text.link_to(SEEN)[:-4] + "\r\n" + position_text.link_to(SEEN)[-4:] + "\nThanks",
]
WITHOUT_TOTAL = [
    ROWS,
    ROWS.replace("\n", "/"),
    ROWS.replace("\n", "\n\n"),
    f"5x4\n{ROWS}",
    f"```{ROWS}```",
    f"Is this a 2x2 50/50, or are these 2 mines?\n\n{ROWS}\nPlease help!",
    *(drawn(covered=covered) for covered in ".?#xU-_*■□"),
    *(drawn(blank, covered) for blank, covered in (".#", "_?", "-x", ".-", "-.", " #", "⬜⬛")),
    *(drawn(".", "?", flag, " ") for flag in "f!*xM🚩"),
    drawn(covered=".", flag="x"),
    drawn(" ", "?", between=" "),
    drawn(" ", ".", row="    {}"),
    drawn(between="  ", row="\t{} "),
    drawn(between="\u00a0", row="> {}"),
    drawn(covered="\\#"),
    *(drawn(between=between) for between in (",", ", ", ";", "\t")),
    drawn("", between="\t"),
    drawn(covered="", between=","),
    f"{drawn(between=',')}\n,,,,\n",
    f"| | | | | |\n|-|-|-|-|-|\n{drawn(' ', '#', between='|', row='|{}|')}".replace("-", ":-:"),
    drawn(between=",", row="{},"),
    drawn(covered="-1", flag="11", between=", ", row="[{}],").replace("\n", ""),
    f"[{drawn(covered='10', flag='11', between=', ', row=' [{}],')}]",
    drawn(covered="-1", between=" "),
    drawn(covered=" ", between="][", row="[{}]"),
    drawn(" ", "#", between=" | ", row="| {} |").replace("\n", "\n|---|---|---|---|---|\n", 1),
    f"+-----+\n{drawn('.', '#', row='|{}|')}\n+-----+",
    "   0 1 2 3 4\n" + drawn(between=" ", row="{{}}  {}").format(0, 1, 2, 3),
    "  a b c d e\n" + drawn(".", "#", between=" ", row="{{}} | {}").format(1, 2, 3, 4),
    keycaps(drawn("⬜", "🟦", "🚩")),
    drawn(between=" ", row="{{}} | {}").format(1, 2, 3, 4),
    f"Thanks\n\n{ROWS}\n\nHelp!",
    *(
        f"| | {' | '.join(labels)} |\n|{f'{rule}|' * 6}\n"
        + drawn(blank, "?", between=" | ", row="| {{}} | {} |").format(1, 2, 3, 4)
        for labels in ("ABCDE", "12345", "01234")
        for rule, blank in (("-", "0"), ("---", " "), (" - ", "-"), (":-:", "."))
    ),
]


@pytest.mark.parametrize("text", WITH_TOTAL + WITHOUT_TOTAL)
def test_every_way_to_write_a_position_reads_the_same(text):
    expected = SEEN if text in WITH_TOTAL else NO_TOTAL
    assert position_text.is_position(text)
    assert position_text.read(text) == expected
    assert decoded(text.encode("utf-8-sig")) == expected


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_saved_on_windows(encoding):
    assert decoded(f"5×4, 5 mines\r\n{drawn('·', '#')}".encode(encoding)) == SEEN


@pytest.mark.parametrize(
    ("text", "rows", "mines"),
    [
        ("1x2x1\n1x2x1", "1H2H1/1H2H1", None),
        ("5x2x1\n1xxxx\nxxxxx", "1HHHH/HHHHH", 1),
        ("1 2 1\n. ? .", "121/HHH", None),
        ("3x1x1\n1H1", "1H1", 1),
        ("1H1\n1 mine", "1H1", 1),
        ("2x2x0\n00\n00", "00/00", 0),
        ("3x2x1\n1.H\nHHH", "1HH/HHH", 1),
        ("1,,\n,,\n,,2", "1HH/HHH/HH2", None),
        ("[1][2][1]\n[ ][ ][ ]", "121/HHH", None),
        ("[ ] [ ] [ ]\n[1] [2] [1]", "HHH/121", None),
        ("| 1 | 2 | 1 |\n|-|-|-|\n| ? | ? | ? |", "121/HHH", None),
        ("-1 mines left\n1F#\nFF#", "1FH/FFH", 2),
        ("1F#\nFF#\nMines left: −2", "1FH/FFH", 1),
        ("3x2-1\n1##\n###", "1HH/HHH", 1),
        ("HH\nHH", "HH/HH", None),
        ("3x2\n1 2 3\n# # #", "123/HHH", None),
        ("3x2\n1 #\n2 #\n3 #", "1H/2H/3H", None),
        ("1#\n2#\n3#", "1H/2H/3H", None),
        ("4x2\n  1#\n  1#", "001H/001H", None),
    ],
)
def test_symbols_are_told_apart_by_the_rest_of_the_grid(text, rows, mines):
    assert position_text.is_position(text)
    assert position_text.read(text) == given(rows, mines)


DAMAGED = [
    ("5x4x5", "no rows"),
    (f"5x4x5\n{ROWS[:-6]}", "a size of 5×4, but its grid is 5×3"),
    (f"4x5x5\n{ROWS}", "a size of 4×5, but its grid is 5×4"),
    (f"5x4x5\n{ROWS[:-1]}", "differ in length: 5 on line 2, and 4 on line 5"),
    (drawn(".", "#")[:-1], "differ in length"),
    (f"5x4x21\n{ROWS}", "cannot hold 21 mines"),
    (f"251x4x5\n{ROWS}", "1 to 250 tiles a side"),
    ("1H\n" * 251, "1 to 250 tiles a side"),
    ("1H\n" * 400_000, "over 1,000,000 characters"),
    ("1H\n" * 300_000, "over 1,000 lines"),
    (ROWS.replace("001HH", "001HZ", 1), "line 1 has 'Z'"),
    (ROWS.replace("112", "192"), "line 3 has '9'"),
    ("1 2 1\n0 0 ?\na b c", "line 3 has 'A'"),
    ("..1--\n..1--", "either '-' or '.' could be its blank tile"),
    (f"5x4x5\n{ROWS}\ncut: top", "cannot have a mine total"),
    ("#A#B#\n#121#\n#####", "line 1 has 'A'"),
    ("#####\n#121#\n#ab#", "line 3 has 'A'"),
    ("###\n121\nabc", "line 3 has 'A'"),
    ("#####\n#121#\n#abc", "line 3 has 'A'"),
    ("1,2,1\n#,#,#\nab,cd,ef", "line 3 has 'A'"),
    ("hm?\n121\n???", "line 1 may not be a row"),
    (",,1,2,3\n,1,?,?,?\n,2,?,1,?\n,3,?,?,?", "line 1 could be labels"),
    ("1 B\n1 1", "line 1 has 'B'"),
    ("| row | A | B |\n|---|---|---|\n| 1 | 1 | ? |\n| 2 | ? | ? |", "line 1 has 'R'"),
    ("Hmm\n121\nHHH", "line 1 may not be a row"),
    ("11\n##\noh", "line 3 may not be a row"),
    ("???\n1 2 1\n? ? ?", "line 1 may not be a row"),
    ("|1|2|1|\n|-|-|-|\n|?|?|?|", "line 2 may not be a row"),
    ("# 1 2 3\n1 # # #\n2 # 1 #\n3 # # #", "line 1 could be labels"),
    ("| 1 | 2 | 3 |\n|---|---|---|\n| ? | ? | ? |\n| ? | 1 | ? |", "line 1 could be labels"),
    *(
        (f"{gap.join(labels)}\n{drawn(between=gap)}", "line 1 could be labels")
        for labels in ("12345", "01234")
        for gap in ("", " ", ",", "\t", " | ")
    ),
    (f"{drawn(between=' ')}\n1 2 3 4 5", "line 5 could be labels"),
    (",".join(map(str, range(1, 13))) + f"\n{'1,' * 11}H" * 2, "line 1 could be labels"),
    *(
        (drawn(".", "#", between=gap, row=row).format(*labels), "a column at its side")
        for labels in ("1234", "0123", "4321")
        for gap, row in (
            *(("", f"{{{{}}}}{mark} {{}}") for mark in ("", ".", ")")),
            (" ", "{{}} {}"),
            (",", "{{}},{}"),
            (" | ", "| {{}} | {} |"),
            (" ", "{}  {{}}"),
        )
    ),
    ("\n".join(f"{label},1,H" for label in range(1, 13)), "a column at its side"),
    (f"{ROWS}\n\n{ROWS}", "line 6 is set apart"),
    (f"{ROWS}\n=====\n{ROWS}", "line 6 is set apart"),
    (f"```\n{ROWS}\n```\n```\n{ROWS}\n```", "line 8 is set apart"),
    (f"5x4x-5\n{ROWS}", "line 1 states a mine total below 0"),
    (f"{ROWS}\nmines: -5", "line 5 states a mine total below 0"),
    (f"-2 mines left\n{ROWS}", "too few flags"),
    (f"99 mines, 4 mines left\n{ROWS}", "99 less its flags is not 4"),
    (f"5x4x5\n{ROWS}\n6 mines", "line 6 states another"),
    (f"cut: up, left\n{ROWS}", "line 1 has 'up'; an edge is"),
    (f"{ROWS}\ncut: north", "line 5 has 'north'; an edge is"),
    (f"It is cropped at the top.\n{ROWS}", "line 1 speaks of a cut"),
    (VIEW, "rows of its view are missing"),
    (VIEW + drawn(covered="U")[:-6], '"rows: 4", but its view has 3'),
    (VIEW + ROWS, "has 'H' where"),
    (EXAMPLE[:-1], "cut short"),
    (EXAMPLE[:-12], "cut short"),
    (EXAMPLE + "c", "do not fit a board of 4×3"),
    (EXAMPLE + "S" * 5_000, "do not fit a board of 4×3"),
    ("?analysis=9999aaaaS", "1 to 250 tiles a side"),
    ("?analysis=acabaaabM2", "a number above 8"),
]


@pytest.mark.parametrize(("text", "cause"), DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_position_is_refused_with_its_cause(text, cause):
    assert position_text.is_position(text)
    with pytest.raises(ValueError, match=cause):
        decoded(text.encode())


@pytest.mark.parametrize(
    "line", ["cut: top, left", "Cropped: LEFT and top.", "cut edges = top left"]
)
def test_cut_edges(line):
    assert position_text.read(f"{line}\n{ROWS}").cut_edges == Edge.TOP | Edge.LEFT


def test_wrong_letters_never_cost_a_row():
    rng = random.Random(2)
    for _ in range(200):
        rows = [list(row) for row in drawn(".", rng.choice("#?Hx")).split()]
        at = rng.randrange(4)
        for col in rng.sample(range(5), rng.randint(1, 5)):
            rows[at][col] = rng.choice("abeQZ")
        with pytest.raises(ValueError, match=f"line {at + 1} has"):
            position_text.read("\n".join(map(rng.choice(["", " ", ","]).join, rows)))


def test_every_cause_is_translated(pseudo_locale):
    for text, _cause in DAMAGED:
        with pytest.raises(ValueError) as caught:  # noqa: PT011
            position_text.read(text)
        assert not is_unmarked(str(caught.value))


@pytest.mark.parametrize(
    "text",
    [
        *(GRID, GRID + "\n[view]\nUUUUU", HEX, HEX.replace(" ", "\n"), LINK, "1F\n1F\n1F\n1F"),
        *("", "12345", "1 234 567", "123\n456.", "-12", "1.5", "BM1-AB\nHH23\nFH22", "12/3"),
        "Dear Ann,\n\nWhat now...\n---\n...\nBye",
        made.rawvf().decode("utf-8", "replace"),
        made.rawvf().decode("utf-8", "replace").partition("Events")[0],
    ],
)
def test_boards_codes_seeds_replays_and_prose_are_no_positions(text):
    assert not position_text.is_position(text)


def test_a_board_with_a_view_is_a_board_and_has_a_position():
    text = f"{GRID}\n[view]\n#1100\n1X100\n11100\n00011\n0001@\n"
    content = decoded(text.encode())
    assert isinstance(content, Layout)
    assert content.total_3bv == 4
    view = given("F1100/1H100/11100/00011/0001H", 2)
    assert catalogue.position_in(content) == position_text.read(text) == view
    assert catalogue.position_in(decoded(text[:-3].encode())) is None
    assert decoded(catalogue.encode(content, Path("a.mine"))) == view


def test_the_published_example_is_read_and_written_as_published():
    position = given("02FH/03FH/02FH", 4)
    assert position_text.read(EXAMPLE) == position
    assert position_text.link_to(position) == EXAMPLE
    assert position_text.write(position) == "4x3x4\n02FH\n03FH\n02FH\n"


def test_a_link_has_plain_mines_and_flags_that_reduce_no_number():
    # 0 I 0 is 1 H 1, and 9 is a flag beside a 0, which must not be a link's first character.
    assert position_text.link_to(given("1H1", 1)).endswith("=adabaaabbOb")
    assert position_text.link_to(given("F0", 0)).endswith("=acabaaaaa9b")


def test_what_is_written_reads_back():
    rng = random.Random(0)
    positions = [random_position(n, kind) for n in range(30) for kind in ("total", "cropped")]
    for rows, cols in [(1, 1), (1, 5), (5, 1), (2, 2), (3, 5), (16, 30)] * 10 + [(250, 20)]:
        faces = rng.choice([range(11), range(9), (7, 8, 10), (0, 1, 10), (9,)])
        tiles = bytes(rng.choices(faces, k=rows * cols))
        positions.append(GivenPosition(rows, cols, rng.choice([None, 0, rows * cols]), tiles))
    for position in positions:
        texts = [position_text.write(position)]
        texts += [] if position.mines is None else [position_text.link_to(position)]
        for text in texts:
            assert position_text.is_position(text), text
            assert decoded(text.encode()) == position


def test_what_cannot_be_written_says_why():
    with pytest.raises(ValueError, match="needs the mine total"):
        position_text.link_to(replace(NO_TOTAL, cut_edges=Edge.TOP))
    with pytest.raises(FormatError, match="a position hides its mines"):
        catalogue.encode(SEEN, Path("a.mbf"))
    with pytest.raises(FormatError, match="only a position"):
        catalogue.encode(decoded(GRID.encode()), Path("a.mine"))


def test_any_damage_gives_a_position_or_a_value_error():
    rng, read = random.Random(1), 0
    for text in (WITH_TOTAL + WITHOUT_TOTAL) * 10:
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice([*"\n ,|[`x9ß²", ""]) + text[at + rng.choice([0, 1, 9, 99]) :]
        try:
            read += position_text.is_position(text) and bool(position_text.read(text))
        except ValueError as error:
            assert type(error) is ValueError  # noqa: PT017
            assert str(error).startswith(("it", "line", "the", "either", "a ")), text  # noqa: PT017
    assert read > 100
