"""A few words on each preset."""

PRESETS = {
    "basic": "The default. Partners, nil and bags; the dealer's right leads.",
    "standard": "Spades must be broken. Blind nil and an exchange if 100 behind.",
    "internet": "After MSN Games. Spades must be broken; blind nil at any score.",
    "jokers": "Standard, with joker, joker, deuce on top. Teams bid 4 or more.",
    "jokers_deuces": "Jokers, with joker, joker, deuce, deuce on top.",
    "mirror": "Each seat bids the number of spades that it holds.",
    "solo": "Four players, each alone. No nil, and no loss for being set.",
    "suicide": "Exactly one partner bids nil.",
    "three_players": "Three players, each alone, with 17 cards.",
    "tournament": "One bid a team, blind six, ten for two; three sets lose.",
    "two_players": "Two players, who draw their hands from the stock.",
    "whiz": "Each seat bids nil, or the number of spades that it holds.",
}
