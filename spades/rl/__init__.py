"""Reinforcement learning: PettingZoo and Gymnasium environments, and their encoding.

`encode` and `actions` give a trained policy the same numbers outside an environment, so that it
can play as a bot.
"""

from spades._extras import needs

with needs("rl", "spades.rl"):
    from spades.rl._actions import actions
    from spades.rl._encoding import encode
    from spades.rl._environment import env
    from spades.rl._gym import gym_env

__all__ = ["actions", "encode", "env", "gym_env"]
