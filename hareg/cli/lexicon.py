"""`hareg lexicon`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from hareg.cli.common import json_option, print_json, print_table, wordnet
from hareg.progress import say

_force = click.option("--force", is_flag=True, help="Go ahead despite edits, after a backup.")


@click.group()
def lexicon() -> None:
    """List, create, switch and drop lexicons."""


@lexicon.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show every lexicon."""
    wn = wordnet()
    found: list[dict[str, Any]] = [asdict(one) | wn.count_records(one.id) for one in wn.lexicons()]
    if as_json:
        print_json({"lexicons": found})
        return
    rows = []
    for one in found:
        flags = ["enabled" if one["enabled"] else "disabled"]
        flags += [flag for flag in ("locked", "edited") if one[flag]]
        about = ". ".join(filter(None, (one["label"], one["note"])))
        rows.append(
            [one["id"], one["language"], one["synsets"], one["senses"], ", ".join(flags), about]
        )
    print_table(["id", "language", "synsets", "senses", "state", "about"], rows)


@lexicon.command()
@click.argument("name")
@click.option("--lang", required=True, help="Its language tag.")
@click.option("--label", help="Its full name.")
def create(name: str, lang: str, label: str | None) -> None:
    """Start an empty lexicon."""
    wordnet().change([{"op": "create_lexicon", "lexicon": name, "language": lang, "label": label}])
    say(f"Created {name}.")


def _switch(verb: str, about: str, **setting: bool) -> None:
    @lexicon.command(verb, help=about)
    @click.argument("name")
    def switch(name: str) -> None:
        wordnet().set_lexicon(name, **setting)
        say(f"{name} is {verb.removesuffix('e')}ed.")


_switch("enable", "Bring a lexicon back into results.", enabled=True)
_switch("disable", "Leave a lexicon out of results, but keep it.", enabled=False)
_switch("lock", "Make a lexicon read-only.", locked=True)
_switch("unlock", "Allow edits to a lexicon.", locked=False)


@lexicon.command()
@click.argument("name")
@_force
def drop(name: str, force: bool) -> None:
    """Delete a lexicon."""
    report(f"Dropped {name}.", wordnet().drop_lexicon(name, force))


@lexicon.command()
@click.argument("name")
@_force
def reload(name: str, force: bool) -> None:
    """Load a default lexicon afresh, also after it was dropped."""
    report(f"Loaded {name}.", wordnet().reload_lexicon(name, force))


def report(done: str, copy: Path | None) -> None:
    say(f"{done} What was there before is in the backup {copy}" if copy else done)
