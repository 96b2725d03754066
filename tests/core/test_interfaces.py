"""The routes and commands that programs rely on."""

import json
import subprocess
import sys

import pytest

from hareg import limits
from hareg.errors import InputError
from tests.support import client_for

SYNSET_FIELDS = {"id", "name", "pos", "gloss", "lemmas", "ili", "language", "lexicon", "status"}


def test_lookup_and_search(client):
    assert client.get("/api/health").status_code == 200
    for _ in range(2):  # The second answer comes from memory.
        sense = client.get("/api/lookup", params={"word": "dogs", "pos": "n"}).json()["senses"][0]
        assert (sense["key"], sense["lemma"]) == ("dog%1:05:00::", "dog")
        assert sense["synset"].keys() >= SYNSET_FIELDS
    assert client.get("/api/lookup?word=xyzzy&lang=&pos=").json() == {"senses": []}
    assert client.get("/api/search?q=carniv&lang=en").json()["results"][0]["lemma"] == "carnival"


def test_synsets_and_taxonomy(client):
    dog = client.get("/api/synsets/dog.n.01").json()
    assert (dog["depth"], dog["max_depth"], dog["ili"]) == (8, 13, "i46360")
    assert [s["name"] for s in dog["relations"]["hypernym"]] == [
        "canine.n.02",
        "domestic_animal.n.01",
    ]
    assert client.get("/api/synsets/dog%251:05:00::").json()["id"] == dog["id"]
    assert client.get("/api/synsets/9/11.n.01").json()["lemmas"][0] == "9/11"
    pair = {"a": "dog.n.01", "b": "cat.n.01"}
    assert client.get("/api/lcs", params=pair).json()["synsets"][0]["name"] == "carnivore.n.01"
    assert client.get("/api/path", params=pair).json()["length"] == 4
    ways = client.get("/api/ways-to-root?synset=dog.n.01").json()["ways"]
    assert [len(way) for way in ways] == [9, 14]
    assert client.get("/api/translate?synset=dog.n.01&lang=am").json()["synsets"][0]["lemmas"] == [
        "ውሻ"
    ]


def test_similarity(client):
    assert client.get("/api/similarity?a=dog.n.01&b=cat.n.01&measure=path").json()["score"] == 0.2
    none = client.get("/api/similarity?a=good.a.01&b=wet.a.01").json()
    assert (none["score"], bool(none["reason"])) == (None, True)
    body = {"pairs": [["dog.n.01", "cat.n.01"], ["dog", "xyzzy"]], "measure": "path"}
    assert client.post("/api/similarity", json=body).json() == {"scores": [0.2, None]}
    body = {"rows": ["dog.n.01", "cat.n.01"], "measure": "path"}
    assert client.post("/api/similarity/matrix", json=body).json()["scores"] == [[1, 0.2], [0.2, 1]]


