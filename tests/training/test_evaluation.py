import pytest

from corpus.overnight.forms import read_form
from training.evaluation import clearly_worse, same, wilson_interval


def test_wilsons_interval():
    assert wilson_interval(10, 20) == pytest.approx((0.299, 0.701), abs=1e-3)
    assert wilson_interval(0, 5) == pytest.approx((0, 0.434), abs=1e-3)


@pytest.mark.parametrize(
    ("fixed", "broken", "worse"), [(0, 0, False), (0, 4, False), (0, 5, True), (20, 28, False), (20, 40, True)]
)
def test_a_run_is_clearly_worse_only_beyond_noise(fixed, broken, worse):
    new = {str(item): item < fixed for item in range(fixed + broken)}
    assert clearly_worse(new | {"new item": False}, {item: not right for item, right in new.items()}) == worse


def test_a_form_matches_with_or_without_its_implied_wrappers():
    things = "( call SW.getProperty ( call SW.singleton en.plant ) ( string !type ) )"
    bare, wrapped, other = (
        read_form(f"( call SW.listValue ( call SW.superlative {things} ( string max ) {by} ) )")
        for by in ["( string height )", "( call SW.ensureNumericProperty ( string height ) )", "( string price )"]
    )
    assert same(bare, wrapped)
    assert not same(bare, other)
