"""A backup brings back all that users made."""

import gzip
from pathlib import Path

import pytest

import hareg
from hareg.errors import ConflictError, InputError
from hareg.model import ReviewItem
from tests.support import cli_for, contents, lexicon_of, link, other_tool, wipe

FIXTURES = Path(__file__).parents[1] / "fixtures"


def do_some_work(wn):
    wn.queue_for_review(
        [ReviewItem("dog", "en", "The dog barks.", 4), ReviewItem("ox", "en", "An ox.", 3)]
    )
    (item,) = (item for item in wn.review_queue() if item.word == "dog")
    wn.change([{"op": "label", "item": item.id, "sense": "zoo-dog"}], author="first")
    wn.change([{"op": "comment", "synset": "zoo-cat", "text": "ድመት?"}], author="second")
    wn.change([link("zoo-dog", "antonym", "zoo-cat")], "opposites", "first")
    wn.change([{"op": "delete_synset", "synset": "zoo-dog"}], author="second")


def test_restored_to_an_empty_database_all_is_the_same(zoo, tmp_path):
    do_some_work(zoo)
    zoo.store_lexicons([lexicon_of("off", {"hidden": []})])
    zoo.set_lexicon("off", enabled=False)
    before = contents(zoo), zoo.history(), zoo.lexicons()
    zoo.export("zoo", tmp_path / "before.xml")
    assert cli_for(zoo)("backup", tmp_path / "work.hareg").exit_code == 0
    wipe(zoo.settings)
    with hareg.open(zoo.settings) as fresh:
        assert cli_for(fresh)("restore", tmp_path / "work.hareg").exit_code == 0
        assert (contents(fresh), fresh.history(), fresh.lexicons()) == before
        fresh.export("zoo", tmp_path / "after.xml")
        assert (tmp_path / "after.xml").read_bytes() == (tmp_path / "before.xml").read_bytes()
        assert fresh.undo(4).id == 5
        assert fresh.similarity("puppy", "cat", "path") == 1 / 4


def test_restoring_over_work_needs_force_and_loses_nothing(zoo, tmp_path):
    early = contents(zoo)
    zoo.backup(tmp_path / "early.hareg")
    do_some_work(zoo)
    zoo.store_lexicons([lexicon_of("later", {"new": []})])
    late, seen = contents(zoo), zoo.revision
    with pytest.raises(ConflictError, match="--force"):
        zoo.restore(tmp_path / "early.hareg")
    copy = zoo.restore(tmp_path / "early.hareg", force=True)
    assert (contents(zoo), zoo.history()) == (early, [])
    with pytest.raises(ConflictError, match="loaded again"):
        zoo.change([{"op": "update_synset", "synset": "zoo-cat", "gloss": "?"}], revision=seen)
    zoo.restore(copy, force=True)
    assert (contents(zoo), len(zoo.history())) == (late, 4)


def test_a_damaged_or_newer_file_changes_nothing(zoo, tmp_path):
    path, before = tmp_path / "work.hareg", contents(zoo)
    zoo.backup(path)
    whole = path.read_bytes()
    newer = gzip.compress(gzip.decompress(whole).replace(b'"version":1', b'"version":99', 1))
    for content, cause in (
        (whole[:-9], "damaged"),
        (b"word,pos", "damaged"),
        (b"", "damaged"),
        (newer, "newer"),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            zoo.restore(path, force=True)
    assert contents(zoo) == before


def test_format_1_still_opens(empty):
    """Every later version must pass this on the same file."""
    empty.restore(FIXTURES / "backup-format-1.hareg")
    assert [change.author for change in empty.history()] == ["second", "first", "second", "first"]
    assert [item.sense for item in empty.review_queue(status="labelled")] == ["zoo-dog"]
    assert [item.word for item in empty.review_queue()] == ["ox"]
    assert empty.detail("zoo-cat").comments[0].text == "ድመት?"
    empty.undo(4)
    assert [synset.id for synset in empty.related("zoo-cat", "antonym")] == ["zoo-dog"]


def test_a_backup_overwrites_nothing_of_value(zoo, tmp_path):
    path = tmp_path / "work.hareg"
    for precious in (b"a spreadsheet", (FIXTURES / "backup-format-1.hareg").read_bytes()):
        path.write_bytes(precious)
        with pytest.raises(ConflictError, match="no backup of this database"):
            zoo.backup(path)
    zoo.backup(path, force=True)
    earlier = path.read_bytes()
    do_some_work(zoo)
    zoo.backup(path)
    assert (tmp_path / "work.hareg.previous").read_bytes() == earlier != path.read_bytes()


def test_a_graph_that_another_tool_has_broken_still_restores(zoo, tmp_path):
    with other_tool(zoo.settings) as run:
        run("MATCH (a {id: 'zoo-animal'}), (b {id: 'zoo-dog'}) CREATE (a)-[:HYPERNYM]->(b)")
    before = contents(zoo)
    zoo.backup(tmp_path / "work.hareg")
    zoo.restore(tmp_path / "work.hareg", force=True)
    assert contents(zoo) == before
