"""Fixtures on real Neo4j servers. `tests/support.py` has the helpers behind them."""

import itertools
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

import hareg
from hareg.settings import Settings
from tests import support

os.environ.setdefault("HAREG_DATA_SOURCE", "conda-forge")
for variable in ("NEO4J_URI", "HAREG_LEXICONS"):
    os.environ.pop(variable, None)
hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
hypothesis_settings.load_profile("seeded")
_numbers = itertools.count()


@pytest.fixture(scope="session")
def wn(tmp_path_factory):
    """All default lexicons. Tests leave them as they are, and add their own with `new_id`.

    HAREG_TEST_HOME names a home to keep between runs, which saves loading English.
    """
    kept = os.environ.get("HAREG_TEST_HOME")
    home = Path(kept) if kept else tmp_path_factory.mktemp("home")
    with hareg.open(Settings(home=home)) as wordnet:
        try:
            wordnet.view()
            yield wordnet
        finally:
            if not kept:
                wordnet.database.stop()


@pytest.fixture
def new_id(wn):
    """Gives unused lexicon ids, and drops those lexicons from `wn` afterwards."""
    given = []

    def make():
        given.append(f"t{os.getpid()}x{next(_numbers)}")
        return given[-1]

    yield make
    for name in reversed(given):
        if name in wn._poll().state.lexicons:
            wn.drop_lexicon(name, force=True)


@pytest.fixture(scope="session")
def spare_settings(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("spare"), lexicons="none", memory="512m")
    yield settings
    hareg.open(settings).database.stop()


@pytest.fixture
def empty(spare_settings):
    """A second server with nothing in it, which a test may fill, stop or kill."""
    support.wipe(spare_settings)
    with hareg.open(spare_settings) as wordnet:
        yield wordnet


@pytest.fixture(scope="session")
def client(wn):
    """The API on `wn`, in this process, as the local user."""
    with support.client_for(wn) as http:
        yield http


@pytest.fixture
def cli(wn):
    """Runs `hareg ...` on `wn`, in this process: `cli("lookup", "dog").stdout`."""
    return support.cli_for(wn)


@pytest.fixture(scope="session")
def eval_data():
    folder = os.environ.get("HAREG_EVAL_DATA")
    if not folder:
        pytest.skip("HAREG_EVAL_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def nltk_wordnet():
    return support.nltk_wordnet(Settings())
