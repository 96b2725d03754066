"""`hareg cypher`."""

import sys
from typing import Any

import click
import msgspec

from hareg import limits
from hareg.cli.common import json_option, print_json, print_table, wordnet
from hareg.progress import say


@click.command()
@click.argument("query")
@click.option(
    "--param",
    "assignments",
    multiple=True,
    metavar="NAME=VALUE",
    help="A parameter. The value is JSON, or else plain text.",
)
@click.option("--rows", default=limits.CYPHER_ROWS, show_default=True, help="The most rows.")
@click.option(
    "--seconds", default=float(limits.CYPHER_SECONDS), show_default=True, help="Time limit."
)
@json_option
def cypher(
    query: str, assignments: tuple[str, ...], rows: int, seconds: float, as_json: bool
) -> None:
    """Run a read-only Cypher query; `-` reads it from standard input."""
    text = sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape") if query == "-" else query
    table = wordnet().cypher(text, dict(map(_parameter, assignments)), rows, seconds)
    if as_json:
        print_json(table)
        return
    print_table(table.columns, table.rows)
    if table.truncated:
        say(f"Cut after {len(table.rows):,} rows.")


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise click.BadParameter(f"{assignment!r} is not NAME=VALUE.", param_hint="--param")
    try:
        return name, msgspec.json.decode(value)
    except (msgspec.DecodeError, UnicodeError):
        return name, value
