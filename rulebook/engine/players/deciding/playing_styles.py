"""How real players differ from a sound one. A style is four tastes, each of which makes a move seem to be worth more.

The betting network learns every style at once, at tables where nobody knows another's. So its sound player is one who
does well against all sorts, and an opponent's bets tell of their style as well as of their cards.
"""

import numpy as np

from .betting_network import Reals

# In parts of what a call costs, what a player would pay to stay in: in the first round, and in the later ones.
# In parts of a bet, what they would pay to make it: with any hand, and for each whole pot that they are ahead by.
STARTS, CALLS, BETS, CANDOUR = TASTES = range(4)

# Most people call a little too much, and bet a little too seldom and only what they hold.
_USUAL = np.array([0.1, 0.25, -0.2, 0.8])
_LOOSE = np.array([0.9, 0.5, -0.2, 0.8])
_SPREAD = np.array([0.3, 0.25, 0.2, 0.4])
_SOUND = 0.25  # the part of an ordinary table that has no such tastes


def any_styles(rng: np.random.Generator, seats: int, rows: int, loose: bool = False) -> Reals:
    """By taste, seat and row. A sound player's is all zeros."""
    styles = rng.normal(_LOOSE if loose else _USUAL, _SPREAD, (rows, seats, len(TASTES))).T
    styles[CANDOUR] = np.abs(styles[CANDOUR])
    return np.ascontiguousarray(styles * (loose or rng.random((seats, rows)) > _SOUND), np.float32)
