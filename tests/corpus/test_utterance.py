import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.splits import split_by_key, text_key
from corpus.top.brackets import read_tree
from corpus.utterance import Utterance


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what's up at 7:20am?", "what 's up at 7 : 20 am ?"),
        ("I'm sure we don’t owe $1,000.50", "I'm sure we don’t owe $ 1,000.50"),
        ("take I-95  to St. Lucie", "take I - 95 to St . Lucie"),
        ("明日 7時に起こして", "明 日 7 時 に 起 こ し て"),
        ("call 👩‍👩‍👧 at the cafe\u0301", "call 👩‍👩‍👧 at the cafe\u0301"),
        ("play [live]", "play [ live ]"),
    ],
)
def test_splits_as_top_does(text, expected):
    assert Utterance.tokenize(text).words == tuple(expected.split())


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=60).filter(str.strip))
def test_tokens_spell_the_text_and_align_again(text):
    utterance = Utterance.tokenize(text)
    assert "".join(utterance.words) == "".join(text.split())
    assert Utterance.align(text, utterance.words) == utterance


def test_a_repeated_word_is_found_by_position():
    assert Utterance.align("toto  to\r\nto", ["toto", "to", "to"]).tokens == ((0, 4), (6, 8), (10, 12))


@pytest.mark.parametrize(
    ("text", "cause"), [("  ", "empty"), ("a " * 201, "limit is 200"), ("a" * 2001, "limit is 2,000"), ("a\0", "NUL")]
)
def test_refuses_what_is_past_the_limits(text, cause):
    with pytest.raises(InputError, match=cause):
        Utterance.tokenize(text)


def test_near_copies_share_a_split():
    assert text_key("What's the  weather?") == text_key("what 's the weather")
    splits = [split_by_key(text_key(f"utterance {number}")) for number in range(5_000)]
    assert splits.count("dev") == pytest.approx(500, abs=70)
    assert splits.count("test") == pytest.approx(500, abs=70)


def test_gives_tops_own_tokens_for_nearly_all_raw_text(public_data):
    rows = [line.split("\t") for line in (public_data / "top/official_eval.tsv").read_text("utf-8").splitlines()]
    same = sum(list(Utterance.tokenize(raw).words) == read_tree(tree)[0] for raw, _, tree in rows)
    assert same / len(rows) > 0.99
