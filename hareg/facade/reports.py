"""What an import, an export or a validation found."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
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
    lexicons: list[Summary]
    findings: Sequence[Finding] = field(repr=False)
    format: str | None = None
    dry_run: bool = False
    replaced: Sequence[str] = ()
    backup: Path | None = None  # Of what was replaced, if curators had edited it.

    @property
    def errors(self) -> list[Finding]:
        return self._of("error")

    @property
    def warnings(self) -> list[Finding]:
        return self._of("warning")

    @property
    def left_out(self) -> list[Finding]:
        return self._of("left-out")

    @property
    def ok(self) -> bool:
        return not self.errors

    def _of(self, severity: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == severity]

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "format": self.format,
            "dry_run": self.dry_run,
            "lexicons": [asdict(summary) for summary in self.lexicons],
            "replaced": list(self.replaced),
            "backup": self.backup and str(self.backup),
            "errors": [asdict(finding) for finding in self.errors],
            "warnings": [asdict(finding) for finding in self.warnings],
            "left_out": [asdict(finding) for finding in self.left_out],
        }
