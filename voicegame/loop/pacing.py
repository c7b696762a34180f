"""All that differs between a live table and piped play, besides where the input comes from."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Pacing:
    continuous: bool
    """Time runs by itself. Otherwise it moves in steps, and nobody waits for the narrator."""
    heartbeat: float
    """A save notes the time this often, so that a resumed timer is this close."""
    stragglers: float
    """Seconds after a game in which a losing shout's key may still come."""
    settling: float
    """A press this soon after its meaning changed was meant for what it was before."""
    durable_saves: bool
    queries_wasted_moves: bool
    """A typed move that does nothing is read back."""
    opens_browser: bool


LIVE = Pacing(
    continuous=True,
    heartbeat=3.0,
    stragglers=2.0,
    settling=1.0,
    durable_saves=True,
    queries_wasted_moves=True,
    opens_browser=True,
)
PIPED = Pacing(
    continuous=False,
    heartbeat=math.inf,
    stragglers=0.0,
    settling=0.0,
    durable_saves=False,
    queries_wasted_moves=False,
    opens_browser=False,
)
