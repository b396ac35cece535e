"""Numba kernels on arrays.

Importing a kernel's module loads numba and compiles the kernel, or reads it from the cache. So
callers write `core.flood(...)`, which imports on first use, and the window calls `load` on a
worker thread before it needs any. Once loaded, a kernel never compiles again.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bettermines.core.bechtel import three_bv as three_bv
    from bettermines.core.flooding import flood as flood
    from bettermines.core.greedy import zini as zini
    from bettermines.core.nudging import generate as generate
    from bettermines.core.placement import place_mines as place_mines
    from bettermines.core.survey import count_islands as count_islands
    from bettermines.core.survey import find_units as find_units
    from bettermines.core.verdicts import grade as grade
    from bettermines.core.verdicts import probabilities as probabilities

GROUPS: dict[str, dict[str, str]] = {
    "classic": {
        "place_mines": "placement",
        "find_units": "survey",
        "count_islands": "survey",
        "flood": "flooding",
    },
    "measures": {"zini": "greedy", "three_bv": "bechtel"},
    "solver": {"generate": "nudging", "grade": "verdicts", "probabilities": "verdicts"},
}
"""Each kernel and its module, in groups that are compiled together, the most urgent first."""

_MODULES = {name: module for group in GROUPS.values() for name, module in group.items()}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    return value


def load(group: str) -> None:
    """Make a group's kernels ready to call, compiling those that are not in the cache."""
    for name in GROUPS[group]:
        __getattr__(name)
