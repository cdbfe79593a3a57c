import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.formats import sources
from corpus.formats.jsonl import write_row
from corpus.formats.reading import Options, read_files
from corpus.formats.sources import Source
from corpus.formats.writing import Export
from corpus.labels import write_label
from corpus.overnight.forms import read_form
from corpus.row import Row
from corpus.utterance import Utterance
from tests.trees import labelled, words

ROWS = [
    ("wake me, at noon", "[IN:ALARM wake me , [SL:TIME at noon ] ]"),
    ('"Cats" tickets; two', '[IN:BUY " [SL:SHOW Cats ] " tickets ; two ]'),
    ('"Hair"', '[IN:BUY " [SL:SHOW Hair ] " ]'),
    ("007", "[IN:PLAY 007 ]"),
    ("null", "[IN:PLAY null ]"),
]
FORM = "( call SW.listValue ( call SW.getProperty en.meeting.review ( string length ) ) )"


def read(name, content, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return read_files([Source.of_bytes(name, content)], Options(**options))


def pairs(contents):
    return [(row.utterance.text, row.label and write_label(row.label, row.utterance)) for row in contents.rows]


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", tabbed(ROWS)),
        ("a.txt", "\ufeff" + tabbed(ROWS).replace("\n", "\r\n\r\n")),
        ("a.tsv", tabbed((text, "tokenised text", tree) for text, tree in ROWS)),
        ("a.tsv", tabbed((tree, text) for text, tree in ROWS)),
        (
            "A.TSV",
            tabbed(
                [("Alarms, second batch",), ("", ""), ("Semantic_Parse ", " UTTERANCE"), *(row[::-1] for row in ROWS)]
            ),
        ),
        ("a.tsv", saved([("text", "tree"), *ROWS], delimiter="\t")),
        ("a.csv", saved(ROWS)),
        ("a.csv", saved([("Text", "Tree", ""), ("", "", ""), *((*row, "") for row in ROWS)], delimiter=";")),
        ("a.csv", saved([("text", "label"), *ROWS], quoting=csv.QUOTE_ALL)),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": text, "tree": tree.replace(" ]", "]")}) for text, tree in ROWS)),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name, content):
    assert pairs(read(name, content)) == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", 'question, please\n\n  "yes" or no \n007\n'),
        ("a.csv", 'Text\n"question, please"\n"""yes"" or no"\n007\n'),
        ("a.csv", 'id;text\n1;question, please\n2;"""yes"" or no"\n3;007\n'),
    ],
)
def test_unlabelled_text(name, content):
    assert pairs(read(name, content)) == [("question, please", None), ('"yes" or no', None), ("007", None)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "[IN:A x ]\n\n[IN:A y\n", "a.txt, line 3: the tree lacks 1 closing bracket"),
        ("a.txt", "IN:A x ]\n[IN:A y ]\n", "a.txt, line 1: no tree or form here"),
        ("a.tsv", "wake me\t[IN:A wake you ]", "a.tsv, line 1: the label has the word 'you' where the text goes on"),
        ("a.tsv", "wake me\t[IN:A wake me ]\nx\tIN:A x ]", r"line 2: a tree starts with \[IN:NAME"),
        ("a.tsv", 'text\ttree\n"wake\nme"\t[IN:A wake me ]', "line 2: a quoted cell has a line break"),
        ("a.tsv", "Facts\nEN.A.B\tp\t(NAME x)\nen.a.b\tp\t(number 1)", "a.tsv, line 2: expected"),
        ("a.csv", "id,message\n1,wake me", "no header that calls one of them text"),
        ("a.txt", "wake me\tALARM\ncall me\tCALL", "several columns"),
        ("a.json", '[\n{"text": "a"}\n]', "line 1: expected one JSON object a line"),
        ("a.jsonl", '{"text": "a", "labelled_at": "0001-01-01T00:00:00+05:00"}', "labelled_at"),
        ("d.triples.tsv", "en.a.b\tprice\t3", "line 1: expected a value"),
        ("standard input", f"how long\t{FORM}", "which domain"),
        ("a.tsv", "wake\tme", "several columns and no header"),
        ("a.csv", 'text,tree\n"wake,[IN:A wake ]', "line 2: a quote is not closed"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "a.jsonl, line 2: this is not JSON"),
        ("a.jsonl", '{"text": "a", "split": "other"}', "line 1: split: Input should be 'train', 'dev' or 'test'"),
        ("a.jsonl", '{"text": "a", "origin": "predicted"}', "line 1: origin"),
        ("a.jsonl", '{"text": "a b", "token_labels": ["IN:A"]}', "1 word labels for 2 words"),
        ("a.jsonl", '{"skeleton": "[IN:A ]"}', "no text"),
        ("a.jsonl", f'{{"tree": "[IN:A x ]"}}\n{{"text": "a", "form": "{FORM}"}}', "line 2: trees and forms"),
        ("train.tsv", f"how long\t{FORM}", "which domain"),
        ("a.tsv", "how long\t( call java.lang.System.exit ( number 1 ) )", "a.tsv, line 1: .*operator"),
        ("a.txt", "ok\ncafé".encode("latin-1"), "a.txt, line 2: this is not UTF-8"),
        ("a.txt", "\n \n", "empty"),
        ("a.zip", "not a zip", "cannot be read as a zip"),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_cause(name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "split", "domain"),
    [
        ("job_ads_train.tsv", "train", "job_ads"),
        ("Calendar.Test.TSV", "test", "calendar"),
        ("contest.tsv", None, "contest"),
    ],
)
def test_the_name_gives_the_split_and_the_domain(name, split, domain):
    [row] = read(name, f"how long\t{FORM}").rows
    assert (row.split, row.domain) == (split, domain)


