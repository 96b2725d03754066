"""Notices and progress bars, all on standard error."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def bar(
    items: Iterable[Any] | None, label: str, total: float | None = None, unit: str = "it"
) -> "tqdm[Any]":
    """A bar that shows only once the work has taken a second; terse where no terminal shows it."""
    from tqdm import tqdm

    return tqdm(
        items,
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        delay=1,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    )
