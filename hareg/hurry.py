"""Answering from memory or not at all, for an event loop that must never wait."""

from contextvars import ContextVar

hurried = ContextVar("hurried", default=False)


class WouldWaitError(Exception):
    """The answer needs the database or long work, so it belongs in a thread."""


def about_to_wait() -> None:
    if hurried.get():
        raise WouldWaitError