def test_a_leading_id_column_is_not_the_text():
    contents = read("d.tsv", f"1\tcalendar\thow long\t{FORM}")
    assert pairs(contents) == [("how long", FORM)]
    assert "'column 1', the field 'column 2'" in contents.notes[0]


def test_a_remark_in_brackets_is_no_form():
    assert pairs(read("a.txt", "remind me (call mum)")) == [("remind me (call mum)", None)]


def test_a_rows_own_split_comes_before_the_option_and_the_name():
    rows = read("dev.jsonl", '{"text": "a", "split": "test"}\n{"text": "b"}', split="train").rows
    assert [row.split for row in rows] == ["test", "train"]


def test_says_which_fields_it_left_out():
    assert "intent" in read("a.jsonl", '{"text": "a", "intent": "greet"}').notes[0]
    assert "above the header in line 2" in read("a.csv", "Batch one\ntext\nhello").notes[0]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_zip_gives_its_top_level_data_files():
    files = {
        "d/train.txt": "a",
        "d/test.txt": "b",
        "d/README.txt": "c",
        "d/old/train.txt": "d",
        "__MACOSX/d/x.txt": "e",
    }
    contents = read("d.zip", zipped(files))
    assert [(row.utterance.text, row.split) for row in contents.rows] == [("b", "test"), ("a", "train")]
    assert "README.txt and 1 more" in contents.notes[0]
    assert "because of the file's name: test.txt" in contents.notes[1]


def test_the_size_limit_counts_what_a_zip_unpacks_to(monkeypatch):
    monkeypatch.setattr(sources, "MAX_IMPORT_MEGABYTES", 1)
    with pytest.raises(InputError, match="limit for one import is 1 MB"):
        read("d.zip", zipped({"a.txt": "a\n" * 2**20}))


@given(labelled())
def test_any_label_survives_json_lines(pair):
    sentence, tree = pair
    row = Row(Utterance.align("  ".join(sentence) + "\r\n", sentence), tree, "dev", "d", "ann", "edited", 1.5)
    assert read("a.jsonl", write_row(row)).rows == [row]


@given(st.lists(words, min_size=1, max_size=5))
def test_exported_cells_are_no_formulas_and_import_unchanged(sentence):
    row = Row(Utterance.from_words(sentence), read_form(FORM))
    [line] = Export([row], "overnight", "overnight")
    assert not line.startswith(("=", "+", "-", "@"))
    assert pairs(read("d.tsv", line)) == [(row.utterance.text, FORM)]


@given(
    st.sampled_from(["a.txt", "a.tsv", "a.csv", "a.jsonl", "a.json", "a.examples"]),
    st.lists(
        st.sampled_from(
            [
                "\t",
                ",",
                ";",
                '"',
                "\n",
                "\n",
                " ",
                "text",
                "tree",
                "x",
                "[IN:A x ]",
                FORM,
                "{",
                "}",
                '"text":',
                "(example",
                "en.a.b",
                "(name en.a)",
            ]
        ),
        max_size=12,
    ),
)
def test_any_file_gives_contents_or_a_clear_error(name, parts):
    try:
        contents = read(name, "".join(parts))
    except InputError as error:
        message = str(error)
    else:
        message = name if contents.rows or contents.facts or contents.schemas else "nothing was read"
    assert message.startswith(name)


def test_the_three_public_spellings_are_the_same_examples(public_data):
    names = "calendar_test.tsv", "spellings/calendar_test_canonical.tsv", "spellings/calendar.paraphrases.test.examples"
    first, *others = (read_files([public_data / "overnight" / name], Options()).rows for name in names)
    assert len(first) == 168
    for rows in others:
        assert [(row.label, row.domain, row.split) for row in rows] == [
            (row.label, "calendar", "test") for row in first
        ]


@pytest.mark.parametrize(("name", "rows"), [("top/official_eval.tsv", 4462), ("topv2/alarm_eval.tsv", 2935)])
def test_reads_public_tables(public_data, name, rows):
    assert [row.split for row in read_files([public_data / name], Options()).rows] == ["dev"] * rows
