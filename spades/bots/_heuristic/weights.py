"""Every fitted number. `tests.fitting.heuristic` says how they are fitted."""

# The tricks in a hand (cards.py)
SIDE = 0.87  # The chance that a side suit's master wins, if nobody ruffs it.
SIDE_GUARDED = 0.76  # The factor for each higher card, with enough guards.
SIDE_BARE = 0.519  # The same, with too few guards.
SIDE_RUFFED = 0.734  # The exponent of the chance that nobody ruffs.
SPADE_GUARDED = 0.775  # The factor for each higher spade, with enough guards.
SPADE_BARE = 0.767  # The same, with too few guards.
SPADE_LONG = 0.269  # The tricks of a spade that outlasts the opponents'.
RUFF = 0.863  # The scale of the tricks from ruffs.
TWO_PLAYERS = 0.97  # The factor for the whole count, at a smaller table.
THREE_PLAYERS = 1.181

# The risk to a nil (cards.py and bidding.py)
NIL_BASE = 0.019  # The risk of any hand.
NIL_SIDE = 4.329  # The risk of a side suit's unguarded master.
NIL_SIDE_RANK = 0.549  # The factor for each higher card.
NIL_GUARD = 0.425  # The factor for each guard.
NIL_DISCARD = 0.799  # The factor for each chance to discard.
NIL_DUCKED = 2.056  # The exponent of the chance that an opponent can play lower.
NIL_SPADE = 1.389  # The risk of the top spade.
NIL_SPADE_RANK = 0.56  # The factor for each higher spade.
NIL_SPADE_LONG = 1.629  # The risk of a spade that outlasts the others.
NIL_OUTLASTS = 4.13  # The exponent of the chance that it does.
NIL_COVER = 0.509  # How fast the risk falls with the partner's strength.
NIL_ALONE = 5.567  # The factor with no partner to cover.
NIL_OPPOSED = 0.864  # The factor when an opponent has bid nil too, and so must also play low.
NIL_CHOSEN = 0.349  # The risk of another seat's hand, if it chose to bid nil.
NIL_UNSEEN = 1.522  # The risk of a hand that nobody has seen.
NIL_PASSED = 0.453  # The factor for each card passed.
NIL_SURVIVES = 0.673  # The chance of making a nil that has been bid.
# Kinds of unseen hand: the probability of each, its tricks relative to the average, and its risk.
TYPICAL_HANDS = ((0.15, 0.566, 0.37), (0.425, 0.796, 2.179), (0.425, 1.364, 4.062))

# The tricks that a team will take (forecast.py)
MARGIN = 0.461  # How many more tricks a seat takes than it bids.
NIL_TRICKS = 0.092  # The tricks that a nil takes.
COVERING = 0.649  # The extra tricks of a nil's partner.
VARIANCE_BID = 1.881  # The variance of the tricks of a seat that has bid, relative to one's own.
VARIANCE_UNBID = 3.586  # The same, if it has not bid.
VARIANCE_NIL = 5.513  # The same, if it has bid nil.
LEFT_BY_NIL = 0.588  # The share of a nil's tricks that fall to its partner.
SPREAD = 0.582  # The scale of the logistic distribution of a team's tricks.
SPREAD_ALONE = 1.247  # The factor with no partner.
SPREAD_GROWTH = 0.033  # The exponent of the number of tricks left.
OWN_NEED = 0.098  # Added to the log-odds of a trick that the team needs.
OPPONENTS_NEED = 0.222  # Taken from the log-odds of a trick that the opponents need.

