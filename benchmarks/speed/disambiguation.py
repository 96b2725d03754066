"""The two crow searches."""

from benchmarks.plain_crow_search import plain_crow_search
from benchmarks.speed.measure import Ratio, rounded, seconds
from hareg.algorithms.disambiguation.adcsa import WINDOW, objective
from hareg.algorithms.disambiguation.pipeline import Passage, Reader
from hareg.algorithms.disambiguation.search import Flight, crow_search
from hareg.algorithms.encoder import Encoder
from hareg.algorithms.overlap import gloss_bags


def adcsa(bench):
    knowledge = bench.wn.knowledge()
    document = Reader(knowledge.inventory, "en", ("pwn",)).raw(Passage(bench.text(2_500), 0))
    words, bags = [word for _, word in document.targets], knowledge.derived(gloss_bags)
    windows = [objective(words[at : at + WINDOW], bags) for at in range(0, len(words), WINDOW)]
    ours, theirs = (
        seconds(lambda search=search: [search(*window, Flight(), 0) for window in windows], 2)
        for search in (crow_search, plain_crow_search)
    )
    yield Ratio.of_times(f"`adcsa`'s search, {len(words):,} words", ours, "plain NumPy", theirs, 15)


def crow(bench):
    """The encoder alone is given the very texts that `crow` gave it."""
    text, calls, encode = bench.text(8_000), [], Encoder.encode
    bench.wn.disambiguate(text)
    Encoder.encode = lambda *call: calls.append(call) or encode(*call)
    try:
        ours = seconds(lambda: bench.wn.disambiguate(text))
    finally:
        Encoder.encode = encode
    # A text that `crow` pools twice is read by the model only once.
    read = {(encoder, m.text): m for encoder, texts, *_ in calls for m in texts}
    encoders = {
        encoder: [m for (own, _), m in read.items() if own is encoder] for encoder, _ in read
    }
    theirs = seconds(lambda: [encode(*call) for call in encoders.items()])
    words = len(text.split())
    rates = (
        f"{rounded(words / ours)} words/s",
        f"the encoders alone: {rounded(words / theirs)} words/s",
    )
    yield Ratio(f"`crow`, {words:,} words, caches warm", *rates, theirs / ours, 0.6)
