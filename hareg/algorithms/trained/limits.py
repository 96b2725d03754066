"""The limits of training. `docs/training.md` lists them for users."""

EXAMPLES = 500_000
HTTP_EXAMPLES = 50_000
SENSES = 200  # Of one word.
NETWORK_CLASSES = 5_000
WINDOW = 100
ROUNDS = 1_000
EPOCHS = 200
SEARCH_TRIALS = 50
GRID_SIDE = 20
