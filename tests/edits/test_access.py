"""Who may edit over HTTP."""

from dataclasses import replace

import pytest

import hareg
from tests.support import cli_for, client_for, link

EDIT = {"edits": [link("zoo-tail", "holonym", "zoo-dog")], "note": "a part"}
GUARDED = [
    ("POST", "/api/changes"),
    ("POST", "/api/changes/1/undo"),
    ("POST", "/api/cypher"),
    ("POST", "/api/import"),
    ("POST", "/api/models"),
    ("PATCH", "/api/lexicons/zoo"),
    ("DELETE", "/api/lexicons/zoo"),
    ("GET", "/api/backup"),
    ("GET", "/api/changes"),
    ("GET", "/api/queue"),
]


def statuses(client, **headers):
    return {client.request(*route, json={}, headers=headers).status_code for route in GUARDED}


def test_the_local_user_edits_freely(zoo):
    client = client_for(zoo)
    made = client.post("/api/changes", json=EDIT, headers={"Origin": "http://127.0.0.1:8000"})
    assert (made.status_code, made.json()["author"]) == (201, "local")
    assert client.post("/api/changes", json=EDIT).status_code == 409
    loop = client.post("/api/changes", json={"edits": [link("zoo-dog", "holonym", "zoo-tail")]})
    assert (loop.status_code, loop.json()["findings"][0]["code"]) == (422, "part-of-loop")
    assert client.post(f"/api/changes/{made.json()['id']}/undo").status_code == 201


def test_a_remembered_reply_does_not_outlive_an_edit(zoo):
    client, question = client_for(zoo), "/api/similarity?a=puppy&b=cat&measure=path"
    assert [client.get(question).json()["score"] for _ in range(3)] == [1 / 4] * 3
    body = {"edits": [link("zoo-puppy", "hypernym", "zoo-cat")]}
    replies = [
        client.post("/api/changes", json=body, headers={"Idempotency-Key": "k"}) for _ in "ab"
    ]
    assert [(reply.status_code, reply.json()["id"]) for reply in replies] == [(201, 1)] * 2
    assert client.get(question).json()["score"] == 1 / 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://pages.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"},
    ],
)
def test_other_web_pages_cannot(zoo, headers):
    assert statuses(client_for(zoo), **headers) == {403}


def test_a_rebound_name_cannot_even_read(zoo):
    assert (
        client_for(zoo).get("/api/lookup?word=dog", headers={"Host": "a.example"}).status_code
        == 403
    )


def test_other_addresses_and_proxies_need_a_token(zoo):
    assert statuses(client_for(zoo, local=False)) == {401}
    assert statuses(client_for(zoo), **{"X-Forwarded-For": "192.0.2.1"}) == {401}
    with hareg.open(replace(zoo.settings, hosts="words.example")) as proxied:
        client = client_for(proxied)
        assert statuses(client, Host="words.example") == {401}
        assert (
            client.get("/api/lookup?word=dog", headers={"Host": "words.example"}).status_code == 200
        )


def test_once_there_is_a_curator_everyone_needs_a_token(zoo):
    cli, client = cli_for(zoo), client_for(zoo)
    token = cli("curator", "add", "first").stdout.strip()
    zoo.add_curator("second")
    signed = {"Authorization": f"Bearer {token}"}
    assert statuses(client) == statuses(client, Authorization="Bearer guess") == {401}
    assert client.get("/api/lookup?word=dog").status_code == 200
    assert client.post("/api/changes", json=EDIT, headers=signed).json()["author"] == "first"
    zoo.change([{"op": "comment", "synset": "zoo-dog", "text": "between us"}])
    assert "between us" in client.get("/api/details/zoo-dog", headers=signed).text
    assert "between us" not in client.get("/api/details/zoo-dog").text
    assert token not in str(zoo.cypher("MATCH (n) RETURN n").rows)
    assert cli("curator", "revoke", "first").exit_code == 0
    assert statuses(client, **signed) == {401}
