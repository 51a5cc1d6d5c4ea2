import json
import shutil
from dataclasses import replace
from random import Random

import pytest
import torch
from helpers import FIXTURES, anchored
from safetensors.torch import load_file
from tokenizers import BertWordPieceTokenizer
from transformers import AutoConfig, AutoModel, BertConfig, BertModel, BertTokenizerFast

import hybrid
from hybrid import HybridError, formats
from hybrid.neural.predictor import Predictor
from hybrid.neural.storage import FORMAT_VERSION
from hybrid.overlap import held_out
from hybrid.pipeline import Pipeline
from hybrid.scoring import score
from hybrid.tokens import tokenize
from hybrid.training.calibration import most_doubt
from hybrid.training.preparation import first_model, prepare, read_corpora
from hybrid.training.pretrained import new_model
from hybrid.training.recipe import Corpus, Recipe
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


def examples_of(recipe, data):
    return prepare(first_model(recipe), recipe, data, read_corpora(recipe, data, pytest.fail).train)


def test_train_save_load_parse(command, data, tmp_path):
    assert command("train", "--recipe", data / "recipe.toml", "--data", data, "--out", tmp_path)[0] == 0
    assert hybrid.score(GRAPHS[0], hybrid.load(tmp_path).parse(GRAPHS[0].input, "dm"), "mrp").f1 == 1


def test_a_dev_sentence_is_not_trained_on(recipe, data):
    examples = examples_of(recipe, data)
    assert [example.tokens for example in examples] == [tokenize(graph.input) for graph in GRAPHS[1:]]


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "electra"])
def test_our_encoder_computes_what_the_pretrained_one_does(recipe, tmp_path, kind):
    folder = shutil.copytree(recipe.encoder, tmp_path / kind)
    sizes = {"hidden_size": 16, "embedding_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    theirs = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=20, pad_token_id=0, **sizes)).eval()
    theirs.save_pretrained(folder)
    model = new_model(str(folder)).eval()
    batch = model.inputs.collate([model.inputs.encode(tokenize(text)) for text in ("cat see fox", "dog")])
    states = theirs(batch.pieces, batch.piece_mask).last_hidden_state
    assert torch.allclose(model.encoder(batch).states()[batch.mask], states[:, :-1][batch.mask], atol=0.03)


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
    with pytest.raises(HybridError, match="starts from the model in this folder"):
        train(replace(recipe, encoder=None, model=str(folder)), data, folder, force=True)
    (folder / "notes.txt").write_text("mine")
    train(replace(recipe, steps=1), data, folder, force=True)
    assert json.loads((folder / "model.json").read_text())["format"] == FORMAT_VERSION
    assert (folder / "notes.txt").read_text() == "mine"


AMRS = "\n\n".join(
    f"# ::id {a}-{b}\n# ::snt {a}s like {b}s.\n(z / like-77 :ARG3 (x / {a}) :ARG4 (y / {b}))"
    for a in NOUNS
    for b in NOUNS
    if a != b
)


def test_fine_tuning_grows_the_labels_and_leaves_other_frameworks_as_they_were(write, tmp_path):
    held, _, rest = AMRS.partition("\n\n")
    corpus, dev = write("train [1].amr", rest), write("dev.amr", held)
    out = tmp_path / "model"
    tuned = hybrid.train({"amr": corpus}, dev={"amr": dev}, out=out, steps=30, batch_pieces=96, scorer_rate=1e-2)
    assert hybrid.score(dev, tuned.parse_many([hybrid.Sentence("dogs like cats.", "dog-cat")])).f1 == 1
    text = "Ada said that the old engine would never run."
    others = ["dm", "psd", "eds", "ucca"]
    before, after = hybrid.parse(text, others), tuned.parse(text, others)
    assert all(before[name].to_mrp() | {"time": 0} == after[name].to_mrp() | {"time": 0} for name in others)
    card = (out / "README.md").read_text()
    assert "the oracle rebuilds 100.0%" in card and str(tmp_path) not in card
    assert {"learning-curve.svg", "relabel_tables"} <= {path.name for path in out.iterdir()}
    assert not (out / "checkpoint.safetensors").exists()


def test_new_classes_change_no_graph_before_they_are_trained(write):
    recipe = Recipe({"amr": Corpus([str(write("train.amr", AMRS))])}, hinted=0)
    model = first_model(recipe)
    words = len(model.vocabularies["amr"].words)
    prepare(model, recipe, FIXTURES, read_corpora(recipe, FIXTURES, pytest.fail).train)
    assert len(model.vocabularies["amr"].words) > words
    texts = ["Here is a copy of the drawing.", "Why did the old king not want to see her, after all that?"]
    before, after = (
        list(map(str, parser.parse_many(texts, mode="neural")))
        for parser in (hybrid.load(), hybrid.Parser(pipeline=Pipeline(Predictor(model))))
    )
    assert before == after


def test_bad_and_shared_graphs_are_named_before_training(command, data, write, tmp_path, caplog):
    corpus = write("train.amr", AMRS + "\n\n# ::id broken\n# ::snt Oh.\n(o / oh\n\n# ::id mute\n(m / mute)\n")
    dev = write("dev.amr", AMRS.partition("\n\n")[0])
    options = ("--encoder", data / "bert", "--minutes", "0.001", "--out", tmp_path / "model")
    code, _, messages = command("train", "--corpus", f"amr={corpus}", "--dev", f"amr={dev}", *options)
    assert code == 1
    assert "item broken" in messages and "item mute" in messages
    assert "2 bad graphs" in caplog.text and "dev or test set too: dog-cat" in caplog.text
    assert hybrid.validate(hybrid.load(tmp_path / "model").parse("Dogs like it.")) == []


@pytest.mark.parametrize(
    ("framework", "text", "cause"),
    [("amr", "", "no sentence to train on"), ("eds", AMRS, "amr"), ("ccg", AMRS, "unknown trainable framework")],
)
def test_an_empty_or_wrong_corpus_is_refused(data, write, tmp_path, framework, text, cause):
    with pytest.raises(HybridError, match=cause):
        hybrid.train({framework: write("corpus", text)}, out=tmp_path / "model", encoder=data / "bert")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("format", ["mrp", "sdp", "conllu", "penman"])
def test_a_held_out_file_counts_in_any_format_and_under_any_name(tmp_path, format):
    with (tmp_path / "test.txt").open("w") as file:
        formats.dump(GRAPHS[:1], file, format)
    assert held_out([tmp_path / "test.txt"]) == {"dogschasecats"}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("train = 'a.mrp'", "must be a list"),
        ("train = []\nauto = 'hybird'", "unknown mode"),
        ("train = []\nrepeats = 0", "above 0"),
        ("trian = []", "bad recipe"),
    ],
)
def test_a_mistaken_recipe_is_refused(write, lines, cause):
    with pytest.raises(HybridError, match=rf"recipe\.toml: .*{cause}"):
        Recipe.read(write("recipe.toml", f"[corpora.dm]\n{lines}\n"))


