"""What all commands share: options, the wordnet and ways to print."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

import hareg

if TYPE_CHECKING:
    from hareg.model import Synset
    from hareg.wordnet import Wordnet

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
lang_option = click.option("--lang", help="A language tag, such as en, am, hi or ml.")
pos_option = click.option("--pos", help="A part of speech: n, v, a or r.")
lexicon_option = click.option("--lexicon", help="Use only these lexicons, separated by commas.")
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def wordnet() -> "Wordnet":
    """The wordnet, which is closed when the command ends."""
    return click.get_current_context().with_resource(hareg.open())


def print_json(value: object) -> None:
    """Records, lists and dicts as JSON; NaN becomes null."""
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=2).decode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [min(60, max(map(len, column))) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: object) -> str:
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    return text if text.isprintable() else repr(text)


def headline(synset: "Synset") -> str:
    status = "" if synset.status == "reviewed" else f", {synset.status}"
    name = click.style(synset.name, bold=True)
    return f"{name}  {', '.join(synset.lemmas)}  [{synset.lexicon}{status}]"
