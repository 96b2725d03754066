"""Writing and dropping whole lexicons, all or nothing.

A lexicon may be too big for one transaction. So its records go in by batches while its node says
`loading`, which hides it, and one last transaction makes the load count. A replacement loads under
a staging prefix; that transaction marks the old lexicon `dropping` and the new one `promoting`.
Whatever is interrupted, `settle` can finish from those states alone.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from hareg.errors import HaregError
from hareg.model import LexiconData, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.progress import bar
from hareg.queries.gateway import Gateway, Row
from hareg.queries.lexicons import Located, update_lexicon
from hareg.queries.properties import (
    LABELS,
    Node,
    Properties,
    link_properties,
    node_properties,
    own_properties,
)
from hareg.queries.state import FRESH_SECONDS, Revision, create_indexes, current_state, revising

_STAGED = "~"
_BATCH = 5_000
T = TypeVar("T")


@contextmanager
def loader_lock(gateway: Gateway) -> Iterator[None]:
    """One loader at a time. Neo4j holds the lock, so it ends with the process that took it."""
    with gateway.transaction() as transaction:
        transaction.run("lock", name="loader")
        settle(gateway)
        yield


def load(
    gateway: Gateway,
    datas: Sequence[LexiconData],
    outside: Mapping[str, Located],
    on_commit: Callable[[Revision], None],
    node_extras: Mapping[str, Properties],
) -> None:
    """Store `datas` in place of any lexicons with their ids. Call it under the loader lock.

    `outside` has the stored records that they point to. `on_commit` runs in the transaction that
    makes the load count, and may still refuse it.
    """
    try:
        with revising(gateway) as revision:
            prefixes = {
                data.lexicon.id: _STAGED if data.lexicon.id in revision.state.nodes else ""
                for data in datas
            }
            for data in datas:
                name = data.lexicon.id
                properties = {"reference": data.lexicon.locked, **node_extras.get(name, {})}
                properties |= own_properties(data.lexicon)
                properties |= {"id": prefixes[name] + name, "state": "loading"}
                revision.run("create_lexicon", properties=properties)
            revision.touch()
        _Writer(gateway, datas, outside, prefixes).write()
        # On the first load this comes last, because filling an index at once is much quicker.
        create_indexes(gateway)
        with revising(gateway) as revision:
            on_commit(revision)
            for name, prefix in prefixes.items():
                if prefix:
                    update_lexicon(revision, name, state="dropping")
                state = "promoting" if prefix else "ready"
                loaded = node_extras.get(name, {}).get("loaded", revision.number)
                update_lexicon(revision, prefix + name, state=state, loaded=loaded)
    except BaseException:
        with suppress(HaregError):
            settle(gateway)
        raise
    if any(prefixes.values()):
        # Readers go on with the old records until they learn of the swap, and then wait for it.
        time.sleep(2 * FRESH_SECONDS)
    settle(gateway)


def settle(gateway: Gateway) -> None:
    """Remove what was dropped or half loaded, and finish replacements. Needs the loader lock."""
    state = current_state(gateway)
    if not state.unsettled:
        return
    create_indexes(gateway)
    for name, node in state.nodes.items():
        if node["state"] in ("loading", "dropping"):
            if node.get("depends"):
                _batch(gateway, "delete_marked_links", lexicon=name)
            _exhaust(gateway, "delete_some_owned", name)
            with revising(gateway) as revision:
                revision.run("delete_lexicon", lexicon=name)
                revision.touch()
    for name, node in state.nodes.items():
        if node["state"] == "promoting":
            if node.get("depends"):
                _batch(gateway, "promote_marked_links", lexicon=name)
            _exhaust(gateway, "promote_some_owned", name)
            with revising(gateway) as revision:
                update_lexicon(revision, name, id=name.removeprefix(_STAGED), state="ready")


def _batch(
    gateway: Gateway, name: str, slots: dict[str, str] | None = None, **values: Any
) -> list[Row]:
    """A killed loader's lock ends at once, while its last batch may still be committing. The next
    loader's first batch waits here for that one."""
    with gateway.transaction() as transaction:
        transaction.run("lock", name="batch")
        return transaction.run(name, slots, **values)


