"""The phases of a round, in order: deal, draw, bidding, exchange and play.

Every function here is pure. Each phase in which seats act has these:

- `begin(state)` gives the phase's first state, or the next phase's if the rules skip this one;
- `ask(state, seat)` gives a seat its turn, with the actions that are open to it;
- `act(state, seat, action)` gives the state after one of those actions.
"""
