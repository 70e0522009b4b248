"""Two plain rule bots for four players in teams, of the kind that people write first."""

from spades import NIL, Bid, Give, Phase, Rank, Suit, legal_actions, trick_winner


def plain_bot(view, rng):
    """Bids its sure tricks, and wins every trick that it can as cheaply as it can."""
    return _choose(view, is_careful=False)


def careful_bot(view, rng):
    """The same, but it counts ruffs, leads master cards, and ducks once its contract is safe."""
    return _choose(view, is_careful=True)


def _choose(view, is_careful):
    legal = legal_actions(view)
    if view.phase is Phase.PLAY:
        return _play(view, legal, is_careful)
    if view.phase is Phase.BID and view.hand:
        return _bid(view, legal, is_careful)
    return max(legal, key=_height) if isinstance(legal[0], Give) else legal[0]


def _bid(view, legal, is_careful):
    *side, spades = ([card.rank for card in view.hand if card.suit is suit] for suit in Suit)
    tricks = sum((Rank.ACE in held) + (Rank.KING in held and len(held) > 1) for held in side)
    tricks += sum(rank >= Rank.QUEEN and len(spades) > Rank.ACE - rank for rank in spades)
    tricks += max(len(spades) - 3, 0)
    is_low = all(rank <= 7 + 3 * n for held in side for n, rank in enumerate(held))
    if NIL in legal and is_low and len(spades) < 4 and all(rank < Rank.JACK for rank in spades):
        return NIL
    if is_careful and len(spades) in (2, 3) and min(map(len, side)) < 2:
        tricks += 1
    return min(legal, key=lambda bid: abs(bid.tricks - max(tricks, 1)) + (bid == Bid(0)))


def _play(view, legal, is_careful):
    seat, partner, won = view.seat, view.rules.partner_of(view.seat), view.tricks_won
    table = [card for _, card in view.trick]
    plays = sorted(legal, key=_height)
    winners = [p for p in plays if trick_winner(view.rules, [*table, p.card]) == len(table)]
    losers = [play for play in plays if play not in winners]
    is_covering = view.bids[partner].tricks == 0 == won[partner]
    is_made = won[seat] + won[partner] >= view.bids[seat].tricks + view.bids[partner].tricks
    if view.bids[seat].tricks == 0 == won[seat] or (is_careful and is_made and not is_covering):
        return losers[-1] if losers else plays[0]
    gone = {card for trick in view.tricks for _, card in trick.plays} if is_careful else set()
    out = [card for card in view.rules.deck if card not in gone and card not in view.hand]
    masters = [
        play
        for play in winners
        if not any(card.suit is play.card.suit and card.rank > play.card.rank for card in out)
    ]
    if not table:
        return masters[0] if masters else plays[-1] if is_covering else plays[0]
    partner_leads = view.trick[trick_winner(view.rules, table)][0] == partner
    if not winners or (partner_leads and not is_covering):
        return plays[0]
    if len(table) == 3 or winners[0].card.suit is not table[0].suit:
        return winners[0]
    return masters[0] if masters else winners[-1] if is_covering or len(table) == 2 else winners[0]


def _height(action):
    return action.card.suit is Suit.SPADES, action.card.rank
