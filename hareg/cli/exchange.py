"""`hareg import`, `hareg export` and `hareg validate`."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hareg.cli.common import json_option, print_json, wordnet
from hareg.errors import HaregError
from hareg.facade.reports import Report
from hareg.loader.formats import EXPORT_FORMATS, IMPORT_FORMATS
from hareg.model import Finding

# Errors are always listed in full; of other findings, this many a code unless `--all` is given.
_WARNINGS_SHOWN = 5
_LEFT_OUT_SHOWN = 20
_METADATA = {
    "label": "The lexicon's full name.",
    "version": "Its version.",
    "license": "Its licence, best as a URL.",
    "email": "Where to write to its authors.",
    "url": "Its home page.",
    "citation": "How to cite it.",
}
_all_option = click.option("--all", "show_all", is_flag=True, help="List every finding.")


def _metadata_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, about in reversed(_METADATA.items()):
        command = click.option(f"--{name}", help=about)(command)
    return command


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--lexicon", help="The lexicon's id. Default: the file's own, or its name.")
@click.option("--lang", help="The language of the words, such as am.")
@click.option("--format", help=f"{', '.join(IMPORT_FORMATS)}. Default: by the extension.")
@click.option("--dry-run", is_flag=True, help="Check and report, but store nothing.")
@click.option("--replace", is_flag=True, help="Take the place of the lexicon with this id.")
@click.option("--force", is_flag=True, help="Replace it despite curators' edits, after a backup.")
@_metadata_options
@_all_option
@json_option
def import_(files: tuple[Path, ...], show_all: bool, as_json: bool, **options: Any) -> None:
    """Load a sheet, WN-LMF, OMW tab file, dictionary or WordNet folder, all or nothing."""
    try:
        report = wordnet().import_file(files, **options)
    except HaregError as error:
        findings: list[Finding] = getattr(error, "findings", [])
        itemised = any(finding.severity == "error" for finding in findings)
        if as_json and not itemised:
            findings = [Finding("error", "refused", str(error)), *findings]
        if findings:
            _show(Report.of([], findings, dry_run=options["dry_run"]), "", show_all, as_json, True)
        raise click.ClickException(str(error)) from None
    verb = "replace" if report.replaced else "import"
    done = f"Would {verb}" if report.dry_run else f"{verb.removesuffix('e').title()}ed"
    _show(report, done, show_all, as_json)


@click.command()
@click.argument("lexicon")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--format", help=f"{', '.join(EXPORT_FORMATS)}. Default: by the extension.")
@_metadata_options
@json_option
def export(lexicon: str, file: Path, as_json: bool, **options: Any) -> None:
    """Write a lexicon as WN-LMF, a sheet, an OMW tab file or GraphML."""
    _show(wordnet().export(lexicon, file, **options), "Exported", True, as_json)


@click.command()
@click.argument("lexicon")
@_all_option
@json_option
def validate(lexicon: str, show_all: bool, as_json: bool) -> None:
    """List a lexicon's errors and warnings. The exit status is 1 if it has an error."""
    report = wordnet().validate(lexicon)
    _show(report, "Checked", show_all, as_json)
    if not report.ok:
        raise SystemExit(1)


def _show(report: Report, done: str, show_all: bool, as_json: bool, failed: bool = False) -> None:
    if as_json:
        print_json(report)
        return
    sections = (
        ("Left out", report.left_out, _LEFT_OUT_SHOWN),
        ("Warnings", report.warnings, _WARNINGS_SHOWN),
        ("Errors", report.errors, None),
    )
    for title, findings, most in sections:
        if findings:
            heading = click.style(f"{title} ({len(findings):,})", bold=True)
            click.echo(
                "\n".join([heading, *_lines(findings, None if show_all else most)]), err=failed
            )
    for lexicon in report.lexicons:
        counts = (_amount(count, name) for name, count in lexicon.counts.items())
        click.echo(f"{done} {lexicon.id} ({lexicon.language}): {', '.join(counts)}.")
    if not failed:
        click.echo(f"Errors: {len(report.errors):,}. Warnings: {len(report.warnings):,}.")
    if report.backup:
        click.echo(f"What was there before is in the backup {report.backup}")


def _amount(count: int, name: str) -> str:
    return f"{count:,} {(name.removesuffix('s') if count == 1 else name).replace('_', ' ')}"


def _lines(findings: list[Finding], most: int | None) -> list[str]:
    seen: Counter[str] = Counter()
    lines = []
    for finding in findings:
        seen[finding.code] += 1
        if most is None or seen[finding.code] <= most:
            place = f"{finding.place}: " if finding.place else ""
            lines.append(f"  {place}{finding.message} [{finding.code}]")
    for code, count in seen.items():
        if most is not None and count > most:
            lines.append(f"  and {count - most:,} more of [{code}]; --all lists them")
    return lines
