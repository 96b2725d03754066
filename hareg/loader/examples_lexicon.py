"""A lexicon's own example sentences, as training data."""

from collections import defaultdict

from hareg.algorithms.trained.examples import Example, TargetFinder
from hareg.languages import language
from hareg.model import LexiconData


def lexicon_examples(data: LexiconData) -> list[Example]:
    """For each sense of an ambiguous word, those of its own and its synset's examples that hold
    the word. The label is `LEXICON:NAME`."""
    rules = language(data.lexicon.language)
    words = {word.id: word for word in data.words}
    synsets = {synset.id: synset for synset in data.synsets if synset.status != "rejected"}
    by_lemma = defaultdict(list)
    for sense in data.senses:
        if sense.status != "rejected" and sense.word in words and sense.synset in synsets:
            by_lemma[words[sense.word].lemma].append(sense)
    examples = []
    for lemma, senses in sorted(by_lemma.items()):
        if len(senses) < 2:
            continue
        spellings = [lemma, *(form for sense in senses for form in words[sense.word].forms)]
        finder = TargetFinder(rules, dict.fromkeys(map(rules.fold, spellings), rules.fold(lemma)))
        for sense in sorted(senses, key=lambda sense: (sense.rank, sense.id)):
            synset = synsets[sense.synset]
            label = f"{data.lexicon.id}:{synset.name or synset.id}"
            for sentence in dict.fromkeys([*sense.examples, *synset.examples]):
                if use := finder.plainest(finder.uses(sentence)):
                    examples.append(Example(lemma, label, sentence, use.start, use.end, label))
    return examples
