import random
from dataclasses import replace

import pytest
import torch

from corpus.errors import InputError
from corpus.example import Example
from corpus.overnight.domain import Domain
from corpus.overnight.published import published_schemas
from corpus.utterance import Utterance
from parsers.damp.grammar import Grammar
from parsers.damp.loss import Row
from parsers.damp.steps import Step, to_form
from training import damp_recipe
from training.damp_generation import Generator
from training.damp_recipe import train_damp
from training.loop import Trainer
from training.settings import Settings
from training.snapshot import Snapshot

SOURCE_STAGE = "Learning the source domains"


def flagged(kind, flag):
    return (Step("flagged"), Step("all"), Step("type", kind), Step("property", flag))


def counted(kind):
    return (Step("size"), Step("all"), Step("type", kind))


def example(text, steps, domain):
    return Example(Utterance.tokenize(text), to_form(steps), domain)


SOURCES = (
    example("show special blocks", flagged("en.block", "is_special"), "blocks"),
    example("count blocks", counted("en.block"), "blocks"),
    example("show important meetings", flagged("en.meeting", "is_important"), "calendar"),
    example("count meetings", counted("en.meeting"), "calendar"),
)
OWN = (
    example("show hardy plants", flagged("en.plant", "is_hardy"), "plants"),
    example("count plants", counted("en.plant"), "plants"),
)
SNAPSHOT = Snapshot((*SOURCES, *OWN), target="plants")


@pytest.fixture
def train(tiny_encoder, tmp_path, monkeypatch):
    """Trains for a given number of steps a stage, and gives the parser with the run's progress events."""
    stages = damp_recipe._stages

    def run(snapshot, steps=2, **chosen):
        monkeypatch.setattr(
            damp_recipe, "_stages", lambda *sizes: [replace(one, steps=steps) for one in stages(*sizes)]
        )
        settings, events = Settings(encoder=tiny_encoder, **chosen), []
        return train_damp(snapshot, settings, Trainer(settings, events.append), tmp_path), events

    return run


def trained_sources(events):
    return any(event.stage == SOURCE_STAGE for event in events)


def test_one_model_learns_the_target_and_the_sources(train):
    parser, events = train(replace(SNAPSHOT, dev=OWN), steps=25)
    assert (events[-1].fraction, events[-1].dev_exact_match) == (1, 1)
    for one in SOURCES:
        assert parser.parse([one.utterance], one.domain)[0].label == one.label


def test_it_trains_without_a_source(train):
    parser, events = train(Snapshot(OWN, target="plants"), steps=25)
    assert not trained_sources(events)
    assert [one.label for one in parser.parse([one.utterance for one in OWN])] == [one.label for one in OWN]


def test_a_schema_alone_teaches_a_property(train):
    domain = Domain("housing", declared=published_schemas()["housing"])
    parser, _ = train(Snapshot(SOURCES, target="housing", domains={"housing": domain}), steps=25)
    prediction = parser.parse([Utterance.tokenize("show allows dogs housing units")])[0]
    assert prediction.label == to_form(flagged("en.housing_unit", "allows_dogs"))


def test_kept_sources_and_dev_labels_change_nothing(train):
    first, events = train(SNAPSHOT)
    dev = (example("show tall trees", flagged("en.tree", "is_tall"), "plants"),)
    second, again = train(replace(SNAPSHOT, dev=dev))
    assert [trained_sources(events), trained_sources(again)] == [True, False]
    assert second.network.config == first.network.config
    if first.network.names.device.type == "cpu":
        torch.testing.assert_close(second.network.state_dict(), first.network.state_dict(), rtol=0, atol=0)


def test_sources_are_trained_again_only_when_they_change(train, tmp_path):
    assert trained_sources(train(SNAPSHOT, max_seconds=500)[1])
    assert trained_sources(train(SNAPSHOT)[1])
    assert not trained_sources(train(Snapshot((*SOURCES, OWN[0]), target="plants"), max_seconds=400)[1])
    assert trained_sources(train(Snapshot((*SOURCES[1:], *OWN), target="plants"))[1])
    for path in tmp_path.rglob("*.safetensors"):
        path.write_bytes(b"damaged")
    for seed in range(3):
        assert trained_sources(train(SNAPSHOT, seed=seed)[1])
    assert len(list((tmp_path / "damp-sources").iterdir())) == 4


def test_an_ill_typed_example_is_left_out(train):
    wrong = example("hardy blocks", flagged("en.block", "is_hardy"), "plants")
    parser, events = train(Snapshot((*OWN, *OWN, wrong), target="plants"))
    [note] = [event.note for event in events if event.note]
    assert "left out: 1, 1 of them the target's. One is that of 'hardy blocks'" in note
    assert wrong.label not in [one.label for one in parser.candidates([wrong.utterance])[0]]


def test_a_target_whose_forms_all_break_its_schema_is_refused(train):
    domains = {"plants": Domain("plants", declared=published_schemas()["recipes"])}
    with pytest.raises(InputError, match="No form of 'plants' fits its schema"):
        train(replace(SNAPSHOT, domains=domains))


def test_a_target_of_which_nothing_is_known_is_refused(train):
    with pytest.raises(InputError, match="Nothing is known about the domain 'plants'"):
        train(Snapshot(SOURCES, target="plants"))


def test_generation_moves_a_pattern_to_the_target():
    grammars = {name: Grammar(schema) for name, schema in published_schemas().items()}
    rows = [
        Row(("any", "special", "blocks"), flagged("en.block", "is_special"), "blocks"),
        Row(("any", "meetings"), counted("en.meeting"), "calendar"),
        Row(("any", "crucial", "meetings"), flagged("en.meeting", "is_important"), "calendar"),
    ]
    generator = Generator(grammars, "publications", rows, random.Random(0))
    steps = flagged("en.article", "won_award")
    assert {row[:2] for row in generator.canonical(rows[:1], 5)} == {(("article", "that", "won", "an", "award"), steps)}
    assert {row[:2] for row in generator.reworded(rows[::2], 5)} == {(("any", "won", "an", "award", "articles"), steps)}
