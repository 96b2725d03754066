"""`hareg edit`, `history`, `undo` and `queue`."""

from typing import IO, Any

import click
import msgspec

from hareg import limits
from hareg.cli.common import json_option, lang_option, print_json, print_table, wordnet
from hareg.errors import InputError, check_limit
from hareg.model import Change

_note = click.option("--note", default="", help="Why, for the history.")
_author = click.option("--author", help="Who, if not the user who is logged in.")
_LISTS = ("words", "examples", "senses", "forms", "shared")


@click.command()
@click.argument("op", required=False)
@click.argument("fields", nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--file", type=click.File("rb"), help="A JSON list of edits, applied as one change.")
@_note
@_author
@click.option("--revision", type=int, help="Refuse to overwrite work done after this revision.")
@click.option("--key", help="A change sent again with this key applies once.")
@json_option
def edit(
    op: str | None,
    fields: tuple[str, ...],
    file: IO[bytes] | None,
    note: str,
    author: str | None,
    revision: int | None,
    key: str | None,
    as_json: bool,
) -> None:
    """Make a change that can be undone. `|` separates the values of a list.

    \b
    hareg edit link source=amwn:dog.n.01 relation=hypernym target=amwn:animal.n.01
    hareg edit add_synset lexicon=amwn pos=n words='ቡችላ' english=puppy.n.01
    """
    if bool(op) == bool(file):
        raise click.UsageError("Give an operation and its fields, or --file.")
    edits = _read_edits(file) if file else [{"op": op} | dict(map(_field, fields))]
    _show(wordnet().change(edits, note, author, revision, key), as_json)


def _field(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise click.UsageError(f"{assignment!r} is not FIELD=VALUE.")
    return name, [part for part in value.split("|") if part] if name in _LISTS else value


def _read_edits(file: IO[bytes]) -> list[Any]:
    content = file.read(limits.BODY_BYTES + 1)
    check_limit("Bytes in the file", len(content), limits.BODY_BYTES)
    try:
        found = msgspec.json.decode(content.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{file.name} is not JSON in UTF-8: {error}") from None
    found = found.get("edits", [found]) if isinstance(found, dict) else found
    return found if isinstance(found, list) else [found]


@click.command()
@click.argument("change", type=int)
@_note
@_author
@json_option
def undo(change: int, note: str, author: str | None, as_json: bool) -> None:
    """Reverse one change, by its number."""
    _show(wordnet().undo(change, note, author), as_json)


@click.command()
@click.option("--synset", help="Only the changes to this synset.")
@click.option("--lexicon", help="Only the changes to this lexicon.")
@click.option("--before", type=int, help="Only the changes with a lower number.")
@click.option("--limit", default=50, show_default=True, help="The most changes to show.")
@json_option
def history(
    synset: str | None, lexicon: str | None, before: int | None, limit: int, as_json: bool
) -> None:
    """List changes, newest first."""
    changes = wordnet().history(synset, lexicon, before, limit)
    if as_json:
        print_json({"changes": changes})
    for change in [] if as_json else changes:
        _show(change, False)


def _show(change: Change, as_json: bool) -> None:
    if as_json:
        print_json(change)
        return
    undone = f", undone by {change.undone_by}" if change.undone_by else ""
    click.echo(f"Change {change.id}, {change.time[:16]} UTC, by {change.author}{undone}")
    for line in [*change.summary, *([f"Note: {change.note}"] if change.note else [])]:
        click.echo(f"   {line}")


@click.command()
@lang_option
@click.option("--status", default="open", show_default=True, help="open, labelled or dismissed.")
@click.option("--limit", default=50, show_default=True, help="The most sentences to show.")
@json_option
def queue(lang: str | None, status: str, limit: int, as_json: bool) -> None:
    """List the sentences that await a label; `hareg edit label` gives one."""
    items = wordnet().review_queue(lang, status, limit=limit)
    if as_json:
        print_json({"items": items})
        return
    rows = ([i.id, i.word, i.sense or i.suggestion or "", i.reason, i.sentence] for i in items)
    print_table(["item", "word", "sense", "reason", "sentence"], rows)