def test_cypher(client):
    reply = client.post("/api/cypher", json={"query": "RETURN $n AS n", "parameters": {"n": 2}})
    assert reply.json() == {"columns": ["n"], "rows": [[2]], "truncated": False}
    assert client.post("/api/cypher", json={"query": "CREATE ()"}).status_code == 403


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/synsets/dog.n.99", None, 404, "dog.n.01"),
        ("/api/lookup", None, 422, "word"),
        ("/api/lookup?word=dog&lang=zz", None, 422, "en, am"),
        ("/api/lookup?word=" + "a" * 600, None, 413, "limit"),
        ("/api/similarity?a=dog&b=cat&measure=x", None, 422, "wup"),
        ("/api/nowhere", None, 404, "Not Found"),
        ("/api/similarity", b"{", 422, "not valid"),
        ("/api/similarity", b'{"pairs": [["a"]]}', 422, "pairs"),
        ("/api/similarity/matrix", json.dumps({"rows": ["a"] * 3000}).encode(), 413, "limit"),
        ("/api/cypher", b'{"query": "RETURN \'\\ud800\'"}', 422, ""),
        ("/api/changes", b'{"edits": [{"op": "fly"}]}', 422, "add_synset"),
        ("/api/changes/999999999999999999999/undo", b"{}", 404, "no change"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_are_problem_details(client, path, body, status, cause):
    headers = {"content-type": "application/json"}
    reply = client.request("POST" if body else "GET", path, content=body, headers=headers)
    assert (reply.status_code, reply.headers["content-type"]) == (
        status,
        "application/problem+json",
    )
    assert reply.json()["status"] == status
    assert cause in reply.json()["detail"]


def test_a_large_body_is_refused_with_or_without_a_length(client, monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 1000)
    for path in ("/api/similarity", "/api/cypher"):
        assert client.post(path, content=b" " * 2000).status_code == 413
        assert client.post(path, content=iter([b" " * 2000])).status_code == 413


def test_openapi_types_every_reply(wn):
    document = client_for(wn).get("/openapi.json").json()
    assert {"Synset", "Problem", "Finding"} <= document["components"]["schemas"].keys()
    reply = document["paths"]["/api/lookup"]["get"]["responses"]["200"]
    assert reply["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Senses"}


def test_commands(cli):
    assert "canine.n.02" in cli("lookup", "dogs").stdout
    assert json.loads(cli("lookup", "dog", "--json").stdout)["senses"][0]["key"] == "dog%1:05:00::"
    assert cli("similarity", "dog", "cat", "--measure", "path").stdout.split() == [
        *("0.200000", "path", "dog.n.01", "cat.n.01")
    ]
    assert "carnivore.n.01" in cli("path", "dog", "cat.n.01").stdout
    assert json.loads(cli("path", "run.v.01", "eat.v.01", "--json").stdout)["length"] == 5
    assert json.loads(cli("cypher", "RETURN $n", "--param", "n=3", "--json").stdout)["rows"] == [
        [3]
    ]
    assert "carnivore" in cli("search", "carniv").stdout
    assert "depth 8" in cli("synset", "i46360").stdout
    assert "not yet reviewed by a native speaker" in cli("lexicon", "list").stdout
    assert "bolt://127.0.0.1:" in cli("db", "status").stdout


def test_an_amharic_word_shows_its_senses_and_links(cli):
    shown = cli("lookup", "ሐረግ", "--lang", "am").stdout
    assert all(part in shown for part in ("3. ", "english: vine.n.01", "hypernym: ", "homonym: "))


@pytest.mark.parametrize(
    "content",
    [
        "dog.n.01,cat.n.01\ndog,xyzzy\n",
        "dog.n.01\tcat.n.01\t7.3\ndog\txyzzy\t1\n",
        "dog.n.01 cat.n.01\ndog xyzzy\n",
        "\ufeffWord 1;Word 2\r\ndog.n.01;cat.n.01\r\n\r\ndog;xyzzy\r\n",
    ],
)
def test_pairs_from_a_file(cli, tmp_path, content):
    (tmp_path / "pairs.txt").write_bytes(content.encode())
    result = cli("similarity", "--pairs", tmp_path / "pairs.txt", "--measure", "path", "--json")
    assert json.loads(result.stdout) == {"scores": [0.2, None]}


def test_errors_go_to_standard_error(cli):
    result = cli("similarity", "dog.n.77", "cat")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "dog.n.01" in result.stderr


def test_a_lookup_imports_nothing_heavy():
    heavy = {"numba", "scipy", "nltk", "onnxruntime", "fastapi", "pydantic", "networkx", "tqdm"}
    code = "import sys, hareg.cli.lookup, hareg.wordnet; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not heavy.intersection(loaded.stdout.split())


def test_a_text_without_a_language_is_read_by_its_script(client):
    reply = client.post("/api/disambiguate", json={"text": "ውሻው ሮጠ።", "method": "first-sense"})
    assert [token["lemma"] for token in reply.json()["tokens"]] == ["ውሻ", "ሮጠ"]


def test_likely_slips_are_stopped(cli, tmp_path):
    (tmp_path / "half.csv").write_text("word2,rating\ncar,9\n")
    assert "one column only" in cli("similarity", "--pairs", tmp_path / "half.csv").stderr
    assert "--file" in cli("disambiguate", tmp_path / "half.csv").stderr
    assert "gloss" in cli("edit", "update_synset", "synset=dog.n.01", "glos=x").stderr


def test_a_long_list_of_pairs_keeps_its_order_and_names_a_mistakes_place(client):
    pairs = [["dog.n.01", "cat.n.01"]] * 50_000 + [["dog.n.01", "dog.n.01"]]
    reply = client.post("/api/similarity", json={"pairs": pairs, "measure": "path"})
    assert reply.json()["scores"] == [0.2] * 50_000 + [1]
    assert client.post("/api/similarity", json={"pairs": []}).json() == {"scores": []}
    refused = client.post("/api/similarity", json={"pairs": [*pairs, ["dog", 1]]})
    assert (refused.status_code, "$.pairs[50001][1]" in refused.text) == (422, True)


def test_a_path_between_words_joins_their_closest_senses(wn, client, cli):
    found = client.get("/api/path?a=cars&b=bicycle.n.01").json()
    names = [synset["name"] for synset in found["synsets"]]
    assert names == ["car.n.02", "wheeled_vehicle.n.01", "bicycle.n.01"]
    assert [synset.name for synset in wn.lcs("car", "bicycle")] == ["wheeled_vehicle.n.01"]
    assert "Length 2." in cli("path", "car", "bicycle").stdout
    assert client.get("/api/path?a=car&b=xyzzy").status_code == 404


def test_messages_name_the_real_cause(wn):
    with pytest.raises(InputError, match="language of pwn is en, not 'am'"):
        wn.lookup("dog", "am", lexicon="pwn")
    assert wn.compare("dog", "ውሻ", lang="am").reason == "The wordnet has no word 'dog' in am."
    with pytest.raises(InputError, match=r'line 1, column 17\)\n"MATCH'):
        wn.cypher("MATCH (s:Synset RETURN s")


def test_a_synset_that_the_corpus_file_leaves_out_scores_zero_as_in_nltk(wn):
    assert wn.similarity("closet.v.01", "platinize.v.01", "lin", ic="brown") == 0
