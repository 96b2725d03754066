import pytest

from tests.support import lexicon_of

ANIMALS = {"animal": [], "dog": ["animal"], "cat": ["animal"], "puppy": ["dog"], "tail": []}


@pytest.fixture
def zoo(empty):
    """An empty database but for five nouns, with ids such as `zoo-dog`."""
    empty.store_lexicons([lexicon_of("zoo", ANIMALS)])
    return empty
