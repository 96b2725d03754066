"""`hareg similarity` and `path`."""

import csv
import sys
from pathlib import Path

import click

from hareg.cli.common import (
    INPUT_FILE,
    headline,
    json_option,
    lang_option,
    lexicon_option,
    pos_option,
    print_json,
    wordnet,
)


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--pairs", type=INPUT_FILE, help="A table whose first two columns are the pairs.")
@click.option(
    "--measure",
    default="wup",
    show_default=True,
    help="path, wup, lch, res, jcn, lin, lesk or blend.",
)
@click.option(
    "--ic",
    default="intrinsic",
    show_default=True,
    help="Information content for res, jcn and lin: intrinsic, brown or semcor.",
)
@lang_option
@pos_option
@lexicon_option
@json_option
def similarity(
    a: str | None,
    b: str | None,
    pairs: Path | None,
    measure: str,
    ic: str,
    lang: str | None,
    pos: str | None,
    lexicon: str | None,
    as_json: bool,
) -> None:
    """Score two words or synsets, or each pair in a file."""
    if pairs and a is None:
        from hareg.loader.pairs import read_pairs

        rows = read_pairs(pairs)
        scores = wordnet().similarities(rows, measure, ic, lang, pos, lexicon).tolist()
        if as_json:
            print_json({"scores": scores})
        else:
            cells = (f"{score:.6g}" if score == score else "" for score in scores)
            lines = ((*row, cell) for row, cell in zip(rows, cells, strict=True))
            csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows(lines)
        return
    if pairs or a is None or b is None:
        raise click.UsageError("Give two words or synsets, or --pairs FILE.")
    result = wordnet().compare(a, b, measure, ic, lang, pos, lexicon)
    if as_json:
        print_json(result)
    elif result.a and result.b:
        click.echo(f"{result.score:.6f}  {measure}  {result.a.name}  {result.b.name}")
    else:
        click.echo(f"No score. {result.reason}")


@click.command()
@click.argument("a")
@click.argument("b")
@json_option
def path(a: str, b: str, as_json: bool) -> None:
    """Show the shortest taxonomic path between two synsets, or two words' closest senses."""
    wn = wordnet()
    found, subsumers = wn.path(a, b), wn.lcs(a, b)
    if as_json:
        print_json(vars(found) | {"lcs": subsumers})
        return
    if found.length is None:
        click.echo(f"No path. {found.reason}")
        return
    for step, synset in enumerate(found.synsets):
        click.echo(headline(synset))
        if found.virtual_root and step == found.turn:
            click.echo("(the virtual root of all verbs)")
    names = ", ".join(synset.name for synset in subsumers) or "none"
    click.echo(f"Length {found.length}. Lowest common subsumer: {names}.")
