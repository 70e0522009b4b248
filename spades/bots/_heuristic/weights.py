"""Every fitted number. `tests.fitting.heuristic` says how they are fitted."""

# The tricks in a hand (cards.py)
SIDE = 0.861  # The chance that a side suit's master wins, if nobody ruffs it.
SIDE_GUARDED = 0.762  # The factor for each higher card, with enough guards.
SIDE_BARE = 0.515  # The same, with too few guards.
SIDE_RUFFED = 0.727  # The exponent of the chance that nobody ruffs.
SPADE_GUARDED = 0.754  # The factor for each higher spade, with enough guards.
SPADE_BARE = 0.76  # The same, with too few guards.
SPADE_LONG = 0.268  # The tricks of a spade that outlasts the opponents'.
RUFF = 0.93  # The scale of the tricks from ruffs.
TWO_PLAYERS = 0.969  # The factor for the whole count, at a smaller table.
THREE_PLAYERS = 1.193

# The risk to a nil (cards.py and bidding.py)
NIL_BASE = 0.02  # The risk of any hand.
NIL_SIDE = 5.369  # The risk of a side suit's unguarded master.
NIL_SIDE_RANK = 0.509  # The factor for each higher card.
NIL_GUARD = 0.384  # The factor for each guard.
NIL_DISCARD = 0.786  # The factor for each chance to discard.
NIL_DUCKED = 1.958  # The exponent of the chance that an opponent can play lower.
NIL_SPADE = 1.604  # The risk of the top spade.
NIL_SPADE_RANK = 0.544  # The factor for each higher spade.
NIL_SPADE_LONG = 1.374  # The risk of a spade that outlasts the others.
NIL_OUTLASTS = 3.439  # The exponent of the chance that it does.
NIL_COVER = 0.362  # How fast the risk falls with the partner's strength.
NIL_ALONE = 7.157  # The factor with no partner to cover.
NIL_OPPOSED = 0.618  # The factor when an opponent has bid nil too, and so must also play low.
NIL_CHOSEN = 0.315  # The risk of another seat's hand, if it chose to bid nil.
NIL_UNSEEN = 1.541  # The risk of a hand that nobody has seen.
NIL_PASSED = 0.423  # The factor for each card passed.
NIL_SURVIVES = 0.696  # The chance of making a nil that has been bid.
# Kinds of unseen hand: the probability of each, its tricks relative to the average, and its risk.
TYPICAL_HANDS = ((0.15, 0.57, 0.36), (0.425, 0.799, 2.234), (0.425, 1.364, 4.102))

# The tricks that a team will take (forecast.py)
MARGIN = 0.475  # How many more tricks a seat takes than it bids.
NIL_TRICKS = 0.117  # The tricks that a nil takes.
COVERING = 0.803  # The extra tricks of a nil's partner.
VARIANCE_BID = 2.195  # The variance of the tricks of a seat that has bid, relative to one's own.
VARIANCE_UNBID = 3.953  # The same, if it has not bid.
VARIANCE_NIL = 7.428  # The same, if it has bid nil.
LEFT_BY_NIL = 0.622  # The share of a nil's tricks that fall to its partner.
SPREAD = 0.534  # The scale of the logistic distribution of a team's tricks.
SPREAD_ALONE = 1.277  # The factor with no partner.
SPREAD_GROWTH = 0.034  # The exponent of the number of tricks left.
OWN_NEED = 0.145  # Added to the log-odds of a trick that the team needs.
OPPONENTS_NEED = 0.19  # Taken from the log-odds of a trick that the opponents need.

