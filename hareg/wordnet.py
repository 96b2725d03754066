"""The facade that `hareg.open()` returns."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hareg.errors import UnavailableError
from hareg.facade.backups import Backups
from hareg.facade.evaluation import Evaluation
from hareg.facade.exchange import Exchange
from hareg.facade.training import Training


class Wordnet(Evaluation, Training, Exchange, Backups):
    """All enabled lexicons of one database. Threads may share it."""

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Behave as a service: warm up meanwhile, and fail quickly while the database is away."""
        self._wait_for_database = False
        self._background.start("warm-up", self._warm_up_when_possible)
        try:
            yield
        finally:
            self._background.call_off()
            self._wait_for_database = True

    def _warm_up_when_possible(self) -> None:
        while True:
            with suppress(UnavailableError):
                self.warm_up()
                # What is loaded by now stays, so the collector need not walk it again and again.
                gc.freeze()
                return
            time.sleep(2)

    def warm_up(self) -> None:
        """Do now what would make first calls wait: projecting, compiling and planning queries."""
        from hareg.curation.changes import rehearse

        for name in self.taxonomy().ids[1:2]:
            for synset in self.find_synsets([name]).values():
                self.similarities([(synset, synset)]), self.similarity_matrix([synset])
                self._entries.at(self.view())
                self.describe(synset), self.ways_to_root(synset), self.detail(synset)
                self.lcs(synset, synset), self.path(synset, synset), self.search(synset.name[:3])
        rehearse(self._gateway)
