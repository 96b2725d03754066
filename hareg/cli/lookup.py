"""`hareg lookup`, `search` and `synset`."""

from typing import TYPE_CHECKING

import click

from hareg.cli.common import (
    headline,
    json_option,
    lang_option,
    lexicon_option,
    pos_option,
    print_json,
    wordnet,
)
from hareg.progress import say

if TYPE_CHECKING:
    from hareg.model import Synset

_LINKS_SHOWN = 8


@click.command()
@click.argument("word")
@lang_option
@pos_option
@lexicon_option
@json_option
def lookup(
    word: str, lang: str | None, pos: str | None, lexicon: str | None, as_json: bool
) -> None:
    """Show the senses of a word, with their links."""
    wn = wordnet()
    senses = wn.lookup(word, lang, pos, lexicon)
    if as_json:
        print_json({"senses": senses})
        return
    if not senses:
        near = ", ".join(hit.lemma for hit in wn.search(word, lang, lexicon, 5))
        say(f"The wordnet has no word {word!r}." + (f" A search finds: {near}." if near else ""))
    relations = wn.relations_of([sense.synset for sense in senses])
    english = wn.counterparts([sense.synset for sense in senses])
    for number, sense in enumerate(senses, 1):
        click.echo(f"{number}. {headline(sense.synset)}")
        twins = {"english": [english[sense.synset.id]]} if sense.synset.id in english else {}
        _describe(sense.synset, twins | relations[sense.synset.id], 2, _LINKS_SHOWN)


@click.command()
@click.argument("text")
@lang_option
@lexicon_option
@click.option("--limit", default=20, show_default=True, help="The most words to show.")
@json_option
def search(text: str, lang: str | None, lexicon: str | None, limit: int, as_json: bool) -> None:
    """Find words by their beginning, transliteration, translation or gloss."""
    hits = wordnet().search(text, lang, lexicon, limit)
    if as_json:
        print_json({"results": hits})
    elif not hits:
        say(f"No word or gloss fits {text!r}.")
    for hit in [] if as_json else hits:
        click.echo(f"{hit.lemma}  ({hit.match})  {hit.synset.name}  {hit.synset.gloss}")


@click.command()
@click.argument("name")
@click.option("--relation", help="List only the synsets that this relation leads to.")
@click.option("--closure", is_flag=True, help="Follow --relation as far as it goes.")
@json_option
def synset(name: str, relation: str | None, closure: bool, as_json: bool) -> None:
    """Show a synset, its depth, links and translations."""
    wn = wordnet()
    if closure and not relation:
        raise click.UsageError("--closure needs a --relation.")
    if relation:
        related = wn.related(name, relation, closure)
        if as_json:
            print_json({"synsets": related})
        for other in [] if as_json else related:
            click.echo(headline(other))
        return
    page = wn.describe(name)
    if as_json:
        print_json(page)
        return
    click.echo(headline(page))
    twins = {"translations": page.translations} if page.translations else {}
    _describe(page, twins | page.relations, None, None)
    click.echo(f"   id {page.id}, ILI {page.ili or 'none'}, depth {page.depth}")


def _describe(
    synset: "Synset", relations: "dict[str, list[Synset]]", examples: int | None, most: int | None
) -> None:
    for line in filter(None, [synset.gloss, *(f'"{text}"' for text in synset.examples[:examples])]):
        click.echo(f"   {line}")
    for name, others in relations.items():
        # These only repeat a more exact relation.
        if name in ("holonym", "meronym") or (name == "hyponym" and synset.pos == "v"):
            continue
        kind = {"holo": "holonym", "mero": "meronym"}.get(name[:4])
        label = f"{kind} ({name[5:]})" if kind else name
        rest = f" and {len(others) - most} more" if most and len(others) > most else ""
        click.echo(f"   {label}: {', '.join(other.name for other in others[:most])}{rest}")
