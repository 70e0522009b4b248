"""A set of rules in plain English."""

from collections.abc import Iterator

from spades._core.bidding import blind_numbers
from spades._core.cards import USUAL_CARDS
from spades._core.errors import instance
from spades._core.options import OPTIONS
from spades._core.rules import Rules, changed_options, has_partners
from spades._core.words import counted, listed


def explain(rules: Rules) -> tuple[str, ...]:
    """Return the rules in plain English, a sentence at a time. Anything else raises `TypeError`.

    >>> explain(Rules(players=3))[:2]
    ('There are 3 players, each alone.', 'The deck is the usual 52 cards, without 2C.')
    """
    instance("rules", rules, Rules)
    return tuple(sentence for section in sections(rules).values() for sentence in section)


def sections(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Return the sentences on each part of the game that these rules have, by its title."""
    found = {
        "Table": (*_table(rules), *_declared(rules, "1.")),
        "Bidding": (*_bidding(rules), *_declared(rules, "3.")),
        "Exchange": (*_exchange(rules), *_declared(rules, "4.")),
        "Play": (*_play(rules), *_declared(rules, "5.")),
        "Scoring": (*_scoring(rules), *_declared(rules, "6.")),
        "The end": (*_end(rules), *_declared(rules, "7.")),
        "Custom rules": tuple(rule.sentence for rule in rules.custom),
    }
    return {title: sentences for title, sentences in found.items() if sentences}


def _declared(rules: Rules, section: str) -> Iterator[str]:
    """Return the sentences of the section's options that bring their own, and are in use."""
    for name, value in changed_options(rules).items():
        option = OPTIONS[name]
        if option.sentence and option.rule.startswith(section):
            yield option.sentence.format(value)


def _side(rules: Rules) -> str:
    return "team" if has_partners(rules) else "player"


def _if_behind(rules: Rules, deficit: int | None) -> str:
    if deficit is None:
        return "at any score"
    who = "their team is" if has_partners(rules) else "they are"
    return f"if {who} at least {counted(deficit, 'point')} behind"


def _table(rules: Rules) -> Iterator[str]:
    if has_partners(rules):
        yield f"Four play in two teams, {rules.team_name(0)} and {rules.team_name(1)}."
    else:
        yield f"There are {rules.players} players, each alone."
    changes = {
        "with": [card for card in rules.top_trumps if card not in USUAL_CARDS],
        "without": [card for card in USUAL_CARDS if card not in rules.deck],
    }
    but = "".join(f", {word} {listed(cards, 'and')}" for word, cards in changes.items() if cards)
    yield f"The deck is the usual {len(USUAL_CARDS)} cards{but}."
    if rules.players == 2:
        yield (
            f"Each player draws {counted(rules.hand_size, 'card')} from the stock: see the top "
            "card, then keep it and discard the next, or discard it and take the next."
        )
    else:
        yield f"Each player is dealt {counted(rules.hand_size, 'card')}."


def _bidding(rules: Rules) -> Iterator[str]:
    what = {
        "free": "a number of tricks",
        "suicide": "a number of tricks, and exactly one of two partners must bid nil",
        "whiz": "nil or the number of spades that they hold",
        "mirror": "the number of spades that they hold",
        "team": "a number of tricks, but a team's first bid is only a hint to the partner",
    }
    order = {
        "left": "From the dealer's left",
        "dealer": "Starting with the dealer",
        "teams": "One team after the other, from the dealer's left and with the dealer last",
    }
    yield f"{order[rules.bidding_order]}, each player bids {what[rules.bidding]}."
    yield {
        "nil": "A bid of 0 is nil, a promise to take no trick.",
        "plain": "A bid of 0 is an ordinary bid: there is no nil.",
        "forbidden": "Nobody may bid 0.",
    }[rules.zero_bid]
    if has_partners(rules) and rules.zero_bid == "nil":
        yield f"Partners may {'' if rules.double_nil else 'not '}both bid nil."
    if rules.blind_nil:
        when = _if_behind(rules, rules.blind_nil_deficit)
        yield f"A player may bid blind nil, before looking at the cards, {when}."
    if rules.blind_bid is not None:
        who = "A team's first bidder" if has_partners(rules) else "A player"
        least, when = blind_numbers(rules)[0].tricks, _if_behind(rules, rules.blind_bid_deficit)
        yield f"{who} may bid {least} or more blind, before looking at the cards, {when}."
        if has_partners(rules):
            yield "That number is the whole contract, and the partner does not bid."


def _exchange(rules: Rules) -> Iterator[str]:
    if rules.exchange:
        who = {"any": "any player", "nil": "a nil bidder", "blind_nil": "a blind nil bidder"}
        yield (
            f"After the bidding, {who[rules.exchange_bid]} may give the partner "
            f"{counted(rules.exchange_cards, 'card')} and get as many back, "
            f"{_if_behind(rules, rules.exchange_deficit)}."
        )
        yield "A team swaps at most once a round."


def _play(rules: Rules) -> Iterator[str]:
    yield {
        "right": "The player on the dealer's right leads first.",
        "left": "The player on the dealer's left leads first.",
        "high_bidder": "The highest bidder leads first; on a tie, the earliest.",
        "lowest_club": f"Whoever holds the lowest club, {rules.deck[0]}, leads it first.",
    }[rules.opening_lead]
    yield "Follow suit if you can."
    yield (
        "The highest spade wins the trick, or with no spade the highest card of the suit led, "
        "and the winner leads next."
    )
    if rules.top_trumps:
        cards = listed(rules.top_trumps, "and")
        yield f"These count as spades and beat all others, highest first: {cards}."
    if rules.must_break_spades:
        yield "No spade may be led until one has been played, unless the leader has nothing else."
    else:
        yield "Spades need not be broken before they are led."


def _scoring(rules: Rules) -> Iterator[str]:
    contract = "the sum of its bids" if has_partners(rules) else "their bid"
    if rules.bidding == "team":
        beside_nil = ", or its first if the second is nil" if rules.zero_bid == "nil" else ""
        contract = f"its second bid{beside_nil}"
    yield f"A {_side(rules)}'s contract is {contract}."
    loss = {"bid": "loses as much", "shortfall": "loses 10 a trick short", "none": "scores nothing"}
    yield f"Making it wins 10 points a trick bid; failing {loss[rules.set_penalty]}."
    yield f"Each trick beyond it is a bag, worth {counted(rules.overtrick_points, 'point')}."
    if rules.bag_limit is None:
        yield "Bags bring no penalty."
    else:
        penalty, bags = counted(rules.bag_penalty, "point"), counted(rules.bag_limit, "bag")
        when = (
            f"on reaching {bags}, and starts again at 0"
            if rules.bags_reset
            else f"for every {bags}"
        )
        yield f"Bags carry over, and a {_side(rules)} loses {penalty} {when}."
    if rules.blind_bid is not None:
        loses = "and loses double" if rules.blind_set_doubled else "but loses only the usual amount"
        yield f"A contract that was bid blind wins double if it is made, {loses} if it fails."
    if rules.zero_bid == "nil":
        blind = f", and a blind nil {rules.blind_nil_bonus}" if rules.blind_nil else ""
        yield f"A nil wins or loses {counted(rules.nil_bonus, 'point')}{blind}."
        fate = {
            "help": "count toward the contract",
            "bags": "are bags, and do not count toward the contract",
            "ignored": "count for nothing",
        }
        yield f"The tricks of a failed nil {fate[rules.failed_nil_tricks]}."


def _end(rules: Rules) -> Iterator[str]:
    high, low = ("more than", "less than") if rules.must_exceed else ("at least", "at most")
    ends = [
        f"when a {_side(rules)} has {word} {counted(points, 'point')}"
        for word, points in ((high, rules.target), (low, rules.floor))
        if points is not None
    ]
    if rules.max_rounds is not None:
        ends.append(f"after {counted(rules.max_rounds, 'round')}")
    limits = ((rules.set_limit, ""), (rules.set_streak_limit, " in a row"))
    if sets := [counted(limit, "contract") + how for limit, how in limits if limit]:
        yield f"A {_side(rules)} is out after failing {listed(sets)}."
        ends.append(f"when a {_side(rules)} is out")
    yield f"The game ends {listed(ends)}."
    among = " among those who are not out" if sets else ""
    yield f"The highest score{among} wins; on a tie, another round is played."
    if rules.boston_wins != "never":
        yield "Bidding and taking every trick, a Boston, wins the game at once."
    if rules.boston_wins == "always":
        yield "So does taking every trick on a lower bid, unless a nil or the contract fails."
