"""Jobs in threads, which give up at their next wait once they are called off."""

from collections.abc import Callable
from threading import Event, Thread

from hareg.errors import HaregError
from hareg.hurry import called_off


class Background:
    def __init__(self) -> None:
        self._called_off = Event()
        self._threads: dict[str, Thread] = {}

    def start(self, name: str, job: Callable[[], object]) -> None:
        """Start a job unless it is running. Whoever needs its outcome will ask for it again."""
        over = called_off.get() or self._called_off

        def work() -> None:
            called_off.set(over)
            try:
                job()
            except Exception as error:
                # A job that is called off may also have lost its connection in mid-query.
                if not (over.is_set() or isinstance(error, HaregError)):
                    raise

        running = self._threads.get(name)
        if not (running and running.is_alive()):
            self._threads[name] = thread = Thread(target=work, name=f"hareg-{name}", daemon=True)
            thread.start()

    def call_off(self) -> None:
        """No job begun so far will reach the database again, or start it."""
        self._called_off.set()
        self._called_off, self._threads = Event(), {}
