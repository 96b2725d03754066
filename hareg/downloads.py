"""Verified downloads."""

import logging
from pathlib import Path

from hareg.errors import UnavailableError


def download(url: str, sha256: str, target: Path, progress: bool = False) -> Path:
    """Fetch `url` unless `target` already has this checksum. A broken transfer leaves nothing."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    store = pooch.create(
        target.parent,
        base_url="",
        registry={target.name: sha256},
        urls={target.name: url},
        retry_if_failed=2,
    )
    try:
        store.fetch(target.name, downloader=pooch.HTTPDownloader(progress, chunk_size=2**20))
    except (OSError, ValueError) as error:
        raise UnavailableError(f"Could not download {target.name}: {error}") from error
    return target
