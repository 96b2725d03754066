"""Import, export and validation as users reach them: Python, the command and HTTP."""

import json

import networkx as nx
import pytest

from hareg.errors import ConflictError, InputError
from hareg.loader import dictionary
from hareg.loader.dictionary_glosses import split_glosses
from hareg.model import Lexicon
from tests.formats.support import DATA, saved, shared

FARM = DATA / "farm.csv"
BROKEN = "id,word,pos,gloss,hypernym\na,ሀ,n,x,b\nb,ለ,n,y,a\nc,ሐ,n,z,nowhere\n"


def loaded(wn):
    return {lexicon.id for lexicon in wn.lexicons()}


@pytest.fixture
def farm(wn, new_id):
    return wn.import_file(FARM, new_id(), "am").lexicons[0].id


def test_an_imported_sheet_answers_lookups(wn, cli, new_id):
    name = new_id()
    dry = cli("import", FARM, "--lexicon", name, "--dry-run")
    assert f"Would import {name} (am): 9 synsets, 11 words, 12 senses, 6 links." in dry.stdout
    assert "taken to be am" in dry.stdout
    assert name not in loaded(wn)
    report = json.loads(cli("import", FARM, "--lexicon", name, "--license", "CC0", "--json").stdout)
    assert (report["ok"], report["lexicons"][0]["counts"]["synsets"]) == (True, 9)
    assert wn.lexicon(name).license == "CC0"
    (sense,) = wn.lookup("ውሻ", lang="am", lexicon=name)
    assert sense.synset.ili == wn.synset("dog.n.01").ili


def test_a_broken_sheet_stores_nothing_and_lists_every_error(wn, cli, new_id, tmp_path):
    arguments = ["import", saved(tmp_path, "a.csv", BROKEN), "--lexicon", name := new_id()]
    result = cli(*arguments)
    assert result.exit_code == 1
    assert "row 3: The is-a links form a loop: ሀ.n.01 → ለ.n.01 → ሀ.n.01." in result.stderr
    assert "row 4: The hypernym 'nowhere'" in result.stderr
    report = json.loads(cli(*arguments, "--dry-run", "--json").stdout)
    assert [error["place"] for error in report["errors"]] == ["row 3", "row 4"]
    assert name not in loaded(wn)


