"""A few model-written sentences that the tests of training share."""

from pathlib import Path

from hareg.algorithms.trained import training
from hareg.algorithms.trained.examples import as_example
from hareg.algorithms.trained.recipe import Recipe
from hareg.languages import language

EXAMPLES = Path(__file__).parents[2] / "examples"
MONEY, RIVER = "depository_financial_institution.n.01", "bank.n.01"
BANK = [
    ("bank", MONEY, "The bank raised the interest on my loan."),
    ("bank", MONEY, "She put her money in the bank."),
    ("bank", MONEY, "Two banks refused him a loan."),
    ("bank", MONEY, "The bank lends money to farmers."),
    ("bank", MONEY, "I asked the bank for a loan of money."),
    ("bank", MONEY, "My bank pays interest on money."),
    ("bank", RIVER, "We sat on the bank of the river."),
    ("bank", RIVER, "The river flooded its muddy banks."),
    ("bank", RIVER, "Reeds grow on the muddy bank of the stream."),
    ("bank", RIVER, "He fished from the bank of the river."),
    ("bank", RIVER, "The stream cut into its steep bank."),
    ("bank", RIVER, "Ducks left the river for the muddy bank."),
]
TEXT = "The bank lends money on a loan. We fished on the muddy banks of the river."


def trained(rows=BANK, method="naive-bayes", lang="en", text=(), **settings):
    examples = [as_example(row) for row in rows]
    return training.train(examples, language(lang), Recipe(method, **settings), text)


def labels(model, text=TEXT):
    return [prediction.label for prediction in model.predict(text)]


def write_csv(path, rows=BANK):
    lines = ["word,sense,sentence", *(",".join(row) for row in rows)]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
