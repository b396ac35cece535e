"""SQL conditions that tell which games are the player's own, and what each counts for.

An import that the player has claimed has the `standing` of a game played here, and anyone else's
has none. So no condition needs a join, and the index `ranked_wins` serves own imports too.
"""

from bettermines.game.recording import IMPORTED
from bettermines.stats.standing import Standing

OWN = f"standing > {Standing.HISTORY_ONLY:d}"
"""The games for charts, insights and drills: counted games played here, and own imports."""
RANKED = f"standing = {Standing.RANKED:d}"
"""The own wins that have a rank and can set records."""
OWN_IMPORT = f"{OWN} AND origin = '{IMPORTED}'"
COUNTED = f"{OWN} AND origin != '{IMPORTED}'"
"""The games in totals, win rates and streaks. Other programs save mostly wins, so no import is."""
PLAYED = f"{COUNTED} AND result != 'Abandoned'"
FAIR_WIN = "result = 'Won' AND NOT (paused OR assisted) AND effective_clicks > 1 AND time_ms > 0"
"""A win that is ranked if it is the player's own: the same test as `judge` makes."""
