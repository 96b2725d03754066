"""Neo4j's own jars, fetched from Maven Central by a pinned list."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL

from hareg.downloads import download
from hareg.progress import bar, say

VERSION = "5.26.30"


def fetch_jars(cache: Path) -> list[Path]:
    """The class path. A jar that is missing or damaged is downloaded again."""
    folder = cache / f"neo4j-{VERSION}"
    lines = Path(__file__).with_name("jars.txt").read_text().splitlines()
    pins = [line.split() for line in lines if not line.startswith("#")]

    def fetch(pin: list[str]) -> Path:
        checksum, path = pin
        return download(f"{MAVEN_CENTRAL_URL}/{path}", checksum, folder / Path(path).name)

    with FileLock(cache / "neo4j.lock"), ThreadPoolExecutor(8) as pool:
        if not folder.exists():
            say(f"Downloading Neo4j Community {VERSION} (125 MB) into {cache}")
            folder.mkdir()
        return list(bar(pool.map(fetch, pins), "Neo4j", len(pins), "jar"))
