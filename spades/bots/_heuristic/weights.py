"""The fitted numbers of the bidding and the forecasts.

`python -m tests.fitting.heuristic` fits them to self-play, and writes them here.
"""

# The tricks in a hand (hand_value.py)
SIDE = 0.932  # A side suit's master, if nobody ruffs it.
SIDE_GUARDED = 0.846  # What is left of that for each higher card, if guarded;
SIDE_BARE = 0.549  # and with too few guards.
SIDE_RUFFED = 0.782  # How much the risk of a ruff counts.
SPADE_GUARDED = 0.787  # What each higher spade leaves of a spade's trick, with guards;
SPADE_BARE = 0.733  # and without.
SPADE_LONG = 0.46  # A spade that outlasts the opponents'.
RUFF = 0.662  # Spare spades, together with short suits.
TWO_PLAYERS = 0.948  # The whole count, at a smaller table.
THREE_PLAYERS = 1.149

# The danger to a nil (hand_value.py and nil_chance.py)
NIL_BASE = 0.018  # Any hand.
NIL_SIDE = 3.188  # A side suit's bare master.
NIL_SIDE_RANK = 0.664  # What is left of that for each higher card;
NIL_GUARD = 0.507  # for each guard;
NIL_DISCARD = 0.767  # and for each chance to discard.
NIL_DUCKED = 2.773  # How much it counts that the opponents may have nothing lower.
NIL_SPADE = 1.06  # The best spade.
NIL_SPADE_RANK = 0.656  # What is left of that for each higher spade.
NIL_SPADE_LONG = 1.385  # A spade that outlasts the others.
NIL_OUTLASTS = 3.706  # How much it counts that they may last as long.
NIL_COVER = 0.394  # How fast the danger falls with the partner's strength.
NIL_ALONE = 2.636  # How many times greater it is with no partner to cover.
NIL_CHOSEN = 0.419  # Another seat's hand, if it chose to bid nil on it.
NIL_UNSEEN = 1.618  # A hand that nobody has seen.
NIL_PASSED = 0.468  # What is left of that for each card passed.
NIL_SURVIVES = 0.658  # The chance of making a nil that has been bid.
# What a seat may find if it looks: how often, its tricks as a share of the usual, its danger.
TYPICAL_HANDS = ((0.15, 0.552, 0.468), (0.425, 0.783, 2.265), (0.425, 1.377, 4.052))

# The tricks that a team will take (forecast.py)
MARGIN = 0.485  # A seat takes so many more than it bids.
NIL_TRICKS = 0.211  # A nil takes so many.
COVERING = 0.561  # A live nil's partner takes so many more.
DOUBT_BID = 4.289  # The variance of a seat's tricks, next to one's own: if it has bid;
DOUBT_UNBID = 5.97  # if it has not;
DOUBT_NIL = 5.614  # and if it has bid nil.
LEFT_BY_NIL = 0.502  # The share of a nil's tricks that fall to its partner.
SPREAD = 0.454  # How far a team's tricks stray from the first forecast.
SPREAD_ALONE = 1.682  # How many times further they stray with no partner.
SPREAD_NIL = 1.02  # And with a nil at the table.
SPREAD_GROWTH = 0.103  # The power of the tricks left, with which that grows.
EFFORT = 0.2  # The better odds of a trick that the team needs;
RESISTANCE = 0.221  # and the worse odds of one that the opponents need.

# The rest of the game (win_chance.py)
PACE = 58.6  # The points that the leading team gains in a round.
SWING = 82.838  # The lead that makes the odds e to 1, for each square root of the rounds left.
LAST_ROUND = 0.096  # Rounds added to those.
BAGS = 0.71  # A team's bags in a round;
BAGS_SPREAD = 0.733  # and their standard deviation.
SETS = 0.149  # The share of contracts that fail.
