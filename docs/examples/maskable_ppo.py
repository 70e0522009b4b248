"""Train sb3-contrib's MaskablePPO in `spades.rl.gym_env`, then match it against `RandomBot`."""

from gymnasium.wrappers import TransformReward
from sb3_contrib import MaskablePPO

from spades import arena, legal_actions, presets, rl
from spades.bots import RandomBot

RULES = presets.BASIC
ACTIONS = rl.actions(RULES)

# PPO learns best from rewards near 1, and a round's are in points.
env = TransformReward(rl.gym_env(RULES, others=RandomBot()), lambda points: points / 100)
model = MaskablePPO("MlpPolicy", env, seed=1)


def bot(view, rng):
    """Play as the model would."""
    mask = [action in legal_actions(view) for action in ACTIONS]
    number, _ = model.predict(rl.encode(view), action_masks=mask, deterministic=True)
    return ACTIONS[number]


print("Untrained:", arena.match(bot, RandomBot(), RULES, games=100, seed=1), sep="\n")
model.learn(20_000)
print("Trained:", arena.match(bot, RandomBot(), RULES, games=100, seed=1), sep="\n")
