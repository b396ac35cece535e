"""From the analyses of many games to their insights. It needs no kernel."""

from collections.abc import Sequence
from datetime import date
from operator import attrgetter

import numpy as np

from bettermines.coach.insights.advice import work_on
from bettermines.coach.insights.analysis import Game
from bettermines.coach.insights.clicks import clicks
from bettermines.coach.insights.losses import guesses, losses, luck
from bettermines.coach.insights.progress import progress
from bettermines.coach.insights.results import Insights
from bettermines.coach.insights.table import GameTable
from bettermines.coach.insights.timing import time_spent
from bettermines.game.rules import Size


def summarize(games: Sequence[Game], today: date) -> Insights:
    """The games may come in any order, and under any rules."""
    table = GameTable(sorted(games, key=attrgetter("started_at_ms", "uuid")))
    sizes = np.unique(table.facts["size"], axis=0).tolist()
    return Insights(
        len(games),
        len({Size(*size).difficulty for size in sizes}) > 1,
        min((game.time_ms for game in games if game.is_ranked), default=None),
        time_spent(table),
        losses(table),
        guesses(table),
        luck(table),
        clicks(table),
        progress(table.games, today),
        *work_on(table.games),
    )
