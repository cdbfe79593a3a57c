"""Tables with tabs, commas, semicolons or bars between their cells, with or without a header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from corpus.errors import InputError
from corpus.formats.fields import FORM_START, field_name, label_field
from corpus.formats.lines import LineError, filled

Cells = tuple[int, list[str]]
"""A row with its line number."""

_SEPARATORS = "\t;,|"
_TITLE_LINES = 10
_NO_HEADER = "the table has several columns and no header that calls one of them text; add that"
_LABEL = rf"(?:\[(?i:IN|SL):|{FORM_START})"
_VALUE = r"\(\s*(?:name|number|date|time|boolean)\s"
_OPENS_WITH_QUOTE = re.compile(r'(\[(?i:IN|SL):\S+ )+"')
_FACT_PART = re.compile(rf"{_VALUE}|\w+\.\w+\.\w+$", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def has_labels(lines: Sequence[str]) -> bool:
    return any(map(re.compile(_LABEL).search, lines))


def has_columns(lines: Sequence[str]) -> bool:
    """Whether every line of several has a tab between two words."""
    tabbed = ["\t" in line for _, line in filled(lines)]
    return len(tabbed) > 1 and all(tabbed)


def has_facts(lines: Sequence[str]) -> bool:
    fact = re.compile(rf'"?[^\s"]+"? *([{_SEPARATORS}]) *"?[^\s"]+"? *\1 *"?{_VALUE}')
    return any(fact.match(line) for _, line in islice(filled(lines), _TITLE_LINES))


def find_header(lines: Sequence[str]) -> tuple[int, str] | None:
    """The number of the line that names the columns, and the separator in it. Lines above it are a title."""
    for index, (number, line) in enumerate(islice(filled(lines), _TITLE_LINES)):
        if has_labels([line]):
            break
        for separator in _SEPARATORS:
            cells = [cell.strip(' "') for cell in line.split(separator)]
            names = [field_name(cell) for cell in cells if cell]
            # Further down, a line such as "question, please" could be an utterance: it takes two known names.
            sure = sum(map(bool, names)) > 1 or (index == 0 and (len(names) == 1 or separator == "\t"))
            if {"text", "tree", "form"} & set(names) and sure and (len(cells) > 1 or separator == _SEPARATORS[-1]):
                return number, separator if len(cells) > 1 else "\t"
    return None


def read_records(
    lines: Sequence[str], separator: str | None, ignored: set[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's cells by the name of their column. `separator` is what the file's name implies, if anything."""
    header = find_header(lines) or _first_line_header(lines, separator)
    if header is None:
        rows = list(_rows(lines, _separator_before(_LABEL, lines, separator), 1))
        names = _unnamed_columns(rows)
    else:
        if next(filled(lines))[0] < header[0]:
            ignored.add(f"what is above the header in line {header[0]}")
        one_column = not any(mark in lines[header[0] - 1] for mark in _SEPARATORS)
        (_, names), *rows = _rows(lines, (one_column and separator) or header[1], header[0])
    for number, cells in rows:
        if cells == names:
            continue
        if any(cells[len(names) :]):
            cause = (
                f"{len(cells)} cells where {len(names)} were expected; put quotes around a cell that has a separator"
            )
            raise LineError(number, cause)
        if len(cells) < len(names) and cells[-1].startswith('"') and cells[-1].count('"') % 2:
            raise LineError(number, "a quoted cell has a line break in it; remove that, or save the table as CSV")
        if header is None and names != ["text"] and not label_field(cells[0]) and not any(cells[1:]):
            raise LineError(number, "no tree or form here, though other lines have one; remove it if it is a title")
        yield number, dict(zip(names, cells, strict=False))


def read_triples(lines: Sequence[str]) -> Iterator[Cells]:
    rows = list(_rows(lines, _separator_before(_VALUE, lines), 1))
    facts = dropwhile(lambda row: row[0] <= _TITLE_LINES and not any(map(_FACT_PART.match, row[1])), rows)
    for number, cells in facts:
        if len(cells) < 3 or any(cells[3:]):
            raise LineError(number, "a fact has three cells: subject, property and value")
        yield number, cells[:3]


def _first_line_header(lines: Sequence[str], separator: str | None) -> tuple[int, str] | None:
    """A file that is named as a table needs only one column that is known."""
    for number, line in islice(filled(lines), _TITLE_LINES if separator else 0):
        for mark in _SEPARATORS:
            if not has_labels([line]) and "text" in [field_name(cell.strip(' "')) for cell in line.split(mark)]:
                return number, mark
    return None


def _separator_before(pattern: str, lines: Sequence[str], otherwise: str | None = None) -> str:
    """The separator that precedes the labelled cell, or follows it if it comes first."""
    around = re.compile(
        rf'^(?! *"?{pattern}).*?([{_SEPARATORS}]) *"?{pattern}|^ *"?{pattern}.*[\])]"? *([{_SEPARATORS}])[^\]]*$'
    )
    found = (around.match(line) for line in islice((line for line in lines if re.search(pattern, line)), 50))
    return next((match[1] or match[2] for match in found if match), otherwise or "\t")


def _unnamed_columns(rows: Sequence[Cells]) -> list[str]:
    """The label is the last cell that looks like one."""
    cells = next((cells for _, cells in rows if any(map(label_field, cells))), None)
    if cells is None:
        if any(any(cells[1:]) for _, cells in rows):
            raise InputError(_NO_HEADER)
        return ["text"]
    label = max(index for index, cell in enumerate(cells) if label_field(cell))
    others = {
        index: {row[index] for _, row in rows if index < len(row)} for index in range(len(cells)) if index != label
    }
    # Ids, domains and splits are single words. Among several columns, the text is the first that has sentences.
    sentences = [index for index, values in others.items() if any(" " in value for value in values)]
    filled_in = [index for index, values in others.items() if any(values)]
    if len(filled_in) > 1 and not sentences:
        raise InputError(_NO_HEADER)
    text = next(iter(sentences or filled_in), None)
    names = {label: label_field(cells[label]), text: "text"}
    return [names.get(index) or f"column {index + 1}" for index in range(len(cells))]


def _rows(lines: Sequence[str], separator: str, first: int) -> Iterator[Cells]:
    """The rows that are not empty, from line `first` on."""
    if separator == "\t":
        rows: Iterator[Cells] = ((n, _tabbed(line)) for n, line in enumerate(lines[first - 1 :], first))
    else:
        rows = _quoted(lines, separator, first)
    return ((number, stripped) for number, cells in rows if any(stripped := [cell.strip() for cell in cells]))


def _tabbed(line: str) -> list[str]:
    """Quoting is off, as real utterances begin with a quote; but a spreadsheet's quotes around a whole cell go."""
    cells = line.split("\t")
    if '"' not in line or any(map(_OPENS_WITH_QUOTE.match, cells)):
        return cells
    return [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _quoted(lines: Sequence[str], separator: str, first: int) -> Iterator[Cells]:
    reader = csv.reader(
        (f"{line}\n" for line in lines[first - 1 :]), delimiter=separator, strict=True, skipinitialspace=True
    )
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        raise LineError(number, f"a quote is not closed, or not doubled inside a quoted cell ({error})") from error
