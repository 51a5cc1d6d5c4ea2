import pytest
import torch

import hybrid
from hybrid.neural.dense import Dense, gelu, quantised
from hybrid.tokens import tokenize

TEXTS = ["The dog chased a cat.", "Why did the old king not want to see her?", "It rains."]


def layers(follows_gelu):
    torch.manual_seed(0)
    floats, int8 = (Dense(48, 20, follows_gelu=follows_gelu).requires_grad_(False) for _ in range(2))
    floats.weight.normal_()
    int8.bias.copy_(floats.bias.normal_())
    int8.hold_int8(*quantised(floats.weight))
    return floats, int8


@pytest.mark.parametrize("follows_gelu", [False, True])
def test_int8_is_close_to_floats_in_rows_of_any_size(follows_gelu):
    floats, int8 = layers(follows_gelu)
    rows = torch.randn(3, 5, 48) * torch.tensor([0.1, 1, 1000])[:, None, None]
    rows[0, 0], rows[0, 1] = 0, -0.75
    rows = gelu(rows) if follows_gelu else rows
    wanted = floats(rows)
    assert ((int8(rows) - wanted).norm(dim=-1) < 0.03 * wanted.norm(dim=-1)).all()


def test_an_int8_row_does_not_depend_on_its_batch():
    _, int8 = layers(False)
    rows = torch.randn(70, 48) * torch.rand(70, 1) * 50
    assert torch.equal(int8(rows), torch.cat([int8(row[None]) for row in rows]))
    assert int8(rows[:0]).shape == (0, 20)


def test_a_cpu_without_int8_parses_clear_sentences_alike(monkeypatch):
    parsed = []
    for features in ({}, {"avx512_vnni": True}):
        monkeypatch.setattr(torch.cpu, "get_capabilities", features.copy)
        parser = hybrid.load()
        matrices = {layer.weight.dtype for layer in parser.pipeline.predictor.model.dense_layers().values()}
        assert matrices == {torch.int8 if features else torch.float32}
        parsed.append(list(parser.parse_many(TEXTS, ["dm", "eds", "amr"])))
    assert parsed[0] == parsed[1]


def test_a_sentence_has_the_same_int8_states_in_any_batch(monkeypatch):
    """Rounding to int8 would blow the smallest difference up, layer by layer."""
    monkeypatch.setattr(torch.cpu, "get_capabilities", {"avx512_vnni": True}.copy)
    predictor = hybrid.load().pipeline.predictor
    sentences = [tokenize(" ".join(TEXTS[start:end])) for end in range(1, 4) for start in range(end)]
    for indices, batch in predictor.batches(sentences):
        for index, states in zip(indices, predictor.encode(batch).states(), strict=True):
            ((_, alone),) = predictor.batches([sentences[index]])
            assert torch.equal(predictor.encode(alone).states()[0], states[: alone.mask.shape[1]])
