import base64
import random
import zlib

import numpy as np
import pytest

from bettermines.game.board_code import BoardCode, CodeError, read_code_or_seed
from bettermines.game.rules import EXPERT, Size
from tests.boards import SMALL, mines_of, random_mines


def code_of(mines, start=0, no_guess=False):
    return BoardCode(
        Size(*mines.shape, int(mines.sum())), start, np.packbits(mines).tobytes(), no_guess
    )


def wide():
    mines = np.zeros((101, 100), bool)
    mines[3, 7] = mines[100, 99] = True
    return code_of(mines, 5050, True)


SMALL_CODE = "BM1-ADAFAAADAAAFAB2VWAB7OWQ"
WIDE_CODE = "BM1-DEDDAAACAE52C6G2MNQCABQIGCGIEUJQBJDMDUAGAIAFDDYAEHQWY72C"


def test_codes_of_version_1_open_for_good():
    assert read_code_or_seed(SMALL_CODE) == code_of(mines_of(SMALL), 5)
    assert read_code_or_seed(WIDE_CODE) == wide()


def test_any_board_survives_its_code():
    rng = np.random.default_rng(10)
    shapes = [(1, 1), (1000, 1000), (100, 100), (1, 1000), *rng.integers(1, 40, (200, 2))]
    for rows, cols in shapes:
        mines = random_mines(rng, rows, cols, rng.integers(0, rows * cols))
        code = code_of(mines, int(rng.integers(rows * cols)), bool(rng.integers(2)))
        assert read_code_or_seed(str(code)) == code


def test_an_expert_code_is_short():
    assert len(str(code_of(random_mines(np.random.default_rng(0), *EXPERT)))) == 94


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        lambda text: f"\ufeff  {text[:9]}\r\n\t{text[9:]}\u00a0\n",
        lambda text: f"“`{text}`”.",
        lambda text: text.replace("-", "–").replace("O", "0"),
    ],
)
def test_a_code_as_people_paste_it(mangle):
    assert read_code_or_seed(mangle(WIDE_CODE)) == wide()


@pytest.mark.parametrize(
    ("text", "seed"), [("0", 0), (" 1 234\n", 1234), (str(2**63 - 1), 2**63 - 1)]
)
def test_a_plain_number_is_a_seed(text, seed):
    assert read_code_or_seed(text) == seed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "neither"),
        ("-5", "neither"),
        ("1.5", "neither"),
        ("²", "neither"),
        ("9" * 19, "A seed is"),
        ("9" * 9999, "A seed is"),
        ("BM2-AAAA", "newer"),
        ("BM1-", "damaged"),
        ("BM1-é", "damaged"),
        (SMALL_CODE[:-2], "damaged"),
        ("A" * 400_001, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(CodeError, match=cause):
        read_code_or_seed(text)


def test_no_slip_of_one_letter_gives_another_board():
    for place in range(4, len(SMALL_CODE)):
        for letter in "AB7":
            try:
                found = read_code_or_seed(SMALL_CODE[:place] + letter + SMALL_CODE[place + 1 :])
            except CodeError:
                continue
            assert found == read_code_or_seed(SMALL_CODE)


def test_nonsense_under_a_true_checksum_is_refused_or_a_sound_board():
    rng, sound = random.Random(11), 0
    for _ in range(2000):
        text = rng.choice([SMALL_CODE, WIDE_CODE])[4:]
        data = bytearray(base64.b32decode(text + "=" * (-len(text) % 8))[:-4])
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        data += zlib.crc32(data).to_bytes(4)
        try:
            size, start, packed, _ = read_code_or_seed(
                "BM1-" + base64.b32encode(data).decode().rstrip("=")
            )
        except CodeError:
            continue
        sound += 1
        mines = np.unpackbits(np.frombuffer(packed, np.uint8), count=size.tiles)
        assert (mines.sum(), start < size.tiles) == (size.mines, True)
    assert 100 < sound < 1900
