"""A report's confusion matrix and learning curves, as PNG."""

import io
from typing import Any

import numpy as np

from hareg.algorithms.trained.report import Report

MOST_SENSES = 80
_MOST_COUNTS = 25


def _figure(width: float, height: float) -> Any:
    # Unlike pyplot, a bare figure needs no display and shares nothing between threads.
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def _png(figure: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=100)
    return file.getvalue()


def confusion_matrix(report: Report) -> bytes:
    """Senses are numbered as in the report, since Matplotlib's font has no Ethiopic or Indic
    letters. Of too many senses, the commonest are shown."""
    senses = report["senses"]
    commonest = sorted(range(len(senses)), key=lambda at: -senses[at]["instances"])[:MOST_SENSES]
    places = {number: place for place, number in enumerate(sorted(commonest))}
    counts = np.zeros((len(places), len(places)), int)
    for actual, predicted, count in report["confusion"]:
        if actual in places and predicted in places:
            counts[places[actual], places[predicted]] = count
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = min(4.5 + len(places) * 0.25, 14)
    figure = _figure(side + 1, side)
    axes = figure.subplots()
    image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    figure.colorbar(image, shrink=0.7, label="Share of the true sense")
    axes.set_xticks(range(len(places)), [str(number + 1) for number in places])
    ticks = [_tick(number, senses[number]["sense"]) for number in places]
    axes.set_yticks(range(len(places)), ticks, parse_math=False)
    if len(places) <= _MOST_COUNTS:
        for row, column in zip(*counts.nonzero(), strict=True):
            colour = "white" if shares[row, column] > 0.6 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour)
    else:
        axes.tick_params(labelsize=7)
        axes.tick_params("x", rotation=90)
    title = f"Accuracy {report['accuracy']:.1%} on {report['instances']:,} examples"
    cut = f" (the {MOST_SENSES} commonest senses)" if len(senses) > MOST_SENSES else ""
    axes.set(xlabel="Predicted sense", ylabel="True sense", title=title + cut)
    return _png(figure)


def _tick(number: int, sense: str) -> str:
    return (
        f"{sense[:24]}  {number + 1}"
        if sense.isascii() and sense.isprintable()
        else f"{number + 1}"
    )


def learning_curves(history: dict[str, list[float]]) -> bytes:
    figure = _figure(9, 3.8)
    for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
        for name, part in ((measure, "training"), (f"val_{measure}", "validation")):
            if values := history.get(name):
                axes.plot(range(1, len(values) + 1), values, marker=".", label=part)
        axes.set(xlabel="Epoch", title=measure.capitalize())
        axes.locator_params("x", integer=True)
        axes.legend()
    return _png(figure)
