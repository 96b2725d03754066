import subprocess
import sys
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hareg.errors import InputError
from hareg.languages import Language, language
from hareg.languages.analysis import LONGEST_SENTENCE, analyse
from tests.languages.lexicon import Headword, pieces

every_language = pytest.mark.parametrize("tag", ["en", "am", "hi", "ml", "ta"])
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
AWKWARD = [
    *" \n\r\t._-'’\"!?:/፡።…\u200b\u200c\u200d\u00ad\u0301\u093c\u094d\u0d4d\u135f\ud800",
    *"aAİßǰﬁ´ቱዋአዉሁሐनदन्ുൻറനൌ",
    *("n't", "'s", "U.S.", "Mr.", "ፍ/ቤት", "ing", "www."),
]
texts = st.lists(
    st.sampled_from(AWKWARD)
    | st.characters(min_codepoint=0x1200, max_codepoint=0x137F)
    | st.characters(min_codepoint=0x900, max_codepoint=0xD7F)
    | st.characters(),
    max_size=30,
).map("".join)


def some_words(key):
    return [Headword(key, "n")] if len(key) % 3 == 0 else []


def assert_in_order(spans, start, end):
    assert all(a < b for a, b in spans)
    edges = [start, *(edge for span in spans for edge in span), end]
    assert all(a <= b for a, b in pairwise(edges))


@every_language
@seeded
@given(text=texts)
def test_spans_are_in_order_and_lose_nothing(tag, text):
    sentences, tokens = language(tag).sentences(text), language(tag).tokens(text)
    assert_in_order(sentences, 0, len(text))
    assert_in_order(tokens, 0, len(text))
    assert "".join("".join(pieces(text, sentences)).split()) == "".join(text.split())
    covered = {i for start, end in tokens for i in range(start, end)}
    assert all(i in covered for i, character in enumerate(text) if character.isalpha())


@every_language
@seeded
@given(word=texts)
def test_keys_are_stable(tag, word):
    spoken = language(tag)
    key = spoken.fold(word)
    assert spoken.fold(key) == key
    assert spoken.fold(unicodedata.normalize("NFD", word)) == key
    assert spoken.fold(spoken.spelling(word)) == key
    assert spoken.latin_key(key) == spoken.latin_key(word)
    candidates = spoken.candidates(word)
    assert candidates[0] == (key, None, 0)
    assert [c.cost for c in candidates] == sorted(c.cost for c in candidates)


@every_language
@seeded
@given(text=texts)
def test_terms_are_in_order_and_quote_the_text(tag, text):
    sentences = list(analyse(text, language(tag), some_words))
    assert_in_order([sentence[:2] for sentence in sentences], 0, len(text))
    for start, end, terms in sentences:
        assert_in_order([term[:2] for term in terms], start, end)
        assert [term.text for term in terms] == pieces(text, [term[:2] for term in terms])


@every_language
@pytest.mark.parametrize("unit", ["a", "a ", "ሀ", "ሀ፡", "1,", "a\u0301\u0316"])
def test_huge_lines_and_tokens_come_in_bounded_pieces(tag, unit):
    sentences = list(analyse(unit * 3000, language(tag), lambda key: []))
    assert all(0 < len(sentence.terms) <= LONGEST_SENTENCE for sentence in sentences)
    assert max(len(term.text) for sentence in sentences for term in sentence.terms) < 2000


@every_language
def test_word_lists_are_folded(tag):
    spoken = language(tag)
    listed = spoken.stop_words | spoken.case_markers | spoken.abbreviations
    assert [word for word in listed if spoken.fold(word) != word] == []


@pytest.mark.parametrize("text", ["தமிழ் மொழி", "كِتَابٌ جَدِيدٌ", "cafe\u0301 noir", "می\u200cروم خانه"])
def test_the_plain_default_keeps_marks_in_their_words(text):
    assert pieces(text, language("xx").tokens(text)) == text.split()


def test_languages_are_found_by_tag():
    assert language("AMH") is language("am") is language("am-ET")
    assert type(language("fr")) is Language
    with pytest.raises(InputError, match="not a language tag"):
        language("base")


def test_lookup_imports_nothing_heavy():
    script = (
        "import sys; from hareg.languages import language\n"
        "for tag in 'en', 'am', 'hi', 'ml': language(tag).matches('dogs', lambda key: [])\n"
        "print(sorted({'numpy', 'nltk', 'regex'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
