"""What curators work from: synsets in full, drafts, the review queue and a lexicon's progress."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hareg import limits
from hareg.errors import check_choice
from hareg.facade.curation import Curation, check_page
from hareg.facade.names import SynsetName, may_be_id, name_of
from hareg.languages import language_tag
from hareg.model import STATUSES, Comment, ReviewItem, SenseRecord, Synset, SynsetRecord, WordRecord
from hareg.queries import dashboard, history, lexicons, records
from hareg.queries.state import revising
from hareg.relations import names_of

CORE_CONCEPTS = 5_000


@dataclass(frozen=True)
class MemberDetail:
    id: str
    lemma: str
    forms: list[str]
    key: str | None
    rank: int
    count: int
    status: str
    confidence: float | None
    examples: list[str]
    frames: list[str]


@dataclass(frozen=True)
class LinkDetail:
    """Its fields are those that an `unlink` edit takes."""

    relation: str
    target: Synset
    source_word: str | None
    target_word: str | None
    label: str


@dataclass(frozen=True)
class SynsetDetail:
    """All that is stored about a synset, rejected parts included."""

    synset: Synset
    senses: list[MemberDetail]
    links: list[LinkDetail]
    comments: list[Comment]
    proposals: list[dict[str, Any]]  # English synsets that a dictionary import suggests.
    lexfile: str | None
    locked: bool
    revision: int  # Send it with edits that are based on this view.


@dataclass(frozen=True)
class SynsetPage:
    total: int
    synsets: list[Synset]


@dataclass(frozen=True)
class Dashboard:
    synsets: int
    senses: int
    words: int
    examples: int
    linked_to_english: int
    by_pos: dict[str, int]
    by_status: dict[str, int]
    links: dict[str, int]
    core_concepts: int
    core_covered: int
    core_missing: list[Synset]  # The commonest English concepts that have no word yet.


class Review(Curation):
    def detail(self, synset: SynsetName) -> SynsetDetail:
        """A synset as an editor needs it. A rejected one is named by its id."""
        state = self._poll().state
        name = name_of(synset)
        found = records.read(self._gateway, SynsetRecord, [name])
        found = found or records.read(self._gateway, SynsetRecord, [self.synset(name).id])
        if not found or found[0][1] not in state.lexicons:
            raise self._unknown_synset(name)
        record, lexicon = found[0]
        own = [sense for sense, _ in records.senses_of_synsets(self._gateway, [record.id])]
        near = {record.id, *(sense.id for sense in own)}
        links = [link for link, _ in records.links_of(self._gateway, near)]
        ends = {end for link in links for end in (link.source, link.target)}
        senses = {s.id: s for s, _ in records.read(self._gateway, SenseRecord, ends)}
        senses |= {sense.id: sense for sense in own}
        word_ids = {sense.word for sense in senses.values()}
        words = {word.id: word for word, _ in records.read(self._gateway, WordRecord, word_ids)}
        homes = {end: senses[end].synset if end in senses else end for end in ends}
        synsets = self._stored_synsets({record.id, *homes.values()})

        def lemma(end: str) -> str | None:
            return words[senses[end].word].lemma if end in senses else None

        details = []
        for link in links:
            forwards = link.source in near
            start, end = (link.source, link.target) if forwards else (link.target, link.source)
            if target := synsets.get(homes[end]):
                relation = names_of(link.type, forwards)[0]
                details.append(LinkDetail(relation, target, lemma(start), lemma(end), link.label))
        members = [
            MemberDetail(
                *(s.id, words[s.word].lemma, words[s.word].forms, s.key, s.rank, s.count),
                *(s.status, s.confidence, s.examples, s.frames),
            )
            for s in own
        ]
        return SynsetDetail(
            synsets[record.id],
            members,
            sorted(details, key=lambda link: (link.relation, link.target.name)),
            history.comments(self._gateway, [record.id]),
            (record.extra or {}).get("proposals", []),
            record.lexfile,
            state.lexicons[lexicon].locked,
            state.revision,
        )

    def drafts(
        self, lexicon: str, proposals: bool = False, offset: int = 0, limit: int = 50
    ) -> SynsetPage:
        """Synsets that await review: plain drafts, or a dictionary import's `proposals`."""
        check_page(offset, limit)
        name = self.lexicon(lexicon).id
        return self._page(*dashboard.drafts(self._gateway, name, proposals, offset, limit))

    def browse(
        self, lexicon: str, status: str | None = None, offset: int = 0, limit: int = 50
    ) -> SynsetPage:
        """A lexicon's synsets in the order of their names, rejected ones too."""
        check_page(offset, limit)
        status = check_choice("status", status, STATUSES) if status else None
        name = self.lexicon(lexicon).id
        return self._page(*dashboard.listed_synsets(self._gateway, name, status, offset, limit))

    def _page(self, total: int, ids: list[str]) -> SynsetPage:
        found = self._stored_synsets(ids)
        return SynsetPage(total, [found[name] for name in ids if name in found])

    def dashboard(self, lexicon: str, limit: int = 50) -> Dashboard:
        check_page(0, limit)
        name, view = self.lexicon(lexicon).id, self.view()
        by_pos, by_status, linked, examples = dashboard.synset_counts(self._gateway, name)
        core: list[str] = []
        if pivot := view.state.pivot:
            edition = view.state.database, pivot, view.state.nodes[pivot].get("revision")
            if self._core[0] != edition:
                self._core = edition, dashboard.core_concepts(self._gateway, pivot, CORE_CONCEPTS)
            core = self._core[1]
        worded = dashboard.worded_concepts(self._gateway, name)
        missing = [ili for ili in core if ili not in worded]
        return Dashboard(
            **lexicons.count_records(self._gateway, name),
            examples=examples,
            linked_to_english=linked,
            by_pos=dict(by_pos.most_common()),
            by_status=dict(by_status.most_common()),
            links=dict(dashboard.link_counts(self._gateway, name).most_common()),
            core_concepts=len(core),
            core_covered=len(core) - len(missing),
            core_missing=self.synsets(f"{pivot}:{ili}" for ili in missing[:limit]),
        )

    _core: tuple[object, list[str]] = None, []

    def queue_for_review(self, items: Iterable[ReviewItem]) -> int:
        """Store sentences for a linguist to label; return how many were new."""
        from hareg.curation.changes import now
        from hareg.curation.review import identified

        time = now()
        fitting = (item for item in items if len(item.sentence) <= limits.GLOSS_CHARACTERS)
        new = {item.id: item for item in (identified(item, time) for item in fitting)}
        if not new:
            return 0
        self.view()
        with revising(self._gateway) as revision:
            return history.enqueue(revision, list(new.values()))

    def review_queue(
        self, lang: str | None = None, status: str = "open", offset: int = 0, limit: int = 50
    ) -> list[ReviewItem]:
        """Queued sentences, oldest first. A `label` edit settles one."""
        check_page(offset, limit)
        check_choice("status", status, ("open", "labelled", "dismissed"))
        self.view()
        tag = language_tag(lang) if lang else None
        return history.review_items(self._gateway, status, tag, offset, limit)

    def labelled_examples(self, lang: str) -> list[ReviewItem]:
        """The sentences that linguists have labelled, for training, but for those whose synset has
        since been deleted or rejected."""
        state = self.view().state
        items = history.review_items(self._gateway, "labelled", language_tag(lang))
        ids = {item.sense for item in items if item.sense and may_be_id(item.sense, state)}
        gone = ids - self.find_synsets(ids).keys()
        return [item for item in items if item.sense not in gone]

    def _stored_synsets(self, ids: Iterable[str]) -> dict[str, Synset]:
        return records.stored_synsets(self._gateway, list(self.view().state.lexicons), list(ids))
