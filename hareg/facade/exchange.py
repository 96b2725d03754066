"""Lexicons to and from files, and their validation."""

import dataclasses
import filecmp
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hareg.errors import InputError, check_choice
from hareg.facade.lexicons import LexiconStore
from hareg.facade.lookup import Lexicons
from hareg.facade.reports import Report, Summary
from hareg.languages import clean, is_english, language_tag
from hareg.memory import bulk
from hareg.model import ENGLISH_LEXICON, METADATA, Finding, Lexicon, LexiconData, part_of_speech
from hareg.queries import lexicons
from hareg.relations import relation_name

if TYPE_CHECKING:
    import networkx as nx

FilePath = str | PathLike[str]


class Exchange(LexiconStore):
    def import_file(
        self,
        path: FilePath | Sequence[FilePath],
        lexicon: str | None = None,
        lang: str | None = None,
        format: str | None = None,
        *,
        dry_run: bool = False,
        replace: bool = False,
        force: bool = False,
        **metadata: str | None,
    ) -> Report:
        """Store the lexicons of a file, all or none. Several sheets, tab files or dictionaries
        form one lexicon.

        `metadata` sets its label, version, license, email, url, citation or note. If anything
        blocks the import, the `InputError` carries every finding.
        """
        from hareg.loader import dictionary, formats

        paths = [Path(path)] if isinstance(path, str | PathLike) else [Path(p) for p in path]
        kinds = {formats.import_format(each, format) for each in paths}
        if len(kinds) != 1 or (len(paths) > 1 and kinds & {"lmf", "wndb"}):
            raise InputError("Give one file, or several sheets, tab files or dictionaries.")
        kind, fields = kinds.pop(), _fields(metadata)
        with bulk():
            datas = self._read(kind, paths, lexicon or None, language_tag(lang) if lang else None)
        read = [finding for data in datas for finding in data.findings]
        empty = not any(data.synsets or data.words or data.lexicon.depends for data in datas)
        if empty and not any(finding.severity == "error" for finding in read):
            raise InputError(f"{paths[0].name} holds no entry that can be imported.", read)
        for data in datas:
            data.lexicon = dataclasses.replace(data.lexicon, **fields)
        stored = self.store_lexicons(datas, replace=replace, force=force, dry_run=dry_run)
        tally = dictionary.tally(datas[0]) if kind == "dictionary" else {}
        return Report.of(
            [Summary.of(data, **tally) for data in datas],
            read + stored.findings + [f for data in datas for f in self._english_links(data)],
            format=kind,
            dry_run=dry_run,
            replaced=stored.replaced,
            backup=stored.copy and str(stored.copy),
        )

    def _read(
        self, kind: str, paths: list[Path], name: str | None, lang: str | None
    ) -> list[LexiconData]:
        from hareg.loader import dictionary, formats, lmf, omw, sheet, wndb

        if kind == "lmf":
            return lmf.read(paths[0], self.lexicons(), name, lang)
        name = name or formats.lexicon_id_for(paths[0].resolve())
        # A corrected file keeps what is known of the lexicon that it replaces.
        old = next((known for known in self.lexicons() if known.id == name), None)
        about: dict[str, Any] = {"label": name}
        if old:
            about = {field: getattr(old, field) for field in ("language", *METADATA)}
        if kind == "wndb":
            data = wndb.read(paths[0], name)
            if data.lexicon.label != name:
                about |= {"label": data.lexicon.label, "version": data.lexicon.version}
            with suppress(InputError):
                about.setdefault("language", formats.language_of(w.lemma for w in data.words[:999]))
            data.lexicon = dataclasses.replace(data.lexicon, **about)
            data.lexicon.language = lang or data.lexicon.language
            return [data]
        if kind == "omw":
            about |= {field: text for field, text in omw.describe(paths[0]).items() if text}
        stated = about.pop("language", None)
        guessed = None
        if not (lang or stated):
            reader = {"sheet": sheet, "omw": omw, "dictionary": dictionary}[kind]
            guessed = formats.language_of(reader.words(paths[0]))
        lexicon = Lexicon(name, language_tag(lang or stated or guessed or ""), **about)
        if kind == "dictionary":
            data = dictionary.read(paths, lexicon, self.inventory())
        else:
            data = (sheet if kind == "sheet" else omw).read(paths, lexicon, self.find_synsets)
        if guessed:
            message = f"By their script, the words are taken to be {guessed}. If not, give --lang."
            data.findings.append(Finding("warning", "language-guessed", message))
        return [data]

    def export(
        self, lexicon: str, path: FilePath, format: str | None = None, **metadata: str | None
    ) -> Report:
        """Write a lexicon, whole or not at all; the report says what the format could not hold.

        `metadata` sets the file's label, version, license, email, url, citation or note. If the
        file held something else, the report's `backup` is a copy of that.
        """
        from hareg.loader import formats

        path, fields = Path(path), _fields(metadata)
        kind = formats.export_format(path, format)
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: name a file in a folder that exists.")
        if kind == "tab" and ENGLISH_LEXICON not in self.view().state.enabled:
            raise InputError("An OMW tab file names synsets by their offsets in pwn. Enable pwn.")
        with bulk():
            data = self.read_lexicon(lexicon)
            data.lexicon = dataclasses.replace(data.lexicon, **fields)
            # It may be the linguist's own workbook, with more in it than Hareg has read.
            occupied = path.is_file() and path.stat().st_size
            copy = shutil.copy(path, self._safe_place(f"-{path.name[-60:]}")) if occupied else None
            findings = self._write(data, path, kind)
        if copy and filecmp.cmp(copy, path, shallow=False):
            Path(copy).unlink()
            copy = None
        return Report.of([Summary.of(data)], findings, format=kind, backup=copy and str(copy))

    def _write(self, data: LexiconData, path: Path, kind: str) -> list[Finding]:
        from hareg.loader import lmf_writer, omw, sheet_writer

        if kind.startswith("xml"):
            bases = [self.read_lexicon(base) for base in data.lexicon.depends]
            return lmf_writer.write(data, path, bases, kind)
        if kind == "tab":
            return omw.write(data, path, self.find_synsets)
        if kind == "graphml":
            from hareg.loader import graph

            return graph.write(data, path)
        return sheet_writer.write(data, path, self.find_synsets, kind)

    def validate(self, lexicon: str) -> Report:
        """The errors and warnings of a stored lexicon."""
        from hareg.curation import rules

        with bulk():
            data = self.read_lexicon(lexicon)
            findings = rules.check(data, self.outside_records(data)) + self._english_links(data)
            return Report.of([Summary.of(data)], findings)

    def _english_links(self, data: LexiconData) -> list[Finding]:
        from hareg.curation.rules_context import Context
        from hareg.curation.rules_warnings import english_links

        pivot = self.view().state.pivot
        # A later English wordnet has concepts of its own.
        if pivot is None or is_english(data.lexicon.language):
            return []
        ilis = {synset.ili for synset in data.synsets if synset.ili}
        english = lexicons.parts_of_concepts(self._gateway, pivot, ilis)
        return list(english_links(Context(data, {}), english))

    def to_networkx(
        self,
        lexicon: Lexicons = None,
        *,
        lang: str | None = None,
        pos: str | None = None,
        relations: str | Iterable[str] | None = None,
    ) -> "nx.MultiDiGraph":
        """Synsets, under their ids, and their links; by default, of every enabled lexicon.

        Each link is one edge with a `relation`, running as it is stored (a hypernym's upwards).
        `relations` keeps only the named ones, each running the way that its name says.
        """
        from hareg.loader import graph

        wanted = [relations] if isinstance(relations, str) else relations
        names = None if wanted is None else [relation_name(name) for name in wanted]
        letter = part_of_speech(pos) if pos else None
        chosen = [name for _, of_language in self.scope(lang, lexicon) for name in of_language]
        with bulk():
            return graph.to_networkx([self.read_lexicon(name) for name in chosen], names, letter)


def _fields(metadata: dict[str, str | None]) -> dict[str, Any]:
    from hareg.curation.rules_context import BAD_IN_PROSE

    for name, text in metadata.items():
        check_choice("option", name, METADATA)
        if text and BAD_IN_PROSE.search(text):
            raise InputError(f"The {name} holds a control character. Remove it.")
    return {name: clean(text) for name, text in metadata.items() if text}
