"""What each feature adds to a bot's log odds of winning, by the number of rivals.

They are chosen constants. Changing one changes how seeded games go, and the benchmark `sugar_bots`
shows what it does to the bots' strength.
"""

WORTH = {
    "start": (-8.36, -3.32, -4.48),
    "health": (0.05, 0.36, 0.0),
    "log_health": (3.83, 0.59, 2.13),
    "candy": (0.76, 0.48, 0.48),
    "rivals_health": (-0.51, -0.12, -0.07),
    "leaders_health": (0.0, -0.15, -0.04),
    "own_squares": (0.29, 0.30, 0.27),
    "orange_squares": (0.0, 0.22, 0.20),
    "wild_squares": (0.24, 0.18, 0.11),
    "rival_squares": (0.21, 0.14, 0.08),
    "cards_to_draw": (0.38, 0.28, 0.19),
    "knock_out_in_reach": (2.4, 0.1, 0.04),
}
