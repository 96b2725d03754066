import pytest

from hareg.languages import language
from tests.languages.lexicon import Lexicon, pieces

ENGLISH = language("en")
WORDS = Lexicon(
    "en",
    """
    US/n u/n boss/n Bos/n see/v/saw saw/n saw/v tooth/n/teeth teeth/n ice_cream/n ice/n cream/n
    turkey/n Turkey/n hop/v hope/v rat/v rate/v plan/n plane/n box/n city/n woman/n cupful/n
    take_off/v take/v/took stop_by/v attorney_general/n wisdom_tooth/n well-known/a email/n cafe/n
    resume/v résumé/n o'clock/r dog/n dog/v broke/a broker/n cool/a cooler/n big/a happy/a do/v
    doe/n sing/v singe/v die/v be/v/was/is/been WA/n have/v/has/had ha/n Achilles'_heel/n
    Alzheimer's_disease/n in_that/r be_on/v table/n book/n book/v flight/n not/r drug/n related/a
    low/a lower/v 25/n 21/n resent/v reexamine/v John/n john/n go/v/went go_to/v
    book_up/v tell/v/told tell_off/v record/n WHO/n hot_dog/n hot/a go_to_bed/v Re/n send/v/sent
    emission_spectrum/n crime/n IT/n like/n like/v like/a
    queen/n Queens/n eat/v/ate bark/v bark/n will/n can/n run/v/ran run/n fast/a fast/r
    """,
)


@pytest.mark.parametrize(
    ("word", "lemmas"),
    [
        ("us", ["US"]),
        ("boss", ["boss"]),
        ("saw", ["saw", "see"]),
        ("saws", ["saw"]),
        ("teeth", ["teeth", "tooth"]),
        ("Ice_Cream", ["ice cream"]),
        (" ice  creams ", ["ice cream"]),
        ("ice-cream", ["ice cream"]),
        ("turkey", ["turkey", "Turkey"]),
        ("Turkey", ["Turkey", "turkey"]),
        ("hoping", ["hope"]),
        ("hopping", ["hop"]),
        ("rated", ["rate"]),
        ("planes", ["plane"]),
        ("boxes", ["box"]),
        ("cities", ["city"]),
        ("women", ["woman"]),
        ("cupsful", ["cupful"]),
        ("dying", ["die"]),
        ("singing", ["sing"]),
        ("does", ["do", "doe"]),
        ("was", ["be"]),
        ("has", ["have"]),
        ("bigger", ["big"]),
        ("happiest", ["happy"]),
        ("broker", ["broker"]),
        ("lower", ["lower", "low"]),
        ("emission spectra", ["emission spectrum"]),
        ("2.5", []),
        ("2-1", []),
        ("re-sent", []),
        ("re-examined", ["reexamine"]),
        ("cooler", ["cooler", "cool"]),
        ("took off", ["take off"]),
        ("stopped by", ["stop by"]),
        ("attorneys general", ["attorney general"]),
        ("wisdom teeth", ["wisdom tooth"]),
        ("well known", ["well-known"]),
        ("e-mails", ["email"]),
        ("cafés", ["cafe"]),
        ("résumé", ["résumé", "resume"]),
        ("resume", ["resume", "résumé"]),
        ("o’clock", ["o'clock"]),
        ("dog’s", ["dog"]),
        ("", []),
    ],
)
def test_lookup(word, lemmas):
    assert WORDS.lemmas(word) == lemmas


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. R. Hall at 3.30 p.m. on Oct. 6.", "They ate."],
        ["He left the U.S.", "The U.S. Army stayed."],
        ['"Stop!" he said.', '"Why?"', "Nobody knew."],
        ["i went home.", "it rained."],
        ["A line that is\nwrapped, and\nI go on."],
        ["# Hot", "Dog owners must register", "## More"],
        ["A heading", "The text follows, e.g. in Fig. 2."],
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n"])
def test_sentences(sentences, gap):
    text = gap.join(sentences)
    assert pieces(text, ENGLISH.sentences(text)) == sentences


def test_tokens():
    text = "I can’t, cannot; Mr. O'Neil's well-known 3.5 U.S. dogs' 'sad' https://example.org/a."
    assert pieces(text, ENGLISH.tokens(text)) == [
        *("I", "ca", "n’t", "can", "not", "Mr.", "O'Neil", "'s", "well-known", "3.5", "U.S."),
        *("dogs", "sad", "https://example.org/a"),
    ]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("I will book a flight.", ["book:book/v", "flight:flight/n"]),
        ("She saw the book.", ["saw:see/v", "book:book/n"]),
        ("The dogs have been barking.", ["dogs:dog/n", "barking:bark/v"]),
        ("They didn’t run fast.", ["n’t:not/r", "run:run/v", "fast:fast/r"]),
        ("The plane took off.", ["plane:plane/n", "took off:take off/v"]),
        ("They took it off.", ["took:take off/v"]),
        ("We ate ice\ncreams.", ["ate:eat/v", "ice\ncreams:ice cream/n"]),
        ("We ate ice, cream.", ["ate:eat/v", "ice:ice/n", "cream:cream/n"]),
        ("The book is on the table.", ["book:book/n", "is:be/v", "table:table/n"]),
        ("We ate in that city.", ["ate:eat/v", "city:city/n"]),
        ("Alzheimer’s disease", ["Alzheimer’s disease:Alzheimer's disease/n"]),
        ("a drug-related crime", ["drug:drug/n", "related:related/a", "crime:crime/n"]),
        ("The queens ate.", ["queens:queen/n", "ate:eat/v"]),
        ("We ran to Turkey.", ["ran:run/v", "Turkey:Turkey/n"]),
        ("They will cafe tomorrow.", ["cafe:cafe/n"]),
        ("He took it off us in the US.", ["took:take off/v", "US:US/n"]),
        ("The dog ran like us.", ["dog:dog/n", "ran:run/v"]),
        ("They went to Turkey.", ["went:go/v", "Turkey:Turkey/n"]),
        ("I told you off the record.", ["told:tell/v", "record:record/n"]),
        ("Ask dog.john@city.org or see book.pdf.", ["see:see/v"]),
        ("He went to bed.", ["went to bed:go to bed/v"]),
        ("They took it off the next day.", ["took:take off/v"]),
        ("We re-sent it.", ["sent:send/v"]),
        ("In 2020 US GDP fell.", ["US:US/n"]),
        ("I ATE IT", ["ATE:eat/v"]),
        ("WHO EATS THE US", ["WHO:WHO/n", "EATS:eat/v", "US:US/n"]),
        ("She ran the IT plan.", ["ran:run/v", "IT:IT/n", "plan:plan/n"]),
        ("dogs", ["dogs:dog/n"]),
        ("Xyzzy plugh.", []),
        (" \n", []),
    ],
)
def test_running_text(text, terms):
    assert WORDS.read(text) == terms


def test_tagging_needs_no_lexicon():
    text = "The old man served a hard ball quickly"
    tags = ENGLISH.tags(text, ENGLISH.tokens(text))
    assert "".join("-" if tag.function_word else tag.pos for tag in tags) == "-anv-anr"
    assert ENGLISH.tags("", []) == []
