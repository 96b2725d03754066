"""Who may not wait: an event loop, which answers from memory, and a job that is called off."""

from contextvars import ContextVar
from threading import Event

hurried = ContextVar("hurried", default=False)
called_off: ContextVar[Event | None] = ContextVar("called_off", default=None)


class WouldWaitError(Exception):
    """The answer needs the database or long work, which this thread must not begin."""


def about_to_wait() -> None:
    if hurried.get() or ((over := called_off.get()) and over.is_set()):
        raise WouldWaitError
