import pytest
import torch

from corpus.errors import ParseloomError
from parsers.encoder import Encoder

SENTENCES = [text.split() for text in ["wake me at noon", "call", "play [SEP] \u200b", "my mom", "abc " * 40]]


def test_a_packed_batch_is_the_same_as_each_sentence_alone(tiny_encoder):
    encoder = Encoder.pretrained(tiny_encoder)
    words, mask, summary = encoder(SENTENCES)
    assert mask.sum(1).tolist() == list(map(len, SENTENCES))
    for row, sentence in enumerate(SENTENCES):
        alone = encoder([sentence])
        torch.testing.assert_close(words[row, : len(sentence)], alone.words[0], atol=1e-5, rtol=0)
        torch.testing.assert_close(summary[row], alone.summary[0], atol=1e-5, rtol=0)


def test_every_word_gets_a_vector_when_the_pieces_overflow(tiny_encoder):
    words = Encoder.pretrained(tiny_encoder)([["abcdefghi"] * 200]).words
    assert words.shape[1] == 200
    assert words.abs().sum(-1).min() > 0


def test_a_missing_encoder_says_how_to_give_a_folder(tmp_path):
    with pytest.raises(ParseloomError, match=r"--encoder.*Annotation works without it"):
        Encoder.pretrained(str(tmp_path))
