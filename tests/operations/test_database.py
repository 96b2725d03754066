"""The life of the private Neo4j, and an outside one."""

import json
import os
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import psutil
import pytest

import hareg
from hareg.errors import InputError, UnavailableError
from hareg.settings import Settings
from tests.support import environment, lexicon_of, other_tool, serving, spawn, wait_until

TREE = {"animal": [], "dog": ["animal"], "cat": ["animal"]}


def kill(wn):
    server = wn.database.process()
    server.kill()
    wait_until(lambda: not wn.database.process())
    return server.pid


def test_it_is_private(empty):
    empty.view()
    listening = [
        c.laddr.ip for c in empty.database.process().net_connections() if c.status == "LISTEN"
    ]
    assert [address.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
    assert stat.S_IMODE(empty.database.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(empty.database.folder.stat().st_mode) == 0o700
    with other_tool(empty.settings) as run:
        assert run("SHOW SETTINGS 'dbms.usage_report.enabled' YIELD value")[0][0] == "false"


def test_racing_commands_a_killed_server_and_a_stale_pid_end_well(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    kill(empty)
    record = empty.database.folder / "server.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"pid": os.getpid()}))
    racers = [spawn(empty.settings, "lookup", "dog") for _ in range(2)]
    outputs = [racer.communicate() for racer in racers]
    assert all("dog.n.01" in shown for shown, _ in outputs)
    assert sum("Starting" in said for _, said in outputs) == 1
    assert empty.depth("zoo-dog") == 1


def test_the_service_outlives_its_database_and_stops_what_it_started(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    assert "has stopped" in spawn(empty.settings, "db", "stop").communicate()[1]
    # A lost password file costs a new password, never the data.
    empty.database.password_file.unlink()
    empty.close()
    with serving(empty.settings) as (url, _):
        kill(empty)
        down = httpx.get(f"{url}/api/health", timeout=10)
        assert (down.status_code, down.headers["content-type"]) == (503, "application/problem+json")
        wait_until(lambda: httpx.get(f"{url}/api/health", timeout=30).status_code == 200)
        assert httpx.get(f"{url}/api/path?a=zoo-dog&b=zoo-cat", timeout=60).json()["length"] == 2
    assert not empty.status().running
    with serving(empty.settings):
        empty.ping()
    assert empty.status().running


def test_an_outside_server_keeps_its_other_data(empty, tmp_path):
    address = empty.database.start()
    outside = replace(empty.settings, home=tmp_path, uri=address.uri, password=address.password)
    with other_tool(empty.settings) as run, hareg.open(outside) as wn:
        run(
            "CREATE (:Word {id: 'zoo-1', key: 'dog'})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->"
            "(:Synset {id: 1}), (:Synset {id: 1}), (:Lexicon {id: 'zoo'}), (:Customer)"
        )
        foreign = "MATCH (n) WHERE NOT labels(n)[0] STARTS WITH 'Hareg' "
        foreign += "RETURN labels(n), properties(n), COUNT { (n)--() } ORDER BY id(n)"
        before = run(foreign)
        for _ in range(2):
            wn.store_lexicons([lexicon_of("zoo", TREE)], replace=True)
        assert (len(wn.lookup("dog")), wn.similarity("dog", "cat", "path")) == (1, 1 / 3)
        wn.drop_lexicon("zoo")
        assert run(foreign) == before
        assert wn.status().running
        assert not (tmp_path / "neo4j").exists()
    with pytest.raises(UnavailableError, match="NEO4J_PASSWORD"):
        hareg.open(replace(outside, password="wrong")).lookup("dog")


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("uri", "http://127.0.0.1", "NEO4J_URI"),
        ("uri", "bolt://neo4j:s3cret@127.0.0.1:7687", "NEO4J_PASSWORD"),
        ("uri", "bolt://127.0.0.1:abc", "NEO4J_URI"),
        ("uri", "bolt://127.0.0.1:99999", "NEO4J_URI"),
        ("memory", "1GB", "HAREG_NEO4J_MEMORY"),
        ("home", "~nobody-has-this-name/x", "HAREG_HOME"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_shown(setting, value, named):
    with pytest.raises(InputError, match=named) as refused:
        Settings(**{setting: value})
    assert "s3cret" not in str(refused.value)


def test_commands_race_to_set_up_a_new_home_in_any_locale(spare_settings, tmp_path):
    settings = replace(spare_settings, home=str(tmp_path / "ቤት two"))
    try:
        racers = [spawn(settings, "lexicon", "list", env={"LC_ALL": "C"}) for _ in range(3)]
        said = [racer.communicate()[1] for racer in racers]
        assert [racer.returncode for racer in racers] == [0, 0, 0], said
    finally:
        hareg.open(settings).database.stop()


def test_a_forked_process_has_its_own_connection(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    script = """
import multiprocessing, hareg
wn = hareg.open()
def echo(number):
    return wn.cypher("RETURN $n", {"n": number}).rows[0][0]
echo(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(echo, range(200), 1) == list(range(200))
assert echo(1) == 1
"""
    env = os.environ | environment(empty.settings)
    done = subprocess.run(
        [sys.executable, "-W", "default::ResourceWarning", "-c", script],
        env=env,
        capture_output=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_newer_schema_is_refused(empty):
    empty.view()
    with other_tool(empty.settings) as run:
        run("MATCH (hareg:Hareg {name: 'state'}) SET hareg.schema = 99")
    with (
        pytest.raises(UnavailableError, match=r"schema version 99.*Upgrade"),
        hareg.open(empty.settings) as wn,
    ):
        wn.lookup("dog")


def test_other_tools_writes_are_noticed(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    assert empty.similarity("dog", "cat", "path") == 1 / 3
    with other_tool(empty.settings) as run:
        pair = "MATCH (dog:Synset {id: 'zoo-dog'}), (cat:Synset {id: 'zoo-cat'})"
        run(f"{pair} CREATE (dog)-[:HYPERNYM]->(cat)")
        wait_until(lambda: empty.similarity("dog", "cat", "path") == 1 / 2)
        run(f"{pair} SET dog.gloss = 'changed'")
        empty.refresh()
        assert empty.inventory().entries["zoo-dog"].gloss == "changed"
        # No rule stops another tool from closing a loop; it must not hang anything.
        run(f"{pair} CREATE (cat)-[:HYPERNYM]->(dog)")
        wait_until(lambda: empty.similarity("dog", "cat", "path") is None)
        assert "is-a-loop" in [finding.code for finding in empty.validate("zoo").errors]


def test_a_damaged_projection_is_built_again(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    folder = empty.settings.home / "projections"
    folder.mkdir(exist_ok=True)
    (folder / ".0123456789ab.words.bin").write_text("left by a killed process")
    empty.taxonomy(), empty.inventory()
    files = sorted(folder.iterdir())
    assert [file.name for file in files] == ["taxonomy.bin", "words.bin"]
    for damage in (
        lambda whole: whole[:-40] + b"\xff" * 40,
        lambda whole: whole[:20],
        lambda _: b"",
    ):
        for file in files:
            content = damage(file.read_bytes())
            file.unlink()
            file.write_bytes(content)
        with hareg.open(empty.settings) as wn:
            assert wn.similarity("dog", "cat", "path") == 1 / 3
            assert len(wn.inventory().entries) == 3


@pytest.mark.parametrize("replacing", [False, True])
def test_a_killed_load_never_shows(empty, tmp_path, replacing):
    if replacing:
        empty.store_lexicons([lexicon_of("zoo", TREE)])
    rows = "".join(f"word{n},n,gloss {n}\n" for n in range(12_000))
    (tmp_path / "big.csv").write_text(f"word,pos,gloss\n{rows}")
    count = "MATCH (synset:Synset) RETURN count(synset)"
    arguments = "import", tmp_path / "big.csv", "--lexicon", "zoo", "--lang", "en", "--replace"
    with other_tool(empty.settings) as run:
        loader = spawn(empty.settings, *arguments)
        wait_until(lambda: run(count)[0][0] > 3)
        psutil.Process(loader.pid).kill()
        loader.communicate()
    with hareg.open(empty.settings) as wn:
        assert wn.cypher(count).rows == [[3 if replacing else 0]]
        assert [lexicon.id for lexicon in wn.lexicons()] == (["zoo"] if replacing else [])


def test_tidying_waits_for_a_dead_loaders_last_batch(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    with other_tool(empty.settings) as run, ThreadPoolExecutor(1) as pool:
        run("MATCH (lexicon:Lexicon {id: 'zoo'}) SET lexicon.state = 'loading'")
        with empty._gateway.transaction() as late:
            late.run("lock", name="batch")
            late.run("create_synsets", rows=[{"id": "zoo-late", "lexicon": "zoo"}])
            tidying = pool.submit(empty._settle)
            blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"
            wait_until(lambda: tidying.done() or run(blocked))
        tidying.result()
        assert run("MATCH (synset:Synset) RETURN count(synset)")[0][0] == 0


def test_an_interrupted_replacement_is_finished(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE), lexicon_of("new", {"ox": []})])
    with other_tool(empty.settings) as run:
        run("MATCH (n {lexicon: 'new'}) SET n.lexicon = '~zoo', n.id = '~zoo' + substring(n.id, 3)")
        run(
            "MATCH (old:Lexicon {id: 'zoo'}), (new:Lexicon {id: 'new'}) "
            "SET old.state = 'dropping', new.id = '~zoo', new.state = 'promoting'"
        )
    with hareg.open(empty.settings) as wn:
        assert [synset.id for synset in wn.read_lexicon("zoo").synsets] == ["zoo-ox"]


def test_the_service_waits_for_an_outside_server_that_is_down(empty, tmp_path):
    address = empty.database.start()
    empty.database.stop()
    outside = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}
    with serving(replace(empty.settings, home=tmp_path), env=outside, status=503) as (url, _):
        assert empty.database.start() == address
        wait_until(lambda: httpx.get(f"{url}/api/health", timeout=30).status_code == 200)


def test_a_profiler_that_holds_frames_does_not_break_long_rows(empty):
    frames = []
    empty.view()
    sys.setprofile(lambda frame, *_: frames.append(frame))
    try:
        rows = empty.cypher("RETURN range(1, 100000)").rows
    finally:
        sys.setprofile(None)
    assert rows == [[list(range(1, 100_001))]]


def test_background_work_neither_starts_nor_holds_the_database_after_closing(empty):
    empty.store_lexicons([lexicon_of("zoo", TREE)])
    before = set(threading.enumerate())
    with empty.serving():
        begun = set(threading.enumerate()) - before
    empty.close()
    assert empty.database.stop()
    wait_until(lambda: not any(thread.is_alive() for thread in begun))
    assert not empty.status().running
    assert not list((empty.database.folder / "users").glob(f"{os.getpid()}-*"))
