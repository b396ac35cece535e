"""The two decorators that turn a function into machine code, and the array types of kernels."""

import shutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numpy.typing import NDArray

from bettermines.core import cache

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]

whole = cast(Callable[[Any], int], np.int64)
truth = cast(Callable[[Any], bool], np.bool_)
"""These two make plain values. Numba would compile a helper again for each type or literal."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Divisions go unchecked ("numpy"), and nothing calls a kernel from C, which saves compile time.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(signature: str) -> Callable[[_Function], _Function]:
    """An entry point from Python. It is compiled at import, for these argument types only."""

    def build(function: _Function, *, cached: bool) -> _Function:
        return cast(_Function, numba.njit(signature, cache=cached, **_OPTIONS)(function))

    def decorate(function: _Function) -> _Function:
        # A program that imports us may use numba too, so its cache setting is put back.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
        try:
            return build(function, cached=True)
        except numba.core.errors.NumbaError:
            raise
        except Exception:  # A damaged or unwritable cache fails in too many ways to list.
            shutil.rmtree(cache.folder(), ignore_errors=True)
            return build(function, cached=False)
        finally:
            numba.config.CACHE_DIR = theirs

    return decorate


def helper(function: _Function) -> _Function:
    """A function that only kernels call. It is compiled into them, and cached with them."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, _nrt=True, **_OPTIONS)(function))


def lean(function: _Function) -> _Function:
    """A helper that makes no array, and so need not count references to those that it uses.

    That counting is atomic, and would take most of the time of a function given many arrays.
    """
    return cast(_Function, numba.njit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Any], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return numba.int64(numba.int64), build

    return cast(Callable[[Any], int], numba.extending.intrinsic(typed))


count_bits = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _instruction(lambda builder, bits: builder.cttz(bits, numba.core.cgutils.true_bit))
"""The place of the lowest 1 in a number other than 0."""
