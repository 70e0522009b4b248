"""The fitted numbers of the bidding and the forecasts.

`python -m tests.fitting.heuristic` fits them to self-play, and writes them here.
"""

# The tricks in a hand (hand_value.py)
SIDE = 0.95  # A side suit's master, if nobody ruffs it.
SIDE_GUARDED = 0.8  # What is left of that for each higher card, with a guard for each;
SIDE_BARE = 0.3  # and with too few guards.
SIDE_RUFFED = 1.0  # How much the risk of a ruff counts.
SPADE_GUARDED = 0.75  # What is left of a spade's trick for each higher one, with guards;
SPADE_BARE = 0.5  # and without.
SPADE_LONG = 0.8  # A spade that outlasts the opponents'.
RUFF = 1.0  # Spare spades, together with short suits.
TWO_PLAYERS = 0.9  # The whole count, at a smaller table.
THREE_PLAYERS = 1.1

# The danger to a nil (hand_value.py and nil_chance.py)
NIL_BASE = 0.02  # Any hand.
NIL_SIDE = 1.4  # A side suit's bare master.
NIL_SIDE_RANK = 0.6  # What is left of that for each higher card;
NIL_GUARD = 0.65  # for each guard;
NIL_DISCARD = 0.8  # and for each chance to discard.
NIL_DUCKED = 2.0  # How much it counts that the opponents may have nothing lower.
NIL_SPADE = 1.5  # The best spade.
NIL_SPADE_RANK = 0.5  # What is left of that for each higher spade.
NIL_SPADE_LONG = 1.5  # A spade that outlasts the others.
NIL_OUTLASTS = 2.5  # How much it counts that they may last as long.
NIL_COVER = 0.5  # How fast the danger falls with the partner's strength.
NIL_ALONE = 5.0  # How many times greater it is with no partner to cover.
NIL_CHOSEN = 0.3  # Another seat's hand, if it chose to bid nil on it.
NIL_UNSEEN = 1.5  # A hand that nobody has seen.
NIL_PASSED = 0.62  # What is left of that for each card passed.
NIL_SURVIVES = 0.75  # The chance of making a nil that has been bid.
# What a seat may find if it looks: how often, its tricks as a share of the usual, its danger.
TYPICAL_HANDS = ((0.15, 0.5, 0.3), (0.425, 0.8, 1.5), (0.425, 1.4, 4.0))

# The tricks that a team will take (forecast.py)
MARGIN = 0.4  # A seat takes so many more than it bids.
DOUBT_BID = 1.3  # The variance of a seat's tricks, next to one's own: if it has bid;
DOUBT_UNBID = 4.0  # if it has not;
DOUBT_NIL = 0.1  # and if it has bid nil.
LEFT_BY_NIL = 0.3  # The share of a nil's tricks that fall to its partner.
SPREAD = 0.55  # How far a team's tricks stray from the forecast, before the first lead.
SPREAD_GROWTH = 0.4  # The power of the tricks left, with which that grows.
EFFORT = 0.6  # The better odds of a trick that the team needs;
RESISTANCE = 0.6  # and the worse odds of one that the opponents need.

# The rest of the game (win_chance.py)
PACE = 60.0  # The points that the leading team gains in a round.
SWING = 60.0  # The lead that makes the odds e to 1, for each square root of the rounds left.
LAST_ROUND = 0.1  # Rounds added to those.
BAGS = 1.0  # A team's bags in a round;
BAGS_SPREAD = 1.1  # and their standard deviation.
SETS = 0.15  # The share of contracts that fail.