# The choice of a card (play.py), by situation, goal and feature. The first weight of each pair
# applies at the start of a round, and the second at its end.
PLAY = {
    "leading": {
        "win": {
            "master": (3, 3),
            "near_master": (-10, -5),
            "in_sequence": (11, 17),
            "later_trick": (-7, 6),
            "safe_master": (5, 8),
            "risk": (3, -6),
            "spade": (-8, -8),
            "high_spade": (-4, 4),
            "long_spade": (11, 8),
            "under_master": (-10, -9),
            "shortens": (16, 2),
            "partner_ruffs": (7, 15),
            "left_winning": (0, 2),
            "partner_wins": (-3, 2),
        },
        "duck": {
            "rank": (7, -2),
            "master": (-2, -2),
            "risk": (6, 1),
            "spade": (2, 5),
            "high_spade": (1, -4),
            "under_master": (2, 6),
            "shortens": (6, 7),
        },
        "nil": {
            "rank": (-8, -8),
            "lowest": (-5, -4),
            "risk": (18, 16),
            "high_spade": (12, 10),
            "shortens": (9, 5),
            "team_wins": (-14, -14),
            "partner_wins": (21, 19),
        },
        "cover": {
            "rank": (9, 11),
            "near_master": (2, -6),
            "lowest": (3, -1),
            "in_sequence": (6, 5),
            "later_trick": (4, 6),
            "shortens": (1, 0),
            "left_winning": (7, 4),
            "void_in_partner": (7, 7),
        },
        "attack": {
            "near_master": (-13, -10),
            "risk": (1, -2),
            "spade": (-6, -1),
            "partner_ruffs": (8, 6),
        },
    },
    "second of four": {
        "win": {
            "master": (11, 3),
            "near_master": (-10, -14),
            "lowest": (3, 5),
            "in_sequence": (10, 0),
            "later_trick": (-12, 8),
            "high_spade": (-5, -11),
            "wins_high": (7, 12),
            "team_wins": (14, 8),
            "partner_wins": (11, 9),
        },
        "duck": {
            "lowest": (-7, -3),
            "wins_high": (-6, -7),
        },
        "nil": {
            "near_master": (-20, -16),
            "lowest": (-2, -9),
            "risk": (8, 8),
            "high_spade": (11, 15),
            "left_winning": (-9, -11),
            "partner_wins": (13, 16),
        },
        "cover": {
            "high_spade": (11, 5),
        },
        "attack": {
            "later_trick": (-2, 2),
            "exposes_opponent": (24, 19),
        },
    },
    "last but one": {
        "win": {
            "in_sequence": (6, 0),
            "later_trick": (-23, -5),
            "safe_master": (-17, -1),
            "high_spade": (1, -9),
            "under_master": (-14, 6),
            "left_winning": (6, 8),
            "team_wins": (27, 14),
        },
        "duck": {
            "rank": (3, -15),
            "lowest": (-3, -9),
            "in_sequence": (-1, 9),
            "later_trick": (5, 7),
            "team_wins": (-14, 0),
        },
        "help": {
            "team_wins": (9, 6),
        },
        "nil": {
            "lowest": (-1, 7),
            "risk": (17, 10),
            "left_winning": (-26, -27),
        },
        "cover": {
            "rank": (-6, -5),
        },
        "attack": {
            "rank": (6, 8),
            "under_master": (1, 2),
            "exposes_opponent": (36, 40),
        },
    },
    "last": {
        "win": {
            "master": (-10, -5),
            "in_sequence": (3, 5),
            "risk": (-7, -3),
            "high_spade": (1, -12),
            "wins_high": (5, 3),
            "left_winning": (24, 11),
        },
        "duck": {
            "later_trick": (-12, -5),
            "risk": (8, 2),
            "under_master": (-8, -7),
            "left_winning": (-12, 1),
        },
        "nil": {
            "team_wins": (-27, -24),
        },
        "cover": {
            "rank": (-8, 0),
            "in_sequence": (11, 2),
        },
        "attack": {
            "wins_high": (5, 0),
        },
    },
    "void": {
        "win": {
            "master": (0, 2),
            "near_master": (-14, -2),
            "lowest": (-1, 8),
            "in_sequence": (7, 7),
            "later_trick": (-16, 1),
            "safe_master": (0, -11),
            "risk": (-4, -3),
            "spade": (-8, -3),
            "under_master": (1, 1),
            "shortens": (12, -2),
            "partner_ruffs": (-4, -5),
            "left_winning": (1, 9),
            "team_wins": (26, 16),
            "partner_wins": (15, 9),
        },
        "duck": {
            "rank": (9, 4),
            "lowest": (-1, -2),
            "later_trick": (6, 10),
            "high_spade": (2, 2),
            "under_master": (2, -6),
            "team_wins": (-6, -16),
        },
        "help": {
            "team_wins": (10, 2),
        },
        "nil": {
            "lowest": (-1, -6),
            "risk": (19, 9),
            "high_spade": (12, 18),
            "long_spade": (8, 11),
            "shortens": (10, 7),
            "partner_ruffs": (-3, -6),
        },
        "cover": {
            "rank": (-9, -1),
            "long_spade": (3, 8),
            "team_wins": (-8, -7),
        },
        "attack": {
            "rank": (3, 8),
            "master": (-2, -2),
            "in_sequence": (4, 1),
            "shortens": (8, 2),
            "team_wins": (4, 1),
            "exposes_opponent": (23, 14),
        },
    },
}
