import pytest

from hareg.languages import language
from tests.languages.lexicon import Lexicon, pieces

HINDI = Lexicon(
    "hi",
    "नया/a रुपया/n दुःख/n "
    "हार/n लड़का/n नदी/n किताब/n भाषा/n बहू/n हिन्दी/n आँख/n अच्छा/a खाना/v लिखना/v जाना/v",
)
MALAYALAM = Lexicon("ml", "രസം/n വീട്/n കുട്ടി/n മരം/n മനുഷ്യൻ/n കടൽ/n പഠിക്കുക/v ഓടുക/v കാണുക/v")


@pytest.mark.parametrize(
    ("lexicon", "lemma", "forms"),
    [
        (HINDI, "हार", "हारों हार।"),
        (HINDI, "नया", "नए नई नयी"),
        (HINDI, "रुपया", "रुपए रुपये"),
        (HINDI, "दुःख", "दु:ख"),
        (HINDI, "लड़का", "लड़के लड़कों लडका ल\u095cका"),
        (HINDI, "नदी", "नदियाँ नदियों"),
        (HINDI, "किताब", "किताबें क़िताब"),
        (HINDI, "भाषा", "भाषाएँ भाषाओं"),
        (HINDI, "बहू", "बहुओं"),
        (HINDI, "हिन्दी", "हिंदी हिन्\u200dदी"),
        (HINDI, "आँख", "आंखों"),
        (HINDI, "अच्छा", "अच्छी अच्छे"),
        (HINDI, "खाना", "खाया खाएगा खाकर"),
        (HINDI, "लिखना", "लिखती लिखेंगे लिख"),
        (HINDI, "जाना", "गया गईं"),
        (MALAYALAM, "രസം", "രസത്തിന്റെ രസത്തിൻ്റെ രസമുണ്ട് രസമാണ് രസവും"),
        (MALAYALAM, "വീട്", "വീട്ടിൽ വീടുകളിൽ വീടു് വീട്ടില്\u200d"),
        (MALAYALAM, "കുട്ടി", "കുട്ടികൾ കുട്ടിയുടെ കുട്ടികളുടെ കുട്ടിക്ക്"),
        (MALAYALAM, "മരം", "മരങ്ങൾ മരങ്ങളിൽ"),
        (MALAYALAM, "മനുഷ്യൻ", "മനുഷ്യന്\u200d മനുഷ്യന്റെ മനുഷ്യനെ"),
        (MALAYALAM, "കടൽ", "കടലിൽ"),
        (MALAYALAM, "പഠിക്കുക", "പഠിച്ചു പഠിക്കുന്നു"),
        (MALAYALAM, "ഓടുക", "ഓടി ഓടാൻ"),
        (MALAYALAM, "കാണുക", "കണ്ടു"),
    ],
)
def test_forms_lead_to_their_lemma(lexicon, lemma, forms):
    assert [form for form in forms.split() if lexicon.lemmas(form) != [lemma]] == []


def test_hindi_text():
    hindi = language("hi")
    text = "डॉ. राम ने किताबें लिखीं। लड़के गए॥"
    assert pieces(text, hindi.sentences(text)) == ["डॉ. राम ने किताबें लिखीं।", "लड़के गए॥"]
    assert HINDI.read(text) == ["किताबें:किताब/n", "लिखीं:लिखना/v", "लड़के:लड़का/n", "गए:जाना/v"]
    assert "ने" in hindi.case_markers <= hindi.stop_words


def test_malayalam_tokens_keep_their_joiners():
    text = "അവന്\u200d വീട്ടില്\u200d പോയി."
    assert pieces(text, language("ml").tokens(text)) == text.rstrip(".").split()


@pytest.mark.parametrize(
    ("tag", "word", "roman"),
    [
        ("hi", "पानी", "paani"),
        ("hi", "हिन्दी", "hindi"),
        ("hi", "फूल", "phool"),
        ("ml", "മലയാളം", "malayalam"),
        ("ml", "മഴ", "mazha"),
    ],
)
def test_romanisation(tag, word, roman):
    assert language(tag).latin_keys(roman) == [language(tag).latin_key(word)]


def test_a_repeated_consonant_is_not_a_doubled_one():
    hindi = language("hi")
    assert hindi.latin_key("पपनी") != hindi.latin_key("पानी")
    assert hindi.latin_key("पक्का") == hindi.latin_key("pakka")


@pytest.mark.parametrize(
    ("word", "roman"),
    [("വീട്", "veedu"), ("കണ്ണ്", "kannu"), ("കാറ്റ്", "kaattu"), ("കടൽ", "kadal"), ("പാമ്പ്", "pambu")],
)
def test_malayalam_is_found_as_it_is_said(word, roman):
    malayalam = language("ml")
    assert malayalam.latin_key(word) in malayalam.latin_keys(roman)
    assert malayalam.latin_key("മല") not in malayalam.latin_keys("mazha")
