"""What an import, an export or a validation found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hareg.model import Finding, LexiconData


@dataclass(frozen=True)
class Summary:
    id: str
    language: str
    label: str
    version: str
    counts: dict[str, int]

    @staticmethod
    def of(data: LexiconData, **more: int) -> "Summary":
        counts = {"synsets": len(data.synsets), "words": len(data.words)}
        counts |= {"senses": len(data.senses), "links": len(data.links), **more}
        lexicon = data.lexicon
        return Summary(lexicon.id, lexicon.language, lexicon.label, lexicon.version, counts)


@dataclass(frozen=True)
class Report:
    ok: bool
    lexicons: list[Summary]
    errors: list[Finding]
    warnings: list[Finding] = field(repr=False)
    left_out: list[Finding] = field(repr=False)
    format: str | None = None
    dry_run: bool = False
    replaced: list[str] = field(default_factory=list)
    backup: str | None = None  # Of what was replaced, if curators had edited it.

    @staticmethod
    def of(lexicons: list[Summary], findings: Sequence[Finding], **more: Any) -> "Report":
        """The findings of each severity, in the order of their rows or lines."""
        ordered = sorted(findings, key=_position)
        errors, warnings, left_out = (
            [finding for finding in ordered if finding.severity == severity]
            for severity in ("error", "warning", "left-out")
        )
        return Report(not errors, lexicons, errors, warnings, left_out, **more)


def _position(finding: Finding) -> tuple[str, int]:
    where, _, number = finding.place.rpartition(" ")
    return (where, int(number)) if number.isdecimal() else ("", 0)