# The choice of a card (play.py), by situation, goal and feature. The first weight of each pair
# applies at the start of a round, and the second at its end.
PLAY = {
    "leading": {
        "win": {
            "master": (2, 7),
            "near_master": (-6, -7),
            "in_sequence": (13, 14),
            "later_trick": (-11, 1),
            "safe_master": (6, 8),
            "risk": (-1, -4),
            "spade": (-7, -8),
            "high_spade": (-4, 8),
            "long_spade": (9, 10),
            "under_master": (-11, -8),
            "shortens": (17, 1),
            "partner_ruffs": (9, 15),
            "left_winning": (6, 0),
            "partner_wins": (-2, 2),
        },
        "duck": {
            "master": (-3, -4),
            "later_trick": (1, 4),
            "safe_master": (-1, -4),
            "risk": (10, 0),
            "high_spade": (3, -2),
            "shortens": (8, 3),
        },
        "nil": {
            "rank": (-7, -8),
            "lowest": (-5, -4),
            "risk": (13, 11),
            "high_spade": (11, 8),
            "shortens": (10, 7),
            "team_wins": (-15, -16),
            "partner_wins": (19, 19),
        },
        "cover": {
            "rank": (8, 9),
            "near_master": (3, -3),
            "lowest": (-4, -2),
            "in_sequence": (6, 6),
            "risk": (6, 2),
            "under_master": (-4, -1),
            "shortens": (-3, -4),
            "left_winning": (6, -7),
            "void_in_partner": (9, 12),
        },
        "attack": {
            "near_master": (-12, -9),
            "risk": (3, 1),
            "spade": (-7, -2),
            "partner_ruffs": (9, 8),
        },
    },
    "second of four": {
        "win": {
            "master": (11, 4),
            "near_master": (-11, -11),
            "lowest": (0, 7),
            "in_sequence": (8, 2),
            "later_trick": (-13, 5),
            "high_spade": (-9, -15),
            "left_winning": (5, 13),
            "team_wins": (19, 7),
            "partner_wins": (14, 3),
        },
        "duck": {
            "lowest": (-7, -2),
            "left_winning": (-6, -13),
        },
        "nil": {
            "lowest": (-1, -5),
            "later_trick": (-14, -9),
            "risk": (25, 24),
            "wins_high": (-11, -10),
            "left_winning": (-15, -15),
            "partner_wins": (12, 11),
        },
        "cover": {
            "in_sequence": (5, 10),
        },
        "attack": {
            "wins_high": (-2, -7),
            "exposes_opponent": (22, 9),
        },
    },
    "last but one": {
        "win": {
            "in_sequence": (6, 10),
            "later_trick": (-23, 0),
            "safe_master": (-3, -7),
            "risk": (-1, -7),
            "high_spade": (0, -4),
            "wins_high": (3, 7),
            "team_wins": (32, 15),
        },
        "duck": {
            "lowest": (-5, 2),
            "later_trick": (-1, 8),
            "safe_master": (5, -2),
            "team_wins": (-14, -6),
        },
        "help": {
            "team_wins": (10, 13),
        },
        "nil": {
            "master": (10, 6),
            "lowest": (6, 6),
            "in_sequence": (-11, -13),
            "left_winning": (-20, -21),
            "team_wins": (-14, -14),
        },
        "cover": {
            "rank": (-7, -7),
        },
        "attack": {
            "lowest": (-4, -4),
            "exposes_opponent": (37, 38),
        },
    },
    "last": {
        "win": {
            "lowest": (4, 3),
            "in_sequence": (5, 1),
            "later_trick": (-13, -5),
            "safe_master": (-5, -4),
            "high_spade": (-4, -9),
            "wins_high": (8, 5),
            "team_wins": (27, 13),
        },
        "duck": {
            "lowest": (-6, -3),
            "team_wins": (-10, -3),
        },
        "cover": {
            "rank": (-12, -9),
            "in_sequence": (10, 6),
            "high_spade": (7, 6),
        },
        "attack": {
            "in_sequence": (4, 6),
            "team_wins": (5, -2),
        },
    },
    "void": {
        "win": {
            "master": (-1, 5),
            "near_master": (-11, -2),
            "lowest": (-4, 18),
            "in_sequence": (8, 6),
            "later_trick": (-13, 2),
            "safe_master": (-8, -11),
            "risk": (-4, -4),
            "long_spade": (-1, 3),
            "shortens": (15, 0),
            "partner_ruffs": (-5, -4),
            "wins_high": (-5, 11),
            "team_wins": (24, 12),
            "partner_wins": (15, 7),
        },
        "duck": {
            "lowest": (-4, -10),
            "safe_master": (-1, 9),
            "shortens": (5, 6),
            "team_wins": (1, -9),
        },
        "help": {
            "master": (-4, -6),
            "partner_ruffs": (-8, -17),
        },
        "nil": {
            "near_master": (-7, -2),
            "later_trick": (6, 12),
            "risk": (21, 3),
            "high_spade": (10, 8),
            "long_spade": (9, 11),
            "shortens": (5, 8),
            "left_winning": (-30, -35),
        },
        "cover": {
            "near_master": (-11, -4),
            "long_spade": (6, 2),
            "team_wins": (-9, -3),
            "void_in_partner": (3, 3),
        },
        "attack": {
            "rank": (5, 4),
            "in_sequence": (-1, 4),
            "long_spade": (2, 3),
            "shortens": (7, 2),
            "partner_ruffs": (-8, -3),
            "exposes_opponent": (27, 11),
        },
    },
}
