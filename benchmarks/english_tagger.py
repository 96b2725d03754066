"""Train the English tagger on SemCor, or measure how well raw text gives back the gold terms.

    python benchmarks/english_tagger.py train      rewrites the shipped weights; needs JAX
    python benchmarks/english_tagger.py measure

Both need NLTK's `wordnet` and `semcor`. Every tenth SemCor file is held out of training.
`measure` adds SemEval-2007 if HAREG_EVAL_DATA names a folder with wsd/semeval2007.data.xml.
"""

import os
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import nltk
import numpy as np
from lxml import etree

from hareg.languages import language
from hareg.languages.analysis import Analyser
from hareg.languages.en import tagger
from hareg.languages.en.word_lists import STOP_WORDS

ENGLISH = language("en")
LAYERS, WIDTH, VOCABULARY, EPOCHS, BATCH = 3, 80, 9000, 14, 1536
UNLABELLED = -1
NOMINAL = ("n", "a", "name")
PENN = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
UNIVERSAL = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
CLOSED_CLASS = STOP_WORDS | {"like", "going_to", "have_to", "has_to", "had_to", "used_to"}


class Headword(NamedTuple):
    lemma: str
    pos: str


class Gold(NamedTuple):
    start: int
    end: int
    kind: str | None  # One of the tagger's classes, if known.
    lemma: str | None  # Only for a term that has a sense.


class Passage(NamedTuple):
    text: str
    gold: list[Gold]
    all_words: bool = True  # A part of SemCor has only its verbs checked.


def wordnet_analyser():
    folder = nltk.data.find("corpora/wordnet/")
    lemmas, forms = defaultdict(list), defaultdict(list)
    for pos, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True):
        for line in folder.join(f"index.{name}").open("utf-8").read().splitlines():
            if not line.startswith(" "):
                lemma = ENGLISH.fold(line.split()[0])
                lemmas[lemma].append(Headword(lemma, pos))
        for line in folder.join(f"{name}.exc").open("utf-8").read().splitlines():
            form, *bases = map(ENGLISH.fold, line.split())
            forms[form] += [h for base in bases if (h := Headword(base, pos)) in lemmas[base]]
    for form, headwords in forms.items():
        lemmas[form] += headwords
    return Analyser(ENGLISH, lambda key: lemmas.get(key, ()))


def passage(words, all_words=True):
    """Join (text, kind, lemma) triples as they would be typed."""
    text, gold = "", []
    for written, kind, lemma in words:
        written = {"``": '"', "''": '"'}.get(written, written).replace("_", " ")
        if text and not re.fullmatch(r"[.,;:!?)%]|n't|'(s|re|ve|ll|d|m)?", written):
            text += " "
        gold.append(Gold(len(text), len(text) + len(written), kind, lemma and ENGLISH.fold(lemma)))
        text += written
    return Passage(text, gold, all_words)


def semcor_word(element):
    written, penn, sense = element.text or "", element.get("pos", ""), element.get("lexsn")
    if element.get("pn") or (penn.startswith("NNP") and (not sense or sense[0] == "1")):
        return written, "name", None if element.get("pn") or not sense else element.get("lemma")
    if sense:
        return written, "nvara"[int(sense[0]) - 1] if sense[0] != "4" else "r", element.get("lemma")
    # A word that the annotators passed over has an arbitrary tag: `to` is often a verb.
    if element.get("ot") == "notag":
        return written, "function" if written.lower() in CLOSED_CLASS else None, None
    if penn[:2] not in PENN or (penn.startswith("VB") and written.lower() in CLOSED_CLASS):
        return written, None if penn == "CD" else "function", None
    return written, PENN[penn[:2]], None


def semcor(held_out):
    files = sorted(Path(nltk.data.find("corpora/semcor")).glob("*/tagfiles/*.xml"))
    for number, path in enumerate(files):
        if (number % 10 == 9) == held_out:
            for sentence in etree.parse(path).iter("s"):
                yield passage(map(semcor_word, sentence), "brownv" not in path.parts)


