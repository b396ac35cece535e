import subprocess
import sys

import numpy as np
import pytest

import bettermines
from tests.boards import SMALL, mines_of


def test_importing_the_package_loads_nothing_heavy():
    program = "import sys, bettermines; print({'numba', 'numpy', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_any_form_of_a_board_is_taken():
    mines = mines_of(SMALL)
    frozen = mines.copy()
    frozen.flags.writeable = False
    forms = [mines.T, mines[::-1], frozen, mines.tolist(), mines.astype(np.int8)]
    assert [bettermines.three_bv(form) for form in forms] == [5] * 5


@pytest.mark.parametrize(
    ("mines", "cause"),
    [
        (np.zeros(4, bool), "2-D"),
        (None, "2-D"),
        (np.zeros((0, 3), bool), "1 to 1000"),
        (np.zeros((1001, 1), bool), "1 to 1000"),
        ([[True], [True, False]], "equal length"),
        ([[0, 2]], "booleans"),
        ([[0, -1]], "booleans"),
        ([[0.5]], "booleans"),
        ([["*"]], "booleans"),
    ],
)
def test_a_bad_board_is_a_value_error_that_names_the_cause(mines, cause):
    with pytest.raises(ValueError, match=cause):
        bettermines.three_bv(mines)
