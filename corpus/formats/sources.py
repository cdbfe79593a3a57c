"""From paths, folders, zips and uploads to named texts."""

import io
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from corpus.errors import InputError
from corpus.limits import MAX_IMPORT_MEGABYTES

SUFFIXES = (".txt", ".tsv", ".csv", ".jsonl", ".json", ".examples", ".seq")
"""Of the files that are taken from a folder or a zip."""
STANDARD_INPUT = "standard input"


@dataclass(frozen=True)
class Source:
    name: str
    size: int
    read: Callable[[], bytes]

    def lines(self) -> list[str]:
        try:
            content = self.read()
            return re.split(r"\r\n|\r|\n", content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise InputError(f"{self.name}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise InputError(f"{self.name} cannot be read: {getattr(error, 'strerror', None) or error}") from error

    @classmethod
    def at(cls, path: Path) -> "Source":
        """A file, or standard input for `-`."""
        if str(path) == "-":
            return cls.of_bytes(STANDARD_INPUT, sys.stdin.buffer.read())
        return cls(str(path), path.stat().st_size, path.read_bytes)

    @classmethod
    def of_bytes(cls, name: str, content: bytes) -> "Source":
        return cls(name, len(content), lambda: content)


def gather(given: Iterable[Path | Source], notes: list[str]) -> list[Source]:
    """The files themselves, out of their folders and zips, once it is sure that they are within the limit."""
    sources = [file for entry in given for file in ([entry] if isinstance(entry, Source) else _at(entry, notes))]
    files: list[Source] = []
    for source in _within_limit(sources):
        files += _members(source, notes) if source.name.lower().endswith(".zip") else [source]
    return _within_limit(files)


def _at(path: Path, notes: list[str]) -> list[Source]:
    if not path.is_dir():
        return [Source.at(path)]
    inside = sorted(file for file in path.rglob("*") if file.is_file())
    return _top_level(str(path), list(map(Source.at, inside)), [file.relative_to(path).parts for file in inside], notes)


def _within_limit(sources: list[Source]) -> list[Source]:
    if (megabytes := sum(source.size for source in sources) / 2**20) > MAX_IMPORT_MEGABYTES:
        raise InputError(f"the files hold {megabytes:,.0f} MB; the limit for one import is {MAX_IMPORT_MEGABYTES} MB")
    return sources


def _members(source: Source, notes: list[str]) -> list[Source]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.read()))
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"{source.name} cannot be read as a zip: {error}") from error

    def member(entry: zipfile.ZipInfo) -> Source:
        return Source(f"{source.name}/{entry.filename}", entry.file_size, lambda: archive.read(entry))

    entries = sorted((entry for entry in archive.infolist() if not entry.is_dir()), key=lambda entry: entry.filename)
    places = [PurePosixPath(entry.filename).parts for entry in entries]
    return _top_level(source.name, [member(entry) for entry in entries], places, notes)


def _top_level(name: str, files: Sequence[Source], places: Sequence[tuple[str, ...]], notes: list[str]) -> list[Source]:
    """The data files nearest the top. Deeper folders often hold other cuts of the same data, in other splits."""
    visible = [
        (len(place), file)
        for place, file in zip(places, files, strict=True)
        if not any(part.startswith((".", "__MACOSX")) for part in place)
    ]
    data = [
        (depth, file)
        for depth, file in visible
        if file.name.lower().endswith(SUFFIXES) and not re.match("(?i)readme|licen[cs]e", Path(file.name).name)
    ]
    if not data:
        raise InputError(f"{name} has no file that ends in {', '.join(SUFFIXES)}")
    top = min(depth for depth, _ in data)
    taken = [file for depth, file in data if depth == top]
    if left := [file.name for _, file in visible if file not in taken]:
        more = f" and {len(left) - 1} more" if len(left) > 1 else ""
        notes.append(f"Left out {left[0]}{more}: in a subfolder, or not a data file. Name such files to import them.")
    return taken
