"""Hints on Expert beside the solver alone, and reviews beside playing the log."""

import os
import statistics
from pathlib import Path

from benchmarks.report import line, percentile, seconds_each
from bettermines.coach.hint import hint
from bettermines.coach.review import review
from bettermines.coach.sight import Sight
from bettermines.formats import catalogue
from bettermines.game.recording import Recording
from bettermines.game.rules import EXPERT
from tests.coach.checking import hinted_game


def summary(times: list[float]) -> str:
    figures = statistics.median(times), percentile(times, 0.99), max(times)
    return "{:.2f}, p99 {:.1f}, most {:.0f} ms".format(*(seconds * 1e3 for seconds in figures))


def main() -> None:
    positions = [
        (sight.tiles, near)
        for seed in range(40)
        for sight, near, _, _ in hinted_game(EXPERT, seed, flags=seed % 2)
    ]
    times = seconds_each(lambda at: hint(Sight(at[0], EXPERT), at[1]), positions)
    what = f"Hint, {len(positions):,} Expert positions"
    line(what, summary(times), "p99 under 20 ms", percentile(times, 0.99) < 0.02)
    line(
        "  their chances alone",
        summary(seconds_each(lambda at: Sight(at[0], EXPERT).chances, positions)),
    )
    if folder := os.environ.get("BETTERMINES_REPLAYS"):
        files = [file for file in Path(folder).glob("*/exp-*") if file.suffix != ".abf"]
        games = list(map(catalogue.read, files))
        times = seconds_each(review, games)
        line(f"Review, {len(games)} real Expert games", summary(times), "0.3 s", max(times) < 0.3)
        line("  playing their logs", summary(seconds_each(Recording.play, games)))


if __name__ == "__main__":
    main()
