"""The public functions. They check their arguments; the layers below trust theirs."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bettermines import core
from bettermines.game.rules import MAX_SIDE
from bettermines.stats.formula import Formula
from bettermines.stats.formula_parser import Vocabulary
from bettermines.stats.formula_tokens import FormulaError as FormulaError
from bettermines.stats.measures import ZINI_MAX_TILES


def three_bv(mines: ArrayLike) -> int:
    """The fewest left clicks that clear a board. `mines` is a 2-D bool array (rows, cols)."""
    return core.three_bv(_mine_array(mines))


def zini(mines: ArrayLike) -> int:
    """The clicks that a greedy player needs with flags and chords, on up to 10,000 tiles."""
    array = _mine_array(mines)
    if array.size > ZINI_MAX_TILES:
        raise ValueError(f"ZiNi is defined on up to {ZINI_MAX_TILES:,} tiles, not {array.size:,}")
    return core.zini(array, False)


def evaluate(formula: str, variables: Mapping[str, float | str]) -> float:
    """The value of a custom stat's formula. Raises FormulaError if it is wrong or has none."""
    if not isinstance(formula, str):
        raise FormulaError(f"formula must be a string, not {type(formula).__name__}")
    if not isinstance(variables, Mapping) or not all(isinstance(key, str) for key in variables):
        raise FormulaError("variables must be a mapping from names to numbers or strings")
    texts = {name: () for name, value in variables.items() if isinstance(value, str)}
    return Formula(formula, Vocabulary(variables, texts)).evaluate(variables)


def _mine_array(mines: ArrayLike) -> NDArray[np.bool_]:
    """A fresh C-ordered copy, which is the one kind of array that the kernels take."""
    try:
        array = np.asarray(mines)
    except ValueError:
        raise ValueError("mines must have rows of equal length") from None
    _check_shape("mines", array.shape)
    if array.dtype.kind != "b" and not (
        array.dtype.kind in "iu" and array.min() >= 0 and array.max() <= 1
    ):
        raise ValueError(f"mines must hold booleans, or 0 and 1; got other {array.dtype} values")
    return array.astype(np.bool_, order="C")


def _check_shape(name: str, shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise ValueError(f"{name} must be a 2-D array (rows, cols), not {len(shape)}-D")
    if not (0 < shape[0] <= MAX_SIDE and 0 < shape[1] <= MAX_SIDE):
        raise ValueError(f"{name} must have 1 to {MAX_SIDE} rows and columns, not {shape}")
