"""Several processes, or a Dask cluster, give what one process gives."""

import pytest

from hareg.algorithms.disambiguation.pipeline import PASSAGE_CHARACTERS
from hareg.errors import InputError

SENTENCES = [
    "The bank raised its rates. ",
    "We fished for bass from the river bank. ",
    "A mouse ran over the keyboard.\n\n",
]
# Mostly blank, so that three passages cost little.
TEXT = "".join(SENTENCES[n % 3] + " " * (500 + n) for n in range(PASSAGE_CHARACTERS // 220))


def test_jobs(wn):
    alone = wn.disambiguate(TEXT)
    assert alone[-1].start > 2 * PASSAGE_CHARACTERS
    assert wn.disambiguate(TEXT, jobs=2) == alone
    with pytest.raises(InputError, match="jobs"):
        wn.disambiguate(TEXT, jobs=0)


def test_dask(cli):
    from distributed import LocalCluster

    arguments = ["disambiguate", TEXT, "--method", "adcsa", "--format", "conllu"]
    # Over TCP, but in threads: Dask kills a worker process that is slow to close.
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    # The workers would count all of pytest's memory as their own.
    local["memory_limit"] = 0
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **local) as cluster:
        shared = cli(*arguments, "--dask", cluster.scheduler_address)
    assert shared.stdout == cli(*arguments).stdout != ""
    assert "is no address like" in cli(*arguments, "--dask", "nonsense://").stderr
