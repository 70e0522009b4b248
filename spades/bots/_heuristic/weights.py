"""Every fitted number. `python -m tests.fitting.heuristic` fits them, and rewrites this file."""

# The tricks in a hand (cards.py)
SIDE = 0.932  # The chance that a side suit's master wins, if nobody ruffs it.
SIDE_GUARDED = 0.846  # The factor for each higher card, with enough guards.
SIDE_BARE = 0.549  # The same, with too few guards.
SIDE_RUFFED = 0.782  # The exponent of the chance that nobody ruffs.
SPADE_GUARDED = 0.787  # The factor for each higher spade, with enough guards.
SPADE_BARE = 0.733  # The same, with too few guards.
SPADE_LONG = 0.46  # The tricks of a spade that outlasts the opponents'.
RUFF = 0.662  # The scale of the tricks from ruffs.
TWO_PLAYERS = 0.948  # The factor for the whole count, at a smaller table.
THREE_PLAYERS = 1.149

# The risk to a nil (cards.py and bidding.py)
NIL_BASE = 0.018  # The risk of any hand.
NIL_SIDE = 3.188  # The risk of a side suit's unguarded master.
NIL_SIDE_RANK = 0.664  # The factor for each higher card.
NIL_GUARD = 0.507  # The factor for each guard.
NIL_DISCARD = 0.767  # The factor for each chance to discard.
NIL_DUCKED = 2.773  # The exponent of the chance that an opponent can play lower.
NIL_SPADE = 1.06  # The risk of the top spade.
NIL_SPADE_RANK = 0.656  # The factor for each higher spade.
NIL_SPADE_LONG = 1.385  # The risk of a spade that outlasts the others.
NIL_OUTLASTS = 3.706  # The exponent of the chance that it does.
NIL_COVER = 0.394  # How fast the risk falls with the partner's strength.
NIL_ALONE = 2.636  # The factor with no partner to cover.
NIL_CHOSEN = 0.419  # The risk of another seat's hand, if it chose to bid nil.
NIL_UNSEEN = 1.618  # The risk of a hand that nobody has seen.
NIL_PASSED = 0.468  # The factor for each card passed.
NIL_SURVIVES = 0.658  # The chance of making a nil that has been bid.
# Kinds of unseen hand: the probability of each, its tricks relative to the average, and its risk.
TYPICAL_HANDS = ((0.15, 0.552, 0.468), (0.425, 0.783, 2.265), (0.425, 1.377, 4.052))

# The tricks that a team will take (forecast.py)
MARGIN = 0.485  # How many more tricks a seat takes than it bids.
NIL_TRICKS = 0.211  # The tricks that a nil takes.
COVERING = 0.561  # The extra tricks of a nil's partner.
VARIANCE_BID = 4.289  # The variance of the tricks of a seat that has bid, relative to one's own.
VARIANCE_UNBID = 5.97  # The same, if it has not bid.
VARIANCE_NIL = 5.614  # The same, if it has bid nil.
LEFT_BY_NIL = 0.502  # The share of a nil's tricks that fall to its partner.
SPREAD = 0.454  # The scale of the logistic distribution of a team's tricks.
SPREAD_ALONE = 1.682  # The factor with no partner.
SPREAD_GROWTH = 0.103  # The exponent of the number of tricks left.
OWN_NEED = 0.2  # Added to the log-odds of a trick that the team needs.
OPPONENTS_NEED = 0.221  # Taken from the log-odds of a trick that the opponents need.

