"""Storing, replacing, switching and dropping whole lexicons."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import hareg
from hareg.errors import ConflictError, InputError, NotFoundError
from hareg.model import Lexicon, LexiconData, SenseRecord, WordRecord
from hareg.relations import stored_link
from tests.support import lexicon_of, link

TREE = {"zzroot": [], "zzleft": ["zzroot"], "zzright": ["zzroot"]}


def test_what_is_stored_reads_back(wn, new_id):
    data = lexicon_of(new_id(), TREE)
    data.words[0].forms = ["zzroots"]
    data.synsets[0].extra = {"dc:source": "ምንጭ"}
    wn.store_lexicons([data])
    stored = wn.read_lexicon(data.lexicon.id)
    for part in ("words", "senses", "synsets"):
        assert getattr(stored, part) == sorted(getattr(data, part), key=lambda record: record.id)
    assert stored.links == data.links
    assert wn.lookup("zzroots")[0].synset.name == "zzroot.n.01"


def test_replacing_needs_leave_and_shows_at_once(wn, new_id):
    name = new_id()
    wn.store_lexicons([lexicon_of(name, TREE)])
    assert wn.similarity("zzleft", "zzright", "path") == 1 / 3
    corrected = lexicon_of(name, TREE | {"zzright": ["zzleft"]})
    with pytest.raises(ConflictError, match="--replace"):
        wn.store_lexicons([corrected])
    assert wn.store_lexicons([corrected], replace=True).replaced == [name]
    assert wn.similarity("zzleft", "zzright", "path") == 1 / 2
    assert wn.count_records(name) == {"synsets": 3, "words": 3, "senses": 3}


def test_edits_are_backed_up_before_they_are_overwritten(wn, new_id):
    name = new_id()
    wn.store_lexicons([lexicon_of(name, TREE)])
    wn.change([link(f"{name}-zzleft", "antonym", f"{name}-zzright")])
    with pytest.raises(ConflictError, match="--force"):
        wn.drop_lexicon(name)
    with pytest.raises(ConflictError, match="--force"):
        wn.store_lexicons([lexicon_of(name, TREE)], replace=True)
    assert wn.drop_lexicon(name, force=True).stat().st_size
    assert not wn.lookup("zzleft")


def test_one_bad_lexicon_stores_none(wn, new_id):
    good, bad = lexicon_of(new_id(), TREE), lexicon_of(new_id(), {"a": ["b"], "b": ["a"]})
    with pytest.raises(InputError) as refused:
        wn.store_lexicons([good, bad])
    assert "is-a-loop" in [finding.code for finding in refused.value.findings]
    assert good.lexicon.id not in [lexicon.id for lexicon in wn.lexicons()]


def test_a_disabled_lexicon_is_left_out(wn, new_id):
    name = new_id()
    wn.store_lexicons([lexicon_of(name, TREE)])
    assert wn.similarities([(f"{name}-zzleft", f"{name}-zzright")], "path") == [1 / 3]
    wn.set_lexicon(name, enabled=False)
    assert wn.lookup("zzleft") == wn.search("zzleft", "en") == []
    assert not wn.inventory().meanings("zzleft", "en")
    with pytest.raises(NotFoundError):
        wn.similarities([(f"{name}-zzleft", f"{name}-zzright")])
    wn.set_lexicon(name, enabled=True)
    assert wn.similarity("zzleft", "zzright", "path") == 1 / 3


def test_a_name_in_two_lexicons_is_never_guessed(wn, new_id):
    first, second = new_id(), new_id()
    wn.store_lexicons([lexicon_of(name, TREE | {"dog": []}) for name in (first, second)])
    with pytest.raises(InputError, match="several"):
        wn.synset("zzleft.n.01")
    assert wn.synset(f"{second}:zzleft.n.01").lexicon == second
    assert wn.synset("dog.n.01").lexicon == "pwn"


def test_an_extension_comes_and_goes_with_its_links(empty):
    extension = LexiconData(Lexicon("more", "en", depends=["base"]))
    extension.words = [WordRecord("more-w", "zzport", "n")]
    extension.senses = [SenseRecord("more-s", "more-w", "base-zzleft", position=9)]
    extension.links = [stored_link("base-zzleft", "hypernym", "base-zzright", "n")]
    empty.store_lexicons([lexicon_of("base", TREE), extension])
    empty.store_lexicons([extension], replace=True)
    assert empty.lookup("zzport")[0].synset.lemmas == ["zzleft", "zzport"]
    assert empty.similarity("zzleft", "zzright", "path") == 1 / 2
    assert empty.read_lexicon("more").links == extension.links
    assert len(empty.read_lexicon("base").links) == 2
    with pytest.raises(ConflictError, match="more extends base"):
        empty.drop_lexicon("base")
    for undo in (
        lambda: empty.set_lexicon("more", enabled=False),
        lambda: empty.drop_lexicon("more"),
    ):
        undo()
        assert empty.synset("base-zzleft").lemmas == ["zzleft"]
        assert empty.similarity("zzleft", "zzright", "path") == 1 / 3
        assert empty.path("base-zzleft", "base-zzright").length == 2


def test_ids_of_two_lexicons_cannot_clash(empty):
    empty.store_lexicons([lexicon_of("a", {"b-c": []})])
    with pytest.raises(InputError) as refused:
        empty.store_lexicons([lexicon_of("a-b", {"c": []})])
    assert "doubled-id" in [finding.code for finding in refused.value.findings]


@pytest.mark.parametrize("together", [False, True])
def test_an_extension_closes_no_loop_through_its_base(empty, together):
    extension = LexiconData(Lexicon("more", "en", depends=["base"]))
    extension.links = [stored_link("base-zzroot", "hypernym", "base-zzleft", "n")]
    base = [lexicon_of("base", TREE)]
    if not together:
        empty.store_lexicons([base.pop()])
    with pytest.raises(InputError) as refused:
        empty.store_lexicons([*base, extension])
    assert "is-a-loop" in [finding.code for finding in refused.value.findings]


def test_readers_never_miss_a_lexicon_that_is_being_replaced(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    with hareg.open(empty.settings) as reader, ThreadPoolExecutor(1) as pool:
        reader.view()
        replacing = pool.submit(empty.store_lexicons, [lexicon_of("zoo", TREE)], replace=True)
        while not replacing.done():
            assert reader.search("zzle")
        replacing.result()


def test_a_lexicon_created_during_an_import_is_not_overwritten(empty):
    state = empty.view().state
    empty.change([{"op": "create_lexicon", "lexicon": "zoo", "language": "am"}])
    with pytest.raises(ConflictError, match="meanwhile"):
        empty._load([lexicon_of("zoo", TREE)], {}, state, lambda revision: None)
    assert empty.lexicon("zoo").language == "am"


def test_a_failed_download_keeps_nobody_from_their_own_lexicons(empty, tmp_path, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    with hareg.open(
        replace(empty.settings, cache=tmp_path, lexicons="pwn", data_source="disk")
    ) as wn:
        assert wn.lookup("zzleft")
        with pytest.raises(ConflictError, match="pwn first"):
            wn.reload_lexicon("omw-hi")


@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "jcn", "lin", "lesk"])
def test_an_empty_database_has_no_scores(empty, measure):
    assert empty.compare("dog", "cat", measure).score is None
    assert empty.similarity_matrix(["dog"], measure=measure).shape == (1, 1)
