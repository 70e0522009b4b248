"""How a round is scored and when the game ends, in play and on paper."""