def test_the_shipped_recipes_read():
    recipes = [Recipe.read(path) for path in sorted((FIXTURES.parents[1] / "recipes/english").glob("[0-9]*.toml"))]
    assert [recipe.model for recipe in recipes] == [None, *(f"stage-{number}" for number in range(1, len(recipes)))]


def test_the_rules_take_over_only_where_doubt_marks_worse_graphs():
    gold, good, bad = ["(c / cat)"] * 12, ["(c / cat)"], ["(d / dog)"]
    network, rules = (score("\n\n".join(gold), "\n\n".join(side)) for side in (good * 6 + bad * 6, bad * 6 + good * 6))
    assert most_doubt([0.1] * 6 + [0.5] * 6, network, rules) == pytest.approx(0.3)
    assert most_doubt([0.5] * 6 + [0.1] * 6, network, rules) is None


def test_a_gain_that_chance_explains_sets_no_threshold():
    gold, good, bad = ["(c / cat)"] * 21, ["(c / cat)"], ["(d / dog)"]
    sides = ((bad * 3 + good * 2) * 4 + good, (good * 3 + bad * 2) * 4 + bad)
    network, rules = (score("\n\n".join(gold), "\n\n".join(side)) for side in sides)
    assert rules.f1 > network.f1
    assert most_doubt(range(21, 0, -1), network, rules) is None


def test_variation_keeps_targets_on_their_words(recipe, data):
    example, random = examples_of(recipe, data)[0], Random(0)

    def linked(own):
        forms = ["root", *(token.form.lower() for token in own.tokens)]
        assert len(own.targets["dm"].fragments) == len(own.tokens)
        return [(forms[a], forms[b]) for a, b in [*own.targets["dm"].links[:, :2], *own.targets["dm"].spans]]

    varied = [vary(example, random) for _ in range(100)]
    assert all(linked(own) == linked(example) for own in varied)
    assert {own.tokens[0].form for own in varied} >= {"dogs", "Dogs", "DOGS", '"'}
    assert {own.tokens[-1].form for own in varied} >= {".", "!", "birds"}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_model_of_every_format_opens(version):
    graph = hybrid.load(FIXTURES / f"model-format-{version}").parse(GRAPHS[0].input, "dm")
    assert hybrid.score(GRAPHS[0], graph, "mrp").f1 == 1


@pytest.mark.parametrize("mode", ["hybrid", "symbolic"])
def test_a_model_of_format_2_keeps_its_companion_and_its_tables(mode):
    graph = hybrid.load(FIXTURES / "model-format-2").parse(GRAPHS[0].input, "dm", mode=mode)
    assert hybrid.score(GRAPHS[0], graph).f1 == 1


def test_a_model_of_format_1_can_be_fine_tuned(data, tmp_path):
    tuned = hybrid.train({"dm": data / "train.mrp"}, model=FIXTURES / "model-format-1", out=tmp_path, steps=2)
    assert hybrid.score(GRAPHS[0], tuned.parse(GRAPHS[0].input, "dm")).f1 == 1


def test_a_newer_or_damaged_model_is_refused(tmp_path):
    folder = shutil.copytree(FIXTURES / "model-format-1", tmp_path / "model")
    (folder / "weights.safetensors").write_bytes(b"broken")
    with pytest.raises(HybridError, match="damaged"):
        hybrid.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(HybridError, match="format 99"):
        hybrid.load(folder)