# The choice of a card (play.py), by situation, goal and feature. The first weight of each pair
# applies at the start of a round, and the second at its end.
PLAY = {
    "leading": {
        "win": {
            "rank": (2, -6),
            "near_master": (-6, -8),
            "in_sequence": (10, 4),
            "later_trick": (-14, -1),
            "safe_master": (9, 12),
            "exit_card": (-3, -6),
            "master_spade": (-4, -5),
            "long_spade": (15, 3),
            "under_master": (-12, -6),
            "risky_suit": (2, 6),
            "shortens": (14, -1),
            "partner_ruffs": (10, 18),
            "left_winning": (2, 8),
            "partner_has_master": (-2, 6),
        },
        "duck": {
            "master": (-3, -6),
            "in_sequence": (4, 5),
            "later_trick": (3, 3),
            "risk": (6, 3),
            "exit_card": (2, 10),
            "master_spade": (-4, -5),
            "long_spade": (0, -5),
            "under_master": (-1, 6),
            "wins_high": (12, 1),
            "team_wins": (-6, -8),
        },
        "help": {
            "long_spade": (8, 14),
            "shortens": (9, 7),
            "prepares_ruff": (-11, -10),
            "partner_ruffs": (14, 15),
        },
        "nil": {
            "master": (-8, -8),
            "near_master": (-13, -13),
            "lowest": (-4, -3),
            "risk": (15, 13),
            "long_suit": (6, 5),
            "strong_suit": (-7, -5),
            "risky_suit": (-9, -9),
            "shortens": (13, 11),
            "wins_high": (-10, -10),
            "left_winning": (-18, -15),
        },
        "cover": {
            "rank": (5, 6),
            "master": (12, 3),
            "near_master": (-4, -8),
            "lowest": (1, -4),
            "in_sequence": (4, 7),
            "later_trick": (5, 0),
            "guard": (0, 3),
            "risk": (3, 5),
            "spade": (-1, 3),
            "strong_suit": (-11, 6),
            "under_master": (8, -3),
            "void_in_partner": (7, 8),
            "covers_partner": (1, 4),
        },
        "attack": {
            "near_master": (-10, -4),
            "in_sequence": (-1, 3),
            "exit_card": (-1, -4),
            "spade": (-8, 0),
            "long_spade": (0, -1),
            "shortens": (4, 3),
            "wins": (4, 6),
            "left_winning": (-20, -6),
            "partner_wins": (-8, 2),
        },
    },
    "second of four": {
        "win": {
            "rank": (-5, -9),
            "master": (15, 8),
            "highest": (-4, -4),
            "in_sequence": (7, 5),
            "later_trick": (-6, -8),
            "high_spade": (-5, -11),
            "master_spade": (-11, -1),
            "wins_high": (4, 10),
            "team_wins": (6, 11),
            "partner_wins": (8, 3),
        },
        "duck": {
            "rank": (15, 9),
            "risk": (-9, -14),
            "risky_suit": (-7, -20),
            "wins_high": (-7, -14),
        },
        "nil": {
            "lowest": (-2, -4),
            "highest": (-1, -3),
            "in_sequence": (7, 3),
            "exit_card": (-15, -10),
            "high_spade": (24, 25),
            "under_master": (10, 9),
            "risky_suit": (-17, -17),
            "wins_high": (-9, -14),
            "left_winning": (-13, -13),
            "team_wins": (-7, -7),
            "partner_wins": (12, 16),
        },
        "cover": {
            "lowest": (-5, -3),
            "in_sequence": (5, 13),
            "high_spade": (3, 10),
            "overtakes": (4, 1),
            "exposes_partner": (-24, -22),
            "covers_partner": (-5, -3),
        },
        "attack": {
            "safe_master": (-5, 0),
            "team_wins": (10, 5),
            "partner_wins": (11, 5),
            "exposes_opponent": (18, 16),
            "traps_opponent": (16, 16),
        },
    },
    "last but one": {
        "win": {
            "master": (11, 0),
            "near_master": (-10, 1),
            "lowest": (0, -2),
            "in_sequence": (6, 2),
            "later_trick": (-14, -4),
            "safe_master": (-11, -2),
            "high_spade": (5, 0),
            "master_spade": (-6, -5),
            "risky_suit": (0, -7),
            "overtakes": (-3, -1),
            "wins_high": (7, -1),
            "left_winning": (3, 5),
            "team_wins": (31, 7),
        },
        "duck": {
            "rank": (10, 7),
            "lowest": (-4, -4),
            "highest": (1, 4),
            "risk": (-5, -2),
            "master_spade": (3, 3),
            "risky_suit": (-2, -3),
            "overtakes": (-2, -11),
            "left_winning": (-8, -5),
            "team_wins": (-10, -12),
        },
        "help": {
            "wins_high": (6, 11),
        },
        "nil": {
            "wins_high": (-10, -9),
            "left_winning": (-11, -9),
        },
        "cover": {
            "highest": (-4, -4),
            "in_sequence": (9, 8),
            "risky_suit": (11, 10),
        },
        "attack": {
            "lowest": (-3, -2),
            "in_sequence": (2, 1),
            "under_master": (6, -3),
            "overtakes": (-5, -6),
            "left_winning": (7, 6),
            "team_wins": (7, -3),
            "exposes_opponent": (13, 19),
            "traps_opponent": (24, 27),
        },
    },
    "last": {
        "win": {
            "lowest": (3, 5),
            "in_sequence": (7, -2),
            "later_trick": (-10, -5),
            "safe_master": (-9, -3),
            "guard": (-12, -3),
            "exit_card": (2, 4),
            "high_spade": (-10, -3),
            "wins_high": (6, 9),
            "team_wins": (30, 7),
        },
        "duck": {
            "rank": (9, 0),
            "lowest": (-4, -10),
            "risk": (-6, -13),
            "high_spade": (7, 1),
            "risky_suit": (-5, -12),
            "wins_high": (1, 10),
            "left_winning": (-9, -5),
            "team_wins": (-11, -12),
        },
        "nil": {
            "overtakes": (-14, -14),
            "wins": (-14, -14),
            "left_winning": (-14, -14),
        },
        "cover": {
            "lowest": (-8, -10),
            "highest": (-6, -9),
            "in_sequence": (7, 7),
            "master_spade": (-6, -3),
            "risky_suit": (3, 3),
            "covers_partner": (-11, -4),
        },
        "attack": {
            "in_sequence": (3, 4),
            "team_wins": (8, 1),
        },
    },
    "void": {
        "win": {
            "rank": (-8, -4),
            "master": (0, 3),
            "near_master": (-2, -2),
            "lowest": (2, 2),
            "highest": (-3, 4),
            "in_sequence": (9, -1),
            "later_trick": (-12, -7),
            "safe_master": (-7, -8),
            "guard": (-12, -1),
            "exit_card": (-5, -9),
            "long_spade": (-1, 4),
            "only_holder": (6, 7),
            "strong_suit": (-8, -1),
            "under_master": (5, 4),
            "risky_suit": (-1, 1),
            "shortens": (1, 5),
            "prepares_ruff": (11, 9),
            "partner_ruffs": (-4, -7),
            "overtakes": (4, 5),
            "wins": (-8, -3),
            "team_wins": (28, 25),
            "partner_wins": (14, 17),
            "partner_has_master": (-5, -7),
        },
        "duck": {
            "rank": (10, 6),
            "lowest": (0, -4),
            "in_sequence": (9, -5),
            "later_trick": (9, 6),
            "risky_suit": (4, 2),
            "shortens": (9, 6),
            "partner_ruffs": (-1, 9),
            "team_wins": (-12, -17),
        },
        "help": {
            "rank": (-7, -2),
            "risk": (-14, -14),
            "wins": (-19, -19),
            "left_winning": (10, 13),
            "team_wins": (17, 18),
        },
        "nil": {
            "rank": (5, 11),
            "risk": (17, 13),
            "long_spade": (8, 11),
            "long_suit": (-3, -12),
            "only_holder": (-6, -9),
            "risky_suit": (15, 9),
            "left_winning": (-17, -24),
        },
        "cover": {
            "near_master": (-7, 0),
            "in_sequence": (8, 3),
            "safe_master": (2, -6),
            "high_spade": (-11, -4),
            "only_holder": (-2, 8),
            "team_wins": (2, 0),
            "exposes_partner": (-30, -7),
        },
        "attack": {
            "in_sequence": (5, -1),
            "exit_card": (-3, -3),
            "high_spade": (1, 7),
            "long_suit": (3, 5),
            "only_holder": (7, 4),
            "shortens": (4, 7),
            "wins": (4, -6),
            "team_wins": (4, 5),
            "partner_wins": (12, 8),
            "traps_opponent": (19, 12),
        },
    },
}
