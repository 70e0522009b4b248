"""The phases of a round, in order: deal, draw, bidding, exchange and play.

Every function here is pure. Each phase in which seats act has these three:

- `begin(state)` gives the phase's first state, or the next phase's if the rules skip this one;
- `legal(state, seat)` lists what the seat may do, and nothing else decides that;
- `act(state, seat, action)` gives the state after a legal action.
"""
