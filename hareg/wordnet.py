"""The facade that `hareg.open()` returns."""

from hareg.facade.backups import Backups
from hareg.facade.evaluation import Evaluation
from hareg.facade.exchange import Exchange
from hareg.facade.training import Training


class Wordnet(Evaluation, Training, Exchange, Backups):
    """All enabled lexicons of one database. Threads may share it."""