def test_a_corrected_file_is_neither_ignored_nor_put_over_edits(wn, farm, tmp_path):
    text = FARM.read_text(encoding="utf-8").replace("በፍጥነት ሄደ", "ፈጥኖ ሄደ")
    corrected = saved(tmp_path, "farm.csv", text)
    with pytest.raises(ConflictError, match="--replace"):
        wn.import_file(corrected, farm)
    assert wn.import_file(corrected, farm, replace=True).replaced == [farm]
    assert wn.synset(f"{farm}-run").gloss == "ፈጥኖ ሄደ"
    wn.change([{"op": "update_synset", "synset": f"{farm}-run", "gloss": "edited"}])
    with pytest.raises(ConflictError, match="--force"):
        wn.import_file(FARM, farm, replace=True)
    with pytest.raises(InputError, match="holds no entry"):
        wn.import_file(
            saved(tmp_path, "a.csv", "word,pos,gloss\n"), farm, "am", replace=True, force=True
        )
    assert wn.synset(f"{farm}-run").gloss == "edited"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("words.pdf", "", "names no format"),
        ("words.csv", "word,pos,gloss\nsaree,n,a dog\n", "--lang"),
        ("ቃላት.csv", "word,pos,gloss\nሀ,n,x\n", "--lexicon"),
    ],
)
def test_what_cannot_be_inferred_is_asked_for(wn, tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        wn.import_file(saved(tmp_path, name, content), dry_run=True)


def test_export_and_validate_commands(wn, cli, farm, new_id, tmp_path):
    result = cli("export", farm, tmp_path / "farm.tab")
    assert "OMW tab cannot hold links (6)" in result.stdout
    wn.import_file(tmp_path / "farm.tab", copy := new_id())
    assert wn.synset(f"{copy}:dog.n.01").lemmas == ["ውሻ", "ከልብ"]
    assert "names no format" in cli("export", farm, tmp_path / "farm.pdf").stderr
    result = cli("validate", farm, "--json")
    assert result.exit_code == 0
    assert {warning["code"] for warning in json.loads(result.stdout)["warnings"]} == {"no-parent"}


def test_networkx_and_graphml(wn, farm, tmp_path):
    graph = wn.to_networkx(farm)
    assert (len(graph), len(graph.edges)) == (9, 6)
    assert graph.nodes[f"{farm}-dog"]["lemmas"] == ["ውሻ", "ከልብ"]
    assert graph[f"{farm}-run"][f"{farm}-go"][0] == {"relation": "hypernym"}
    parts = wn.to_networkx(farm, relations="meronym")
    assert set(parts[f"{farm}-dog"]) == {f"{farm}-tail"}
    assert len(wn.to_networkx(farm, pos="v")) == 2
    wn.export(farm, tmp_path / "farm.graphml")
    copy = nx.read_graphml(tmp_path / "farm.graphml")
    assert set(copy.edges()) == set(graph.edges())
    assert copy.nodes[f"{farm}-dog"]["lemmas"] == "ውሻ|ከልብ"


def test_http(wn, client, new_id):
    def post(content, **form):
        files = {"file": ("../farm.csv", content)}
        return client.post("/api/import", files=files, data={"lexicon": name, **form})

    name = new_id()
    refused = post(BROKEN)
    errors = [f["code"] for f in refused.json()["findings"] if f["severity"] == "error"]
    assert (refused.status_code, sorted(errors)) == (422, ["is-a-loop", "missing-target"])
    assert post(FARM.read_bytes(), dry_run=True).json()["dry_run"]
    assert name not in loaded(wn)
    assert post(FARM.read_bytes()).json()["lexicons"][0]["counts"]["links"] == 6
    assert post(FARM.read_bytes()).status_code == 409
    assert post(FARM.read_bytes(), replace=True).json()["replaced"] == [name]
    export = client.get(f"/api/lexicons/{name}/export", params={"format": "tab"})
    assert "02084071-n\tamh:lemma\tውሻ" in export.text
    assert "links (6)" in export.headers["Hareg-Left-Out"]
    assert client.get(f"/api/lexicons/{name}/export?format=pdf").status_code == 422
    assert client.get("/api/lexicons/absent/export").status_code == 404
    assert client.get(f"/api/lexicons/{name}/validation").json()["errors"] == []
    foreign = {"Origin": "https://example.org"}
    assert (
        client.post("/api/import", files={"file": ("a.csv", "")}, headers=foreign).status_code
        == 403
    )


def test_glosses_are_split_and_stripped():
    cell = "to guard (a house, a flock), a kind of watch; keep sth. or protect"
    assert split_glosses(cell) == ["guard", "watch", "keep", "protect"]
    assert split_glosses("1. raw 2. a person or country that is near") == [
        "raw",
        "person or country that is near",
    ]


@pytest.mark.parametrize(
    ("gloss", "head", "meant"),
    [
        ("person who has full rights in a state", "person.n.01", None),
        ("holiday to celebrate the resurrection of Jesus Christ", "vacation.n.01", "easter.n.01"),
    ],
)
def test_a_description_is_not_taken_for_its_head_word(wn, tmp_path, gloss, head, meant):
    path = saved(tmp_path, "words.txt", f"ቃል\tn\t{gloss}")
    (synset,) = dictionary.read([path], Lexicon("words", "am"), wn.inventory()).synsets
    assert synset.ili != wn.synset(head).ili
    assert meant in (None, synset.extra["proposals"][0]["name"])


def test_a_dictionary_becomes_a_draft_wordnet(wn, new_id, tmp_path):
    rows = [
        "መኪና\tn\tcar, automobile, motorcar",
        "ኦቶሞቢል\tNoun\tautomobile, auto",
        "ገዛ\tv+t\tbought, purchased",
        'ጠላ\tn\t"home" brew of barley',
        "መስመር\tn\tline",
        "ባዶ\tadj",
    ]
    path = saved(tmp_path, "words.txt", "\n".join(rows))
    report = wn.import_file(path, name := new_id(), format="dictionary")
    assert [finding.place for finding in report.left_out] == ["row 6"]
    assert wn.synset(f"{name}:car.n.01").lemmas == ["መኪና", "ኦቶሞቢል"]
    assert wn.synset(f"{name}:buy.v.01").status == "draft"
    data = wn.read_lexicon(name)
    lemmas = {word.id: word.lemma for word in data.words}
    senses = {lemmas[sense.word]: sense for sense in data.senses}
    assert senses["መኪና"].confidence >= dictionary.CONFIDENT > senses["መስመር"].confidence
    (doubtful,) = (synset for synset in data.synsets if synset.id == senses["መስመር"].synset)
    assert doubtful.ili is None
    assert "line" in wn.synset(doubtful.extra["proposals"][0]["ili"]).lemmas


def test_the_nmsu_lists_give_six_thousand_proposed_senses(wn):
    paths = sorted(shared("amharic").glob("NMSU-*"))
    data = dictionary.read(paths, Lexicon("nmsu", "am"), wn.inventory())
    assert dictionary.tally(data)["proposed"] >= 6_000


def test_a_dictionary_keeps_every_rows_note_and_its_own_definitions(wn, tmp_path):
    rows = "word,pos,english,definition,note\nላም,n,cow,የምትታለብ (KBT),milked\nላም,n,cow,,in Gojjam"
    data = dictionary.read([saved(tmp_path, "a.csv", rows)], Lexicon("a", "am"), wn.inventory())
    assert [synset.gloss for synset in data.synsets] == ["የምትታለብ (KBT)"]
    assert data.senses[0].extra["attributes"]["note"] == "cow|የምትታለብ (KBT); milked / cow; in Gojjam"


def test_doubtful_english_links_are_reported_at_import_and_later(wn, new_id, tmp_path):
    path = saved(tmp_path, "a.csv", "word,pos,gloss,english\nሮጠ,v,a,i9999999\nሄደ,v,b,dog.n.01")
    imported = wn.import_file(path, name := new_id(), "am")
    for report in (imported, wn.validate(name)):
        assert sorted(finding.code for finding in report.warnings) == ["english-pos", "unknown-ili"]


def test_a_database_folder_has_its_scripts_language_and_keeps_its_licence(wn, new_id, tmp_path):
    for part in ("noun", "verb", "adj", "adv"):
        for kind in ("data", "index"):
            saved(tmp_path, f"{kind}.{part}", "")
    saved(tmp_path, "data.noun", "00000010 05 n 01 कुत्ता 0 000 | एक पशु\n")
    saved(tmp_path, "index.noun", "कुत्ता n 1 0 1 0 00000010\n")
    wn.import_file(tmp_path, name := new_id(), license="CC0")
    wn.import_file(tmp_path, name, replace=True)
    assert (wn.lexicon(name).language, wn.lexicon(name).license) == ("hi", "CC0")
