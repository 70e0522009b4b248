import json
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    Acted,
    Bid,
    Card,
    CardSeen,
    CardsReceived,
    Dealt,
    Discard,
    GameOver,
    Give,
    HandShown,
    Keep,
    Play,
    RoundScored,
    TrickWon,
    deal,
    events,
    new_game,
    view,
)
from spades._core import history
from tests.tables import after, games, miniature, random_game, table, viewers


class Client:
    """Keeps a table up to date from events alone."""

    def __init__(self, seat, scores):
        self.seat, self.scores, self.winner = seat, scores, None
        self.clear()

    def clear(self):
        self.hand, self.seen, self.actions, self.tricks, self.wanted = set(), [], [], [], None

    def hear(self, event):
        match event:
            case Acted(seat, action):
                self.actions.append((seat, action))
                if seat == self.seat and isinstance(action, Play | Give):
                    self.hand.remove(action.card)
                if seat == self.seat and isinstance(action, Keep | Discard):
                    self.wanted = len(self.seen) - isinstance(action, Keep)
            case CardSeen(seat, card):
                assert seat == self.seat
                self.seen.append(card)
                if self.wanted is not None:
                    self.hand.add(self.seen[self.wanted])
            case HandShown(seat, cards) | CardsReceived(seat, cards):
                assert seat == self.seat
                self.hand |= set(cards)
            case TrickWon(trick):
                self.tricks.append(trick)
            case RoundScored(played):
                assert played.tricks == tuple(self.tricks)
                self.scores = played.scores
                self.clear()
            case GameOver(winner):
                self.winner = winner


@settings(max_examples=40)
@given(games(rounds=3), st.data())
def test_a_client_can_follow_the_game_from_its_new_events_alone(states, data):
    seat = data.draw(st.sampled_from(viewers(states[0])))
    client, heard = Client(seat, states[0].scores), ()
    for state in states:
        news = events(state, seat, since=len(heard))
        heard += news
        for event in news:
            client.hear(event)
        known = view(state, seat)
        assert (client.hand, tuple(client.actions)) == (set(known.hand or ()), known.actions)
        assert (tuple(client.tricks), client.scores) == (known.tricks, known.scores)
        assert client.winner == known.winner
    assert events(states[-1], seat) == heard
    since = data.draw(st.integers(0, len(heard) + 2))
    assert events(states[-1], seat, since=since) == heard[since:]
    as_data = [event.to_dict() for event in heard]
    assert json.loads(json.dumps(as_data)) == as_data


def test_the_latest_events_replay_only_the_latest_round(monkeypatch):
    rules = miniature("AC AD AH AS", floor=None, target=10**9)
    *_, before, state = random_game(new_game(rules), 1, 50)[:-8]
    since, replayed, replay = len(events(before, 0)), [], history.replay
    monkeypatch.setattr(
        history, "replay", lambda s: replayed.append(s.end.round_number) or replay(s)
    )
    assert events(state, 0, since=since)[0] == Dealt(50, 1)
    assert replayed == [50]


def test_a_hand_is_shown_when_the_partner_bids_nil():
    state = after(table("2C/3C/4C/5C", blind_nil=True), "blind nil")
    bid = Dealt(1, 3), Acted(0, Bid(0, blind=True))
    assert events(state, 2) == (*bid, HandShown(2, (Card("4C"),)))
    assert events(state, 1) == events(state, None) == bid


def test_only_the_receiver_is_told_of_received_cards():
    state = table("2C 3C/4C 5C/6C 7C/8C 9C", exchange=True, exchange_deficit=None)
    steps = "1,1,1,1,exchange", "give 3C", "give 2C"
    states = [state := after(state, step) for step in steps]

    def news(seat):
        return [events(b, seat, since=len(events(a, seat))) for a, b in pairwise(states)]

    first, second = Acted(0, Give(Card("3C"))), Acted(0, Give(Card("2C")))
    assert news(0) == [(first,), (second,)]
    assert news(2) == [(first,), (second, CardsReceived(2, (Card("3C"), Card("2C"))))]
    assert news(1) == news(None) == [(Acted(0, None),)] * 2


def test_every_kind_of_event_as_data():
    start = new_game(miniature("2C 3C 4C 5C", players=2, target=0))
    state = after(deal(start, deck="2C 3C 4C 5C"), "keep, discard, nil, 1, 2C, 5C")
    trick = {"plays": [[1, "2C"], [0, "5C"]], "winner": 0}
    nothing = {
        "contract": 0,
        "nil": 0,
        "overtricks": 0,
        "bag_penalty": 0,
        "bonus": 0,
        "adjustment": 0,
        "custom": 0,
    }
    no_counts = {"bags": 0, "sets": 0, "set_streak": 0}
    assert [event.to_dict() for event in events(state, 0)] == [
        {"type": "dealt", "round_number": 1, "dealer": 0},
        {"type": "acted", "seat": 1, "action": "keep"},
        {"type": "card_seen", "seat": 0, "card": "4C"},
        {"type": "acted", "seat": 0, "action": "discard"},
        {"type": "card_seen", "seat": 0, "card": "5C"},
        {"type": "hand_shown", "seat": 0, "hand": ["5C"]},
        {"type": "acted", "seat": 1, "action": "nil"},
        {"type": "acted", "seat": 0, "action": "bid 1"},
        {"type": "acted", "seat": 1, "action": "play 2C"},
        {"type": "acted", "seat": 0, "action": "play 5C"},
        {"type": "trick_won", "trick": trick},
        {
            "type": "round_scored",
            "round": {
                "number": 1,
                "dealer": 0,
                "bids": ["bid 1", "nil"],
                "tricks": [trick],
                "tricks_won": [1, 0],
                "items": [nothing | {"contract": 10}, nothing | {"nil": 100}],
                "scores": [{"points": 10} | no_counts, {"points": 100} | no_counts],
                "contracts": [1, 0],
                "taken": [1, 0],
                "made": [True, True],
                "winner": 1,
                "ending": "target",
                "forfeits": [0, 0],
                "claimed_by": None,
                "claimed": [],
            },
        },
        {"type": "game_over", "winner": 1},
    ]
    assert CardsReceived(2, (Card("AS"),)).to_dict() == {
        "type": "cards_received",
        "seat": 2,
        "cards": ["AS"],
    }
    assert Acted(1, None).to_dict() == {"type": "acted", "seat": 1, "action": None}
