"""`hareg evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hareg.cli.common import INPUT_FILE, pos_option, print_json, print_table, wordnet
from hareg.cli.disambiguate import method_options
from hareg.facade.evaluation import FLOCKS, ROUNDS

Command = Callable[..., None]


def _numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def _sweep_option(name: str, default: tuple[int, ...], what: str) -> Callable[[Command], Command]:
    return click.option(
        name,
        type=_numbers,
        metavar="N,N",
        default=",".join(map(str, default)),
        show_default=True,
        help=f"The {what} to plot.",
    )


@click.command()
@click.argument("data")
@click.argument("gold", required=False, type=INPUT_FILE)
@method_options
@click.option("--every", default=1, help="Use only each Nth text of a corpus.")
@click.option("--plot", type=Path, metavar="FILE", help="Draw F1 against flock size and rounds.")
@_sweep_option("--plot-flocks", FLOCKS, "flock sizes")
@_sweep_option("--plot-rounds", ROUNDS, "numbers of rounds")
@click.option("--measure", help="Score this similarity measure on rated pairs of words.")
@click.option("--ic", default="intrinsic", show_default=True, help="The information content.")
@pos_option
def evaluate(data: str, gold: Path | None, as_json: bool, **choices: Any) -> None:
    """Score a method on sense-tagged text, or a measure on rated pairs, beside the baseline.

    DATA is unified XML, whose right answers are in GOLD (by default X.gold.key.txt beside
    X.data.xml); SemCor's folder, or the word `semcor`; a table of examples; or, with --measure,
    a table of two words and a rating.
    """
    report = wordnet().evaluate(data, gold, **choices)
    if as_json:
        print_json(report)
    elif "spearman" in report:
        _print_correlations(report)
    elif "sets" in report:
        _print_scores(report)
    else:
        from hareg.cli.train import print_report

        print_report(report)


def _print_correlations(report: dict[str, Any]) -> None:
    figures = ("spearman", "pearson", "spearman_of_scored")
    print_table(
        ["measure", "pairs", "scored", "Spearman", "Pearson", "Spearman of scored"],
        (
            [name, row["pairs"], row["scored"]]
            + ["none" if row[figure] is None else f"{row[figure]:.3f}" for figure in figures]
            for name, row in (
                (report["measure"], report),
                (f"{report['baseline']['measure']} (baseline)", report["baseline"]),
            )
        ),
    )


def _print_scores(report: dict[str, Any]) -> None:
    rows = {**(report["sets"] if len(report["sets"]) > 1 else {}), **report["pos"], "all": report}
    rows |= {name.replace("_", " "): report[name] for name in report if name.startswith("without")}
    system = report["method"]
    if "fallback" in report:
        system += f", else {report['fallback']['method']}"
    print_table(
        [system, "instances", "precision", "recall", "F1", "first-sense F1"],
        (
            [name, row["instances"]]
            + [f"{100 * row[figure]:.1f}" for figure in ("precision", "recall", "f1")]
            + [f"{100 * row['baseline']['f1']:.1f}"]
            for name, row in rows.items()
        ),
    )
    for setting, points in report.get("curves", {}).items():
        click.echo()
        print_table([setting, "F1"], ([p[setting], f"{100 * p['f1']:.1f}"] for p in points))
