"""Reinforcement learning: PettingZoo and Gymnasium environments, and their encoding.

`encode` and `actions` give the same numbers outside an environment, so that a trained policy
can play as a bot.
"""

from spades._extras import needs, publish

with needs("rl", "spades.rl"):
    from spades.rl._encoding import actions, encode
    from spades.rl._environment import SpadesEnv, env
    from spades.rl._gym import GymEnv, gym_env

__all__ = ["actions", "encode", "env", "gym_env"]
publish(__name__)
GymEnv.__module__ = SpadesEnv.__module__ = __name__
