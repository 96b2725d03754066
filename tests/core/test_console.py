"""Users' own Cypher reads, and does nothing else."""

import pytest

from hareg import limits
from hareg.errors import ForbiddenError, InputError, LimitError
from hareg.queries import cookbook

CSV = "LOAD CSV FROM 'file:///none.csv' AS line"


@pytest.mark.parametrize("example", cookbook.examples(), ids=lambda example: example.title)
def test_cookbook_queries_give_rows(wn, example):
    assert wn.cypher(example.query).rows


def test_cookbook_is_read_whole():
    assert len(cookbook.examples()) == cookbook.PAGE.read_text().count("```cypher") > 10


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Mine)",
        "MATCH (s:Synset {name: 'dog.n.01'}) SET s.gloss = '' RETURN s",
        "MATCH (s:Synset {name: 'dog.n.01'}) CALL (s) { DETACH DELETE s } RETURN 1",
        "PROFILE CREATE (:Mine)",
        "/* RETURN */ MERGE (:Mine)",
        "CREATE INDEX mine FOR (n:Mine) ON (n.x)",
        "DROP INDEX hareg_gloss",
        f"{CSV} RETURN line",
        "LOAD/**/CSV FROM 'file:///none.csv' AS line RETURN line",
        f"CALL () {{ {CSV} RETURN line }} RETURN line",
        f"RETURN COLLECT {{ {CSV} RETURN line }}",
        f"UNWIND [1] AS x RETURN CASE WHEN x = 1 THEN COLLECT {{ {CSV} RETURN line }} END",
        f"RETURN [x IN [1] | COUNT {{ {CSV} RETURN line }}]",
        "RETURN [x IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
        "RETURN [x IN [1] | COLLECT { CALL `dbms`.`listConfig`() YIELD name RETURN name }]",
        "CALL dbms.listConfig()",
        "CALL db.createLabel('Mine')",
        "CALL db.clearQueryCaches()",
        "SHOW USERS",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CREATE USER mine SET PASSWORD 'not-a-secret'",
        "SHOW DATABASES",
    ],
)
def test_refused(wn, query):
    with pytest.raises(ForbiddenError, match="Only queries that read"):
        wn.cypher(query)


@pytest.mark.parametrize(
    "query",
    [
        "RETURN 'CREATE (n) LOAD CSV CALL dbms.x()' AS `LOAD CSV`",
        "MATCH (s:Synset {name: 'dog.n.01'}) WHERE s.gloss <> \"DELETE\" RETURN s.name // SET",
        "RETURN date.truncate('year', date('2020-05-05')), point({x: 1, y: 2}), 0.0 / 0",
        "CALL db.labels()",
        "SHOW INDEXES",
        "RETURN 1;",
    ],
)
def test_allowed(wn, query):
    assert wn.cypher(query).rows


def test_rows_are_capped_and_say_so(wn):
    table = wn.cypher("MATCH (s:Synset) RETURN s.id")
    assert (len(table.rows), table.truncated) == (limits.CYPHER_ROWS, True)
    assert not wn.cypher("UNWIND range(1, 3) AS n RETURN n", rows=3).truncated


def test_a_huge_row_is_refused_and_the_next_query_runs(wn):
    with pytest.raises(LimitError, match="One row"):
        wn.cypher("RETURN range(1, 20000000)")
    assert wn.cypher("RETURN 1").rows == [[1]]


def test_time_is_capped(wn):
    with pytest.raises(LimitError, match="time limit"):
        wn.cypher(
            "MATCH (a:Synset), (b:Synset) WHERE a.gloss < b.name RETURN count(*)", seconds=0.2
        )


def test_parameters_and_graph_values(wn):
    query = "MATCH p = (:Synset {name: $name})-[r:HYPERNYM]->(up) RETURN up, r, p"
    up, link, path = wn.cypher(query, {"name": "cat.n.01"}).rows[0]
    assert up["properties"]["name"] == "feline.n.01"
    assert (link["type"], link["end"]) == ("HYPERNYM", up["properties"]["id"])
    assert len(path["nodes"]) == 2


def test_plans_come_as_rows(wn):
    table = wn.cypher("PROFILE MATCH (s:Synset {name: 'dog.n.01'}) RETURN s")
    assert "NodeIndexSeek" in [row[0] for row in table.rows]


@pytest.mark.parametrize(
    ("query", "parameters"),
    [
        ("", {}),
        ("MATCH (", {}),
        ("RETURN $x", {}),
        ("RETURN 1/0", {}),
        ("RETURN date({year: 99999})", {}),
        ("RETURN $x", {"x": 2**70}),
        ("RETURN '\ud800'", {}),
    ],
)
def test_mistakes_are_explained(wn, query, parameters):
    with pytest.raises(InputError):
        wn.cypher(query, parameters)
