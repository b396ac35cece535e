"""Timing and printing, for every benchmark."""

import time
from collections.abc import Callable, Sequence
from typing import Any


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def seconds_each(function: Callable[[Any], object], inputs: Sequence[Any]) -> list[float]:
    """How long each call takes, after one call to warm up."""
    function(inputs[0])
    times = []
    for value in inputs:
        began = time.perf_counter()
        function(value)
        times.append(time.perf_counter() - began)
    return times


def line(what: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"{'ok' if met else 'MISSED'}: {target}" if target else ""
    print(f"{what:<52}{figure:<30}{verdict}", flush=True)
