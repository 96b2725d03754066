import os
from pathlib import Path

import pytest

from benchmarks.amharic_morphology import starter, unimorph
from hareg.languages import language
from tests.languages.lexicon import Lexicon, pieces

AMHARIC = language("am")
WORDS = Lexicon(
    "am",
    """
    ፀሐይ/n ድህነት/n ድኅነት/n ሐረግ/n ቤት/n ውሻ/n በሬ/n በር/n ምጣኔ_ሀብት/n አገር/n እጅ/n ተማሪ/n መምህር/n
    መጽሐፍ/n ትልቅ/a ቁጥር/n ፍርድ_ቤት/n ቤተ_ክርስቲያን/n የጦር_መሣሪያ/n ውጪ/n ኋላ/n ቋንቋ/n ልጅ/n
    ሰበረ/v በላ/v ሰጠ/v ሄደ/v ቆመ/v ጻፈ/v ወደደ/v አወቀ/v አለ/v ተቀበለ/v አደረገ/v መሰከረ/v ዘጋ/v
    ዝም_አለ/v ነገረ/v ረዳ/v
    """,
)
DATA = Path(os.environ.get("HAREG_EVAL_DATA", ""), "amharic")
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="HAREG_EVAL_DATA is not set")


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("ፀሐይ", "ጸሀይ ፀሃይ ጸኃይ"),
        ("ሐረግ", "የሀረጉን ሃረጎችንም ሐረጐች ሐረ\u135fግ ሐረ\u200bግ"),
        ("ቤት", "ቤቶቻችን ቤቷ ቤቱዋ በየቤቱ ወደቤታቸው ቤቴንና"),
        ("ውሻ", "ውሾች ውሻዎቹ ውሻው ውሻችን ዉሻ"),
        ("በሬ", "በሬ በሬው በሬዎች"),
        ("አገር", "ያገር ባገራችን የአገሪቱ"),
        ("እጅ", "በጁ በእጄ"),
        ("ተማሪ", "ተማሪዎች ተማሮች ተማርያችን"),
        ("መምህር", "መምህራን የመምህራኑ"),
        ("መጽሐፍ", "መጻሕፍት መጻሕፍቱን"),
        ("ትልቅ", "ትላልቅ ትልልቆቹ"),
        ("ውጪ", "ውጭ ከውጭ"),
        ("ኋላ", "ሁዋላ"),
        ("ምጣኔ ሀብት", "ምጣኔ፡ሀብት ምጣኔ-ሀብት የምጣኔ_ሀብቱ"),
        ("ፍርድ ቤት", "ፍ/ቤት ለፍ/ቤቶች"),
        ("ቤተ ክርስቲያን", "ቤተክርስቲያን በቤተክርስቲያኗ"),
        ("የጦር መሣሪያ", "በጦር_መሳሪያዎች"),
        ("ሰበረ", "ሰበርኩ አልሰበረችውም ይሰብራል የሚሰብሩት ሰብሮታል ስበር መስበር ለመስበር እየሰበሩ ተሰበረ"),
        ("በላ", "በላች ይበላል ብሉ በልቶ መብላት ሳይበሉ ትበያለሽ"),
        ("ሰጠ", "ሰጡኝ ይሰጣል ሰጥቼ መስጠት ስጪ"),
        ("ሄደ", "ሂድ ሄጃለሁ እሄዳለሁ እንዲሄዱ አትሂጂ"),
        ("ቆመ", "ቁም ቆሟል ይቆማሉ መቆሙን"),
        ("ጻፈ", "ጽፎ ይጽፋል መጻፍ የጻፈው"),
        ("ወደደ", "ይወዳል እወድሃለሁ ወዶ"),
        ("አወቀ", "ያውቃል አላውቅም ማወቅ ይወቅ ያወቀ ታወቀ"),
        ("አለ", "ይላል ብለዋል በማለት ሲሉ"),
        ("ተቀበለ", "ይቀበላል መቀበል ተቀብሎ"),
        ("አደረገ", "ያደርጋል ማድረግ አድርጓል እንዳያደርጉ"),
        ("መሰከረ", "ይመሰክራል መስክሮ መመስከር"),
        ("ዝም አለ", "ዝም_ብሎ ዝም_ይላሉ"),
    ],
)
def test_forms_lead_to_their_lemma_alone(lemma, forms):
    assert [form for form in forms.split() if WORDS.lemmas(form) != [lemma]] == []


