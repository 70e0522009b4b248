"""Every fitted number. `tests.fitting.heuristic` says how they are fitted."""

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
NIL_OPPOSED = 0.8  # The factor when an opponent has bid nil too, and so must also play low.
NIL_CHOSEN = 0.419  # The risk of another seat's hand, if it chose to bid nil.
NIL_UNSEEN = 1.618  # The risk of a hand that nobody has seen.
NIL_PASSED = 0.468  # The factor for each card passed.
NIL_SURVIVES = 0.658  # The chance of making a nil that has been bid.
NIL_CAUTION = 0.9  # The factor for its own nil's chance, for the costs that a forecast leaves out.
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
            "master": (2, 3),
            "near_master": (-6, -2),
            "in_sequence": (13, 9),
            "later_trick": (-9, -2),
            "safe_master": (6, 10),
            "risk": (0, -6),
            "spade": (-7, -4),
            "long_spade": (8, 7),
            "under_master": (-9, -5),
            "shortens": (13, 0),
            "partner_ruffs": (1, 5),
            "left_winning": (4, 3),
        },
        "duck": {
            "later_trick": (5, 4),
            "safe_master": (-2, -8),
            "risk": (9, -1),
            "under_master": (0, 6),
            "shortens": (-3, 15),
        },
        "help": {
            "near_master": (-1, -7),
            "high_spade": (-10, -15),
        },
        "nil": {
            "lowest": (-6, -4),
            "risk": (13, 11),
            "high_spade": (18, 14),
            "shortens": (9, 7),
            "wins_high": (-8, -9),
            "team_wins": (-16, -15),
            "partner_wins": (19, 18),
        },
        "cover": {
            "rank": (9, 10),
            "near_master": (4, -7),
            "lowest": (-4, -5),
            "in_sequence": (4, 3),
            "risk": (1, 9),
            "long_spade": (4, 4),
            "under_master": (-2, -2),
            "shortens": (2, -2),
            "left_winning": (5, 0),
            "void_in_partner": (4, 9),
        },
        "attack": {
            "near_master": (-9, -6),
            "risk": (3, 0),
            "spade": (-6, -2),
            "left_winning": (-5, -3),
        },
    },
    "second of four": {
        "win": {
            "near_master": (-18, -17),
            "in_sequence": (9, 3),
            "later_trick": (-5, -1),
            "high_spade": (-8, -15),
            "under_master": (-11, -5),
            "left_winning": (3, 8),
            "team_wins": (21, 11),
            "partner_wins": (12, 2),
        },
        "duck": {
            "rank": (7, 12),
            "high_spade": (-1, 9),
            "left_winning": (-9, -15),
        },
        "nil": {
            "later_trick": (-13, -12),
            "wins_high": (-12, -10),
            "left_winning": (-22, -21),
        },
        "cover": {
            "rank": (-5, -8),
            "lowest": (-2, -9),
        },
        "attack": {
            "master": (-3, -3),
            "team_wins": (8, 2),
            "partner_wins": (12, 6),
            "exposes_opponent": (19, 17),
        },
    },
    "last but one": {
        "win": {
            "rank": (-3, 1),
            "lowest": (0, 8),
            "in_sequence": (4, 0),
            "later_trick": (-8, -4),
            "safe_master": (-7, 0),
            "risk": (-3, -6),
            "high_spade": (4, -10),
            "left_winning": (9, 13),
            "team_wins": (27, 12),
        },
        "duck": {
            "near_master": (9, 4),
            "lowest": (-1, -4),
            "high_spade": (3, 5),
            "wins_high": (-7, -7),
            "team_wins": (-10, -9),
        },
        "nil": {
            "lowest": (7, 2),
            "left_winning": (-17, -18),
        },
        "attack": {
            "lowest": (-1, -5),
            "in_sequence": (1, 7),
            "risk": (3, 1),
            "exposes_opponent": (23, 23),
        },
    },
    "last": {
        "win": {
            "lowest": (7, 5),
            "in_sequence": (4, 12),
            "safe_master": (-6, -11),
            "risk": (1, 7),
            "high_spade": (-4, -12),
            "wins_high": (8, 2),
            "left_winning": (24, 12),
        },
        "duck": {
            "lowest": (-1, -6),
            "high_spade": (1, 3),
            "left_winning": (-22, -4),
        },
        "help": {
            "team_wins": (9, 12),
        },
        "cover": {
            "near_master": (-10, -2),
            "in_sequence": (7, 6),
        },
        "attack": {
            "wins_high": (5, 5),
        },
    },
    "void": {
        "win": {
            "master": (-1, -1),
            "near_master": (-6, 1),
            "lowest": (2, 9),
            "in_sequence": (3, 6),
            "later_trick": (-12, -6),
            "safe_master": (-5, -5),
            "risk": (-4, -4),
            "long_spade": (1, 0),
            "under_master": (-1, 0),
            "shortens": (14, 1),
            "partner_ruffs": (-10, 4),
            "left_winning": (-2, 9),
            "team_wins": (23, 13),
            "partner_wins": (13, 11),
        },
        "duck": {
            "rank": (7, 5),
            "lowest": (-2, -3),
            "later_trick": (-1, 11),
            "shortens": (0, 7),
            "team_wins": (-5, -12),
        },
        "help": {
            "later_trick": (-10, -10),
            "partner_ruffs": (-8, -7),
            "team_wins": (9, 10),
        },
        "nil": {
            "rank": (3, 13),
            "risk": (13, -2),
            "spade": (11, 7),
            "shortens": (8, 8),
        },
        "cover": {
            "near_master": (-11, -3),
            "spade": (-10, -1),
            "long_spade": (6, -1),
            "void_in_partner": (6, 3),
        },
        "attack": {
            "in_sequence": (0, 4),
            "risk": (2, 6),
            "long_spade": (5, -3),
            "shortens": (-1, 7),
            "partner_wins": (5, 4),
            "exposes_opponent": (11, 16),
        },
    },
}
