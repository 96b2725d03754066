"""`hareg disambiguate`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from hareg.algorithms.disambiguation import ENCODERS, METHODS
from hareg.cli.common import json_option, lang_option, lexicon_option, print_table, wordnet
from hareg.errors import InputError
from hareg.loader.source import plain_suffix
from hareg.progress import bar, say

if TYPE_CHECKING:
    from hareg.algorithms.disambiguation.results import AnnotatedSentence, Token

_PIECE_CHARACTERS = 2**14


def method_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `disambiguate` and `evaluate` share."""
    for option in reversed(
        [
            click.option("--method", default="crow", show_default=True, help=", ".join(METHODS)),
            click.option("--model", metavar="DIR", help="A model from `hareg train`."),
            lang_option,
            lexicon_option,
            click.option("--flock", type=int, help="Crows in the search (adcsa: 250)."),
            click.option("--rounds", type=int, help="Rounds of the search (adcsa: 50)."),
            click.option("--awareness", type=float, help="Awareness probability (adcsa: 0.5)."),
            click.option("--flight-length", type=float, help="Flight length (adcsa: 0.2)."),
            click.option("--seed", default=0, show_default=True, help="Seed of the search."),
            click.option("--encoder", type=click.Choice(ENCODERS), help="The size of crow's."),
            click.option("--raw", is_flag=True, help="Ignore a corpus's tokens, lemmas and tags."),
            click.option("--jobs", default=1, show_default=True, help="Processes to work in."),
            click.option("--dask", metavar="ADDRESS", help="Work on this Dask cluster."),
            json_option,
        ]
    ):
        command = option(command)
    return command


@click.command()
@click.argument("text", required=False)
@click.option(
    "--file",
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
    help="UTF-8 text of any length, unified XML (.xml), or SemCor's folder.",
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "keys", "jsonl", "conllu"]),
    default="text",
    show_default=True,
    help="How to print the result.",
)
@click.option("--explain", is_flag=True, help="Show the runners-up and the evidence.")
@click.option("--alternatives", default=3, show_default=True, help="Runners-up to list.")
@click.option("--review", is_flag=True, help="Queue unknown and doubtful words for a linguist.")
@click.option("--review-below", default=0.6, show_default=True, help="The confidence of a doubt.")
@method_options
def disambiguate(
    text: str | None, file: Path | None, style: str, raw: bool, as_json: bool, **choices: Any
) -> None:
    """Give each word of TEXT, of a file or of standard input its sense."""
    from hareg.loader import annotated

    if (text is not None and file) or (text is None and not file and sys.stdin.isatty()):
        raise click.UsageError("Give the text in one way: as TEXT, with --file, or through a pipe.")
    if as_json and style not in ("text", "jsonl"):
        raise click.UsageError(f"Choose between --json and --format {style}.")
    if text and "." in text[1:-1] and " " not in text and os.path.isfile(text):  # noqa: PTH113
        raise click.UsageError(f"{text} is a file. To read it, give --file {text}.")
    sentences: Iterable[AnnotatedSentence]
    if file and (file.is_dir() or plain_suffix(file) == ".xml"):
        sentences = bar(
            wordnet().disambiguate_corpus(file, raw=raw, **choices), "Read", unit="sent"
        )
    else:
        pieces = _pieces(file or Path("-")) if text in (None, "-") else [text]
        sentences = wordnet().disambiguate_stream(pieces, **choices)
    if style != "text":
        writers = {
            "keys": annotated.key_lines,
            "jsonl": annotated.json_lines,
            "conllu": annotated.conllu_lines,
        }
        sys.stdout.writelines(f"{line}\n" for line in writers[style](sentences))
    elif as_json:
        _print_tokens(annotated.json_lines(sentences))
    else:
        _print_sentences(sentences, choices["explain"], bool(choices["model"]))


def _pieces(path: Path) -> Iterator[str]:
    size = path.stat().st_size if path.is_file() else None
    read: Any = bar(None, "Read", size, "B")
    with click.open_file(path, encoding="utf-8-sig") as file, read:
        try:
            while piece := file.read(_PIECE_CHARACTERS):
                yield piece
                read.update(len(piece.encode()))
        except UnicodeDecodeError:
            name = path.name if size else "The input"
            raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None


def _print_tokens(lines: Iterator[str]) -> None:
    """One JSON object, written as its tokens come."""
    sys.stdout.write(f'{{"tokens": [\n{next(lines, "")}')
    sys.stdout.writelines(f",\n{line}" for line in lines)
    sys.stdout.write("\n]}\n")


def _print_sentences(sentences: Iterable["AnnotatedSentence"], explain: bool, model: bool) -> None:
    found = False
    for sentence in (sentence for sentence in sentences if sentence.tokens):
        if found:
            click.echo()
        found = True
        click.secho(" ".join(sentence.text.split()), bold=True)
        header = ["word", "sense", "confidence", *["method"] * model, "gloss"]
        print_table(
            header,
            (
                [
                    " ".join(token.text.split()),
                    token.synset.name if token.synset else token.label,
                    f"{token.confidence:.2f}",
                    *[token.method] * model,
                    token.synset.gloss if token.synset else "",
                ]
                for token in sentence.tokens
            ),
        )
        for token in sentence.tokens if explain else ():
            _print_explanation(token)
    if not found:
        say("The wordnet has no word of this text. If it is not English, give --lang.")


def _print_explanation(token: "Token") -> None:
    if not token.alternatives:
        return
    click.secho(f"\n{token.text}: {token.synset.name if token.synset else token.label}", bold=True)
    for other in token.alternatives:
        click.echo(f"or {other.synset.name} ({other.confidence:.2f}): {other.synset.gloss}")
    _print_evidence(token.evidence or {})


def _print_evidence(evidence: dict[str, Any]) -> None:
    """Plain values on one line, then each list of records as a table."""
    tables = {name: value for name, value in evidence.items() if _is_table(value)}
    plain = [f"{name}: {_brief(value)}" for name, value in evidence.items() if name not in tables]
    if plain:
        click.echo("  ".join(plain))
    for rows in tables.values():
        if any(map(_is_table, rows[0].values())):
            for row in rows:
                _print_evidence(row)
        else:
            print_table(
                list(rows[0]), ([_brief(row.get(name)) for name in rows[0]] for row in rows)
            )


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _brief(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list):
        return ", ".join(map(_brief, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_brief(item)}" for name, item in value.items())
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
