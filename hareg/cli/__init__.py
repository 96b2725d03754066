"""The `hareg` command."""

import sys
from importlib import import_module
from typing import Any

import click

from hareg import __version__
from hareg.errors import HaregError, InputError

# Each command is imported only when it runs: `module:function`.
_COMMANDS = {
    "serve": "serve:serve",
    "lookup": "lookup:lookup",
    "search": "lookup:search",
    "synset": "lookup:synset",
    "similarity": "similarity:similarity",
    "path": "similarity:path",
    "disambiguate": "disambiguate:disambiguate",
    "evaluate": "evaluate:evaluate",
    "train": "train:train",
    "cypher": "cypher:cypher",
    "import": "exchange:import_",
    "export": "exchange:export",
    "validate": "exchange:validate",
    "lexicon": "lexicon:lexicon",
    "edit": "edit:edit",
    "history": "edit:history",
    "undo": "edit:undo",
    "queue": "edit:queue",
    "curator": "admin:curator",
    "backup": "admin:backup",
    "restore": "admin:restore",
    "db": "admin:db",
}
_FINDINGS_SHOWN = 50


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, function = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"hareg.cli.{module}"), function)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HaregError as error:
            findings = error.findings if isinstance(error, InputError) else []
            errors = [f for f in findings if f.severity == "error" and f.message not in str(error)]
            lines = [f"  {f.place}: {f.message}" for f in errors[:_FINDINGS_SHOWN]]
            raise click.ClickException("\n".join([str(error), *lines])) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{place}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hareg")
def command() -> None:
    """Wordnets in Neo4j: lookup, similarity, disambiguation and curation."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    command(prog_name="hareg")
