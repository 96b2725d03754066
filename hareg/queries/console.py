"""Users' own Cypher: read-only, and capped in time, rows and size."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import neo4j
from neo4j import exceptions, graph

from hareg import limits
from hareg.errors import ForbiddenError, InputError, LimitError, check_limit
from hareg.queries.gateway import Gateway
from hareg.queries.inbox import metered

PROCEDURES = (
    "db.index.fulltext.queryNodes",
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
)
_BUILT_IN_FUNCTION = re.compile(
    r"(date|datetime|duration|localdatetime|localtime|point|time|vector\.similarity)\.\w+", re.I
)
_HARMLESS_LISTINGS = ("ShowIndexes", "ShowConstraints")
_LITERAL_OR_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|\'(?:[^\'\\]|\\.)*\'|`[^`]*`', re.S)
_PLACE = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")
_CALL = re.compile(r"(?<![\w.])(?:CALL\s+([\w.]+)(?=\(|\s+YIELD)|(\w+(?:\.\w+)+)\()")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool


def run_console(
    gateway: Gateway, query: str, parameters: Mapping[str, Any], rows: int, seconds: float
) -> Table:
    check_limit("Characters in the query", len(query), limits.CYPHER_CHARACTERS, "Use parameters.")
    check_limit("Rows", rows, limits.CYPHER_ROWS, "Page with SKIP and LIMIT.")
    if rows < 1 or not 0 < seconds <= limits.CYPHER_SECONDS:
        raise InputError(
            f"Ask for at least one row, and for up to {limits.CYPHER_SECONDS} seconds."
        )
    with gateway.session(neo4j.READ_ACCESS, fetch_size=500) as session:
        try:
            plain = re.sub(r"(?i)^\s*(EXPLAIN|PROFILE)\b", lambda mode: " " * len(mode[0]), query)
            # On a line of its own, so that an error's column and quotation are the user's.
            explain = neo4j.Query(f"EXPLAIN\n{plain}", timeout=seconds)
            _judge(session.run(explain, dict(parameters)).consume())
            with session.begin_transaction(timeout=seconds) as transaction:
                with metered(transaction):
                    table = _collect(transaction.run(query, dict(parameters)), rows)
                transaction.rollback()
                return table
        except (exceptions.ClientError, exceptions.DatabaseError) as error:
            if re.search(r"Security|TimedOut|Memory|DatabaseNotFound", error.code):
                raise
            cause = _PLACE.sub(lambda at: f"(line {int(at[1]) - 1}, column {at[2]})", error.message)
            raise InputError(f"Neo4j could not run the query: {cause}") from None
        except exceptions.BrokenRecordError as error:
            raise InputError(f"A value in the result cannot be read: {error.__cause__}") from None
        except LimitError:
            raise
        except (OverflowError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"The query or a parameter cannot be sent to Neo4j: {error}") from None


def _judge(summary: neo4j.ResultSummary) -> None:
    """Refuse from the plan. Read access is only routing, and the text can hide anything."""
    refusal = "Only queries that read the graph may run here"
    if summary.query_type != "r" or not summary.plan or summary.database == "system":
        raise ForbiddenError(
            f"{refusal}; this one writes or administers. Use edits to change data."
        )
    for operator, step in _steps(summary.plan):
        # A subquery inside an expression has no operators of its own, only a place in the details.
        details = _LITERAL_OR_NAME.sub("_", step["args"].get("Details", ""))
        if operator == "LoadCSV" or re.search(r"\bLOAD CSV\b", details):
            raise ForbiddenError(f"{refusal}; LOAD CSV reads from outside it.")
        if re.match("Show|Terminate|Admin", operator) and operator not in _HARMLESS_LISTINGS:
            raise ForbiddenError(f"{refusal}; {operator} is administration.")
        called = [procedure or function for procedure, function in _CALL.findall(details)]
        if operator == "ProcedureCall":
            called.append(details.partition("(")[0])
        for name in called:
            if name not in PROCEDURES and not _BUILT_IN_FUNCTION.fullmatch(name):
                allowed = ", ".join(PROCEDURES)
                raise ForbiddenError(f"{refusal}; {name} is not among the procedures {allowed}.")


def _steps(plan: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield plan["operatorType"].partition("@")[0], plan
    for child in plan.get("children", ()):
        yield from _steps(child)


def _collect(result: neo4j.Result, most: int) -> Table:
    columns, size = list(result.keys()), 0
    rows: list[list[Any]] = []
    for record in result:
        row = [_plain(value) for value in record]
        size += len(msgspec.json.encode(row))
        if len(rows) == most or size > limits.CYPHER_RESULT_BYTES:
            return Table(columns, rows, True)
        rows.append(row)
    summary = result.consume()
    if plan := summary.profile or summary.plan:
        steps = [
            [operator, step["args"].get("Details"), step.get("rows"), step.get("dbHits")]
            for operator, step in _steps(plan)
        ]
        return Table(["operator", "details", "rows", "db_hits"], steps, False)
    return Table(columns, rows, False)


def _plain(value: Any) -> Any:
    """A Neo4j value as JSON data."""
    match value:
        case None | bool() | int() | str():
            return value
        case float():
            return value if math.isfinite(value) else str(value)
        case graph.Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case graph.Relationship():
            start, end = (node and node.get("id") for node in value.nodes)
            return {
                "type": value.type,
                "start": start,
                "end": end,
                "properties": _plain(dict(value)),
            }
        case graph.Path():
            parts = {"nodes": list(value.nodes), "relationships": list(value.relationships)}
            return _plain(parts)
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
    return str(value)
