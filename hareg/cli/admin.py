"""`hareg db`, `curator`, `backup` and `restore`."""

from pathlib import Path

import click

from hareg.cli.common import INPUT_FILE, json_option, print_json, print_table, wordnet
from hareg.cli.lexicon import report
from hareg.progress import say


@click.group()
def db() -> None:
    """Start, stop and inspect Neo4j."""


@db.command()
def start() -> None:
    """Start the private Neo4j, and load what is missing."""
    wn = wordnet()
    wn.view()
    say(f"Neo4j is up at {wn.status().uri}.")


@db.command()
def stop() -> None:
    """End the private Neo4j."""
    database = wordnet().database
    if database is None:
        raise click.ClickException("NEO4J_URI names an outside server, which Hareg does not stop.")
    say("Neo4j has stopped." if database.stop() else "Neo4j was not running.")


@db.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether Neo4j is up, and how to connect with other tools."""
    found = wordnet().status()
    if as_json:
        print_json(found)
        return
    kind = "Hareg's private Neo4j" if found.private else "The Neo4j of NEO4J_URI"
    if not found.running:
        click.echo(f"{kind} is not running. {found.problem}")
        return
    click.echo(f"{kind} is running" + (f", as process {found.pid}." if found.pid else "."))
    password = f"in {found.password_file}" if found.private else "NEO4J_PASSWORD"
    lines = {"URI": found.uri, "User": found.username, "Password": password}
    for name, value in (lines | {"Database": found.database}).items():
        click.echo(f"  {name + ':':<10}{value}")
    if found.private:
        secret = f"NEO4J_PASSWORD=\"$(cat '{found.password_file}')\""
        click.echo(f"For example: {secret} cypher-shell -a {found.uri} -u {found.username}")


@db.command()
def refresh() -> None:
    """Project the graph again, after writes by other Neo4j tools."""
    wordnet().refresh()
    say("The projections follow the graph again.")


@click.group()
def curator() -> None:
    """Issue and revoke the tokens with which curators edit over HTTP."""


@curator.command()
@click.argument("name")
@json_option
def add(name: str, as_json: bool) -> None:
    """Issue a token. From now on, every edit over HTTP needs one."""
    token = wordnet().add_curator(name)
    say(f"The token of {name}. It cannot be shown again:")
    print_json({"name": name, "token": token}) if as_json else click.echo(token)


@curator.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Make a curator's token worthless. Their changes stay."""
    wordnet().revoke_curator(name)
    say(f"Revoked the token of {name}.")


@curator.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show the curators."""
    found = wordnet().curators()
    if as_json:
        print_json({"curators": [{"name": name, "added": time} for name, time in found.items()]})
    else:
        print_table(["name", "added"], found.items())


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Overwrite a file that is no backup of this database.")
@json_option
def backup(file: Path, force: bool, as_json: bool) -> None:
    """Save lexicons, history, comments, the queue and labels in one file."""
    counts = wordnet().backup(file, force)
    if as_json:
        print_json(counts)
    else:
        click.echo(f"Wrote {file}: " + ", ".join(f"{k} {n:,}" for k, n in counts.items()) + ".")


@click.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--force", is_flag=True, help="Replace existing work, after backing it up.")
def restore(file: Path, force: bool) -> None:
    """Make the database what it was at a backup."""
    report(f"Restored {file}.", wordnet().restore(file, force))
