"""From files to their contents: the format is recognised, and the file's name says what the rows leave out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Literal

from pydantic import ValidationError

from corpus.errors import InputError, invalid
from corpus.formats import jsonl, sempre, tables
from corpus.formats.fields import SPLIT_WORDS, read_row
from corpus.formats.lines import LineError, filled, read_each
from corpus.formats.sources import STANDARD_INPUT, Source, gather
from corpus.labels import Kind, kind_of
from corpus.names import checked_name
from corpus.overnight.facts import read_fact
from corpus.overnight.schema import Schema
from corpus.row import Contents, Row
from corpus.splits import Split

Format = Literal["jsonl", "top", "overnight", "table", "text", "examples", "triples", "schema"]

_TABLE_SEPARATORS = {".tsv": "\t", ".csv": ","}


@dataclass(frozen=True)
class Options:
    """What the user says about the files. A row's own split, domain and annotator come first."""

    split: Split | None = None
    domain: str | None = None
    annotator: str | None = None
    format: Format | None = None
    kind: Kind | None = None


def read_files(files: Sequence[Path | Source], options: Options) -> Contents:
    """Read files, folders and zips. The first thing that is wrong raises an error with the file, line and cause."""
    contents = Contents()
    if not files:
        raise InputError("choose at least one file to import")
    held_out = []
    for source in gather(files, contents.notes):
        lines = source.lines()
        if not options.split and _name_hints(source.name)[0] in ("dev", "test"):
            held_out.append(PurePath(source.name).name)
        try:
            _read_file(source.name, lines, options, contents)
        except InputError as error:
            raise InputError(f"{source.name}{',' if isinstance(error, LineError) else ':'} {error}") from error
    if held_out:
        more = f" and {len(held_out) - 1} more" if len(held_out) > 1 else ""
        contents.notes.append(f"Held out from training, because of the file's name: {held_out[0]}{more}.")
    return contents


def _recognise(name: str, lines: Sequence[str]) -> Format:
    *inner, suffix = PurePath(name.lower()).suffixes or [""]
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\{\s*"|\{$', next(filled(lines))[1]):
        is_schema = ".schema" in inner or re.match(r'\s*\{\s*"(types|properties|constants)"', "".join(lines[:5]))
        return "schema" if is_schema else "jsonl"
    if sempre.has_examples(lines):
        return "examples"
    if ".triples" in inner or tables.has_facts(lines):
        return "triples"
    is_table = suffix in _TABLE_SEPARATORS or tables.has_labels(lines) or tables.find_header(lines)
    return "table" if is_table or tables.has_columns(lines) else "text"


def _name_hints(name: str) -> tuple[Split | None, str]:
    """The split and the domain in a name such as `calendar_train.tsv` or `calendar.triples.tsv`."""
    stem = "" if name == STANDARD_INPUT else PurePath(name).stem.lower()
    words = [word for word in re.finditer("[a-z]+", stem) if word[0] in SPLIT_WORDS]
    splits = {SPLIT_WORDS[word[0]] for word in words}
    before = stem[: words[0].start()] if words else stem
    domain = re.split(r"\.|[_ -](?:triples|facts|schema)\b", before)[0].strip("_- ")
    return splits.pop() if len(splits) == 1 else None, domain


def _read_file(name: str, lines: Sequence[str], options: Options, contents: Contents) -> None:
    if next(filled(lines), None) is None:
        raise InputError("the file is empty")
    suffix = PurePath(name).suffix.lower()
    layout = options.format or _recognise(name, lines)
    split, named = _name_hints(name)

    def domain() -> str:
        if not (options.domain or named):
            raise InputError("the file does not say which domain it is for; name the domain")
        return checked_name(options.domain or named, "domain")

    if layout == "schema":
        try:
            contents.schemas[domain()] = Schema.model_validate_json("\n".join(lines))
        except ValidationError as error:
            raise invalid(error) from error
        return
    if layout == "triples":
        facts = read_each(tables.read_triples(lines), lambda cells: read_fact(*cells))
        contents.facts.setdefault(domain(), []).extend(facts)
        return

    defaults = {"split": options.split or split, "domain": options.domain, "annotator": options.annotator}
    ignored: set[str] = set()
    kinds = {options.kind} if options.kind else set()

    def read(values: Mapping[str, object]) -> Row:
        row = read_row(values, defaults, ignored)
        if row.label is not None:
            kinds.add(kind_of(row.label))
            if len(kinds) > 1:
                raise InputError("trees and forms cannot be in one project; import this into a project of its own")
        return row

    rows = read_each(_records(layout, suffix, lines, ignored), read)
    if not rows:
        raise InputError("the file has a header and no rows")
    if any(row.label is not None for row in rows) and "overnight" in kinds:
        rows = [row if row.domain else replace(row, domain=domain()) for row in rows]
    contents.rows += rows
    if ignored:
        contents.notes.append(f"{name}: left out {', '.join(sorted(ignored)[:8])}.")


def _records(
    layout: Format, suffix: str, lines: Sequence[str], ignored: set[str]
) -> Iterator[tuple[int, Mapping[str, object]]]:
    if layout == "jsonl":
        numbered = list(filled(lines))
        return zip((number for number, _ in numbered), read_each(numbered, jsonl.read_object), strict=True)
    if layout == "text":
        return ((number, {"text": line}) for number, line in filled(lines))
    if layout == "examples":
        return sempre.read_examples(lines)
    if layout != "table" and not tables.has_labels(lines):
        raise InputError(f"no line has a {'tree' if layout == 'top' else 'form'}")
    return tables.read_records(lines, _TABLE_SEPARATORS.get(suffix), ignored)
