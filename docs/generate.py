"""Write the parts of the manual that come from the code: `python -m docs.generate`."""

from pathlib import Path

import click

import hareg
from hareg.cli import command
from hareg.queries import cookbook
from hareg.service.app import create_app

DOCS = Path(__file__).parent
_CLI_OPENING = """# Commands

Results go to standard output, and progress and errors to standard error. A command exits
with 1 if it fails, and with 2 if it was called wrongly. Below is each one's `--help`.
"""


def _helps(context):
    group = context.command
    for name in group.list_commands(context):
        child = click.Context(group.get_command(context, name), context, name)
        if isinstance(child.command, click.Group):
            yield from _helps(child)
        else:
            yield f"\n## {child.command_path}\n\n```\n{child.get_help()}\n```\n"


def _routes():
    yield "| Route | What it does |\n|---|---|\n"
    for path, operations in create_app(hareg.open()).openapi()["paths"].items():
        for method, operation in operations.items():
            mark = " †" if operation.get("security") else ""
            about = " ".join(operation["description"].partition("\n\n")[0].split())
            yield f"| `{method.upper()} {path}`{mark} | {about} |\n"


def pages():
    top = click.Context(command, info_name="hareg", terminal_width=100, help_option_names=[])
    api = (DOCS / "api.md").read_text(encoding="utf-8")
    before, after = api.partition("<!-- routes -->")[0], api.partition("<!-- end -->")[2]
    return {
        "cli.md": _CLI_OPENING + "".join(_helps(top)),
        "cookbook.md": cookbook.PAGE.read_text(encoding="utf-8"),
        "api.md": f"{before}<!-- routes -->\n\n{''.join(_routes())}\n<!-- end -->{after}",
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
