"""Reinforcement learning: environments for one table or for many, and their encoding.

`encode` and `actions` give the same numbers outside an environment, so that a trained policy
can play as a bot.
"""

from spades._extras import needs, publish

with needs("rl", "spades.rl"):
    from spades.rl._encoding import actions, encode
    from spades.rl._environment import OrderedEnv, SpadesEnv, env
    from spades.rl._gym import GymEnv, gym_env
    from spades.rl._vector import Batch, VectorEnv, vector_env

__all__ = ["actions", "encode", "env", "gym_env", "vector_env"]
publish(__name__)
for _kind in (Batch, GymEnv, OrderedEnv, SpadesEnv, VectorEnv):
    _kind.__module__ = __name__
