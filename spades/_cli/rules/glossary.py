"""A few words on each preset and each option."""

PRESETS = {
    "basic": "The default. Partners, nil and bags; the dealer's right leads.",
    "standard": "Spades must be broken. Blind nil and an exchange if 100 behind.",
    "internet": "After MSN Games. Spades must be broken; blind nil at any score.",
    "jokers": "Standard, with joker, joker, deuce on top. Teams bid 4 or more.",
    "mirror": "Each seat bids the number of spades that it holds.",
    "solo": "Four players, each alone. No nil, and no loss for being set.",
    "suicide": "Exactly one partner bids nil.",
    "three_players": "Three players, each alone, with 17 cards.",
    "two_players": "Two players, who draw their hands from the stock.",
    "whiz": "Each seat bids nil, or the number of spades that it holds.",
}

OPTIONS = {
    "players": "How many play: 4, 3 or 2.",
    "solo": "Whether four players each play alone, with no partners.",
    "top_trumps": (
        "Cards that count as spades and beat all others, highest first, as in "
        '["BJ", "LJ", "2S"]. BJ and LJ are the big and little jokers.'
    ),
    "removed": (
        'Cards taken out of the deck, as in ["2C", "2D"]. With "none", the fewest low cards go '
        "that make the deal come out even."
    ),
    "bidding": (
        "What a seat may bid. In Suicide exactly one partner bids nil; in Whiz a seat bids nil "
        "or its number of spades; in Mirror, its number of spades."
    ),
    "zero_bid": "What a bid of 0 is: a promise to take no trick, an ordinary bid, or illegal.",
    "double_nil": "Whether partners may both bid nil.",
    "blind_nil": "Whether a seat may bid nil before it looks at its hand.",
    "blind_nil_deficit": 'How far behind a team must be to bid blind nil, or "none".',
    "min_team_bid": "The least that a team's bids may add up to.",
    "cap_team_bid": "Whether a team's bids may add up to no more than the tricks in a round.",
    "first_round_bids_itself": "Whether round 1 has no bids, and scores 10 points a trick.",
    "exchange": "Whether partners may swap cards after the bidding.",
    "exchange_deficit": 'How far behind a team must be to swap, or "none".',
    "exchange_bid": 'What a seat must have bid to ask for a swap; "nil" includes blind nil.',
    "exchange_cards": "How many cards go each way in a swap.",
    "opening_lead": "Who leads the first trick; right and left are the dealer's.",
    "must_break_spades": "Whether spades may be led only after one has been played.",
    "spades_on_first_trick": "Whether a seat with a choice may play a spade to the first trick.",
    "nil_bonus": "The points that a nil wins or loses.",
    "blind_nil_bonus": "The points that a blind nil wins or loses.",
    "failed_nil_tricks": (
        "Whether a nil bidder's tricks count toward the contract, are only bags, or count for "
        "nothing."
    ),
    "set_penalty": "What a failed contract loses: 10 a trick bid, 10 a trick short, or nothing.",
    "overtrick_points": "The points for each bag, which is a trick beyond the contract.",
    "bag_limit": 'How many bags bring the penalty, or "none" for no penalty.',
    "bag_penalty": "The points lost at that limit.",
    "ten_bid_bonus": "Extra points for making a contract of 10 or more.",
    "boston_bonus": "Extra points for taking every trick.",
    "target": 'The high score that ends the game, or "none".',
    "floor": 'The low score that ends the game, or "none".',
    "must_exceed": "Whether a score must pass the target or the floor, not only reach it.",
    "max_rounds": 'The number of rounds that ends the game, or "none".',
}