def semeval(path):
    for sentence in etree.parse(path).iter("sentence"):
        yield passage(
            (w.text, UNIVERSAL.get(w.get("pos")), w.get("lemma") if w.get("id") else None)
            for w in sentence
        )


def labels(analyser, sample, tokens, words):
    """Each token's possible classes as bits, and whether it is attached where it could be."""
    owners = [next(g for g in sample.gold if g.end > start) for start, _ in tokens]
    kinds = []
    for (start, end), owner in zip(tokens, owners, strict=True):
        opens, closes = start <= owner.start, end >= owner.end - 1
        head = {"v": opens, "n": closes, "name": sample.text[start].isupper()}
        labelled = owner.kind and ((opens and closes) or head.get(owner.kind))
        # Where nobody checked the tags, nouns, names and adjectives are often mixed up.
        vague = not sample.all_words and owner.kind in NOMINAL
        allowed = (NOMINAL if vague else [owner.kind]) if labelled else tagger.CLASSES
        kinds.append(sum(1 << tagger.CLASSES.index(kind) for kind in allowed))
    attached = [UNLABELLED] * len(tokens)
    links = analyser.links(sample.text, tokens)
    for first in range(len(tokens)):
        if sample.all_words or owners[first].kind == "v":
            for last, _ in analyser.longer_terms(words, links, first)[:1]:
                for i in range(first + 1, last + 1):
                    attached[i] = int(owners[i] is owners[i - 1])
    return np.array([kinds, attached]).T


def usual_lemmas(analyser, samples):
    counts = defaultdict(Counter)
    for sample in samples:
        for gold in sample.gold:
            if gold.lemma and gold.kind != "name":
                form = ENGLISH.fold(sample.text[gold.start : gold.end])
                counts[form, gold.kind][gold.lemma] += 1
    for (form, pos), lemmas in sorted(counts.items()):
        found = [h.lemma for h in ENGLISH.matches(form, analyser.find) if h.pos == pos]
        if found and (usual := max(found, key=lemmas.__getitem__)) != found[0]:
            yield f"{form} {pos}\t{usual}"


def first_layers(random, layers):
    weights = {"out": random.normal(0, WIDTH**-0.5, (WIDTH, len(tagger.CLASSES) + 1))}
    for layer in range(layers):
        weights[f"w{layer}"] = random.normal(0, (3 * WIDTH) ** -0.5, (3 * WIDTH, WIDTH))
        weights[f"b{layer}"] = np.zeros(WIDTH)
    return weights


def fit(weights, sentences, inputs, embed, epochs, random):
    """Adam on batches of whole sentences, each followed by one token of padding.

    A sentence has a row a token, which ends in its two labels. `embed(weights, *inputs(rows))`
    turns the other columns into vectors.
    """
    import jax
    import jax.numpy as jnp

    weights = jax.tree.map(jnp.float32, weights)

    def loss(weights, batch, given, kept):
        kinds, attached = batch[:, -2], batch[:, -1]
        scored = tagger.scores(weights, embed(weights, *given) * kept, batch[:, :1] >= 0, jnp)
        allowed = (kinds[:, None] >> jnp.arange(len(tagger.CLASSES))) & 1 == 1
        likelihood = jax.nn.logsumexp(jax.nn.log_softmax(scored[:, :-1]), axis=1, where=allowed)
        joins = jax.nn.log_sigmoid(scored[:, -1] * (2 * attached - 1))
        return -(likelihood + joins * (attached >= 0)).mean()

    @jax.jit
    def step(weights, mean, square, rate, *data):
        gradient = jax.grad(loss)(weights, *data)
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, gradient)
        square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, gradient)
        move = lambda w, m, s: w - rate * (m / (jnp.sqrt(s) + 1e-6) + 0.05 * w)  # noqa: E731
        return jax.tree.map(move, weights, mean, square), mean, square

    mean = square = jax.tree.map(jnp.zeros_like, weights)
    for epoch in range(epochs):
        stream = np.concatenate([sentences[i] for i in random.permutation(len(sentences))])
        for start in range(0, len(stream) - BATCH, BATCH):
            rate = 0.004 * (1 - (epoch + start / len(stream)) / epochs)
            kept = (random.random((BATCH, WIDTH), np.float32) > 0.25) / np.float32(0.75)
            batch = stream[start : start + BATCH]
            given = inputs(batch[:, :-2])
            weights, mean, square = step(weights, mean, square, rate, batch, given, kept)
    return jax.tree.map(np.asarray, weights)