def _exhaust(gateway: Gateway, name: str, lexicon: str) -> None:
    with bar(None, f"Tidying {lexicon.removeprefix(_STAGED)}", unit="record") as progress:
        for label in reversed(LABELS.values()):
            slots = {"LABEL": label}
            while done := _batch(gateway, name, slots, lexicon=lexicon, limit=_BATCH)[0][0]:
                progress.update(done)


class _Writer:
    def __init__(
        self,
        gateway: Gateway,
        datas: Sequence[LexiconData],
        outside: Mapping[str, Located],
        prefixes: Mapping[str, str],
    ) -> None:
        self._gateway, self._datas, self._prefixes = gateway, datas, prefixes
        self._elements = {name: found.element for name, found in outside.items()}
        total = sum(len(d.words) + len(d.senses) + len(d.synsets) + len(d.links) for d in datas)
        self._progress = bar(None, f"Loading {', '.join(prefixes)}", total, "record")

    def write(self) -> None:
        with self._progress:
            for data in self._datas:
                self._write_nodes("create_synsets", data, data.synsets)
                self._write_nodes("create_words", data, data.words)
            for data in self._datas:
                self._write_nodes("create_senses", data, data.senses)
            for data in self._datas:
                self._write_links(data)

    def _write_nodes(self, name: str, data: LexiconData, records: Sequence[Node]) -> None:
        prefix = self._prefixes[data.lexicon.id]

        def row(record: Node) -> Any:
            properties = node_properties(record, data.lexicon)
            if prefix:
                properties["id"] = prefix + record.id
                properties["lexicon"] = prefix + data.lexicon.id
            return node_row(record, properties, self._elements)

        for batch, rows in self._send(name, None, records, row):
            self._elements.update(zip((record.id for record in batch), rows[0][0], strict=True))

    def _write_links(self, data: LexiconData) -> None:
        name = self._prefixes[data.lexicon.id] + data.lexicon.id
        own = None
        if data.lexicon.depends:
            own = {synset.id for synset in data.synsets} | {sense.id for sense in data.senses}
        by_type = defaultdict(list)
        for link in data.links:
            by_type[link.type].append(link)

        def row(link: Link) -> Any:
            inside = own is None or (link.source in own and link.target in own)
            return link_row(link, None if inside else name, self._elements)

        for link_type, links in by_type.items():
            for _ in self._send("create_links", {"TYPE": link_type}, links, row):
                pass

    def _send(
        self, name: str, slots: dict[str, str] | None, items: Sequence[T], row: Callable[[T], Any]
    ) -> Iterator[tuple[Sequence[T], list[Row]]]:
        """Prepare each batch while Neo4j writes the one before. Two at once could deadlock."""
        with ThreadPoolExecutor(1) as writer:
            sent = None
            for start in range(0, len(items) + _BATCH, _BATCH):
                batch = items[start : start + _BATCH]
                rows = [row(item) for item in batch]
                if sent:
                    yield sent[0], sent[1].result()
                    self._progress.update(len(sent[0]))
                if batch:
                    write = partial(_batch, self._gateway, name, slots, rows=rows)
                    sent = batch, writer.submit(copy_context().run, write)


def node_row(record: Node, properties: Properties, elements: Mapping[str, str]) -> Any:
    """One row for `create_synsets`, `create_words` or `create_senses`."""
    match record:
        case SynsetRecord():
            return properties
        case WordRecord():
            return [properties, properties.get("form_keys", [])]
        case SenseRecord():
            return [properties, elements[record.word], elements[record.synset]]


def link_row(link: Link, owner: str | None, elements: Mapping[str, str]) -> Any:
    return [link_properties(link, owner), elements[link.source], elements[link.target]]
