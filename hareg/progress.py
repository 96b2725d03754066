"""Notices and progress bars, all on standard error."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def bar(
    items: Iterable[T] | None, label: str, total: float | None = None, unit: str = "it"
) -> "tqdm[T]":
    """A bar that shows only once the work has taken a second; terse where no terminal shows it."""
    from tqdm import tqdm

    return tqdm(  # type: ignore[return-value]
        items,  # type: ignore[arg-type]
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        delay=1,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    )
