"""Word sense disambiguation."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from hareg import limits
from hareg.algorithms.disambiguation import METHODS
from hareg.algorithms.disambiguation.results import Token
from hareg.service.common import Wn, curator, reply

router = APIRouter(tags=["disambiguation"])


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(
        description=f"At most {limits.TEXT_CHARACTERS:,} characters.",
        examples=["She sat on the bank of the river."],
    )
    lang: str | None = Field(None, description="The model's or the lexicon's; else by script.")
    method: str = Field("crow", json_schema_extra={"enum": list(METHODS)})
    lexicon: str | list[str] | None = Field(None, description="Use only these lexicons.")
    model: str | None = Field(None, description="A trained model, which takes the words it knows.")
    flock: int | None = Field(None, description=f"Crows in the search, up to {limits.FLOCK:,}.")
    rounds: int | None = Field(None, description=f"Rounds of the search, up to {limits.ROUNDS:,}.")
    awareness: float | None = Field(None, description="Awareness probability, from 0 to 1.")
    flight_length: float | None = Field(None, description="From 0 to 1.")
    seed: int = 0
    explain: bool = Field(False, description="Give each token's `evidence`.")
    alternatives: int = Field(3, description="How many runners-up each token lists.")
    review: bool = Field(False, description="Queue unknown and doubtful words. Curators only.")
    review_below: float = Field(0.6, description="A lower confidence is a doubt.")


@dataclass
class Tokens:
    tokens: list[Token]


@router.post("/disambiguate", response_model=Tokens)
def disambiguate(wn: Wn, body: Text, request: Request) -> Response:
    """The sense of each word that the wordnet has. Offsets count Unicode code points."""
    choices = body.model_dump()
    if body.review:
        curator(request)
    if body.model is not None:
        choices["model"] = wn.named_model(body.model)
    return reply(Tokens(wn.disambiguate(**choices)))
