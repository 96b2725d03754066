"""`hareg serve`."""

import os
import signal
import socket
import sys
from ipaddress import ip_address
from pathlib import Path

import click

from hareg.cli.common import wordnet
from hareg.progress import say


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="Its port."
)
@click.option(
    "--workers", default=1, type=click.IntRange(1, 256), show_default=True, help="Processes."
)
@click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A trained model's folder, to serve under its name. May be repeated.",
)
def serve(host: str, port: int, workers: int, models: tuple[Path, ...]) -> None:
    """Set up whatever is missing, then serve the API and the workbench."""
    import uvicorn

    wn = wordnet()
    folders = dict.fromkeys(folder.resolve() for folder in (*wn.settings.models, *models))
    if len({folder.name for folder in folders}) < len(folders):
        raise click.UsageError("A model is served under its folder's name, so these must differ.")
    os.environ["HAREG_MODELS"] = os.pathsep.join(map(str, folders))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # A taken port should show now, not after a long first load.
        with socket.create_server((host, port), family=family) as probe:
            address, port = probe.getsockname()[:2]
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from None
    local = ip_address(address).is_loopback
    # Uvicorn raises the signal again once it has shut down; the database must still be stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # A closed terminal ends the service in the same way, unless it runs under `nohup`.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        # Asking for the curators also starts the database and loads what is missing.
        if not wn.database and not (status := wn.status()).running:
            say(f"{status.problem}\nUntil it answers, the API gives 503.")
        elif not wn.curators() and not local:
            say("On this address, edits and Cypher need a token: `hareg curator add NAME`.")
        say(f"Hareg is at http://{f'[{host}]' if ':' in host else host}:{port}/")
        uvicorn.run(
            f"hareg.service.app:{'local_app' if local else 'public_app'}",
            factory=True,
            host=address,
            port=port,
            workers=workers,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=10,
        )
    finally:
        wn.close()
        if wn.database and wn.database.started_here and wn.database.stop(unless_used=True):
            say("Stopped Neo4j.")
