"""Words, synsets, links, and users' own Cypher."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from hareg import __version__, limits
from hareg.facade.lookup import Hit
from hareg.facade.taxonomy import Description, Path
from hareg.model import Sense, Synset
from hareg.queries import cookbook
from hareg.queries.console import Table
from hareg.relations import BY_TYPE, STEPS
from hareg.service.common import Curator, Lang, Lexicons, Pos, Wn, reply

router = APIRouter(tags=["lookup"])
SynsetName = Annotated[
    str,
    Query(
        description="An id, NLTK name, WordNet 3.0 offset, ILI or sense key.", examples=["dog.n.01"]
    ),
]


@dataclass
class Health:
    status: str
    version: str
    revision: int


@dataclass
class Senses:
    senses: list[Sense]


@dataclass
class Hits:
    results: list[Hit]


@dataclass
class Synsets:
    synsets: list[Synset]


@dataclass
class Ways:
    ways: list[list[Synset]]


@dataclass
class Relations:
    relations: dict[str, str]


@dataclass
class Cookbook:
    examples: list[cookbook.Example]


@dataclass
class Found:
    synsets: dict[str, Synset]


class FindRequest(BaseModel):
    names: Annotated[list[str], Field(max_length=limits.PAGE)]


class CypherRequest(BaseModel):
    query: str
    parameters: dict[str, Any] | None = None
    rows: int = limits.CYPHER_ROWS
    seconds: float = limits.CYPHER_SECONDS


@router.get("/health", response_model=Health)
def health(wn: Wn) -> Response:
    """200 once the database answers."""
    return reply(Health("ok", __version__, wn.ping()))


@router.get("/lookup", response_model=Senses)
def lookup(
    wn: Wn,
    word: Annotated[str, Query(examples=["dogs"])],
    lang: Lang = None,
    pos: Pos = None,
    lexicon: Lexicons = None,
) -> Response:
    """The senses of a word, inflected or not, exact spelling first."""
    return reply(Senses(wn.lookup(word, lang, pos, lexicon)))


@router.get("/search", response_model=Hits)
def search(
    wn: Wn, q: str, lang: Lang = None, lexicon: Lexicons = None, limit: int = 20
) -> Response:
    """Words by their beginning, transliteration or English equivalent, then by gloss."""
    return reply(Hits(wn.search(q, lang, lexicon, limit)))


@router.get("/synsets/{name:path}", response_model=Description)
def synset(wn: Wn, name: str) -> Response:
    """A synset with its depth, links and translations."""
    return reply(wn.describe(name))


@router.post("/find", response_model=Found)
def find(wn: Wn, body: FindRequest) -> Response:
    """Many synsets at once, by any of their names. An unknown name is left out."""
    return reply(Found(wn.find_synsets(body.names)))


@router.get("/relations", response_model=Relations)
def relations() -> Response:
    """Each relation's name, and whether it joins synsets, senses or both."""
    return reply(Relations({name: BY_TYPE[steps[0][0]].ends for name, steps in STEPS.items()}))


@router.get("/related", response_model=Synsets)
def related(wn: Wn, synset: SynsetName, relation: str, closure: bool = False) -> Response:
    """The synsets one link away or, with `closure`, any number."""
    return reply(Synsets(wn.related(synset, relation, closure)))


@router.get("/translate", response_model=Synsets)
def translate(wn: Wn, synset: SynsetName, lang: Lang = None, lexicon: Lexicons = None) -> Response:
    """The other synsets for the same concept."""
    return reply(Synsets(wn.translate(synset, lang, lexicon)))


@router.get("/ways-to-root", response_model=Ways)
def ways_to_root(wn: Wn, synset: SynsetName) -> Response:
    """Up to 20 ways from a synset to a root, shortest first."""
    return reply(Ways(wn.ways_to_root(synset)))


@router.get("/lcs", response_model=Synsets)
def lcs(wn: Wn, a: SynsetName, b: SynsetName) -> Response:
    """The lowest common subsumers of two synsets, or of two words' closest senses."""
    return reply(Synsets(wn.lcs(a, b)))


@router.get("/path", response_model=Path)
def path(wn: Wn, a: SynsetName, b: SynsetName) -> Response:
    """The shortest taxonomic path between two synsets, or two words' closest senses."""
    return reply(wn.path(a, b))


@router.post("/cypher", response_model=Table)
def cypher(wn: Wn, _: Curator, body: CypherRequest) -> Response:
    """Run a query that only reads, capped in time and rows."""
    return reply(wn.cypher(body.query, body.parameters, body.rows, body.seconds))


@router.get("/cookbook", response_model=Cookbook)
def examples() -> Response:
    """Example queries for the console."""
    return reply(Cookbook(cookbook.examples()))