@pytest.mark.parametrize("word", ["ነው", "ረዳት", "ቁጥጥር", "dog", "", "፡", "ሀ" * 400])
def test_nothing_is_over_stemmed(word):
    assert WORDS.lemmas(word) == []


def test_homophones_stay_apart_inflected_or_not():
    assert WORDS.lemmas("ድህነት") == WORDS.lemmas("ድህነቱን") == ["ድህነት", "ድኅነት"]
    assert WORDS.lemmas("ድኅነት") == WORDS.lemmas("ድኅነቱን") == ["ድኅነት", "ድህነት"]


@needs_data
def test_each_listed_homophone_finds_itself_first():
    groups = next(DATA.glob("GirmaGetahun-*")).read_text("utf-8").splitlines()
    assert len(groups) > 100
    for group in groups:
        lexicon = Lexicon("am", " ".join(f"{word}/n" for word in group.split()))
        assert [lexicon.lemmas(word)[0] for word in group.split()] == group.split()


@needs_data
def test_unimorph_targets():
    results = unimorph(DATA / "unimorph.tsv", starter())
    assert results["nouns"][1] >= 0.95
    assert results["verbs"][1] >= 0.70


@pytest.mark.parametrize(
    ("word", "romanisations"),
    [
        ("ሐረግ", "hareg Harag ḥäräg"),
        ("ውሻ", "wusha wisha wəšša"),
        ("ፀሐይ", "tsehay tsehai ṣäḥay s'ehay"),
        ("እናት", "enat innat"),
        ("አማርኛ", "amarigna amarinya amarəñña"),
        ("ቋንቋ", "quanqua k'wank'wa"),
        ("ምጣኔ ሀብት", "mitane_habt"),
    ],
)
def test_romanisations_share_the_words_key(word, romanisations):
    assert {AMHARIC.latin_key(roman) for roman in romanisations.split()} == {
        AMHARIC.latin_key(word)
    }


def test_latin_keys_keep_words_apart_and_serve_as_prefixes():
    assert len({AMHARIC.latin_key(word) for word in ("በር", "ብር", "በሬ", "ቢሮ", "ቡና")}) == 5
    assert AMHARIC.latin_key("ሐረግ").startswith(AMHARIC.latin_key("hare"))
    assert AMHARIC.latin_key("ትምህርት") in AMHARIC.latin_keys("temhert")
    assert AMHARIC.latin_key("?!") is None


def test_sentences_and_tokens():
    sentences = ["ዶ/ር አበበ በ1987 ዓ.ም. መጡ፡፡", "ልጁ፡ቤት፡ሄደ።", "«ለምን፧»", "ዋጋው 3.5 ነው፣ አለ::", "አዎ!"]
    text = "".join(sentences)
    assert pieces(text, AMHARIC.sentences(text)) == sentences
    assert "|".join(pieces(text, AMHARIC.tokens(text))[:8]) == "ዶ/ር|አበበ|በ1987|ዓ.ም|መጡ|ልጁ|ቤት|ሄደ"


def test_running_text():
    assert WORDS.read("ልጆቹ ስለ ምጣኔ፡ሀብቱ በፍርድ ቤት ውስጥ መሰከሩ።") == [
        "ልጆቹ:ልጅ/n",
        "ምጣኔ፡ሀብቱ:ምጣኔ ሀብት/n",
        "በፍርድ ቤት:ፍርድ ቤት/n",
        "መሰከሩ:መሰከረ/v",
    ]


def test_a_command_is_read_only_where_a_verb_stands():
    assert WORDS.read("በሩን ዝጋ።") == ["በሩን:በር/n", "ዝጋ:ዘጋ/v"]
    assert WORDS.read("ንገር ቤት ነው።") == ["ቤት:ቤት/n"]


def test_words_beside_digits_and_typed_punctuation_are_found():
    lexicon = Lexicon("am", "ብር/n ቤት/n ፍርድ_ቤት/n")
    assert (lexicon.lemmas("ቤት።"), lexicon.lemmas("ፍርድ:ቤት")) == (["ቤት"], ["ፍርድ ቤት"])
    assert lexicon.read("በ5ብር ፍርድ:ቤት 3ኛ") == ["ብር:ብር/n", "ፍርድ:ቤት:ፍርድ ቤት/n"]