def train(analyser):
    samples = [(s, tokens) for s in semcor(held_out=False) if (tokens := ENGLISH.tokens(s.text))]
    counts = Counter(ENGLISH.fold(s.text[a:b]) for s, tokens in samples for a, b in tokens)
    vocabulary = [word for word, _ in counts.most_common(VOCABULARY)]
    features = tagger.Features(vocabulary)
    sentences = []
    for number, (sample, tokens) in enumerate(samples):
        words = [analyser.word(sample.text[start:end]) for start, end in tokens]
        # Some sentences come as chat and headlines are typed, and some without a lexicon.
        recase = {0: str.lower, 1: str.lower, 2: str.upper, 3: str.title}.get(number % 40, str)
        known = [word.known if number % 7 else tagger.NO_LEXICON for word in words]
        rows = features(recase(sample.text), tokens, known)
        labelled = np.hstack([rows, labels(analyser, sample, tokens, words)])
        sentences.append(np.vstack([labelled, np.full_like(labelled[:1], UNLABELLED)]))
    random = np.random.default_rng(0)

    def with_words_hidden(rows):
        """This teaches the tagger what to do with words that it has not seen."""
        hidden = (random.random(len(rows)) < 0.08) & (rows[:, 0] > tagger.HASHED_ROWS + 150)
        return (np.c_[np.where(hidden, tagger.HASHED_ROWS, rows[:, 0]), rows[:, 1:]],)

    def embed(weights, rows):
        return weights["embeddings"][rows].sum(axis=1)

    table = random.normal(0, 0.03, (tagger.HASHED_ROWS + 1 + len(vocabulary), WIDTH))
    weights = {"embeddings": table} | first_layers(random, LAYERS)
    weights = fit(weights, sentences, with_words_hidden, embed, EPOCHS, random)
    scale = np.abs(weights["embeddings"]).max() / np.float32(127)
    weights |= {"scale": scale, "embeddings": np.round(weights["embeddings"] / scale).astype("i1")}
    usual = usual_lemmas(analyser, [sample for sample, _ in samples])
    for name, lines in (("words", vocabulary), ("usual", usual)):
        weights[name] = np.frombuffer("\n".join(lines).encode(), np.uint8)
    np.savez_compressed(tagger.WEIGHTS, **weights)


def compare(analyser, samples):
    """Each sense-tagged gold term, with its text and the term found at exactly its place."""
    for sample in samples:
        terms = {(t.start, t.end): t for s in analyser.sentences(sample.text) for t in s.terms}
        for gold in sample.gold:
            if gold.lemma and sample.all_words:
                yield sample.text[gold.start : gold.end], gold, terms.get((gold.start, gold.end))


def measure(analyser):
    corpora = {"SemCor, held out": semcor(held_out=True)}
    path = Path(os.environ.get("HAREG_EVAL_DATA", ""), "wsd", "semeval2007.data.xml")
    if path.exists():
        corpora["SemEval-2007"] = semeval(path)
    print(f"{'':18}{'terms':>8}{'span':>8}{'+ pos':>8}{'+ lemma':>8}")
    for name, samples in corpora.items():
        right = []
        for _, gold, term in compare(analyser, samples):
            span = bool(term and term.headwords)
            pos = span and term.pos == gold.kind.replace("name", "n")
            right.append((span, pos, pos and term.lemma == gold.lemma))
        print(f"{name:18}{len(right):8}", *(f"{share:7.1%}" for share in np.mean(right, axis=0)))


if __name__ == "__main__":
    if sys.argv[1:] not in (["train"], ["measure"]):
        sys.exit(__doc__)
    {"train": train, "measure": measure}[sys.argv[1]](wordnet_analyser())
