"""A user's program, for mypy. Each `type: ignore` marks a mistake that it must catch."""

from random import Random
from typing import assert_never, assert_type

import spades
from spades import Action, Event, Rules, State, View, records


def tell(action: Action) -> str:
    match action:
        case spades.Bid(tricks):
            return str(assert_type(tricks, int))
        case spades.Play(card) | spades.Give(card):
            return str(assert_type(card, spades.Card))
        case (
            spades.Look() | spades.Exchange() | spades.Decline() | spades.Keep() | spades.Discard()
        ):
            return str(action)
        case _:
            assert_never(action)


def forgetful(action: Action) -> None:
    match action:
        case spades.Bid() | spades.Play():
            pass
        case _:
            assert_never(action)  # type: ignore[arg-type]


def show(event: Event) -> object:
    match event:
        case spades.Acted(seat, action):
            return seat, action and tell(action)
        case spades.HandShown(_, cards) | spades.CardsReceived(_, cards):
            return assert_type(cards, tuple[spades.Card, ...])
        case spades.RoundScored(played):
            return played.items[0].total
        case spades.Dealt() | spades.CardSeen() | spades.TrickWon() | spades.GameOver():
            return event.to_dict()
        case spades.Claimed() | spades.Resigned() | spades.Redealt() | spades.Penalized():
            return None
        case _:
            assert_never(event)


def bot(view: View, rng: Random) -> Action:
    imagined = spades.determinize(view, rng)
    return rng.choice(spades.legal_actions(imagined))


def main(players: int) -> State:
    rules = Rules(players=players, top_trumps="BJ LJ", removed=None, bidding="free", floor=None)
    Rules(bidding="wiz")  # type: ignore[arg-type]
    Rules(blindnil=True)  # type: ignore[call-arg]
    spades.Bid("3")  # type: ignore[arg-type]
    state = spades.new_game(rules, scores=[spades.Score(5, 5), 40])
    while not state.is_over:
        if state.phase is spades.Phase.DEAL:
            state = spades.deal(state, seed="secret")
        else:
            action = bot(spades.view(state, state.to_act), Random())
            state = spades.apply(state, action, by=state.to_act)
    state.to_act = 0  # type: ignore[misc]
    spades.score_round(rules, [3, spades.NIL, 4, 2], state.tricks_won, state.scores)
    View.from_table(rules, seat=0, dealer=3, hand=["AS", spades.Card("KS")], actions=[(0, "3")])
    spades.arena.match(bot, spades.bots.HeuristicBot(), spades.presets.STANDARD, games=2, seed=1)
    if isinstance(loaded := records.load("game.json"), State):
        return loaded
    return spades.play_game([bot, spades.bots.RandomBot(), bot, bot], rules)
