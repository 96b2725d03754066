"""`hareg train`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hareg.algorithms.trained import METHODS
from hareg.algorithms.trained.recipe import ACTIVATIONS, OPTIMIZERS, Recipe
from hareg.algorithms.trained.report import Report
from hareg.cli.common import INPUT_FILE, json_option, lang_option, print_json, print_table, wordnet
from hareg.progress import say

_FINDINGS_SHOWN = 20
_ROWS_SHOWN = 100
_RATES = ("precision", "recall", "f1")


def _setting(name: str, text: str, **options: Any) -> Callable[[Any], Any]:
    default = getattr(Recipe, name.replace("-", "_"))
    return click.option(f"--{name}", default=default, show_default=True, help=text, **options)


@click.command()
@click.argument("examples", required=False)
@click.option("--method", help=f"{', '.join(METHODS)} (the default).")
@lang_option
@click.option("--out", type=click.Path(path_type=Path), help="The folder to save the model in.")
@click.option("--name", help="Or a name to save it under, by which the service knows it too.")
@click.option("--from-lexicon", metavar="LEXICON", help="Add this lexicon's example sentences.")
@click.option("--from-review", is_flag=True, help="Add the sentences labelled in the review queue.")
@click.option("--word", "words", multiple=True, help="Train for this word only. May be repeated.")
@click.option("--grid", is_flag=True, help="Only compare feature combinations by window.")
@click.option("--features", multiple=True, help="Such as c+b*, l+c+v or c2+b*10.")
@click.option("--window", multiple=True, type=int, help="Words to each side of the target.")
@_setting("split", "Training/test (75/25) or, for networks, training/validation/test (80/10/10).")
@_setting("seed", "The same seed gives the same model.")
@_setting("rounds", "maxent: rounds of iterative scaling.")
@click.option("--text", type=INPUT_FILE, help="Networks: raw text for word2vec (plain, gz or xz).")
@_setting("epochs", "Networks: passes over the examples.")
@_setting("batch-size", "Networks: examples a step.")
@_setting("units", "Networks: the width of each layer.")
@_setting("dropout", "Networks: the dropout rate.")
@_setting("l2", "Networks: the L2 penalty.")
@_setting("optimizer", f"Networks: {', '.join(OPTIMIZERS)}.")
@_setting("activation", f"Networks: {', '.join(ACTIVATIONS)}.")
@_setting("search", "Networks: try this many random settings, and keep the best.")
@click.option(
    "--shared-labels/--no-shared-labels",
    default=None,
    help="Networks: whether a label means the same for every word. Guessed by default.",
)
@json_option
def train(
    examples: str | None,
    method: str | None,
    lang: str | None,
    out: Path | None,
    name: str | None,
    grid: bool,
    features: tuple[str, ...],
    window: tuple[int, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Train a disambiguator on labelled sentences.

    EXAMPLES is a table with the columns word, sense, sentence and optionally start; Senseval
    lexical-sample XML; SemCor's files; or the name senseval or semcor, for NLTK's corpus.
    """
    if grid:
        if out or name:
            raise click.UsageError("--grid saves no model. Leave out --out and --name.")
        taken = {key: options[key] for key in ("from_lexicon", "from_review", "words", "seed")}
        report = wordnet().feature_grid(
            examples, method or "naive-bayes", lang, features=features, windows=window, **taken
        )
    else:
        if not out and not name:
            raise click.UsageError("Say where to save the model: --out DIR or --name NAME.")
        if len(features) > 1 or len(window) > 1:
            raise click.UsageError("Only --grid takes several --features or --window.")
        options |= {"features": next(iter(features), None), "window": next(iter(window), None)}
        report = wordnet().train(examples, method or "auto", lang, out, name=name, **options).report
    if as_json:
        _say_findings(report)
        print_json(report)
    else:
        (_print_grid if grid else _print_training)(report)
    if not grid:
        say(f"Saved in {out or wordnet().own_model_folder(str(name))}. Use it with --model.")


def _say_findings(report: Report) -> None:
    findings = report.get("findings", [])
    for finding in findings[:_FINDINGS_SHOWN]:
        kind = "Left out" if finding["severity"] == "left-out" else "Note"
        say(": ".join(filter(None, (kind, finding["place"], finding["message"]))))
    if len(findings) > _FINDINGS_SHOWN:
        say(f"And {len(findings) - _FINDINGS_SHOWN:,} more, which --json lists.")


def _print_rows(rows: list[Report], *columns: str) -> None:
    """An empty line, then a table."""
    cells = ([row[column] for column in columns] for row in rows[:_ROWS_SHOWN])
    click.echo()
    print_table(
        columns, ([f"{c:.4g}" if isinstance(c, float) else c for c in row] for row in cells)
    )
    if len(rows) > _ROWS_SHOWN:
        click.echo(f"And {len(rows) - _ROWS_SHOWN:,} more rows, which --json gives.")


def _print_grid(report: Report) -> None:
    _say_findings(report)
    click.echo(f"{report['method']}, {report['folds']} folds of {report['examples']:,} examples")
    _print_rows(report["grid"], "features", "window", *_RATES, "accuracy")


def _print_training(report: Report) -> None:
    _say_findings(report)
    click.echo(", ".join(f"{name} {value}" for name, value in report["settings"].items()))
    parts = ", ".join(f"{size:,} for {part}" for part, size in report["split"].items() if size)
    click.echo(f"Words: {len(report['words']):,}. Examples: {parts}.")
    for compared in (report.get("candidates"), report.get("trials")):
        if compared:
            _print_rows(compared, *compared[0])
    click.echo()
    if report["test"]:
        print_report(report["test"])
    else:
        click.echo("No example was held out, so there is no score.")


def print_report(report: Report) -> None:
    """The figures of a model or method on labelled sentences."""
    _say_findings(report)
    majority = f" (commonest sense: {report['majority']:.1%})" if "majority" in report else ""
    click.echo(f"Accuracy {report['accuracy']:.1%} on {report['instances']:,} examples{majority}")
    for title, rates in (("Overall", report), ("Mean of the senses", report["macro"])):
        click.echo(f"{title}: " + ", ".join(f"{name} {rates[name]:.3f}" for name in _RATES))
    errors = (f"{name.upper()} {value:.2f}" for name, value in report["count_errors"].items())
    click.echo(f"Errors over class counts: {', '.join(errors)}")
    if (fallback := report.get("fallback")) and fallback["instances"]:
        click.echo(
            f"Without training data, left to {fallback['method']}: {fallback['instances']:,}"
        )
    if len(report["words"]) > 1:
        _print_rows(report["words"], "word", "instances", "accuracy")
    numbered = [{"#": number, **row} for number, row in enumerate(report["senses"], 1)]
    by_word = ["word"] if numbered[0]["word"] else []
    _print_rows(numbered, "#", *by_word, "sense", "instances", *_RATES)
