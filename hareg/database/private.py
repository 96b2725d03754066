"""The life of the private Neo4j under `HAREG_HOME`."""

import json
import os
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from hareg.errors import UnavailableError
from hareg.files import replacing
from hareg.progress import say
from hareg.settings import Address, Settings

if TYPE_CHECKING:
    from filelock import BaseFileLock

_START_SECONDS = 300
_STOP_SECONDS = 120


class PrivateDatabase:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.folder = settings.home.resolve() / "neo4j"
        self.password_file = self.folder / "password"
        self.log = self.folder / "console.log"
        self.started_here = False
        self._record = self.folder / "server.json"
        self._users = self.folder / "users"

    def process(self) -> psutil.Process | None:
        """The running server. A recorded pid counts only if that process serves this folder."""
        with suppress(psutil.Error):
            pid = self._recorded().get("pid")
            if pid and self._is_server(process := psutil.Process(pid)):
                return process
        return None

    def address(self) -> Address | None:
        """Where the server listens, if it is up."""
        recorded = self._recorded()
        if not recorded.get("ready") or not self.process() or not self.password_file.exists():
            return None
        return self._address(recorded["port"])

    def start(self) -> Address:
        """Start the server unless it is up."""
        if address := self.address():
            return address
        with self._lock():
            if address := self.address():
                return address
            from hareg.database.launch import free_port, launch

            # A command that was killed while it started the server may have left one behind.
            self._end_servers()
            say(f"Starting Hareg's Neo4j in {self.folder}. `hareg db stop` ends it.")
            port = free_port(self._recorded().get("port", 0))
            server = launch(self._settings, self.folder, port)
            self.started_here = True
            try:
                deadline = time.monotonic() + _START_SECONDS
                while not self._listens(port):
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise UnavailableError(f"Neo4j did not start: {self._last_words()}")
                    time.sleep(0.05)
            except BaseException:
                # Also on Ctrl-C: no record would tell of this server.
                self._end_servers()
                raise
            with replacing(self._record) as draft:
                draft.write_text(json.dumps({"pid": server.pid, "port": port, "ready": True}))
            # The server is meant to outlive this handle.
            server.returncode = 0
            return self._address(port)

    def stop(self, unless_used: bool = False) -> bool:
        """End the server; say whether there was one to end."""
        if not self.folder.exists():
            return False
        with self._lock():
            if unless_used and self._other_users():
                return False
            # On a full disk this note fails, and stopping is part of the cure.
            with suppress(OSError), replacing(self._record) as draft:
                draft.write_text(json.dumps(self._recorded() | {"ready": False}))
            return self._end_servers()

    def use(self) -> Path:
        """Mark this process as a user of the server, until it ends or deletes the marker."""
        self._make_folder()
        marker = self._users / f"{_identity(psutil.Process())}-{os.urandom(4).hex()}"
        marker.touch()
        return marker

    def _address(self, port: int) -> Address:
        password = self.password_file.read_text().strip()
        return Address(f"bolt://127.0.0.1:{port}", "neo4j", password, "neo4j")

    def _other_users(self) -> bool:
        found = False
        for marker in self._users.iterdir():
            pid = int(marker.name.partition("-")[0])
            with suppress(psutil.Error):
                user = psutil.Process(pid)
                if marker.name.startswith(_identity(user)) and _is_alive(user):
                    found = found or pid != os.getpid()
                    continue
            marker.unlink(missing_ok=True)
        return found

    def _end_servers(self) -> bool:
        servers = [process for process in psutil.process_iter() if self._is_server(process)]
        for server in servers:
            with suppress(psutil.NoSuchProcess):
                server.terminate()
                deadline = time.monotonic() + _STOP_SECONDS
                while _is_alive(server):
                    if time.monotonic() > deadline:
                        server.kill()
                    time.sleep(0.05)

        return bool(servers)

    def _is_server(self, process: psutil.Process) -> bool:
        try:
            return f"--home-dir={self.folder}" in process.cmdline()
        except psutil.Error:
            return False

    def _listens(self, port: int) -> bool:
        if b" Started." not in self.log.read_bytes():
            return False
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def _last_words(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()
        causes = [line for line in lines if line.startswith("Caused by")] or lines
        return f"{causes[-1] if causes else 'it said nothing'}\nIts log is {self.log}"

    def _recorded(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._record.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            return {}

    def _make_folder(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self._users.mkdir(exist_ok=True)

    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        self._make_folder()
        return FileLock(self.folder / "start.lock")


def _identity(process: psutil.Process) -> str:
    return f"{process.pid}-{process.create_time():.0f}"


def _is_alive(process: psutil.Process) -> bool:
    # A zombie whose other threads still run has not yet let go of its files.
    return process.is_running() and (
        process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    )
