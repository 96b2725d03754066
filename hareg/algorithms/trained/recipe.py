"""The settings of one training run."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from hareg.algorithms.trained import LINEAR_METHODS, METHODS, NETWORK_METHODS, limits
from hareg.errors import InputError, check_choice

FEATURE_KINDS = {
    "l": "local context",
    "c": "collocations",
    "b": "bag of words",
    "b*": "bag of words without stop words",
    "v": "vibhakti",
    "s": "stems",
    "n": "nearest stems",
    "g": "grammatical patterns",
}
DEFAULT_FEATURES = {
    "naive-bayes": "l2+c1+b4+s8+s50+n3+g2",
    "maxent": "l2+c1+b4+s8+s50+n3+g2",
    "ensemble": "l3+c2+b4+b50+s8+s50+n3+g3",
}
OPTIMIZERS = ("adam", "sgd", "rmsprop")
ACTIVATIONS = ("gelu", "relu", "tanh")
PAPER_WINDOW = 5
NETWORK_WINDOW = 10

_TERM = re.compile(rf"({'|'.join(map(re.escape, FEATURE_KINDS))})([0-9]{{0,4}})")
_RANGES = {
    "window": (1, limits.WINDOW),
    "seed": (0, 2**31 - 1),
    "rounds": (1, limits.ROUNDS),
    "epochs": (1, limits.EPOCHS),
    "batch_size": (1, 1024),
    "units": (1, 512),
    "dropout": (0, 0.95),
    "l2": (0, 1),
    "search": (0, limits.SEARCH_TRIALS),
}
_USED_BY = {
    "features": (*LINEAR_METHODS, "auto"),
    "rounds": ("maxent",),
    **dict.fromkeys(("epochs", "batch_size", "units", "dropout", "l2"), NETWORK_METHODS),
    **dict.fromkeys(("optimizer", "activation", "search", "shared_labels"), NETWORK_METHODS),
}

Term = tuple[str, int]  # A kind of feature, and how many words it reaches to each side.


@dataclass(frozen=True)
class Recipe:
    """The networks' defaults are those of the third experiment of Merawi et al. (2022)."""

    method: str = "auto"
    features: str | None = None
    window: int | None = None
    split: str | None = None
    seed: int = 42
    rounds: int = 50
    epochs: int = 10
    batch_size: int = 8
    units: int = 40
    dropout: float = 0.39
    l2: float = 0.001
    optimizer: str = "adam"
    activation: str = "gelu"
    search: int = 0
    shared_labels: bool | None = None

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("optimizer", self.optimizer, OPTIMIZERS)
        check_choice("activation", self.activation, ACTIVATIONS)
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise InputError(f"The setting {name} must lie between {least} and {most}.")
        for name, methods in _USED_BY.items():
            if self.method not in methods and getattr(self, name) != getattr(Recipe, name):
                raise InputError(
                    f"The method {self.method} has no setting {name}. "
                    f"Leave it out, or choose from: {', '.join(methods)}."
                )
        self.shares()
        if self.features:
            self.terms()

    def terms(self) -> list[Term]:
        """The features, such as `c+b*` or `c2+b*10`; a term without a number takes `window`."""
        spelling = self.features or DEFAULT_FEATURES[self.method]
        terms = []
        for part in spelling.replace(" ", "").lower().split("+"):
            if not (match := _TERM.fullmatch(part)):
                kinds = ", ".join(f"{kind} ({name})" for kind, name in FEATURE_KINDS.items())
                raise InputError(f"Unknown feature {part[:80]!r}. Join these with +: {kinds}.")
            reach = int(match[2] or self.window or PAPER_WINDOW)
            if not 1 <= reach <= limits.WINDOW:
                raise InputError(f"A feature's window must lie between 1 and {limits.WINDOW}.")
            terms.append((match[1], reach if self.features else self.window or reach))
        return list(dict.fromkeys(terms))

    def shares(self) -> tuple[float, float]:
        """The parts of the examples that are held out for validation and for the test."""
        spelling = self.split or ("80/10/10" if self.method in NETWORK_METHODS else "75/25")
        if not re.fullmatch(r"[1-9][0-9]{0,2}([/:][0-9]{1,3}){1,2}", spelling):
            raise InputError(
                f"The split {spelling[:80]!r} is not valid. Give training/test, as in 75/25 or "
                "100/0, or training/validation/test, as in 80/10/10."
            )
        parts = [int(part) for part in re.split("[/:]", spelling)]
        return sum(parts[1:-1]) / sum(parts), parts[-1] / sum(parts)

    def spelt_out(self) -> "Recipe":
        """With nothing left to a default, which a later version may change under a saved model."""
        if self.method in NETWORK_METHODS:
            return replace(self, window=self.window or NETWORK_WINDOW)
        features = "+".join(f"{kind}{reach}" for kind, reach in self.terms())
        return replace(self, features=features, window=None)

    def settings(self) -> dict[str, Any]:
        """The settings that bear on the method."""
        return {
            name: value
            for name, value in asdict(self.spelt_out()).items()
            if value is not None and self.method in _USED_BY.get(name, METHODS)
        }
