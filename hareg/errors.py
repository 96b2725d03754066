"""The errors that Hareg raises. Each message gives the cause and, where there is one, a remedy."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hareg.model import Finding


class HaregError(Exception):
    """Base of every expected failure; `status` is its HTTP status."""

    status = 400


class InputError(HaregError, ValueError):
    """An argument, a file or an edit is not valid."""

    status = 422

    def __init__(self, message: str, findings: "Sequence[Finding]" = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


class LimitError(InputError):
    """The input is past a stated limit."""

    status = 413


class NotFoundError(HaregError, LookupError):
    """A name fits nothing."""

    status = 404


class ConflictError(HaregError):
    """Other work stands in the way."""

    status = 409


class UnauthorizedError(HaregError):
    """A curator's token is needed."""

    status = 401


class ForbiddenError(HaregError):
    """The caller may not do this."""

    status = 403


class UnavailableError(HaregError):
    """The database, a download or a model cannot be reached."""

    status = 503


def check_choice(kind: str, given: str, choices: Iterable[str]) -> str:
    """Return `given` if it is one of `choices`; otherwise raise an error that lists them."""
    valid = list(choices)
    if given not in valid:
        raise InputError(f"Unknown {kind} {given[:80]!r}. Choose from: {', '.join(valid)}.")
    return given


def check_limit(what: str, size: int, limit: int, remedy: str = "Send it in parts.") -> None:
    if size > limit:
        raise LimitError(f"{what}: {size:,} is past the limit of {limit:,}. {remedy}")
