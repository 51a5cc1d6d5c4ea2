import json
import shutil
from dataclasses import replace
from random import Random

import pytest
import torch
from helpers import FIXTURES, anchored
from safetensors.torch import load_file
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, BertTokenizerFast

import hybrid
from hybrid import HybridError, formats
from hybrid.neural.inputs import collate
from hybrid.tokens import tokenize
from hybrid.training.corpus import prepare
from hybrid.training.pretrained import new_model
from hybrid.training.recipe import Recipe
from hybrid.training.run import train
from hybrid.training.trainer import Trainer
from hybrid.training.variation import vary

NOUNS, VERBS = ("dog", "cat", "bird", "fox"), ("chase", "like", "see")


def sentence(subject, verb, other):
    nodes = [
        (subject, f"{subject}s", ("pos", "NNS")),
        (verb, verb, ("pos", "VBP")),
        (other, f"{other}s", ("pos", "NNS")),
    ]
    return anchored("dm", f"{subject}s {verb} {other}s.", nodes, [(1, 0, "ARG1"), (1, 2, "ARG2")], [1])


GRAPHS = [sentence(a, verb, b) for a in NOUNS for verb in VERBS for b in NOUNS if a != b]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A corpus, a recipe, and a tiny BERT with random weights."""
    folder = tmp_path_factory.mktemp("data")
    for name, graphs in (("train", GRAPHS), ("dev", [replace(GRAPHS[0], input=GRAPHS[0].input.upper())])):
        with (folder / f"{name}.mrp").open("w") as file:
            formats.dump([replace(graph, id=None) for graph in graphs], file)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##s", *NOUNS, *VERBS]
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=16,
    )
    BertModel(config).save_pretrained(folder / "bert")
    tokenizer = BertWordPieceTokenizer({piece: number for number, piece in enumerate(pieces)})
    BertTokenizerFast(tokenizer_object=tokenizer._tokenizer).save_pretrained(folder / "bert")
    (folder / "recipe.toml").write_text(
        f"encoder = '{folder / 'bert'}'\nsteps = 120\nbatch_pieces = 128\nencoder_rate = 5e-3\nscorer_rate = 5e-3\n"
        "[corpora.dm]\ntrain = ['train.mrp']\ndev = ['dev.mrp']\n"
    )
    return folder


@pytest.fixture
def recipe(data):
    return Recipe.read(data / "recipe.toml")


def test_train_save_load_parse(command, data, tmp_path):
    assert command("train", "--recipe", data / "recipe.toml", "--data", data, "--out", tmp_path)[0] == 0
    assert hybrid.score(GRAPHS[0], hybrid.load(tmp_path).parse(GRAPHS[0].input, "dm"), "mrp").f1 == 1


def test_a_dev_sentence_is_not_trained_on(recipe, data):
    examples, _ = prepare(recipe, data)
    assert [example.tokens for example in examples] == [tokenize(graph.input) for graph in GRAPHS[1:]]


def test_our_encoder_computes_what_bert_does(recipe, data):
    model = new_model(recipe.encoder, {}, 0).eval()
    batch = collate([model.inputs.encode(tokenize(text)) for text in ("cat see fox", "dog")])
    theirs = BertModel.from_pretrained(recipe.encoder).eval()(batch.pieces, batch.piece_mask).last_hidden_state
    assert torch.allclose(model.encoder(batch)[batch.mask], theirs[:, :-1][batch.mask], atol=0.03)


def test_a_killed_run_resumes_to_the_same_weights(recipe, data, tmp_path, monkeypatch):
    recipe = replace(recipe, steps=12, checkpoint_minutes=0)
    train(recipe, data, tmp_path / "whole")
    learn = Trainer.learn

    def dying(trainer, step):
        if trainer.progress.steps == 7:
            raise KeyboardInterrupt
        return learn(trainer, step)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "learn", dying)
        train(recipe, data, tmp_path / "killed")
    with pytest.raises(HybridError, match="another recipe"):
        train(replace(recipe, seed=5), data, tmp_path / "killed")
    train(recipe, data, tmp_path / "killed")
    whole, resumed = (load_file(tmp_path / name / "weights.safetensors") for name in ("whole", "killed"))
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_training_overwrites_no_other_model(recipe, data, tmp_path):
    folder = shutil.copytree(FIXTURES / "model-format-1", tmp_path / "model")
    with pytest.raises(HybridError, match="not empty"):
        train(recipe, data, folder)


def test_variation_keeps_targets_on_their_words(recipe, data):
    example, random = prepare(recipe, data)[0][0], Random(0)

    def linked(own):
        forms = ["root", *(token.form.lower() for token in own.tokens)]
        assert len(own.targets["dm"].fragments) == len(own.tokens)
        return [(forms[a], forms[b]) for a, b in [*own.targets["dm"].links[:, :2], *own.targets["dm"].spans]]

    varied = [vary(example, random) for _ in range(100)]
    assert all(linked(own) == linked(example) for own in varied)
    assert {own.tokens[0].form for own in varied} >= {"dogs", "Dogs", "DOGS", '"'}
    assert {own.tokens[-1].form for own in varied} >= {".", "!", "birds"}


def test_a_model_of_format_1_opens():
    graph = hybrid.load(FIXTURES / "model-format-1").parse(GRAPHS[0].input, "dm")
    assert hybrid.score(GRAPHS[0], graph, "mrp").f1 == 1


def test_a_newer_or_damaged_model_is_refused(tmp_path):
    folder = shutil.copytree(FIXTURES / "model-format-1", tmp_path / "model")
    (folder / "weights.safetensors").write_bytes(b"broken")
    with pytest.raises(HybridError, match="damaged"):
        hybrid.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(HybridError, match="format 99"):
        hybrid.load(folder)
