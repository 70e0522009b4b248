"""Custom rules that real tables play. Their functions have names, so that they can be pickled."""

from spades import CustomRule, trick_winner


def is_not_one(view, bid):
    return bid.tricks != 1


def reaches_eleven(view, bid):
    made = [each.tricks for each in view.bids if each]
    return len(made) < view.rules.players - 1 or sum(made) + bid.tricks >= 11


def double_nil_bonus(played, team):
    nils = [bid for bid in played.bids[team :: len(played.scores)] if bid and not bid.tricks]
    return 200 if len(nils) == 2 and not played.taken[team] else 0


def ten_doubled(played, team):
    return played.items[team].contract if played.made[team] and played.contracts[team] >= 10 else 0


def beats_the_table(view, card):
    cards = [played for _, played in view.trick]
    return trick_winner(view.rules, [*cards, card]) == len(cards)


NO_ONES = CustomRule("no-ones", "Nobody may bid 1.", allows_bid=is_not_one)
AT_LEAST_ELEVEN = CustomRule("eleven", "The table must bid 11.", allows_bid=reaches_eleven)
BIG_DOUBLE_NIL = CustomRule("double-nil", "A double nil wins 400.", points=double_nil_bonus)
TEN_DOUBLES = CustomRule("ten-doubles", "Ten or more scores double.", points=ten_doubled)
MUST_BEAT = CustomRule("must-beat", "Beat the table if you can.", allows_card=beats_the_table)
